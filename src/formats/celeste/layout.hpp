// How rooms become one grid: the Filler between them, and the skirts that continue their edges.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tilewright/grid/cell_store.hpp>

#include "stock.hpp"

namespace tw::celeste {

/// A character for each cell; air is 0.
using Characters = CellStore<std::uint32_t>;

struct Layout {
    CellRect bounds;         ///< The game's grid.
    bool has_rooms = false;  ///< False for a character grid, which is the whole world.
    std::vector<CellRect> rooms;
    std::vector<CellRect> fillers;

    /// The last room that holds the cell.
    std::optional<std::size_t> room_at(Cell cell) const;
    /// Whether an author can write there.
    bool is_writable(Cell cell) const { return has_rooms ? room_at(cell).has_value() : bounds.contains(cell); }
    /// Whether `surrounded` would take unreasonably long.
    bool is_too_tangled() const;

    /// What the author wrote, with Filler and skirts around it.
    Characters surrounded(Characters written, Depth depth) const;
    /// The same, right only within `wanted`, at a cost that does not grow with the map's area.
    Characters surrounded(const Characters& written, Depth depth, CellRect wanted) const;
    /// A box around all that may differ in `surrounded` after these written cells changed.
    CellRect spread(CellRect changed, Depth depth) const;
};

/// Those that overlap `area`.
std::vector<CellRect> overlapping(const std::vector<CellRect>& rects, CellRect area);

}  // namespace tw::celeste
