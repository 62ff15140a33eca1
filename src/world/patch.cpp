#include <tilewright/world/patch.hpp>

#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/shapes.hpp>

namespace tw {

namespace {

constexpr std::uint32_t both_flips = Tile::flip_x | Tile::flip_y;
constexpr std::uint32_t both_turns = Tile::transpose | Tile::turn_120;

std::uint32_t turned_hex_tile(std::uint32_t bits, int sixths) {
    sixths = floor_mod(sixths + (bits & Tile::transpose ? 1 : 0) + (bits & Tile::turn_120 ? 2 : 0), 6);
    constexpr std::array<std::uint32_t, 3> turns{0, Tile::transpose, Tile::turn_120};
    return ((bits & ~both_turns) ^ (sixths >= 3 ? both_flips : 0)) | turns[sixths % 3];
}

std::uint32_t turned_tile(std::uint32_t bits, Patch::Turn turn, GridKind kind) {
    if (Tile{bits}.empty()) return bits;
    if (turn == Patch::Turn::flip_x || turn == Patch::Turn::flip_y) {
        // A mirror reverses a hex's turn: 60 degrees become 120 and a half turn, which is both flips.
        const std::uint32_t turns = bits & both_turns;
        if (kind == GridKind::hexagonal && turns != 0 && turns != both_turns) bits ^= both_turns | both_flips;
        return bits ^ (turn == Patch::Turn::flip_x ? Tile::flip_x : Tile::flip_y);
    }
    if (kind == GridKind::hexagonal) return turned_hex_tile(bits, turn == Patch::Turn::clockwise ? 1 : -1);
    // A quarter turn is a swap of the axes, which also swaps the flips made so far, and then one more flip.
    if (const std::uint32_t flips = bits & both_flips; flips != 0 && flips != both_flips) bits ^= both_flips;
    return bits ^ Tile::transpose ^ (turn == Patch::Turn::clockwise ? Tile::flip_x : Tile::flip_y);
}

Cell turned_cell(Cell cell, Patch::Turn turn, const Grid& grid, CellRect bounds) {
    if (grid.is_staggered()) {
        // Only a turn or a mirror through a cell's centre maps these grids onto themselves.
        const Cell middle = bounds.origin() + Cell{bounds.width / 2, bounds.height / 2};
        if (turn == Patch::Turn::clockwise) return rotated(grid, cell, middle, 1);
        if (turn == Patch::Turn::anticlockwise) return rotated(grid, cell, middle, -1);
        const Vec2 mirror = grid.center(middle);
        const Vec2 from = grid.center(cell);
        return grid.cell_at(turn == Patch::Turn::flip_x ? Vec2{2 * mirror.x - from.x, from.y}
                                                        : Vec2{from.x, 2 * mirror.y - from.y});
    }
    const Cell near = cell - bounds.origin();
    const Cell far = Cell{bounds.width - 1, bounds.height - 1} - near;
    switch (turn) {
        case Patch::Turn::flip_x: return bounds.origin() + Cell{far.x, near.y};
        case Patch::Turn::flip_y: return bounds.origin() + Cell{near.x, far.y};
        case Patch::Turn::clockwise: return bounds.origin() + Cell{far.y, near.x};
        case Patch::Turn::anticlockwise: break;
    }
    return bounds.origin() + Cell{near.y, far.x};
}

}  // namespace

Patch Patch::copy(const CellLayer& layer, CellRect area, Empties empties) {
    Patch patch{layer.grid, area.origin()};
    for (const Cell cell : rectangle_cells(area.intersected(writable_area(layer))))
        if (const std::uint32_t authored = layer.authored_at(cell); authored != 0 || empties == Empties::keep)
            patch.entries.push_back({cell, authored});
    return patch;
}

std::vector<Patch::Entry> Patch::placed(Cell at) const {
    std::vector<Entry> moved = entries;
    const Vec2 pixels = grid.center(at) - grid.center(anchor);
    for (Entry& entry : moved)
        entry.cell = grid.is_staggered() ? grid.cell_at(grid.center(entry.cell) + pixels) : entry.cell + at - anchor;
    return moved;
}

CellRect Patch::bounds() const {
    CellRect box;
    for (const Entry& entry : entries) box = box.united(CellRect::at(entry.cell, {1, 1}));
    return box;
}

Patch Patch::turned(Turn turn, bool tiles_too) const {
    Patch result = *this;
    const CellRect box = bounds();
    for (Entry& entry : result.entries) {
        entry.cell = turned_cell(entry.cell, turn, grid, box);
        if (tiles_too) entry.authored = turned_tile(entry.authored, turn, grid.kind);
    }
    return result;
}

}  // namespace tw
