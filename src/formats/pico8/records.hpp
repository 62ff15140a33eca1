// A cart as records: its map, the upper half of its sheet, its flags, and a section for each other part.
#pragma once

#include <tilewright/world/record.hpp>

#include "cart_file.hpp"

namespace tw::pico8 {

inline constexpr Kind cart_kind{.name = "cart", .part = Part::map, .counters = "version"};
inline constexpr Kind map_layer_kind{.name = "layer",
                                     .part = Part::layer,
                                     .key = "name",
                                     .roles = {.name = "name"},
                                     .is_ordered = false,
                                     .has_cells = true};
/// A cell for each pixel of sprites 0 to 127. The others are the lower half of the map.
inline constexpr Kind sheet_kind{.name = "sheet", .is_ordered = false, .is_single = true, .has_cells = true};
/// A field for each sprite that has any, named by its number.
inline constexpr Kind flags_kind{.name = "flags", .part = Part::tileset, .is_ordered = false, .is_single = true};
inline constexpr Kind section_kind{.name = "section", .key = "name", .is_ordered = false};

Record to_records(const CartContent& content);
/// Throws a Refusal for what a cart cannot hold.
CartContent from_records(const Record& root);

}  // namespace tw::pico8
