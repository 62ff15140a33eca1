#include <tilewright/core/limits.hpp>

#include "lowering.hpp"

namespace tw::exporting {

LoweredGrid lower_grid(const Map& map, const Dialect& dialect, Losses& losses) {
    const Grid& grid = map.grid;
    const bool by_canvas = !map.rooms.empty() && grid.kind == GridKind::square && !map.canvas.empty();
    CellRect cells = by_canvas ? grid.cells_near(map.canvas) : map.cells;
    if (cells.empty()) cells = {0, 0, 1, 1};
    std::int64_t cell_layers = 0;
    bool endless = false;
    for (const Layer& layer : map.layers) {
        cell_layers += layer.cells() || std::holds_alternative<PlacedLayer>(layer.content) ? 1 : 0;
        endless = endless || (layer.cells() && layer.cells()->endless);
    }
    const Cell shift = endless ? Cell{} : -cells.origin();
    // A finite layer is written in full, however little it holds.
    endless = endless ||
              (!dialect.is_engine && !map.rooms.empty() && cells.size().area() * cell_layers > limits::map_cells / 8);

    Grid lowered = grid;
    lowered.origin = dialect.origin(grid, cells.height);
    const bool rows = grid.stagger == Stagger::rows;
    if (grid.is_staggered() && (rows ? shift.y : shift.x) % 2 != 0)
        lowered.shifted = grid.shifted == Parity::odd ? Parity::even : Parity::odd;
    const int side = grid.kind == GridKind::hexagonal ? grid.hex_side : 0;
    if (!dialect.is_engine && grid.is_staggered() &&
        ((grid.cell.width - (rows ? 0 : side)) % 2 != 0 || (grid.cell.height - (rows ? side : 0)) % 2 != 0))
        losses.add(Severity::warning, dialect.name + " drops the odd pixel from the size of these cells");
    return {lowered, cells.moved(shift), endless, shift,
            lowered.box(cells.origin() + shift).origin() - grid.box(cells.origin()).origin()};
}

}  // namespace tw::exporting
