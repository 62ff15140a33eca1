#include "definitions.hpp"

#include <algorithm>
#include <ranges>

#include <tilewright/core/limits.hpp>

namespace tw::ldtk {

namespace {

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string folded = fold_case(name);
    return std::ranges::any_of(words, [&](std::string_view word) { return folded.contains(word); });
}

bool is_scenery(std::string_view name) {
    return mentions(name, {"background", "decor", "shadow"}) ||
           std::ranges::contains(split(fold_case(name), '_'), "bg");
}

bool is_for_collisions(Json layer) {
    const std::string_view name = layer["identifier"].string_or();
    return !layer["intGridValues"].empty() && mentions(name, {"colli", "solid", "wall"}) && !is_scenery(name);
}

/// LDtk gives values no meaning, so it is read from their names. A value with no telling name is a wall.
Traits traits_by_name(std::string_view name, bool layer_blocks) {
    if (is_scenery(name)) return {};
    if (mentions(name, {"ladder"})) return {.ladder = true};
    if (mentions(name, {"platform", "oneway", "one_way"})) return {.platform = true};
    if (mentions(name, {"lava", "spike", "acid", "hazard"})) return {.damage = true};
    if (!layer_blocks || mentions(name, {"water", "floor", "path", "road"})) return {};
    return {.blocked = side::all};
}

LayerDefinition layer_definition(Json layer, bool blocks) {
    const auto factor = [&](std::string_view name) { return std::clamp(layer[name].number_or(0), -1.0, 1.0); };
    const auto pivot = [&](std::string_view name) { return std::clamp(layer[name].number_or(0), 0.0, 1.0); };
    LayerDefinition definition{.json = layer,
                               .parallax = {factor("parallaxFactorX"), factor("parallaxFactorY")},
                               .tile_pivot = {pivot("tilePivotX"), pivot("tilePivotY")}};
    for (const Json value : layer["intGridValues"]) {
        // Early versions number the values by their order.
        const auto number =
            static_cast<std::uint32_t>(value["value"] ? value["value"].integer(0) : std::ssize(definition.legend) + 1);
        const std::string name(value["identifier"].string_or(std::to_string(number)));
        definition.legend.push_back({number, name, color_of(value["color"], black), traits_by_name(name, blocks)});
    }
    return definition;
}

EntityDefinition entity_definition(Json entity) {
    EntityDefinition definition{entity, std::string(entity["tileRenderMode"].string_or("Stretch")),
                                entity["renderMode"].string_or() == "Ellipse", entity["tileOpacity"].number_or(1)};
    if (const Json borders = entity["nineSliceBorders"]; borders.size() == 4)
        for (std::size_t i = 0; i < 4; ++i) definition.borders[i] = borders.at(i).integer(0, limits::tile_side);
    return definition;
}

Value field_value(Json value, std::string_view type) {
    if (value.is_array()) {
        List items;
        for (const Json item : value) items.push_back(field_value(item, type));
        return items;
    }
    if (type == "Color" && value.is_string()) return color_of(value);
    if (type == "Float" && value.is_number()) return value.number();
    if (type == "EntityRef" && value.is_object()) return value["entityIid"].string_or();
    return value.to_value();
}

LayerType layer_type(Json type) {
    const std::string_view name = type.string();
    if (name == "IntGrid") return LayerType::int_grid;
    if (name == "Entities") return LayerType::entities;
    return name == "Tiles" ? LayerType::tiles : LayerType::auto_layer;
}

template <class Definition>
const Definition& definition_of(const std::map<int, Definition>& all, Json uid) {
    static const Definition plain;
    const auto found = all.find(uid.integer_or(-1));
    return found == all.end() ? plain : found->second;
}

}  // namespace

int pixels_or_zero(Json value) { return value ? value.integer(-most_pixels, most_pixels) : 0; }

Version version_in(std::string_view text) {
    if (text.empty()) return {1, 5, 3};
    Version version{};
    for (auto&& [number, part] : std::views::zip(version, split(text.substr(0, text.find('-')), '.')))
        number = parse_number<int>(part).value_or(0);
    return version;
}

Place place_in(const std::string& room, Json value, std::optional<Cell> cell) {
    const Place place = value.place();
    return {.file = place.file, .line = place.line, .room = room, .cell = cell};
}

Color color_of(Json text, Color fallback) {
    if (!text) return fallback;
    if (text.is_number()) return Color::rgb(static_cast<std::uint32_t>(text.integer(0, 0xffffff)));
    const std::optional<Color> color = parse_color(text.string());
    if (!color) text.refuse_as_not("a colour such as \"#40465b\"");
    return *color;
}

