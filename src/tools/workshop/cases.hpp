// The 256 neighbourhoods of a cell, and the 47 of them that differ in their outline.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/autotile/quarter_tiles.hpp>

namespace tw::workshop {

/// Which neighbours are of the cell's own terrain: a bit each, clockwise from the top, as Wang labels are ordered.
using Around = std::uint8_t;

inline constexpr std::array<Cell, 8> steps{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
inline constexpr Around alone = 0;
inline constexpr Around enclosed = 0xff;
inline constexpr Around all_sides = 0x55;
inline constexpr Around all_corners = 0xaa;

template <class Joins>
Around around_where(Joins joins) {
    Around around = alone;
    for (std::size_t place = 0; place < steps.size(); ++place) around |= joins(steps[place]) ? 1U << place : 0U;
    return around;
}
bool joins(Around around, Cell step);
Borders borders_around(Around around);

/// Without the corners that lack one of their two sides, which cannot change the outline.
Around outline_of(Around around);
/// Whether only one side is open, with no inner corner.
bool is_straight_edge(Around outline);
/// The 47 outlines, from the fewest neighbours to the most.
const std::vector<Around>& outlines();

/// A neighbour's place in a 3x3 mask that is written with dashes between its rows.
constexpr std::size_t symbol_index(Cell step) { return (step.y + 1) * 4 + step.x + 1; }
/// The Celeste mask that fits exactly the neighbourhoods of this outline.
std::string mask_of(Around outline);
/// The outline that a 3x3 mask's tile is drawn with: an `x` counts as joined, and so does all of a named pool.
Around outline_of_mask(std::string_view mask);

}  // namespace tw::workshop
