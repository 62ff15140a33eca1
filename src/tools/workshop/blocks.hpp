// Small blocks of art whose quarters make up every case: RPG Maker's autotiles, and strips of five pieces.
#pragma once

#include <tilewright/core/file.hpp>

#include "terrain_art.hpp"

namespace tw::workshop {

/// A whole A2 sheet holds this many blocks across and down.
inline constexpr Size a2_blocks{8, 4};

/// From one block of 2x3 tiles, or five tiles in a row or a column: a lone tile, an upright bar, a level bar, a
/// crossing and the inside. Refuses a picture of any other proportions.
TerrainArt art_from_block(const File& file);
/// The autotiles of an A1, A2, A3 or A4 sheet that are not empty, named by their numbers; or what `art_from_block`
/// gives. Its name says which sheet it is, or else its size and its look.
std::vector<TerrainArt> art_from_sheet(const File& file, Losses& losses);

/// `A1` for `Outside_A1` or `TileA1 (2)`.
std::optional<std::string_view> sheet_named_in(std::string_view stem);
/// Whether it is a picture that is named or shaped like one of those sheets.
bool is_autotile_sheet(const File& file);
/// For a sheet by itself; those of a project are checked with its tilesets.
Findings check_autotile_sheet(const File& file);

/// A whole A2 sheet with a block for each terrain. Their tiles are all of one size, with even sides.
Image a2_sheet(const std::vector<TerrainArt>& terrains, Losses& losses);

}  // namespace tw::workshop
