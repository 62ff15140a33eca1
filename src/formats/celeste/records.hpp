// A map's element tree as records, and back. Elements that only hold others, or that there is one of, get no record:
// their attributes are fields of the map or the room, such as `meta/mode/StartLevel`.
#pragma once

#include <array>
#include <string_view>

#include <tilewright/formats/celeste/map_tree.hpp>
#include <tilewright/world/revision.hpp>

namespace tw::celeste {

/// The field for an element's own name, which no attribute can have: Lönn keeps it there too.
inline constexpr std::string_view name_field = "_name";
inline constexpr std::string_view package_field = "__package";
/// Which of its parent's inner elements holds an unknown one.
inline constexpr std::string_view holder_field = "__in";
inline constexpr std::string_view start_field = "meta/mode/StartLevel";

namespace kinds {

inline constexpr Kind::Roles placed_roles{.type = name_field, .x = "x", .y = "y", .width = "width", .height = "height"};
inline constexpr Kind::Roles decal_roles{
    .type = "texture", .x = "x", .y = "y", .rotation = "rotation", .scale_x = "scaleX", .scale_y = "scaleY"};

inline constexpr Kind map{.name = "map", .part = Part::map, .view_state = "_package"};
inline constexpr Kind room{.name = "room",
                           .part = Part::room,
                           .key = "name",
                           .roles = {.name = "name", .x = "x", .y = "y", .width = "width", .height = "height"},
                           // Older editors write these, and the game reads none.
                           .view_state = "fgdecals/tileset bgdecals/tileset fgtiles/tileset bgtiles/tileset"};
/// A cell is a character, and 0 for air.
inline constexpr Kind layer{
    .name = "layer", .part = Part::layer, .key = "name", .roles = {.name = "name"}, .has_cells = true};
/// A cell is one more than its tile's number.
inline constexpr Kind scenery{
    .name = "scenery", .part = Part::layer, .key = "name", .roles = {.name = "name"}, .has_cells = true};
inline constexpr Kind entity{
    .name = "entity", .part = Part::object, .key = "id", .id_space = "entity", .roles = placed_roles};
inline constexpr Kind trigger{
    .name = "trigger", .part = Part::object, .key = "id", .id_space = "entity", .roles = placed_roles};
inline constexpr Kind node{.name = "node", .part = Part::point, .roles = {.x = "x", .y = "y"}};
inline constexpr Kind fg_decal{.name = "fg-decal", .part = Part::object, .roles = decal_roles};
inline constexpr Kind bg_decal{.name = "bg-decal", .part = Part::object, .roles = decal_roles};
inline constexpr Kind filler{
    .name = "filler", .part = Part::object, .roles = {.x = "x", .y = "y", .width = "w", .height = "h"}};
inline constexpr Kind background{.name = "background", .roles = {.name = "texture", .type = name_field}};
inline constexpr Kind foreground{.name = "foreground", .roles = {.name = "texture", .type = name_field}};
inline constexpr Kind element{.name = "element", .key = name_field, .roles = {.name = name_field}};

}  // namespace kinds

inline bool is_decal(const Kind& kind) { return &kind == &kinds::fg_decal || &kind == &kinds::bg_decal; }
inline bool is_styleground(const Kind& kind) { return &kind == &kinds::background || &kind == &kinds::foreground; }
inline bool has_entity_id(const Kind& kind) { return &kind == &kinds::entity || &kind == &kinds::trigger; }

/// The map's layer for a kind of object.
inline std::string_view layer_showing(const Kind& kind) {
    if (is_decal(kind)) return &kind == &kinds::fg_decal ? "fg decals" : "bg decals";
    return &kind == &kinds::entity ? "entities" : &kind == &kinds::trigger ? "triggers" : "fillers";
}

/// Every room's first records, and the elements whose text they hold.
struct RoomPlane {
    const Kind* kind;
    std::string_view name;
    std::string_view element;
};
inline constexpr std::array room_planes{RoomPlane{&kinds::layer, "fg", "solids"}, RoomPlane{&kinds::layer, "bg", "bg"},
                                        RoomPlane{&kinds::scenery, "fgtiles", "fgtiles"},
                                        RoomPlane{&kinds::scenery, "bgtiles", "bgtiles"},
                                        RoomPlane{&kinds::scenery, "objtiles", "objtiles"}};

Record record_of(const Element& source, const Kind& kind);
/// Siblings are read back by the rising ranks of their kinds.
std::ptrdiff_t rank_in(const Record& parent, const Kind& kind);
/// Where a new record of that kind goes among them.
std::size_t place_for(const Record& parent, const Kind& kind);
/// What a value is once it has been stored.
Value as_stored(const Value& value);

/// Writes all but the rooms' cells. `target` is the element as it was read, or else blank.
void write_record(Element& target, const Revision& revision);
/// As Lönn would write a new one.
Element element_of(const Record& record);

}  // namespace tw::celeste
