#include "kinds.hpp"

#include <algorithm>

#include <tilewright/core/text.hpp>

#include "../text/json.hpp"

namespace tw::ldtk {

namespace {

constexpr const char* blank_project = R"({"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk",
    "doc": "https://ldtk.io/json", "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
    "appAuthor": "Sebastien 'deepnight' Benard", "appVersion": "1.5.3", "url": "https://ldtk.io"},
    "iid": "", "jsonVersion": "1.5.3", "appBuildId": 473703, "nextUid": 0, "identifierStyle": "Capitalize", "toc": [],
    "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256, "defaultLevelWidth": 256,
    "defaultLevelHeight": 256, "defaultPivotX": 0, "defaultPivotY": 0, "defaultGridSize": 16, "defaultEntityWidth": 16,
    "defaultEntityHeight": 16, "bgColor": "#40465B", "defaultLevelBgColor": "#696A79", "minifyJson": false,
    "externalLevels": false, "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None",
    "exportLevelBg": true, "pngFilePattern": null, "backupOnSave": false, "backupLimit": 10, "backupRelPath": null,
    "levelNamePattern": "Level_%idx", "tutorialDesc": null, "customCommands": [], "flags": [], "defs": {"layers": [],
    "entities": [], "tilesets": [], "enums": [], "externalEnums": [], "levelFields": []}, "levels": [], "worlds": [],
    "dummyWorldIid": ""})";

constexpr const char* blank_tileset = R"({"__cWid": 0, "__cHei": 0, "identifier": "Tileset", "uid": 0, "relPath": null,
    "embedAtlas": null, "pxWid": 0, "pxHei": 0, "tileGridSize": 16, "spacing": 0, "padding": 0, "tags": [],
    "tagsSourceEnumUid": null, "enumTags": [], "customData": [], "savedSelections": [], "cachedPixelData": null})";

constexpr const char* blank_layer_def = R"({"__type": "", "identifier": "Layer", "type": "Tiles", "uid": 0, "doc": null,
    "uiColor": null, "gridSize": 16, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1,
    "hideInList": false, "hideFieldsWhenInactive": false, "canSelectWhenInactive": true, "renderInWorldView": true,
    "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true,
    "requiredTags": [], "excludedTags": [], "autoTilesKilledByOtherLayerUid": null, "uiFilterTags": [],
    "useAsyncRender": false, "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [],
    "autoSourceLayerDefUid": null, "tilesetDefUid": null, "tilePivotX": 0, "tilePivotY": 0, "biomeFieldUid": null})";

constexpr const char* blank_value =
    R"({"value": 1, "identifier": null, "color": "#000000", "tile": null, "groupUid": 0})";

constexpr const char* blank_group = R"({"uid": 0, "name": "Rules", "color": null, "icon": null, "active": true,
    "isOptional": false, "rules": [], "usesWizard": false, "requiredBiomeValues": [], "biomeRequirementMode": 0})";

constexpr const char* blank_rule = R"({"uid": 0, "active": true, "size": 1, "tileRectsIds": [], "alpha": 1, "chance": 1,
    "breakOnMatch": false, "pattern": [0], "flipX": false, "flipY": false, "xModulo": 1, "yModulo": 1, "xOffset": 0,
    "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0,
    "tileRandomYMax": 0, "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0, "outOfBoundsValue": null,
    "invalidated": false, "perlinActive": false, "perlinSeed": 0, "perlinScale": 0.2, "perlinOctaves": 2})";

constexpr const char* blank_entity_def = R"({"identifier": "Entity", "uid": 0, "tags": [], "exportToToc": false,
    "allowOutOfBounds": false, "doc": null, "width": 16, "height": 16, "resizableX": false, "resizableY": false,
    "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null, "keepAspectRatio": false,
    "tileOpacity": 1, "fillOpacity": 1, "lineOpacity": 1, "hollow": false, "color": "#94D9B3", "renderMode": "Rectangle",
    "showName": true, "tilesetId": null, "tileRenderMode": "FitInside", "tileRect": null, "uiTileRect": null,
    "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0,
    "pivotY": 0, "fieldDefs": []})";

constexpr const char* blank_field_def = R"({"identifier": "field", "doc": null, "__type": "", "uid": 0, "type": "F_Int",
    "isArray": false, "canBeNull": false, "arrayMinLength": null, "arrayMaxLength": null, "editorDisplayMode": "Hidden",
    "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorDisplayColor": null,
    "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true, "editorTextSuffix": null,
    "editorTextPrefix": null, "useForSmartColor": false, "exportToToc": false, "searchable": false, "min": null,
    "max": null, "regex": null, "acceptFileTypes": null, "defaultOverride": null, "textLanguageMode": null,
    "symmetricalRef": false, "autoChainRef": true, "allowOutOfLevelRef": true, "allowedRefs": "Any",
    "allowedRefsEntityUid": null, "allowedRefTags": [], "tilesetUid": null})";

constexpr const char* blank_enum = R"({"identifier": "Enum", "uid": 0, "values": [], "iconTilesetUid": null,
    "externalRelPath": null, "externalFileChecksum": null, "tags": []})";

constexpr const char* blank_world = R"({"iid": "", "identifier": "World", "defaultLevelWidth": 256,
    "defaultLevelHeight": 256, "worldGridWidth": 256, "worldGridHeight": 256, "worldLayout": "Free", "levels": []})";

