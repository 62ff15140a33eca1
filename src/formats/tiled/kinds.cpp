#include "kinds.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace tw::tiled {

namespace kinds {

namespace {

constexpr Kind a_layer(bool has_cells) {
    return {.name = "layer",
            .part = Part::layer,
            .key = "id",
            .id_space = "layer",
            .roles = {.name = "name", .type = "class", .visible = "visible", .locked = "locked", .opacity = "opacity"},
            .has_cells = has_cells,
            .has_flips = has_cells,
            .counter = "nextlayerid",
            // A layer's size follows its map's.
            .view_state = "width height"};
}

constexpr Kind::Roles object_roles{.name = "name",
                                   .type = "type",
                                   .x = "x",
                                   .y = "y",
                                   .width = "width",
                                   .height = "height",
                                   .rotation = "rotation",
                                   .visible = "visible",
                                   .opacity = "opacity",
                                   .tile = "gid"};
constexpr std::string_view versions = "version tiledversion";

}  // namespace

const Kind map{.name = "map",
               .part = Part::map,
               .roles = {.type = "class"},
               .counters = "nextlayerid nextobjectid",
               .view_state = versions};
const Kind tile_layer = a_layer(true);
const Kind object_layer = a_layer(false);
const Kind image_layer = a_layer(false);
const Kind group = a_layer(false);
const Kind object{.name = "object",
                  .part = Part::object,
                  .key = "id",
                  .id_space = "object",
                  .roles = object_roles,
                  .counter = "nextobjectid"};
const Kind point{.name = "point", .part = Part::point, .roles = {.x = "x", .y = "y"}};
const Kind tileset{.name = "tileset",
                   .part = Part::tileset,
                   .key = "name",
                   .roles = {.name = "name", .type = "class", .width = "tilewidth", .height = "tileheight"},
                   .is_ordered = false,
                   .view_state = versions};
const Kind tile{
    .name = "tile", .part = Part::tile, .key = "id", .roles = {.name = "id", .type = "type"}, .is_ordered = false};
const Kind collision{.name = "collision", .is_ordered = false, .is_single = true};
// Nothing refers to a shape's id, and two branches hand out the same ones, so likeness pairs them.
const Kind shape{.name = "shape", .roles = object_roles};
const Kind wang_set{.name = "wangset", .key = "name", .roles = {.name = "name", .type = "type"}};
const Kind wang_color{.name = "color", .roles = {.name = "name"}};
const Kind wang_tile{.name = "wangtile", .key = "tileid", .roles = {.name = "tileid"}, .is_ordered = false};
const Kind terrain{.name = "terrain", .roles = {.name = "name"}};
const Kind corner_color{.name = "cornercolor", .roles = {.name = "name"}};
const Kind edge_color{.name = "edgecolor", .roles = {.name = "name"}};
const Kind object_template{.name = "template"};
const Kind world{.name = "world"};
const Kind room{.name = "room",
                .part = Part::room,
                .key = "name",
                .roles = {.name = "name", .x = "x", .y = "y", .width = "width", .height = "height"},
                .view_state = copied_field};
const Kind pattern{.name = "pattern"};

}  // namespace kinds

const char* Attribute::name_in(Syntax syntax) const {
    if (syntax == Syntax::xml && xml_name) return xml_name;
    const char* dot = std::strchr(name, '.');
    return dot ? dot + 1 : name;
}

const Attribute* Form::attribute(std::string_view name) const {
    const auto found = std::ranges::find_if(attributes, [&](const Attribute& known) { return known.name == name; });
    return found == attributes.end() ? nullptr : &*found;
}

const Form::Children* Form::list_of(const Kind& child) const {
    const auto found = std::ranges::find(children, is_layer(child) ? nullptr : &child, &Children::kind);
    return found == children.end() ? nullptr : &*found;
}

bool Form::is_json_structure(std::string_view name) const {
    return (name == "type" && !json_type.empty()) ||
           std::ranges::any_of(children, [&](const Children& list) { return list.list->json == name; }) ||
           names_include("properties propertytypes tileproperties tilepropertytypes", name) ||
           (kind->has_cells && names_include("data chunks startx starty", name)) ||
           (is_object(*kind) && std::ranges::contains(shape_kinds | std::views::keys, name));
}

const Kind& layer_kind(LayerKind kind) {
    const std::array all{&kinds::tile_layer, &kinds::object_layer, &kinds::image_layer, &kinds::group};
    return *all.at(std::to_underlying(kind));
}

Record as_part_of_map(Record tileset) {
    for (const char* name : {"version", "tiledversion", "export.target", "export.format"}) tileset.unset(name);
    return tileset;
}

Properties custom_properties(const Record& record) {
    Properties properties;
    for (const Property& field : record.fields())
        if (is_custom(field.name))
            properties.push_back({field.name.substr(custom_prefix.size()), field.value, field.type});
    return properties;
}

}  // namespace tw::tiled
