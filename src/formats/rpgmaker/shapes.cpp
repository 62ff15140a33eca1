#include "shapes.hpp"

namespace tw::rpg {

ShapeChooser::Run ShapeChooser::run_at(Cell cell) {
    if (const auto known = run_tops_.lower_bound(cell);
        known != run_tops_.end() && known->first.x == cell.x && known->second <= cell.y)
        return {known->second, known->first.y};
    const Autotile* kind = kind_at(cell);
    Run run{cell.y, cell.y};
    while (kind_at({cell.x, run.top - 1}) == kind) --run.top;
    while (kind_at({cell.x, run.bottom + 1}) == kind) ++run.bottom;
    run_tops_[{cell.x, run.bottom}] = run.top;
    return run;
}

bool ShapeChooser::wall_joins_sideways(const Autotile& kind, Cell cell, Cell next) {
    const Autotile* other = kind_at(next);
    if (uses_json(engine_)) return other == &kind && run_at(next) == run_at(cell);
    if (!layer_->bounds.contains(next)) return true;
    if (other == &kind) return run_at(next).top >= run_at(cell).top || run_at(next).bottom >= run_at(cell).bottom;
    return kind.material == Material::wall && other &&
           (other->material == Material::wall || other->material == Material::wall_top);
}

bool ShapeChooser::joins(const Autotile& kind, Cell cell, Cell step) {
    const Cell next = cell + step;
    if (kind.block == QuarterBlock::wall && step.y == 0) return wall_joins_sideways(kind, cell, next);
    const Autotile* other = kind_at(next);
    // In VX a wall has no foot where it stands on another wall.
    if (kind.block == QuarterBlock::wall)
        return other == &kind || (engine_ == Engine::vx && step.y > 0 && kind.material == Material::wall && other &&
                                  other->material == Material::wall);
    if (other == &kind || !layer_->bounds.contains(next)) return true;
    if (engine_ == Engine::vx && kind.material == Material::ground && kind.index % 8 == 3)
        return other && (other->casts_shadow() || (other->material == Material::ground && other->index % 8 >= 6));
    return other && kind.is_wet() && other->is_wet() &&
           (kind.material == Material::waterfall || other->material == Material::waterfall);
}

Tile ShapeChooser::fitted(Cell cell) {
    const Autotile* kind = kind_at(cell);
    if (!kind) return layer_->tiles.at(cell);
    return {kind->first_id +
            shape_of(kind->block, Borders::around([&](Cell step) { return joins(*kind, cell, step); }))};
}

std::vector<Cell> ShapeChooser::affected_by(std::span<const Cell> painted) {
    std::vector<Cell> cells;
    CellStore<std::uint8_t> listed;
    const auto add_around = [&](CellRect area) {
        area = area.grown(1).intersected(layer_->bounds);
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                if (listed.at({x, y}) == 0) cells.push_back({x, y});
                listed.set({x, y}, 1);
            }
        }
    };
    for (const Cell cell : painted) {
        add_around({cell.x, cell.y, 1, 1});
        for (const Cell near : {cell - Cell{0, 1}, cell, cell + Cell{0, 1}})
            if (const Autotile* kind = kind_at(near); kind && kind->block == QuarterBlock::wall) run_at(near);
    }
    for (const auto& [lowest, top] : run_tops_) add_around({lowest.x, top, 1, lowest.y - top + 1});
    return cells;
}

CellStore<std::uint32_t> mended_shapes(Engine engine, Size size, const CellStore<std::uint32_t>& merged,
                                       const CellStore<std::uint32_t>& ours, const CellStore<std::uint32_t>& theirs) {
    const auto layer_of = [&](const CellStore<std::uint32_t>& numbers) {
        CellLayer layer{.bounds = CellRect::at({}, size)};
        std::vector<std::uint32_t> row(size.width);
        std::vector<Tile> tiles(size.width);
        for (int y = 0; y < size.height; ++y) {
            if (!numbers.read_row({0, y}, row)) continue;
            for (std::size_t x = 0; x < row.size(); ++x) tiles[x] = {row[x]};
            layer.tiles.write_row({0, y}, tiles);
        }
        return layer;
    };
    const std::array layers{layer_of(merged), layer_of(ours), layer_of(theirs)};
    std::array shapes{ShapeChooser(engine, layers[0]), ShapeChooser(engine, layers[1]),
                      ShapeChooser(engine, layers[2])};
    CellStore<std::uint32_t> mended = merged;
    for (const Cell cell : ShapeChooser(engine, layers[0]).affected_by(merged.differences(ours))) {
        const Tile fitted = shapes[0].fitted(cell);
        const auto is_as_on = [&](std::size_t side) {
            return layers[side].tiles.at(cell).bits == merged.at(cell) && shapes[side].fitted(cell) == fitted;
        };
        if (!is_as_on(1) && !is_as_on(2)) mended.set(cell, fitted.bits);
    }
    return mended;
}

}  // namespace tw::rpg
