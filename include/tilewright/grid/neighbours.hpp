// Which cells touch, how far apart they are, and the figures that follow from that, on every kind of grid.
//
//     for (const tw::Cell cell : tw::neighbours(map.grid, hero)) ...
//     const std::vector<tw::Cell> moat = tw::ring(map.grid, keep, 3);
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <tilewright/grid/grid.hpp>

namespace tw {

/// Whether four-sided cells also touch at their corners: four ways or eight. A hex always has six neighbours.
enum class Touching { sides, corners_too };

/// At most eight cells, without allocating.
struct Neighbours {
    std::array<Cell, 8> cells{};
    std::size_t count = 0;

    const Cell* begin() const { return cells.data(); }
    const Cell* end() const { return cells.data() + count; }
    std::size_t size() const { return count; }
    Cell operator[](std::size_t index) const { return cells[index]; }
};

/// Coordinates in which a step in one direction is the same sum everywhere. They are the cell itself on square,
/// isometric and oblique grids, axial on hexagonal ones, and on staggered ones those of an isometric grid.
Cell to_lattice(const Grid& grid, Cell cell);
Cell from_lattice(const Grid& grid, Cell point);
/// One step each way in lattice coordinates: across the sides, clockwise from +x, then across the corners, clockwise
/// from +x+y.
std::span<const Cell> lattice_steps(const Grid& grid, Touching touching);

/// In the order of `lattice_steps`.
Neighbours neighbours(const Grid& grid, Cell cell, Touching touching = Touching::sides);
/// The fewest steps from one cell to the other.
int distance(const Grid& grid, Cell from, Cell to, Touching touching = Touching::sides);

/// The `distance` + 1 cells nearest to the straight line, both ends included, each a neighbour of the last. Swapping
/// the ends gives the same cells.
std::vector<Cell> line(const Grid& grid, Cell from, Cell to, Touching touching = Touching::corners_too);
/// The cells at exactly that distance, clockwise. A radius of 0 gives the centre.
std::vector<Cell> ring(const Grid& grid, Cell centre, int radius, Touching touching = Touching::corners_too);
/// The cells within that distance, ring by ring from the centre.
std::vector<Cell> range(const Grid& grid, Cell centre, int radius, Touching touching = Touching::corners_too);
/// The cell turned clockwise about `centre`: by sixths of a circle on hexes and by quarters elsewhere.
Cell rotated(const Grid& grid, Cell cell, Cell centre, int turns);

}  // namespace tw
