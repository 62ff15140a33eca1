// Where a cell lies in the picture, for every layout of cells.
//
//     const Grid hexes{.kind = GridKind::hexagonal, .cell = {28, 32}, .hex_side = 16};
//     const Cell clicked = hexes.cell_at({100, 80});
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <tilewright/core/geometry.hpp>

namespace tw {

enum class GridKind { square, isometric, staggered, hexagonal, oblique };
/// For people, in the same order.
inline constexpr std::array<std::string_view, 5> grid_kind_names{"square", "isometric", "staggered", "hexagonal",
                                                                 "oblique"};

/// What is shifted by half a cell: rows (pointy-topped hexes) or columns (flat-topped ones).
enum class Stagger { rows, columns };
enum class Parity { odd, even };

/// The order in which a square or oblique grid paints its cells. It shows only where tiles overlap.
enum class PaintOrder { right_down, right_up, left_down, left_up };

struct Grid {
    GridKind kind = GridKind::square;
    Size cell{16, 16};  ///< The box around one cell, in pixels.
    Point origin;       ///< Added to every position. Without it the box of cell (0, 0), unshifted, starts at (0, 0).

    Stagger stagger = Stagger::rows;  ///< These two are for staggered and hexagonal grids.
    Parity shifted = Parity::odd;
    int hex_side = 0;  ///< The length of a hex's two straight sides. Hexagonal grids only.
    Point skew;        ///< Pixels across per row, and down per column. Oblique grids only.
    PaintOrder order = PaintOrder::right_down;

    bool is_staggered() const { return kind == GridKind::staggered || kind == GridKind::hexagonal; }
    /// Whether this row (or column) of a staggered or hexagonal grid is shifted. Right for negative numbers too.
    bool is_shifted(int line) const { return (line & 1) == (shifted == Parity::odd ? 1 : 0); }
    /// Pixels from one shifted row (or column) to the next one.
    int stagger_step() const;

    /// The box that a tile stands in.
    Rect box(Cell at) const;
    Vec2 center(Cell at) const;
    /// The corners of the cell's own shape, clockwise.
    std::vector<Vec2> outline(Cell at) const;
    /// The cell whose shape contains `point`. Rounds down, so x = -1 lies in column -1.
    Cell cell_at(Vec2 point) const;

    /// The picture that a block of cells fills.
    Rect canvas(CellRect cells) const;
    /// A block that holds every cell whose box touches `area`. It is exact on square grids and generous on others.
    CellRect cells_near(Rect area) const;

    friend bool operator==(const Grid&, const Grid&) = default;
};

}  // namespace tw