Vec2 pair_of(Json array, Vec2 fallback) {
    if (!array) return fallback;
    const auto [x, y] = array.number_pair();
    if (std::max(std::abs(x), std::abs(y)) > most_pixels) array.refuse_as_not("a place within the level");
    return {x, y};
}

Properties fields_of(Json owner) {
    Properties fields;
    for (const Json field : owner["fieldInstances"]) {
        if (!field["__identifier"]) continue;
        std::string_view type = field["__type"].string_or();
        if (type.starts_with("Array<") && type.ends_with('>')) type = type.substr(6, type.size() - 7);
        Property& property =
            fields.emplace_back(std::string(field["__identifier"].string()), field_value(field["__value"], type));
        if (type == "FilePath") property.type = "file";
        if (type == "EntityRef" || type == "Point" || type == "Tile") property.type = type;
        if (type.contains("Enum.")) property.type = type.substr(type.find('.') + 1);
    }
    return fields;
}

Definitions::Definitions(Json project) {
    const Json defs = project["defs"];
    if (!defs.is_object()) refuse("not-a-map", project.place(), "this is not an LDtk project: it has no \"defs\"");
    version = version_in(project["jsonVersion"].string_or());
    level_color = color_of(either(project["defaultLevelBgColor"], project["bgColor"]));
    has_tilesets = !defs["tilesets"].empty();
    std::optional<Json> main_layer;
    bool any_for_collisions = false;
    for (const Json layer : defs["layers"]) {
        const bool has_values = !layer["intGridValues"].empty();
        if (!any_for_collisions && (is_for_collisions(layer) || (!main_layer && has_values))) main_layer = layer;
        any_for_collisions = any_for_collisions || is_for_collisions(layer);
    }
    const Json size = main_layer.value_or(defs["layers"].at(0))["gridSize"];
    if (size) grid_size = size.integer(1, largest_grid);

    for (const Json layer : defs["layers"]) {
        const bool blocks =
            any_for_collisions ? is_for_collisions(layer) : !is_scenery(layer["identifier"].string_or());
        layers[layer["uid"].integer()] = layer_definition(layer, blocks);
    }
    for (LayerDefinition& own : layers | std::views::values) {
        const Json source =
            own.json["type"].string_or() == "AutoLayer" ? layer(own.json["autoSourceLayerDefUid"]).json : own.json;
        if (!source["intGridValues"].empty() && source["type"].string_or("IntGrid") == "IntGrid")
            own.rules = std::make_shared<const RuleList>(own.json, source);
    }
    for (const Json entity : defs["entities"]) entities[entity["uid"].integer()] = entity_definition(entity);
}

const LayerDefinition& Definitions::layer(Json uid) const { return definition_of(layers, uid); }

const EntityDefinition& Definitions::entity(Json uid) const { return definition_of(entities, uid); }

LayerInstance::LayerInstance(Json instance, const Definitions& definitions, Size level_size)
    : json(instance), definition(&definitions.layer(either(instance["layerDefUid"], instance["layerDefId"]))) {
    const Json defined = definition->json;
    name = either(json["__identifier"], defined["identifier"]).string();
    type = layer_type(either(json["__type"], defined["type"]));
    const Json side = either(json["__gridSize"], defined["gridSize"]);
    grid = side ? side.integer(1, largest_grid) : definitions.grid_size;
    opacity = std::clamp(either(json["__opacity"], defined["displayOpacity"]).number_or(1), 0.0, 1.0);

    const auto cells = [&](std::string_view stored, int length, std::string_view shift) {
        constexpr int most = limits::cell_coordinate / 2;
        if (json[stored]) return json[stored].integer(0, most);
        return std::clamp(ceil_div(length - pixels_or_zero(json[shift]), grid), 0, most);
    };
    size = {cells("__cWid", level_size.width, "pxOffsetX"), cells("__cHei", level_size.height, "pxOffsetY")};
    const auto total = [&](std::string_view stored, std::string_view own) {
        return json[stored] ? pixels_or_zero(json[stored]) : pixels_or_zero(json[own]) + pixels_or_zero(defined[own]);
    };
    offset = {total("__pxTotalOffsetX", "pxOffsetX"), total("__pxTotalOffsetY", "pxOffsetY")};

    if (type == LayerType::entities) return;
    for (const Json uid : {json["__tilesetDefUid"], json["overrideTilesetUid"], defined["tilesetDefUid"],
                           defined["autoTilesetDefUid"], defined["tilesetDefId"]})
        if (uid && !tileset) tileset = uid.integer();
}

}  // namespace tw::ldtk
