// A map's table of numbers, to cell layers and back.
#pragma once

#include <tilewright/world/delta.hpp>

#include "rules.hpp"

namespace tw::rpg {

/// Adds the tile, shadow, legs and region layers to a map that has its size. Gives the cells that hold an id which no
/// tile has; they are left empty.
std::vector<Cell> add_cell_layers(Map& map, const std::shared_ptr<const MapTiles>& tiles, const Table& table);

/// Appends a record for each layer that the table stores, with unknown ids too.
void add_layer_records(Record& map, Engine engine, const Table& table);
/// The table in `data` with every cell in which `map` differs from `as_read`, or nothing if there is none.
std::optional<Table> edited_table(Engine engine, const Record& as_read, const Record& map, Datum data);
Size size_in(const Record& map);

}  // namespace tw::rpg
