#include "cell_marks.hpp"

namespace tw {

namespace marks {

namespace {

constexpr int largest_image = 256;

double length_of(Vec2 v) { return std::hypot(v.x, v.y); }

double distance_to_line(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const Vec2 off = point - from;
    const double span = along.x * along.x + along.y * along.y;
    const double share = span > 0 ? std::clamp((off.x * along.x + off.y * along.y) / span, 0.0, 1.0) : 0;
    return length_of(off - along * share);
}

/// The pixels that cell 0,0 touches.
Rect area_of_cell(const Grid& grid) { return grid.canvas({0, 0, 1, 1}); }

}  // namespace

}  // namespace marks

MarkBrush::MarkBrush(const Grid& grid)
    : grid_(grid),
      area_(marks::area_of_cell(grid)),
      radius_(std::min(grid.cell.width, grid.cell.height) / 2.0),
      pixel_(std::max(1.0, static_cast<double>(std::max(area_.width, area_.height)) / marks::largest_image)),
      image_({std::max(1, floor_to_int(area_.width / pixel_)), std::max(1, floor_to_int(area_.height / pixel_))}) {
    if (grid.kind == GridKind::isometric || grid.kind == GridKind::staggered)
        radius_ = grid.cell.width / 2.0 * grid.cell.height / std::hypot(grid.cell.width, grid.cell.height);
}

Vec2 MarkBrush::toward(int way) const { return (grid_.center(neighbours(grid_, {})[way]) - grid_.center({})) * 0.5; }

bool MarkBrush::holds(Vec2 point) const { return grid_.cell_at(grid_.center({}) + point) == Cell{}; }

void MarkBrush::paint(Color color, const std::function<double(Vec2)>& coverage) {
    Image coat(image_.size());
    const Vec2 corner = to_vec2(area_.origin()) - grid_.center({});
    for (int y = 0; y < coat.height(); ++y)
        for (int x = 0; x < coat.width(); ++x)
            if (const Vec2 point = corner + Vec2{x + 0.5, y + 0.5} * pixel_; holds(point))
                coat[{x, y}] = faded(color, std::clamp(coverage(point), 0.0, 1.0));
    image_.draw(coat, coat.bounds(), {});
}

void MarkBrush::fill(Color color) {
    paint(color, [](Vec2) { return 1.0; });
}

void MarkBrush::stroke(Vec2 from, Vec2 to, double width, Color color) {
    paint(color, [&](Vec2 point) { return (width / 2 - marks::distance_to_line(point, from, to)) / pixel_ + 0.5; });
}

void MarkBrush::side(int way, double width, Color color) {
    const std::vector<Vec2> corners = grid_.outline({});
    const auto corner = [&](std::size_t i) { return corners[i % corners.size()] - grid_.center({}); };
    const auto miss = [&](std::size_t i) { return marks::length_of((corner(i) + corner(i + 1)) * 0.5 - toward(way)); };
    std::size_t nearest = 0;
    for (std::size_t i = 1; i < corners.size(); ++i)
        if (miss(i) < miss(nearest)) nearest = i;
    stroke(corner(nearest), corner(nearest + 1), 2 * width, color);
}

void MarkBrush::rim(int step, Color color) {
    const double by = step * pixel_;
    paint(color, [&](Vec2 point) {
        const bool is_diamond = grid_.kind == GridKind::isometric || grid_.kind == GridKind::staggered;
        return holds(point + Vec2{0, by}) && (is_diamond || holds(point + Vec2{by, 0})) ? 0.0 : 1.0;
    });
}

void CellMarks::mark(Cell cell, std::uint64_t key) {
    if (key != 0)
        layer_.tiles.set(cell,
                         {numbers_.try_emplace(key, static_cast<std::uint32_t>(numbers_.size() + 1)).first->second});
}

CellLayer CellMarks::finish(Map& map) && {
    if (numbers_.empty()) return std::move(layer_);
    const Grid& grid = layer_.grid;
    const Rect area = marks::area_of_cell(grid);
    const Size size = MarkBrush(grid).image().size();
    Image sheet({size.width, size.height * static_cast<int>(numbers_.size())});
    for (const auto& [key, number] : numbers_) {
        MarkBrush brush(grid);
        draw_(brush, key);
        sheet.paste(brush.image(), brush.image().bounds(), {0, size.height * static_cast<int>(number - 1)});
    }
    Tileset tiles = Tileset::cut("marks", Sheet::from_image("marks", std::move(sheet)), size);
    if (size == area.size())
        tiles.offset = {area.x - grid.box({}).x, area.bottom() - grid.box({}).bottom()};
    else
        tiles.fit = Tileset::Fit::stretch;

    const std::uint32_t first = map.add_tileset(std::move(tiles));
    for (const CellRect part : layer_.tiles.chunks()) {
        CellStore<Tile>::Chunk chunk = *layer_.tiles.chunk_at(part.origin());
        for (Tile& tile : chunk) tile.bits += tile.empty() ? 0 : first - 1;
        layer_.tiles.write(part, chunk);
    }
    layer_.bounds = layer_.tiles.extent();
    return std::move(layer_);
}

}  // namespace tw
