#include "auto_layer.hpp"

#include <cmath>

namespace tw::ldtk {

std::uint32_t TileStyle::pile(Piles& piles, std::uint32_t below, Tile tile, Point offset, std::uint32_t rank,
                              double alpha) const {
    if (tile.empty()) return below;
    const Size size = atlas.tileset->tile_size;
    if (const int spare = grid - size.width; spare != 0) {
        // A flip mirrors the tile within its cell.
        const auto shift = [&](double at, std::uint32_t flip) {
            return ((tile.bits & flip) != 0 ? 1 - at : at) * spare;
        };
        offset += floored({shift(pivot.x, Tile::flip_x), shift(pivot.y, Tile::flip_y)});
    }
    return piles.with(below, {tile, offset, rank, alpha < 1 ? faded(white, std::max(alpha, 0.0)).a : white.a}, size);
}

AutoLayer::AutoLayer(Tiler tiler, TileStyle style, Layers layers, const Map& map)
    : tiler_(std::move(tiler)), style_(std::move(style)), layers_(std::move(layers)) {
    const CellLayer& own = *map.layer(layers_.tiles)->cells();
    corner_ = own.bounds.origin();
    piles_ = own.piles;
    stored_piles_ = own.values;
    stored_values_ = map.layer(layers_.source)->cells()->values;
    if (const Layer* cover = map.layer(layers_.cover)) stored_cover_ = cover->cells()->tiles;
}

Ground AutoLayer::ground(const Map& map) const {
    const Layer* source = map.layer(layers_.source);
    const Layer* cover = map.layer(layers_.cover);
    return {corner_, source ? &source->cells()->values : &stored_values_, cover ? &cover->cells()->tiles : nullptr};
}

std::vector<std::uint32_t> AutoLayer::piles_of(const Tiling& tiling, CellRect area) const {
    std::vector<std::uint32_t> piles(area.size().area());
    tiling.for_each([&](const AutoTile& tile) {
        std::uint32_t& pile = piles[static_cast<std::size_t>(tile.cell.y - area.y) * area.width + tile.cell.x - area.x];
        pile = style_.pile(*piles_, pile, flipped(style_.atlas.tile(tile.id), tile.flips),
                           tile.at - Point{tile.cell.x, tile.cell.y} * tiler_.grid, rank_of_rule(tile.rule),
                           tiler_.list->rules[tile.rule].alpha);
    });
    return piles;
}

void AutoLayer::refresh(MapWriter& writer, std::span<const Cell> changed) const {
    if (!writer.map().layer(layers_.tiles) || tiler_.list->fault) return;
    std::vector<Cell> own(changed.begin(), changed.end());
    for (Cell& cell : own) cell -= corner_;
    for (const auto& [renewed, tiling] :
         tiler_.updates({corner_, &stored_values_, &stored_cover_}, ground(writer.map()), own)) {
        const CellRect area = renewed.area();
        const std::vector<std::uint32_t> fresh = piles_of(tiling, area);
        auto pile = fresh.begin();
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x, ++pile) {
                const Cell cell = corner_ + Cell{x, y};
                writer.set_value(layers_.tiles, cell, renewed.contains({x, y}) ? *pile : stored_piles_.at(cell));
            }
    }
}

CellStore<std::uint32_t> AutoLayer::fresh_piles(const Map& map, Dialect dialect) const {
    Tiler tiler = tiler_;
    tiler.dialect = dialect;
    CellStore<std::uint32_t> piles;
    piles.write(tiler.cells().moved(corner_), piles_of(tiler.run(ground(map), tiler.cells()), tiler.cells()));
    return piles;
}

void AutoLayer::run_all(Map& map) {
    map.layer(layers_.tiles)->cells()->values = stored_piles_ = fresh_piles(map, tiler_.dialect);
}

std::vector<Cell> AutoLayer::stale_cells(const Map& map, Dialect dialect) const {
    std::vector<Cell> cells = fresh_piles(map, dialect).differences(map.layer(layers_.tiles)->cells()->values);
    for (Cell& cell : cells) cell -= corner_;
    return cells;
}

}  // namespace tw::ldtk
