// Autotiles that are put together from four quarters of a small block of art, and the numbered shapes that they take.
//
//     const int shape = tw::shape_of(tw::QuarterBlock::floor, {.left = true, .top = true});  // 34
//     const auto quarters = tw::quarters_of(tw::QuarterBlock::floor, shape);
#pragma once

#include <array>
#include <optional>

#include <tilewright/core/geometry.hpp>

namespace tw {

/// How a block of art is laid out.
enum class QuarterBlock {
    floor,      ///< 2x3 tiles: a sample, the four inner corners, and below them a 2x2 island. 48 shapes.
    wall,       ///< 2x2 tiles: an island. 16 shapes.
    waterfall,  ///< 2x1 tiles: a left and a right bank. 4 shapes.
    wide_floor  ///< 3x4 tiles: a sample, an unused tile, the inner corners, and below them a 3x3 island. 48 shapes.
};

/// Where a cell shows a border, which is towards each neighbour that it does not join.
struct Borders {
    bool left = false;
    bool top = false;
    bool right = false;
    bool bottom = false;
    /// A corner counts only if neither of the sides that touch it has a border.
    bool top_left = false;
    bool top_right = false;
    bool bottom_right = false;
    bool bottom_left = false;

    /// `joins(step)` says whether the neighbour that lies `step` away is of a piece with the cell.
    template <class Joins>
    static constexpr Borders around(Joins joins) {
        return {!joins(Cell{-1, 0}),  !joins(Cell{0, -1}), !joins(Cell{1, 0}), !joins(Cell{0, 1}),
                !joins(Cell{-1, -1}), !joins(Cell{1, -1}), !joins(Cell{1, 1}), !joins(Cell{-1, 1})};
    }
    friend constexpr bool operator==(Borders, Borders) = default;
};

/// The floor shape that shows the block's sample tile as it is. No neighbourhood gives it.
inline constexpr int sample_shape = 47;

/// In tiles.
Size block_size(QuarterBlock block);
int shape_count(QuarterBlock block);

/// Borders that the block cannot show are ignored.
int shape_of(QuarterBlock block, Borders borders);
/// Only the borders that count are set. Nothing if the block has no such shape; the sample has all four sides.
std::optional<Borders> borders_of(QuarterBlock block, int shape);

/// Where a shape's top left, top right, bottom left and bottom right quarters lie, counted in half tiles from the
/// block's top left.
using Quarters = std::array<Cell, 4>;
std::optional<Quarters> quarters_of(QuarterBlock block, int shape);

}  // namespace tw