constexpr const char* blank_level = R"({"identifier": "Level", "iid": "", "uid": 0, "worldX": 0, "worldY": 0,
    "worldDepth": 0, "pxWid": 256, "pxHei": 256, "__bgColor": null, "bgColor": null, "useAutoIdentifier": false,
    "bgRelPath": null, "bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": null, "__bgPos": null,
    "externalRelPath": null, "fieldInstances": [], "layerInstances": [], "__neighbours": []})";

constexpr const char* blank_layer = R"({"__identifier": "", "__type": "", "__cWid": 0, "__cHei": 0, "__gridSize": 16,
    "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": null, "__tilesetRelPath": null,
    "iid": "", "levelId": 0, "layerDefUid": 0, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "optionalRules": [],
    "intGridCsv": [], "autoLayerTiles": [], "seed": 0, "overrideTilesetUid": null, "gridTiles": [],
    "entityInstances": []})";

constexpr const char* blank_entity =
    R"({"__identifier": "", "__grid": [], "__pivot": [0, 0], "__tags": [], "__tile": null,
    "__smartColor": null, "iid": "", "width": 16, "height": 16, "defUid": 0, "px": [], "fieldInstances": []})";

const std::vector<Form>& all_forms() {
    static const std::vector<Form> forms = [] {
        const auto form = [](const Kind& kind, const Kind* parent, std::string_view list, const char* blank) {
            return Form{&kind, parent, list, *JsonFile(blank, {}).root().to_value().get<Properties>()};
        };
        using namespace kinds;
        return std::vector{form(project, nullptr, "", blank_project),
                           form(layer_def, &project, "layers", blank_layer_def),
                           form(entity_def, &project, "entities", blank_entity_def),
                           form(tileset, &project, "tilesets", blank_tileset),
                           form(enumeration, &project, "enums", blank_enum),
                           form(external_enum, &project, "externalEnums", blank_enum),
                           form(level_field, &project, "levelFields", blank_field_def),
                           form(level, &project, "levels", blank_level),
                           form(world, &project, "worlds", blank_world),
                           form(value, &layer_def, "intGridValues", blank_value),
                           form(group, &layer_def, "autoRuleGroups", blank_group),
                           form(rule, &group, "rules", blank_rule),
                           form(field_def, &entity_def, "fieldDefs", blank_field_def),
                           form(layer, &level, "layerInstances", blank_layer),
                           form(entity, &layer, "entityInstances", blank_entity)};
    }();
    return forms;
}

}  // namespace

const Form& form_of(const Kind& kind) { return *std::ranges::find(all_forms(), &kind, &Form::kind); }

std::vector<const Form*> forms_within(const Kind& kind) {
    if (&kind == &kinds::world) return {&form_of(kinds::level)};
    std::vector<const Form*> forms;
    for (const Form& form : all_forms())
        if (form.parent == &kind) forms.push_back(&form);
    return forms;
}

std::size_t place_for(const Record& parent, const Kind& kind) {
    const std::span<const Record> children = parent.children();
    return std::ranges::find_if(children,
                                [&](const Record& child) { return &form_of(child.kind()) > &form_of(kind); }) -
           children.begin();
}

bool is_authored(const Kind& kind, std::string_view member) {
    if (member.starts_with("__")) return false;
    if (&kind == &kinds::entity) return member != "px" && member != "fieldInstances";
    if (&kind == &kinds::level && member == "fieldInstances") return false;
    if (&kind == &kinds::project && (member == "defs" || member == "toc")) return false;
    if (&kind == &kinds::layer &&
        names_include("levelId intGridCsv intGrid autoLayerTiles autoTiles gridTiles", member))
        return false;
    if (&kind == &kinds::world) return member != "levels";
    return std::ranges::none_of(all_forms(),
                                [&](const Form& form) { return form.parent == &kind && form.list == member; });
}

bool is_color_member(std::string_view member) {
    return member == "color" || (member.ends_with("Color") && member != "useForSmartColor");
}

const Kind* target_of(std::string_view member) {
    if (names_include("tilesetDefUid autoTilesetDefUid overrideTilesetUid tilesetId iconTilesetUid tilesetUid", member))
        return &kinds::tileset;
    if (names_include("layerDefUid autoSourceLayerDefUid autoTilesKilledByOtherLayerUid", member))
        return &kinds::layer_def;
    if (member == "defUid" || member == "allowedRefsEntityUid") return &kinds::entity_def;
    if (member == "tagsSourceEnumUid") return &kinds::enumeration;
    return member == "biomeFieldUid" ? &kinds::level_field : nullptr;
}

const Value& member_of(const Value& group, std::string_view name) {
    static const Value null;
    const Value* member = group.get<Properties>() ? find(*group.get<Properties>(), name) : nullptr;
    return member ? *member : null;
}

std::vector<Address> levels_in(const Record& root) {
    if (&root.kind() == &kinds::level) return {Address{}};
    std::vector<Address> levels;
    for (const Record& level : children_of(root, kinds::level)) levels.push_back(Address{} / level);
    for (const Record& world : children_of(root, kinds::world))
        for (const Record& level : world.children()) levels.push_back(Address{} / world / level);
    return levels;
}

const Record& world_of(const Record& project, const Address& level) {
    const bool has_own = !level.is_root() && level.steps.front().kind == &kinds::world;
    return *(has_own ? project.child(kinds::world, level.steps.front().key) : &project);
}

bool is_linear(const Record& world) { return world.text("worldLayout").starts_with("Linear"); }

Rect area_of(const Record& level) {
    return {whole(level, "worldX"), whole(level, "worldY"), whole(level, "pxWid"), whole(level, "pxHei")};
}

}  // namespace tw::ldtk
