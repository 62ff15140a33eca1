// Godot's names for the parts of a Wang set.
#pragma once

#include <array>
#include <string_view>

#include <tilewright/world/tileset.hpp>

namespace tw::godot {

/// Of square tiles, in the order of Wang labels.
inline constexpr std::array<std::string_view, 8> peering_bits{
    "top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
    "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner"};

/// The same for isometric ones.
inline constexpr std::array<std::string_view, 8> diamond_peering_bits{
    "top_right_side",   "right_corner", "bottom_right_side", "bottom_corner",
    "bottom_left_side", "left_corner",  "top_left_side",     "top_corner"};

/// Hexes are labelled as the diamonds that they are staggered like, so two corners of the diamond each stand for a
/// whole side of the hex, with both of its ends.
inline constexpr std::array<std::string_view, 8> pointy_hex_peering_bits{
    "top_right_side",   "top_right_corner right_side bottom_right_corner", "bottom_right_side", "bottom_corner",
    "bottom_left_side", "bottom_left_corner left_side top_left_corner",    "top_left_side",     "top_corner"};
inline constexpr std::array<std::string_view, 8> flat_hex_peering_bits{
    "top_right_side",   "right_corner", "bottom_right_side", "bottom_right_corner bottom_side bottom_left_corner",
    "bottom_left_side", "left_corner",  "top_left_side",     "top_left_corner top_side top_right_corner"};

/// By a terrain set's `mode`.
inline constexpr std::array kinds_by_mode{WangSet::Kind::mixed, WangSet::Kind::corner, WangSet::Kind::edge};

}  // namespace tw::godot
