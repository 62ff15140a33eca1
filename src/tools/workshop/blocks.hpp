// Small blocks of art whose quarters make up every case: RPG Maker's A2 blocks, and strips of five pieces.
#pragma once

#include <tilewright/core/file.hpp>

#include "terrain_art.hpp"

namespace tw::workshop {

/// A whole A2 sheet holds this many blocks across and down.
inline constexpr Size a2_blocks{8, 4};

/// From one block of 2x3 tiles, or five tiles in a row or a column: a lone tile, an upright bar, a level bar, a
/// crossing and the inside. Refuses a picture of any other proportions.
TerrainArt art_from_block(const File& file);
/// The blocks of an A2 sheet that are not empty, named by their numbers; or what `art_from_block` gives.
std::vector<TerrainArt> art_from_a2(const File& file);

/// Whether it is a picture that is named or shaped like an A2 sheet.
bool is_a2_sheet(const File& file);
/// For a sheet by itself; those of a project are checked with its tilesets.
Findings check_a2_sheet(const File& file);

/// A whole A2 sheet with a block for each terrain. Their tiles are all of one size, with even sides.
Image a2_sheet(const std::vector<TerrainArt>& terrains, Losses& losses);

}  // namespace tw::workshop
