// The five texts of a room as cells, and those cells written back.
#pragma once

#include <span>

#include <tilewright/world/source.hpp>

#include "records.hpp"
#include "rooms.hpp"

namespace tw::celeste {

/// All that the text says, even where it runs past the room.
Numbers read_cells(const Element& level, const RoomPlane& plane);

/// `root` has had all else of the map's revision written into it. `as_read` are the rooms before that.
void write_cells(Element& root, const Revision& map, std::span<const Level> as_read);

/// Where a layer's cells are written: to the last room whose text has a character there, or else that holds the cell.
std::vector<Binding::Plane> bind_planes(const Record& map, std::span<const Level> levels, Depth depth);

}  // namespace tw::celeste
