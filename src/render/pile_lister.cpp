// Listing a layer whose cells hold piles of tiles.
#include <algorithm>
#include <ranges>

#include "lister.hpp"

namespace tw {

void Lister::list_piles(std::size_t index, Point origin) {
    const CellLayer& layer = *plan_->steps()[index].layer->cells();
    const Grid& grid = layer.grid;
    const Rect reach = layer.piles->reach();
    // Shrinking rounds positions, which can move a tile by a pixel.
    const Rect seen = in_layer(origin).grown(shrink_ == 1 ? 0 : 2 * shrink_);
    const CellRect cells = cells_reaching(layer, reach, seen);

    std::vector<Piled>& found = scratch_->piled;
    found.clear();
    std::vector<std::uint32_t>& row = scratch_->pile_row;
    row.resize(cells.width);
    // Gathered from the front to the back, which is how piles are read.
    for (int y = cells.bottom() - 1; y >= cells.y; --y) {
        if (!layer.values.read_row({cells.x, y}, row)) continue;
        for (int x = cells.width - 1; x >= 0; --x) {
            const Point corner = grid.origin + Point{(cells.x + x) * grid.cell.width, y * grid.cell.height};
            layer.piles->for_each(row[x], [&](const PiledTile& tile) {
                const Point at = corner + tile.offset;
                if (at.x < seen.right() && at.y < seen.bottom())
                    found.push_back({std::uint64_t{~tile.rank} << 32 | found.size(), &tile, at});
            });
        }
    }
    if (!Rect::at({}, grid.cell).contains(reach)) std::ranges::sort(found, {}, &Piled::depth);

    TileCache& cache = *level_->cache_of_step[index];
    for (const auto& [depth, tile, at] : found | std::views::reverse) {
        const Stamp& stamp = cache.at(tile->tile, view_->time).picture->stamp;
        const Vec2 place = to_vec2(at) * (1.0 / shrink_) + to_vec2(origin);
        put(stamp, {.shift = place}, {255, 255, 255, tile->alpha}, plan_->options().smoothing,
            place.y + stamp.size().height);
    }
}

}  // namespace tw
