// Coordinates in which hexes add and subtract like vectors. A map's own cells are offset coordinates, which do not.
//
//     const tw::Axial away = tw::to_axial(grid, target) - tw::to_axial(grid, archer);
//     const tw::Cell behind = tw::to_cell(grid, tw::to_axial(grid, archer) - away);
#pragma once

#include <algorithm>
#include <array>

#include <tilewright/grid/grid.hpp>

namespace tw {

/// With shifted rows `r` is the row and `q` runs along it. With shifted columns `q` is the column and `r` runs down it.
struct Axial {
    int q = 0;
    int r = 0;

    friend constexpr Axial operator+(Axial a, Axial b) { return {a.q + b.q, a.r + b.r}; }
    friend constexpr Axial operator-(Axial a, Axial b) { return {a.q - b.q, a.r - b.r}; }
    friend constexpr Axial operator*(Axial a, int factor) { return {a.q * factor, a.r * factor}; }
    friend constexpr bool operator==(Axial, Axial) = default;
};

/// The three sum to zero.
struct Cube {
    int q = 0;
    int r = 0;
    int s = 0;

    friend constexpr bool operator==(Cube, Cube) = default;
};

/// Clockwise from the east on pointy hexes, and from the south-east on flat ones.
inline constexpr std::array<Axial, 6> hex_directions{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

constexpr Cube to_cube(Axial hex) { return {hex.q, hex.r, -hex.q - hex.r}; }
constexpr Axial to_axial(Cube hex) { return {hex.q, hex.r}; }

/// Cell 0,0 is axial 0,0. Only the grid's `stagger` and `shifted` matter.
Axial to_axial(const Grid& grid, Cell cell);
Cell to_cell(const Grid& grid, Axial hex);

/// Steps from one hex to the other.
constexpr int distance(Axial from, Axial to) {
    const Cube d = to_cube(to - from);
    return std::max({d.q, -d.q, d.r, -d.r, d.s, -d.s});
}

/// Turned about 0,0 by so many sixths of a circle, clockwise.
Axial rotated(Axial hex, int sixths);
/// The hex that holds a point between hex centres.
Axial nearest_hex(double q, double r);

}  // namespace tw
