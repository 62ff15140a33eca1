// The records of a project, and where each lies in its JSON. A record's fields are the members that are not derived
// and not null, under their own names. The few that have other names are listed here.
#pragma once

#include <ranges>
#include <span>

#include <tilewright/world/delta.hpp>

#include "tile_numbers.hpp"

namespace tw::ldtk {

/// What the project defines once, under a uid.
constexpr Kind defined_kind(std::string_view name) {
    return {.name = name, .key = "uid", .id_space = "uid", .roles = {.name = "identifier"}, .counter = "nextUid"};
}

namespace kinds {

inline constexpr Kind project{
    .name = "project", .part = Part::map, .counters = "nextUid appBuildId", .view_state = "toc"};
inline constexpr Kind tileset{.name = "tileset",
                              .part = Part::tileset,
                              .key = "uid",
                              .id_space = "uid",
                              .roles = {.name = "identifier", .width = "tileGridSize", .height = "tileGridSize"},
                              .counter = "nextUid",
                              .view_state = "cachedPixelData"};
inline constexpr Kind layer_def = defined_kind("layerdef");
inline constexpr Kind entity_def = defined_kind("entitydef");
inline constexpr Kind field_def = defined_kind("field");
inline constexpr Kind level_field = defined_kind("levelfield");
inline constexpr Kind enumeration = defined_kind("enum");
inline constexpr Kind external_enum = defined_kind("externalenum");
inline constexpr Kind value{.name = "value", .key = "value", .roles = {.name = "identifier"}};
inline constexpr Kind group{.name = "group",
                            .key = "uid",
                            .id_space = "uid",
                            .roles = {.name = "name"},
                            .counter = "nextUid",
                            .view_state = "collapsed"};
inline constexpr Kind rule{.name = "rule",
                           .part = Part::rule,
                           .key = "uid",
                           .id_space = "uid",
                           .counter = "nextUid",
                           .view_state = "invalidated"};
inline constexpr Kind world{.name = "world", .key = "iid", .roles = {.name = "identifier"}};
inline constexpr Kind level{
    .name = "level",
    .part = Part::room,
    .key = "iid",
    .roles = {.name = "identifier", .x = "worldX", .y = "worldY", .width = "pxWid", .height = "pxHei"},
    .view_state = "__bgPos"};
/// Its name and its place among a level's layers are those of its definition, as an entity's type is.
inline constexpr Kind layer{.name = "layer",
                            .part = Part::layer,
                            .key = "layerDefUid",
                            .roles = {.name = "name", .visible = "visible"},
                            .is_ordered = false,
                            .has_cells = true,
                            .has_flips = true,
                            .view_state = "name firstTile"};
inline constexpr Kind entity{.name = "entity",
                             .part = Part::object,
                             .key = "iid",
                             .roles = {.type = "type", .x = "x", .y = "y", .width = "width", .height = "height"},
                             .view_state = "type"};

}  // namespace kinds

/// Starts the name of each custom field that does not have its default. Points, tiles and references are text.
/// An instance that nothing defines is kept whole, under `#` and its uid.
inline constexpr std::string_view custom_prefix = "field.";
/// Of a layer of hand-placed tiles: the number that its cells have for tile 0.
inline constexpr std::string_view first_tile = "firstTile";
/// Set on a layer whose rules are to be run everywhere when it is written.
inline constexpr std::string_view rerun = "rerun";

struct Form {
    const Kind* kind;
    const Kind* parent;     ///< Levels also lie in worlds.
    std::string_view list;  ///< The member that holds them: of the parent, or for a definition of its `defs`.
    Properties blank;       ///< Every member that LDtk writes, in its order, as a new one has it.

    bool is_in_defs() const { return parent == &kinds::project && !kind->id_space.empty(); }
};

const Form& form_of(const Kind& kind);
/// Those of the kinds that such a record holds.
std::vector<const Form*> forms_within(const Kind& kind);
/// Where a new child goes, so that the kinds stay in the order in which they are read.
std::size_t place_for(const Record& parent, const Kind& kind);
/// Whether a record has the member as a field of the same name.
bool is_authored(const Kind& kind, std::string_view member);
bool is_color_member(std::string_view member);
/// The kind of definition whose uid the member holds, if any.
const Kind* target_of(std::string_view member);

inline auto children_of(const Record& parent, const Kind& kind) {
    return parent.children() | std::views::filter([&kind](const Record& child) { return &child.kind() == &kind; });
}
/// Null if there is none, or `uid` is null.
inline const Record* definition(const Record& project, const Kind& kind, const Value& uid) {
    return uid.is_null() ? nullptr : project.child(kind, spelled(uid));
}
/// Held to what a sum of a few cannot overflow.
inline int whole(const Record& record, std::string_view name, int fallback = 0) {
    return floor_to_int(record.number(name, fallback));
}
/// Empty unless the value is a list.
inline std::span<const Value> items_of(const Value& value) {
    const auto* list = value.get<List>();
    return list ? std::span(*list) : std::span<const Value>();
}
/// Null unless the value is a group that has such a member.
const Value& member_of(const Value& group, std::string_view name);

/// Of all worlds, in the order of the map's rooms. The root may itself be a level.
std::vector<Address> levels_in(const Record& root);
/// The record that has the level's layout: its world, or else the project.
const Record& world_of(const Record& project, const Address& level);
bool is_linear(const Record& world);
/// A level's place in its world.
Rect area_of(const Record& level);

}  // namespace tw::ldtk
