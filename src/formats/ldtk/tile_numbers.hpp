// Hand-placed tiles: their flips, and how they are written for people.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tilewright/world/record.hpp>
#include <tilewright/world/tile.hpp>

namespace tw::ldtk {

/// With LDtk's flip bits: 1 for x and 2 for y.
constexpr Tile flipped(Tile tile, int flips) {
    if (tile.empty()) return tile;
    return {tile.bits | ((flips & 1) != 0 ? Tile::flip_x : 0) | ((flips & 2) != 0 ? Tile::flip_y : 0)};
}
constexpr int flips_of(Tile tile) {
    return ((tile.bits & Tile::flip_x) != 0 ? 1 : 0) | ((tile.bits & Tile::flip_y) != 0 ? 2 : 0);
}

/// By its id in the tileset that starts at `first_id`: `12`, flipped `12x`, `12y` or `12xy`, and `-` for none.
std::string spell_tile(Tile tile, std::uint32_t first_id);
std::optional<Tile> parse_tile(std::string_view text, std::uint32_t first_id);
/// With spaces between.
std::string spell_stack(std::span<const Tile> stack, std::uint32_t first_id);
/// Numbered from 1. Empty if any word is no tile.
std::vector<Tile> parse_stack(std::string_view text);

/// A layer's field `stack.X,Y` lists a cell's tiles from the bottom, if it has several. The cell itself holds the top
/// one, and the stack counts only while it does: as in LDtk, painting replaces all of it.
std::string stack_name(Cell cell);
std::optional<Cell> stacked_cell(std::string_view field_name);

/// Each tile's id moved by that much.
Numbers renumbered(const Numbers& cells, int by);

}  // namespace tw::ldtk
