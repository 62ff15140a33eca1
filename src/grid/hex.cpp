#include <tilewright/grid/hex.hpp>

namespace tw {

namespace {

/// How far the axial axis has drifted from the offset one by this row or column.
int drift(const Grid& grid, int line) { return floor_div(line + (grid.shifted == Parity::even ? 1 : 0), 2); }

}  // namespace

Axial to_axial(const Grid& grid, Cell cell) {
    if (grid.stagger == Stagger::rows) return {cell.x - drift(grid, cell.y), cell.y};
    return {cell.x, cell.y - drift(grid, cell.x)};
}

Cell to_cell(const Grid& grid, Axial hex) {
    if (grid.stagger == Stagger::rows) return {hex.q + drift(grid, hex.r), hex.r};
    return {hex.q, hex.r + drift(grid, hex.q)};
}

Axial rotated(Axial hex, int sixths) {
    for (int turn = floor_mod(sixths, 6); turn > 0; --turn) hex = {-hex.r, hex.q + hex.r};
    return hex;
}

Axial nearest_hex(double q, double r) {
    const double s = -q - r;
    const Cube near{floor_to_int(q + 0.5), floor_to_int(r + 0.5), floor_to_int(s + 0.5)};
    const double q_error = std::abs(near.q - q);
    const double r_error = std::abs(near.r - r);
    const double s_error = std::abs(near.s - s);
    // The coordinate that was rounded furthest follows from the other two.
    if (q_error > r_error && q_error > s_error) return {-near.r - near.s, near.r};
    if (r_error > s_error) return {near.q, -near.q - near.s};
    return to_axial(near);
}

}  // namespace tw
