#include "layout.hpp"

namespace tw::nav {

Layout::Layout(const Grid& grid, CellRect bounds, Touching touching, bool wraps_x, bool wraps_y)
    : grid_(grid),
      bounds_(bounds),
      touching_(is_hexagonal() ? Touching::sides : touching),
      wraps_x_(wraps_x && !grid.is_staggered()),
      wraps_y_(wraps_y && !grid.is_staggered()) {
    for (const int parity : {0, 1}) {
        const Cell from{parity, parity};
        std::ranges::transform(neighbours(grid, from, Touching::corners_too), offsets_[parity].begin(),
                               [&](Cell next) { return next - from; });
    }
    if (!is_hexagonal())
        std::ranges::copy(square_sides, sides_.begin());
    else if (grid.stagger == Stagger::rows)
        sides_ = {side::right, side::down, side::down, side::left, side::up, side::up};
    else
        sides_ = {side::right, side::down, side::left, side::left, side::up, side::right};
}

}  // namespace tw::nav
