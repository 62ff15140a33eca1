// Every RPG Maker data file as records, and back.
//
// A field is named as its file spells it. Groups are flattened, as in `graphic.direction`, and so are lists of names,
// whose places are ids: `switches[12]`, with `switches[]` for the length. A list of commands is one field.
#pragma once

#include <tilewright/world/revision.hpp>

#include "data_file.hpp"
#include "engine.hpp"

namespace tw::rpg {

namespace kind {

inline constexpr Kind map{.name = "map", .part = Part::map};
inline constexpr Kind layer{
    .name = "layer", .part = Part::layer, .key = "name", .roles = {.name = "name"}, .has_cells = true};
inline constexpr Kind event{.name = "event",
                            .part = Part::object,
                            .key = "id",
                            .id_space = "event",
                            .roles = {.name = "name", .x = "x", .y = "y"},
                            .is_ordered = false};
inline constexpr Kind page{.name = "page"};

/// The root of a file that is one object, such as System.
inline constexpr Kind settings{.name = "settings",
                               .counters = "switches[] variables[] elements[]",
                               .view_state = "version_id versionId edit_map_id editMapId magic_number _"};
/// Where the player or a vehicle is in a new game.
inline constexpr Kind start{.name = "start",
                            .part = Part::object,
                            .key = "name",
                            .roles = {.name = "name", .x = "x", .y = "y"},
                            .is_ordered = false};

/// The root of a file of numbered entries. Other files name them by number, so a merge never renumbers one.
inline constexpr Kind list{.name = "list"};
inline constexpr Kind entry{.name = "entry", .key = "id", .roles = {.name = "name"}, .is_ordered = false};
inline constexpr Kind map_info{.name = "map",
                               .key = "id",
                               .roles = {.name = "name"},
                               .is_ordered = false,
                               .view_state = "expanded scroll_x scroll_y scrollX scrollY"};
inline constexpr Kind tileset{
    .name = "tileset", .part = Part::tileset, .key = "id", .roles = {.name = "name"}, .is_ordered = false};
/// One of a tileset's tables.
inline constexpr Kind table{
    .name = "table", .key = "name", .roles = {.name = "name"}, .is_ordered = false, .counters = "size"};

inline constexpr Kind scripts{.name = "scripts"};
inline constexpr Kind script{.name = "script", .key = "id", .roles = {.name = "name"}};
/// The root of any other file, with all of it in the field `value`.
inline constexpr Kind other{.name = "data"};

}  // namespace kind

/// A map's record lacks its layers, which planes.hpp adds.
Record read_records(const DataFile& data, Engine engine, bool is_map = false);
/// What the file holds for a record, but for a map's tiles.
Value value_of(const Record& record, Engine engine);
std::string write_records(const DataFile& data, Engine engine, const Revision& revision);

/// The name that a field has in that engine's files, from Ruby's: `graphic.tile_id` is MV's `image.tileId`. And back.
std::string stored_name(Engine engine, std::string_view ruby_name);
std::string ruby_name(Engine engine, std::string_view stored_name);
/// With fields that go by Ruby's names.
Record record_with(const Kind& kind, Engine engine, Properties fields);
/// As an entry's id, where the file keeps that only as the entry's place.
Property implied_id(int id);

/// 0 for what is no whole number.
int whole(const Value& value);
/// Whether a list of entries is Tilesets, or these settings are VX's System.
bool holds_tilesets(const DataFile& data);

}  // namespace tw::rpg
