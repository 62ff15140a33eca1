#include "layout.hpp"

#include <bit>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::tiled {

Grid read_grid(const Element& map) {
    constexpr int most = limits::tile_side;
    Grid grid{.kind = map.choice("orientation", orientations),
              .cell = {map.integer("tilewidth", 0, 1, most), map.integer("tileheight", 0, 1, most)}};
    if (grid.kind == GridKind::square || grid.kind == GridKind::oblique)
        grid.order = map.choice("renderorder", render_orders);
    if (grid.kind == GridKind::oblique)
        grid.skew = {map.integer("skewx", 0, -most, most), map.integer("skewy", 0, -most, most)};
    if (grid.is_staggered()) {
        grid.stagger = map.choice("staggeraxis", stagger_axes);
        grid.shifted = map.choice("staggerindex", stagger_indexes);
        int& along = grid.stagger == Stagger::rows ? grid.cell.height : grid.cell.width;
        int& across = grid.stagger == Stagger::rows ? grid.cell.width : grid.cell.height;
        if (grid.kind == GridKind::hexagonal) grid.hex_side = std::clamp(map.integer("hexsidelength"), 0, along);
        // Tiled builds a cell from two equal halves, so an odd pixel is dropped.
        along = std::max(1, along - (along - grid.hex_side) % 2);
        across = std::max(1, across - across % 2);
    }
    const int rows = map.integer("height", 0, 0, limits::cell_coordinate);
    if (grid.kind == GridKind::isometric) check_reach(grid, {0, 0, 1, rows}, map.place());
    grid.origin = tiled_origin(grid, rows);
    return grid;
}

Point tiled_origin(const Grid& grid, int rows) {
    if (grid.kind != GridKind::isometric) return {};
    return {rows * grid.cell.width / 2 - grid.cell.width / 2, 0};
}

Affine object_projection(const Grid& grid) {
    const double width = grid.cell.width;
    const double height = grid.cell.height;
    if (grid.kind == GridKind::isometric)
        return {{width / height / 2, 0.5},
                {-width / height / 2, 0.5},
                to_vec2(grid.origin + Point{grid.cell.width / 2, 0})};
    return {{1, grid.skew.y / width}, {grid.skew.x / height, 1}, to_vec2(grid.origin)};
}

CellStore<std::uint32_t> numbers_of(const CellStore<Tile>& tiles) {
    CellStore<std::uint32_t> numbers;
    for (const CellRect area : tiles.chunks())
        numbers.write(area, std::bit_cast<CellStore<std::uint32_t>::Chunk>(*tiles.chunk_at(area.origin())));
    return numbers;
}

std::vector<CellRect> filled_blocks(const CellStore<Tile>& cells) {
    std::vector<CellRect> blocks;
    for (const CellRect chunk : cells.chunks())
        for (int y = chunk.y; y < chunk.bottom(); y += block_side)
            for (int x = chunk.x; x < chunk.right(); x += block_side)
                if (const CellRect block{x, y, block_side, block_side}; holds_tiles(cells, block))
                    blocks.push_back(block);
    std::ranges::sort(blocks, in_reading_order);
    return blocks;
}

Rect plain_canvas(const Grid& grid, CellRect cells) {
    Rect canvas = grid.canvas(cells);
    if (grid.kind == GridKind::isometric) {
        // Tiled rounds a half pixel down.
        canvas.width = std::max(1, (cells.width + cells.height) * grid.cell.width / 2);
        canvas.height = std::max(1, (cells.width + cells.height) * grid.cell.height / 2);
    }
    return canvas;
}

Rect full_canvas(const Map& map) {
    Rect canvas = plain_canvas(map.grid, map.cells);
    Point before;
    Point after;
    for (const Layer& layer : map.layers) {
        const Vec2 offset = appearance_of(map, layer).offset;
        if (layer.cells()) {
            const Rect touched = enclosing({offset.x, offset.y, 0, 0});
            before = {std::min(before.x, touched.x), std::min(before.y, touched.y)};
            after = {std::max(after.x, touched.right()), std::max(after.y, touched.bottom())};
        } else if (const auto* image = std::get_if<ImageLayer>(&layer.content)) {
            const Rect own = enclosing(RectF::at(offset, image->sheet ? image->sheet->size() : Size{}));
            const Rect across = layer.scroll.period.x == 0 ? own : canvas;
            const Rect down = layer.scroll.period.y == 0 ? own : canvas;
            canvas =
                Rect::from_edges(std::min(canvas.x, across.x), std::min(canvas.y, down.y),
                                 std::max(canvas.right(), across.right()), std::max(canvas.bottom(), down.bottom()));
        }
    }
    return Rect::from_edges(canvas.x + before.x, canvas.y + before.y, canvas.right() + after.x,
                            canvas.bottom() + after.y);
}

void check_reach(const Grid& grid, CellRect cells, const Place& place) {
    const std::int64_t farthest = std::max({-cells.x, -cells.y, cells.right(), cells.bottom()});
    const int step = std::max(grid.cell.width + std::abs(grid.skew.x), grid.cell.height + std::abs(grid.skew.y));
    if (farthest > limits::cell_coordinate || farthest * step > limits::pixel_coordinate)
        refuse("too-large", place,
               fmt::format("the map reaches more than {} cells or {} pixels from its origin", limits::cell_coordinate,
                           limits::pixel_coordinate));
}

}  // namespace tw::tiled
