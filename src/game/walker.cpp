#include <tilewright/game/walker.hpp>

#include <array>
#include <numbers>

#include <tilewright/nav/objects.hpp>

namespace tw {

namespace {

constexpr double half_turn = std::numbers::pi;

double bearing(Vec2 way) { return std::atan2(way.y, way.x); }
double angle_between(double a, double b) { return std::abs(std::remainder(a - b, 2 * half_turn)); }

/// A link at the cell; `must_be_solid` is for a cell that the walker is not in.
const Link* link_at(const Map& map, const Grid& grid, Cell cell, bool action, bool must_be_solid) {
    const auto usable = [&](const Link& link) { return link.active && (link.on_touch || action); };
    const auto is_wanted = [&](const Object& object) {
        return std::ranges::any_of(object.links, usable) && (object.solid || !must_be_solid);
    };
    for (const FoundObject& found : find_objects(map, grid, is_wanted))
        if (found.cell == cell || found.box.contains(grid.center(cell)))
            return &*std::ranges::find_if(found.object->links, usable);
    return nullptr;
}

}  // namespace

Stride Walker::update(Point direction, double seconds) {
    Stride stride;
    if (direction != Point{}) route_.clear();
    if (!is_moving()) {
        if (direction != Point{}) steer(direction, stride);
        if (!route_.empty()) take_next_of_route();
    }
    if (!is_moving()) {
        done_ = 0;
        return stride;
    }
    const bool across_a_corner = passage_->grid().kind != GridKind::hexagonal && heading_.x != 0 && heading_.y != 0;
    const double effort =
        std::clamp<double>(passage_->at(to_).cost, 0.5, 4) * (across_a_corner ? std::numbers::sqrt2 : 1);
    done_ += speed * seconds / effort;
    if (done_ >= 1) {
        // What is left over goes to the next step, so that the pace is even.
        done_ = std::min(done_ - 1, 0.49);
        from_ = to_;
        stride.arrived = cell();
    }
    return stride;
}

void Walker::steer(Point direction, Stride& stride) {
    const Grid& grid = passage_->grid();
    const Neighbours around = neighbours(grid, to_, passage_->touching());
    // A diamond's sides lie halfway between the arrow keys. A slight turn gives each key a side of its own.
    const bool diamonds = grid.kind == GridKind::isometric || grid.kind == GridKind::staggered;
    const double wanted = bearing(to_vec2(direction)) + (diamonds ? 0.15 : 0);
    std::array<std::pair<double, std::size_t>, 8> ranked{};
    ranked.fill({2 * half_turn, 0});
    for (std::size_t i = 0; i < around.size(); ++i) {
        // Between two hexes, the one in the same row or column keeps the walk straight.
        const bool in_line = direction.x == 0 ? around[i].x == to_.x : around[i].y == to_.y;
        ranked[i] = {angle_between(bearing(grid.center(around[i]) - grid.center(to_)), wanted) - (in_line ? 1e-3 : 0),
                     i};
    }
    std::ranges::sort(ranked);

    // With two keys down it slides along a wall.
    const bool two_keys = direction.x != 0 && direction.y != 0;
    const double widest = std::max(ranked[0].first + 0.01, two_keys ? half_turn / 4 + 0.01 : 0);
    const std::span<const Cell> headings = lattice_steps(grid, passage_->touching());
    for (const auto& [angle, index] : ranked) {
        if (angle > widest || (passage_->steps(to_) >> index & 1) == 0) continue;
        heading_ = headings[index];
        to_ = around[index];
        return;
    }
    heading_ = headings[ranked[0].second];
    stride.bumped = passage_->wrapped(around[ranked[0].second]);
}

void Walker::follow(std::span<const Cell> route) {
    route_.assign(route.rbegin(), route.rend());
    if (!route_.empty() && passage_->wrapped(route_.back()) == cell()) route_.pop_back();
}

void Walker::take_next_of_route() {
    const Neighbours around = neighbours(passage_->grid(), to_, passage_->touching());
    for (std::size_t i = 0; i < around.size(); ++i) {
        if (passage_->wrapped(around[i]) != passage_->wrapped(route_.back()) || (passage_->steps(to_) >> i & 1) == 0)
            continue;
        heading_ = lattice_steps(passage_->grid(), passage_->touching())[i];
        to_ = around[i];
        route_.pop_back();
        return;
    }
    route_.clear();
}

Vec2 Walker::position() const {
    const Grid& grid = passage_->grid();
    const Vec2 start = grid.center(from_);
    return start + (grid.center(to_) - start) * done_;
}

std::uint8_t Walker::facing() const {
    if (ground().ladder) return side::up;
    const Grid& grid = passage_->grid();
    const Vec2 way = grid.center(from_lattice(grid, to_lattice(grid, to_) + heading_)) - grid.center(to_);
    if (std::abs(way.x) >= std::abs(way.y)) return way.x < 0 ? side::left : side::right;
    return way.y < 0 ? side::up : side::down;
}

Vec2 Walker::feet() const {
    const Grid& grid = passage_->grid();
    return position() + Vec2{0, grid.cell.height * (grid.kind == GridKind::square ? 0.5 : 0.2)};
}

Cell Walker::cell_ahead(int steps) const {
    const Grid& grid = passage_->grid();
    return passage_->wrapped(from_lattice(grid, to_lattice(grid, to_) + heading_ * steps));
}

Cell Walker::ahead() const { return cell_ahead(passage_->at(cell_ahead(1)).counter ? 2 : 1); }

const Link* Walker::link(const Map& map, const Stride& stride, bool action) const {
    const Grid& grid = passage_->grid();
    const Link* found = nullptr;
    if (stride.arrived) found = link_at(map, grid, *stride.arrived, false, false);
    if (stride.bumped) found = link_at(map, grid, *stride.bumped, false, true);
    if (found || !action || is_moving()) return found;
    found = link_at(map, grid, cell(), true, false);
    if (!found) found = link_at(map, grid, cell_ahead(1), true, true);
    if (!found) found = link_at(map, grid, ahead(), true, true);
    return found;
}

std::optional<Cell> starting_cell(const Map& map, const Passage& passage, std::optional<std::size_t> room) {
    if (const std::vector<Cell> spawns = spawn_cells(map, passage, room); !spawns.empty()) return spawns.front();

    const CellRect cells = room ? passage.grid().cells_near(map.rooms[*room].area) : passage.bounds();
    const Cell middle = cells.center();
    std::optional<Cell> best;
    std::pair<bool, int> best_rank;
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x) {
            if (!passage.at({x, y}).is_open()) continue;
            const bool awkward = map.movement.side_view ? !passage.at({x, y + 1}).solid : passage.steps({x, y}) == 0;
            const std::pair rank(awkward, std::abs(x - middle.x) + std::abs(y - middle.y));
            if (best && rank >= best_rank) continue;
            best = Cell{x, y};
            best_rank = rank;
        }
    return best;
}

}  // namespace tw
