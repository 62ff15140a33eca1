#include "members.hpp"

#include <algorithm>
#include <cmath>

namespace tw::ldtk {

namespace {

/// Whether a field is the member of the same name.
bool is_member(const Kind& kind, std::string_view name) {
    if (name.starts_with(custom_prefix) || stacked_cell(name)) return false;
    if (&kind == &kinds::layer) return name != "name" && name != first_tile && name != rerun;
    if (&kind == &kinds::entity) return name != "type" && name != "x" && name != "y";
    return name != "toc";
}

Color color_in(const Record& record, std::string_view name, Color fallback) {
    const auto* color = record[name].get<Color>();
    return color ? *color : fallback;
}

/// How LDtk's world view brightens a level's colour.
Color toward_white(Color color) {
    const auto raised = [](int channel) {
        return static_cast<std::uint8_t>(std::lround(channel + 0.45 * (255 - channel)));
    };
    return {raised(color.r), raised(color.g), raised(color.b), 255};
}

/// Of a level that touches `own` without overlapping it.
std::string direction_of(Rect other, Rect own) {
    const std::string down = other.y >= own.bottom() ? "s" : other.bottom() <= own.y ? "n" : "";
    return down + (other.x >= own.right() ? "e" : other.right() <= own.x ? "w" : "");
}

}  // namespace

Site Site::within(const Record& record) const {
    Site inner = *this;
    if (&record.kind() == &kinds::world || &record.kind() == &kinds::project) inner.world = &record;
    if (&record.kind() == &kinds::level) inner.level = &record;
    if (&record.kind() == &kinds::layer) inner.layer = &record;
    return inner;
}

int grid_of(const Record& project, const Record& layer) {
    const Record* defined = definition(project, kinds::layer_def, layer["layerDefUid"]);
    return std::max(defined ? whole(*defined, "gridSize", 16) : 16, 1);
}

Size cells_of(const Record& project, const Record& level, const Record& layer) {
    const int grid = grid_of(project, layer);
    return {std::max(ceil_div(whole(level, "pxWid") - whole(layer, "pxOffsetX"), grid), 0),
            std::max(ceil_div(whole(level, "pxHei") - whole(layer, "pxOffsetY"), grid), 0)};
}

const Record* tileset_of(const Record& project, const Record& layer) {
    const Record* defined = definition(project, kinds::layer_def, layer["layerDefUid"]);
    const Record* tileset = definition(project, kinds::tileset, layer["overrideTilesetUid"]);
    for (const char* name : {"tilesetDefUid", "autoTilesetDefUid"})
        if (!tileset && defined) tileset = definition(project, kinds::tileset, (*defined)[name]);
    return tileset;
}

Tileset::Cutting cutting_of(const Record& tileset) {
    return cut_as_ldtk({whole(tileset, "pxWid"), whole(tileset, "pxHei")}, std::max(whole(tileset, "tileGridSize"), 1),
                       whole(tileset, "padding"), std::max(whole(tileset, "spacing"), 0));
}

Properties reference_to(std::string_view iid, const Site& site) {
    return {{"entityIid", iid},
            {"layerIid", (*site.layer)["iid"]},
            {"levelIid", (*site.level)["iid"]},
            {"worldIid", (*site.world)[&site.world->kind() == &kinds::world ? "iid" : "dummyWorldIid"]}};
}

Properties Members::of(const Record& record, const Site& site) const {
    const Kind& kind = record.kind();
    Properties members = form_of(kind).blank;
    for (const Property& field : record.fields())
        if (const auto* color = field.value.get<Color>(); is_member(kind, field.name))
            set(members, field.name, color ? color_text(*color) : field.value);

    if (&kind == &kinds::entity) derive_entity(record, site, members);
    if (&kind == &kinds::layer) derive_layer(record, *site.level, members);
    if (&kind == &kinds::level) derive_level(record, members);
    if (&kind == &kinds::layer_def) set(members, "__type", record["type"]);
    if (&kind == &kinds::field_def || &kind == &kinds::level_field)
        set(members, "__type", CustomField(*project_, record).type_name());
    if (&kind == &kinds::tileset) {
        set(members, "__cWid", cutting_of(record).columns);
        set(members, "__cHei", cutting_of(record).rows);
    }
    return members;
}

Properties Members::of_definition(const Record& record) const {
    Properties members = of(record, {});
    Properties defs;
    for (const Form* form : forms_within(record.kind())) {
        if (&record.kind() == &kinds::project && !form->is_in_defs()) continue;
        List children;
        for (const Record& child : children_of(record, *form->kind)) children.emplace_back(of_definition(child));
        set(form->is_in_defs() ? defs : members, form->list, std::move(children));
    }
    if (!defs.empty()) set(members, "defs", std::move(defs));
    return members;
}

std::optional<Color> Members::derive_fields(const Record& owner, Properties& members) const {
    List instances;
    std::optional<Color> color;
    for (const CustomField& field : CustomField::all_of(*project_, owner)) {
        instances.emplace_back(field.instance(owner, finder()));
        if (!color) color = field.smart_color(owner);
    }
    for (const Property& field : owner.fields())
        if (field.name.starts_with(custom_prefix) && field.name[custom_prefix.size()] == '#')
            instances.push_back(field.value);
    set(members, "fieldInstances", std::move(instances));
    return color;
}

void Members::derive_level(const Record& level, Properties& members) const {
    const Color background =
        color_in(level, "bgColor", color_in(*project_, "defaultLevelBgColor", color_in(*project_, "bgColor", black)));
    set(members, "__bgColor", color_text(background));
    set(members, "__smartColor", color_text(toward_white(derive_fields(level, members).value_or(background))));
    set(members, "__bgPos", background_fit(level));
}

Value Members::background_fit(const Record& level) const {
    const std::string path(level.text("bgRelPath"));
    if (path.empty()) return {};
    const std::optional<Size> picture = surroundings_ ? surroundings_->picture_size(path) : std::nullopt;
    if (!picture || picture->empty()) return level["__bgPos"];
    const Vec2 room{level.number("pxWid"), level.number("pxHei")};
    const Vec2 full = to_vec2({picture->width, picture->height});
    const std::string_view mode = level.text("bgPos");
    Vec2 scale{room.x / full.x, room.y / full.y};
    if (mode != "CoverDirty")
        scale = Vec2{1, 1} * (mode == "Contain" ? std::min(scale.x, scale.y)
                              : mode == "Cover" ? std::max(scale.x, scale.y)
                                                : 1);
    const Vec2 shown{std::min(full.x, room.x / scale.x), std::min(full.y, room.y / scale.y)};
    const Vec2 pivot{level.number("bgPivotX", 0.5), level.number("bgPivotY", 0.5)};
    const auto numbers = [](std::initializer_list<double> all) {
        return all | std::views::transform(plain_number) | std::ranges::to<List>();
    };
    return Properties{
        {"topLeftPx", numbers({std::trunc(pivot.x * (room.x - shown.x * scale.x)),
                               std::trunc(pivot.y * (room.y - shown.y * scale.y))})},
        {"scale", numbers({scale.x, scale.y})},
        {"cropRect", numbers({pivot.x * (full.x - shown.x), pivot.y * (full.y - shown.y), shown.x, shown.y})}};
}

void Members::derive_layer(const Record& layer, const Record& level, Properties& members) const {
    set(members, "__identifier", layer["name"]);
    set(members, "levelId", level["uid"]);
    const Record* defined = definition(*project_, kinds::layer_def, layer["layerDefUid"]);
    if (!defined) return;
    const Size size = cells_of(*project_, level, layer);
    set(members, "__type", (*defined)["type"]);
    set(members, "__cWid", size.width);
    set(members, "__cHei", size.height);
    set(members, "__gridSize", grid_of(*project_, layer));
    set(members, "__opacity", plain_number(defined->number("displayOpacity", 1)));
    set(members, "__pxTotalOffsetX", whole(layer, "pxOffsetX") + whole(*defined, "pxOffsetX"));
    set(members, "__pxTotalOffsetY", whole(layer, "pxOffsetY") + whole(*defined, "pxOffsetY"));
    if (const Record* tileset = tileset_of(*project_, layer)) {
        set(members, "__tilesetDefUid", (*tileset)["uid"]);
        set(members, "__tilesetRelPath", (*tileset)["relPath"]);
    }
}

void Members::derive_entity(const Record& entity, const Site& site, Properties& members) const {
    const Point place{whole(entity, "x"), whole(entity, "y")};
    set(members, "__identifier", entity["type"]);
    set(members, "px", List{entity["x"], entity["y"]});
    const Record* type = definition(*project_, kinds::entity_def, entity["defUid"]);
    const Vec2 pivot = type ? Vec2{type->number("pivotX"), type->number("pivotY")} : Vec2{};
    const int grid = grid_of(*project_, *site.layer);
    set(members, "__grid", List{(place.x - (pivot.x == 1 ? 1 : 0)) / grid, (place.y - (pivot.y == 1 ? 1 : 0)) / grid});
    const std::optional<Color> chosen = derive_fields(entity, members);
    if (type) {
        set(members, "__pivot", List{plain_number(pivot.x), plain_number(pivot.y)});
        for (const char* side : {"width", "height"}) set(members, side, whole(entity, side, whole(*type, side)));
        set(members, "__tags", List(std::from_range, items_of((*type)["tags"])));
        set(members, "__smartColor", color_text(chosen.value_or(color_in(*type, "color", white))));
        Value tile;
        for (const Value& field : items_of(*find(members, "fieldInstances")))
            if (tile.is_null()) tile = member_of(field, "__tile");
        set(members, "__tile", tile.is_null() ? (*type)["tileRect"] : tile);
    }
    if (is_linear(*site.world)) return;
    set(members, "__worldX", place.x + whole(*site.level, "worldX"));
    set(members, "__worldY", place.y + whole(*site.level, "worldY"));
}

List Members::neighbours(const Record& level, const Record& world) const {
    if (is_linear(world)) return {};
    const Rect own = area_of(level);
    List overlapping;
    List touching;
    for (const Record& other : children_of(world, kinds::level)) {
        const Rect area = area_of(other);
        if (&other == &level || !area.overlaps(own.grown(1))) continue;
        const int above = whole(other, "worldDepth") - whole(level, "worldDepth");
        const auto entry = [&](const std::string& direction) {
            return Properties{
                other.is_anonymous() ? Property{"levelUid", other["uid"]} : Property{"levelIid", other["iid"]},
                {"dir", direction}};
        };
        if (area.overlaps(own) && std::abs(above) <= 1)
            overlapping.emplace_back(entry(above == 0 ? "o" : above > 0 ? ">" : "<"));
        if (!area.overlaps(own) && above == 0) touching.emplace_back(entry(direction_of(area, own)));
    }
    overlapping.append_range(touching);
    return overlapping;
}

void Members::for_each_entity(const std::function<void(const Record&, const Site&)>& visit) const {
    const auto descend = [&](this const auto& self, const Record& record, const Site& site) -> void {
        if (&record.kind() == &kinds::entity) return visit(record, site);
        for (const Record& child : record.children())
            if (child.kind().id_space.empty()) self(child, site.within(record));
    };
    descend(*project_, {});
}

EntityFinder Members::finder() const {
    return [this](const std::string& iid) -> Value {
        if (surroundings_) {
            if (!entity_sites_) {
                entity_sites_.emplace();
                for_each_entity(
                    [&](const Record& entity, const Site& site) { entity_sites_->emplace(entity.text("iid"), site); });
            }
            if (const auto found = entity_sites_->find(iid); found != entity_sites_->end())
                return reference_to(iid, found->second);
            if (Value found = surroundings_->find_elsewhere(iid); !found.is_null()) return found;
        }
        return Properties{{"entityIid", iid}, {"layerIid", "?"}, {"levelIid", "?"}, {"worldIid", "?"}};
    };
}

List Members::table_of_contents() const {
    const bool has_data = version_in(project_->text("jsonVersion")) >= Version{1, 5, 0};
    const bool has_bare_ids =
        !has_data || std::ranges::contains(items_of((*project_)["flags"]), Value("ExportOldTableOfContentData"));
    List table;
    for (const Record& type : children_of(*project_, kinds::entity_def)) {
        if (!type.flag("exportToToc")) continue;
        List instances;
        List data;
        for_each_entity([&](const Record& entity, const Site& site) {
            if (entity["defUid"] != type["uid"]) return;
            const auto ids =
                reference_to(entity.text("iid"), site) | std::views::reverse | std::ranges::to<Properties>();
            if (has_bare_ids) instances.emplace_back(ids);
            Properties fields;
            for (const CustomField& field : CustomField::all_of(*project_, type))
                if (field.definition().flag("exportToToc"))
                    set(fields, field.definition().text("identifier"), field.shown(entity, finder()));
            const Point origin = is_linear(*site.world) ? Point{} : area_of(*site.level).origin();
            data.emplace_back(Properties{{"iids", ids},
                                         {"worldX", origin.x + whole(entity, "x")},
                                         {"worldY", origin.y + whole(entity, "y")},
                                         {"widPx", whole(entity, "width", whole(type, "width"))},
                                         {"heiPx", whole(entity, "height", whole(type, "height"))},
                                         {"fields", std::move(fields)}});
        });
        Properties entry{{"identifier", type["identifier"]}, {"instances", std::move(instances)}};
        if (has_data) set(entry, "instancesData", std::move(data));
        table.emplace_back(std::move(entry));
    }
    return table;
}

}  // namespace tw::ldtk
