// The sets of cells that painting tools cover. Lines and rings come from grid/neighbours.hpp.
#pragma once

#include <optional>
#include <vector>

#include <tilewright/world/map.hpp>

namespace tw {

/// The rectangle with these two cells as opposite corners.
CellRect spanning(Cell a, Cell b);
std::vector<Cell> rectangle_cells(CellRect area);
/// Only the rectangle's outermost cells.
std::vector<Cell> frame_cells(CellRect area);

/// Where the layer may be written. For an endless layer that is as far as any map reaches.
CellRect writable_area(const CellLayer& layer);
/// The same, but for an endless layer the box around the map and all that the layer holds.
CellRect fillable_area(const Map& map, const CellLayer& layer);
/// The layer's cells in one of its rooms. Users count cells from its top left.
CellRect room_cells(const Map& map, const Layer& layer, std::size_t room);
/// Whether the layer is made of cells that the author writes.
bool is_paintable(const Layer& layer);
/// The paintable layer of that name or, with no name, the only one. The error lists those that there are.
[[nodiscard]] Result<LayerId> find_paintable_layer(const Map& map, const std::optional<std::string>& name,
                                                   std::optional<std::size_t> room);
/// The terrain that a lone cell of the layer would show if it held this number.
std::optional<std::uint32_t> terrain_of(const Map& map, const Layer& layer, std::uint32_t authored);

/// What a flood fill takes as "the same": the authored number, or the terrain where a cell shows one.
enum class Likeness { exact, terrain };

/// The cells that are like `start` and joined to it by shared sides, inside `within` or else the fillable area.
std::vector<Cell> flood_cells(const Map& map, const Layer& layer, Cell start, Likeness likeness,
                              std::optional<CellRect> within = {});

}  // namespace tw
