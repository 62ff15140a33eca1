// Maps of any size in each format, made from the examples' art.
#pragma once

#include <tilewright/core/geometry.hpp>

namespace tw::bench {

/// Maps are made of whole screens. A screen is a room where the format has rooms.
inline constexpr Size screen_cells{40, 24};

/// Each writes into the working folder, which holds copies of the examples `cave`, `village` and `island`.
/// Every map can be walked from its top left cell to its bottom right one.
void write_celeste_map(Size size);
void write_character_grid(Size size);
void write_rpg_maker_maps(Size size);
void write_ldtk_project(Size size);

}  // namespace tw::bench
