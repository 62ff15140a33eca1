// Cells lifted out of a layer, to be stamped elsewhere: a clipboard, or a brush of several tiles.
#pragma once

#include <cstdint>
#include <vector>

#include <tilewright/world/layer.hpp>

namespace tw {

struct Patch {
    struct Entry {
        Cell cell;
        std::uint32_t authored = 0;

        friend bool operator==(const Entry&, const Entry&) = default;
    };
    enum class Empties { leave_out, keep };
    enum class Turn { flip_x, flip_y, clockwise, anticlockwise };

    Grid grid;    ///< The grid that the entries lie on.
    Cell anchor;  ///< The cell that it is held by.
    std::vector<Entry> entries;

    /// Held by the area's top left. Kept empty cells erase where they are stamped.
    static Patch copy(const CellLayer& layer, CellRect area, Empties empties = Empties::leave_out);

    /// The entries with the anchor on `at`. On staggered and hexagonal grids the shape is kept, not the numbering.
    std::vector<Entry> placed(Cell at) const;
    CellRect bounds() const;
    /// Mirrored, or turned by a quarter (a sixth on hexes), where it lies. With `tiles_too` the numbers are tiles,
    /// and their own pictures follow.
    Patch turned(Turn turn, bool tiles_too) const;

    friend bool operator==(const Patch&, const Patch&) = default;
};

}  // namespace tw
