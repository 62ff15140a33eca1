// Stretches of a cart's memory as the rows of digits that a `.p8` has for them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cart_file.hpp"

namespace tw::pico8 {

/// The sound effects and the music, without the unused rows at their ends. `with_code` adds the code's bytes, for when
/// they cannot be unpacked.
std::vector<CartPart> read_row_parts(std::span<const std::uint8_t> memory, bool with_code);
/// Each of these that `parts` lacks becomes unused, except for the code. Throws a Refusal for a row of another shape.
void write_row_parts(std::span<std::uint8_t> memory, const std::vector<CartPart>& parts);

}  // namespace tw::pico8
