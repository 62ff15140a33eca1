#include <tilewright/nav/passage.hpp>

#include <fmt/format.h>

#include "board.hpp"

namespace tw {

namespace {

constexpr std::int64_t most_searched_cells = std::int64_t{1} << 26;

/// A room's layers may have a cell size and an offset of their own. One with a legend says most about movement.
Grid grid_of_room(const Map& map, std::size_t room) {
    const Layer* chosen = nullptr;
    for (const Layer& layer : map.layers) {
        if (!layer.cells() || layer.rooms.empty() || !belongs_to(layer, room)) continue;
        const auto blocks = [](const ValueKind& kind) { return kind.traits.blocked != 0; };
        if (std::ranges::any_of(layer.cells()->legend, blocks)) return nav::placed_grid(map, layer);
        if (!chosen) chosen = &layer;
    }
    return chosen ? nav::placed_grid(map, *chosen) : map.grid;
}

/// On a square grid, those whose centres lie in the room.
CellRect cells_of_room(const Grid& grid, const Room& room) {
    if (grid.kind != GridKind::square)
        return grid.canvas(room.cells).overlaps(room.area) ? room.cells : grid.cells_near(room.area);
    const Rect area = room.area.moved(-grid.origin - Point{grid.cell.width / 2, grid.cell.height / 2});
    return CellRect::from_edges(ceil_div(area.x, grid.cell.width), ceil_div(area.y, grid.cell.height),
                                ceil_div(area.right(), grid.cell.width), ceil_div(area.bottom(), grid.cell.height));
}

}  // namespace

Result<Passage> Passage::make(const Map& map, const PassageOptions& options) {
    if (options.room && *options.room >= map.rooms.size())
        return fail("unknown-room", {}, fmt::format("there is no room number {}", *options.room));
    const Grid grid = options.room ? grid_of_room(map, *options.room) : map.grid;
    CellRect bounds = options.room ? cells_of_room(grid, map.rooms[*options.room]) : map.cells;
    if (bounds.empty()) bounds = {bounds.x, bounds.y, 0, 0};
    if (bounds.size().area() > most_searched_cells)
        return fail("too-large", {},
                    fmt::format("{}x{} cells are too many for paths, collision or overlays; the most is {}",
                                bounds.width, bounds.height, most_searched_cells),
                    map.rooms.empty() || options.room ? "" : "Choose one room.");

    std::vector<CellRect> areas;
    if (options.room || map.rooms.empty())
        areas.push_back(bounds);
    else
        for (const Room& room : map.rooms) areas.push_back(cells_of_room(grid, room).intersected(bounds));

    std::int64_t visited = 0;
    for (const CellRect area : areas) visited += area.size().area();
    if (visited > 2 * most_searched_cells)
        return fail("too-large", {}, "the rooms overlap each other too much to search", "Choose one room.");

    const bool has_corners = options.diagonals ? options.diagonals != Diagonals::none : map.movement.diagonals;
    const nav::Layout layout(grid, bounds, has_corners ? Touching::corners_too : Touching::sides, map.movement.wraps_x,
                             map.movement.wraps_y);
    return attempt([&] { return Passage(std::make_shared<Board>(map, options, layout, std::move(areas))); });
}

Passage::Passage(std::shared_ptr<Board> board) : board_(std::move(board)) {}
Passage::Passage(Passage&& other) noexcept = default;
Passage& Passage::operator=(Passage&& other) noexcept = default;
Passage::~Passage() = default;

Passage Passage::share() { return Passage(board_); }

const Grid& Passage::grid() const { return board_->layout().grid(); }
CellRect Passage::bounds() const { return board_->layout().bounds(); }
Cell Passage::origin() const { return board_->origin(); }
Touching Passage::touching() const { return board_->layout().touching(); }
const Findings& Passage::findings() const { return board_->survey().findings(); }
Cell Passage::wrapped(Cell cell) const { return board_->layout().wrapped(cell); }
const Ground& Passage::at(Cell cell) const { return board_->at(cell); }
void Passage::update(const Map& map, CellRect area) { board_->update(map, area); }
void Passage::set(Cell cell, const Ground& ground) { board_->set(cell, ground); }

Result<> Passage::check_standing(Cell cell, std::string_view what) const {
    const CellRect area = bounds();
    const CellRect counted = area.moved(-origin());
    const Cell own = cell - origin();
    const std::string subject = fmt::format("{} {},{}", what, own.x, own.y);
    const Place place{.room = board_->room()};
    if (!area.contains(cell))
        return fail("off-the-map", place,
                    fmt::format("{} is off the {}, whose cells go from {},{} to {},{}", subject,
                                place.room.empty() ? "map" : "room", counted.x, counted.y, counted.right() - 1,
                                counted.bottom() - 1));
    if (!at(cell).inside) return fail("off-the-map", place, subject + " is outside every room");
    if (at(cell).is_open()) return {};

    const std::vector<Cell> near = range(grid(), cell, 16, Touching::sides);
    const auto open =
        std::ranges::find_if(near, [&](Cell other) { return area.contains(other) && at(other).is_open(); });
    return fail("inside-a-wall", place, subject + " is inside a wall or something else that blocks",
                open == near.end()
                    ? ""
                    : fmt::format("The nearest open cell is {},{}.", open->x - origin().x, open->y - origin().y));
}

std::uint8_t Passage::steps(Cell cell) const {
    cell = wrapped(cell);
    return bounds().contains(cell) ? board_->steps(board_->layout().index(cell)) : 0;
}

std::uint8_t Passage::step_sides(Cell cell) const {
    const nav::Layout& layout = board_->layout();
    std::uint8_t sides = 0;
    nav::for_each_way(steps(cell) & (nav::bit(layout.side_count()) - 1),
                      [&](int way) { sides |= layout.side_of(way); });
    return sides;
}

std::optional<Cell> Passage::step(Cell from, std::uint8_t sides) const {
    const nav::Layout& layout = board_->layout();
    std::optional<Cell> found;
    nav::for_each_way(steps(from), [&](int way) {
        std::uint8_t crossed = 0;
        if (layout.is_hexagonal()) {
            // A hex's six ways go by where they lead in the picture.
            const Vec2 move = grid().center(from + layout.offset(from, way)) - grid().center(from);
            crossed = (move.x > 0 ? side::right : 0) | (move.x < 0 ? side::left : 0) | (move.y > 0 ? side::down : 0) |
                      (move.y < 0 ? side::up : 0);
        } else {
            crossed = layout.side_of(way % 4) | (way < 4 ? 0 : layout.side_of((way + 1) % 4));
        }
        if (crossed == sides) found = layout.neighbour(from, way);
    });
    return found;
}

}  // namespace tw
