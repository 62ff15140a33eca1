// A tileset's tables and settings as records. A table has a field for each tile or autotile that is not as a new
// tileset has it, such as `A2:3` = `0x0640 open, bush, no boat/ship`, so that they compare and merge one by one.
#pragma once

#include <tilewright/world/delta.hpp>

#include "tileset_record.hpp"

namespace tw::rpg {

Record table_record(Engine engine, std::string_view name, const std::vector<std::uint32_t>& numbers);
std::vector<std::uint32_t> table_numbers(Engine engine, const Record& table);
/// Gives each version of a table the fields that any has, so that a difference says what the tile was before.
void align_tables(std::span<Draft> versions, Engine engine);

/// The field that names the sheet in a slot.
std::string sheet_field(Engine engine, std::size_t slot);
/// `record` is a tileset, or VX's System.
TilesetRecord tileset_in(Engine engine, const Record& record);
void store_tileset(Draft& draft, const Address& address, const TilesetRecord& tileset);
/// As the editor makes one, with no name and no sheets.
Record blank_tileset(Engine engine, int id);

}  // namespace tw::rpg
