#include "layout.hpp"

namespace tw::nav {

Layout::Layout(const Grid& grid, CellRect bounds, Touching touching, bool wraps_x, bool wraps_y)
    : grid_(grid),
      bounds_(bounds),
      inner_(bounds.grown(grid.is_staggered() ? -2 : -1)),
      touching_(is_hexagonal() ? Touching::sides : touching),
      wraps_x_(wraps_x && !grid.is_staggered()),
      wraps_y_(wraps_y && !grid.is_staggered()) {
    for (const int odd : {0, 1}) {
        const Cell from{odd, odd};
        std::ranges::transform(neighbours(grid, from, Touching::corners_too), offsets_[odd].begin(),
                               [&](Cell next) { return next - from; });
        std::ranges::transform(offsets_[odd], strides_[odd].begin(),
                               [&](Cell step) { return static_cast<std::uint32_t>(step.y * bounds.width + step.x); });
    }
    for (int i = 0; i < 4; ++i) corner_points_[i] = to_lattice(grid, {i % 2, i / 2});
    two_across_ = to_lattice(grid, {2, 0}) - corner_points_[0];
    two_down_ = to_lattice(grid, {0, 2}) - corner_points_[0];
    if (!is_hexagonal())
        std::ranges::copy(square_sides, sides_.begin());
    else if (grid.stagger == Stagger::rows)
        sides_ = {side::right, side::down, side::down, side::left, side::up, side::up};
    else
        sides_ = {side::right, side::down, side::left, side::left, side::up, side::right};
}

Layout::Strides Layout::strides_near_edge(Cell cell) const {
    Strides strides{};
    for (int way = 0; way < 8; ++way)
        if (const Cell next = neighbour(cell, way); bounds_.contains(next)) strides[way] = index(next) - index(cell);
    return strides;
}

}  // namespace tw::nav
