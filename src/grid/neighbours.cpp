#include <tilewright/grid/neighbours.hpp>

#include <tilewright/grid/hex.hpp>

namespace tw {

namespace {

constexpr std::array<Cell, 8> square_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr auto hex_steps = [] {
    std::array<Cell, 6> steps{};
    std::ranges::transform(hex_directions, steps.begin(), [](Axial step) { return Cell{step.q, step.r}; });
    return steps;
}();

bool is_hexagonal(const Grid& grid) { return grid.kind == GridKind::hexagonal; }

/// `part` / `whole` of `length`, rounded to nearest.
int share_of(int length, int part, int whole) {
    return static_cast<int>(floor_div(std::int64_t{2} * length * part + whole, std::int64_t{2} * whole));
}

/// Where a line to `way` is after `step` of its `steps`.
Cell along_line(const Grid& grid, Cell way, int step, int steps, Touching touching) {
    if (is_hexagonal(grid)) {
        // The nudge settles a line that runs along the edges between hexes.
        const double share = static_cast<double>(step) / steps;
        const Axial hex = nearest_hex(way.x * share + 1e-8, way.y * share + 2e-8);
        return {hex.q, hex.r};
    }
    const int x = share_of(way.x, step, steps);
    if (touching == Touching::corners_too) return {x, share_of(way.y, step, steps)};
    return {x, (step - std::abs(x)) * (way.y < 0 ? -1 : 1)};
}

}  // namespace

Cell to_lattice(const Grid& grid, Cell cell) {
    if (!grid.is_staggered()) return cell;
    const Axial hex = to_axial(grid, cell);
    if (is_hexagonal(grid)) return {hex.q, hex.r};
    return {hex.q + hex.r, grid.stagger == Stagger::rows ? -hex.q : hex.r};
}

Cell from_lattice(const Grid& grid, Cell point) {
    if (!grid.is_staggered()) return point;
    if (is_hexagonal(grid)) return to_cell(grid, {point.x, point.y});
    return to_cell(
        grid, grid.stagger == Stagger::rows ? Axial{-point.y, point.x + point.y} : Axial{point.x - point.y, point.y});
}

std::span<const Cell> lattice_steps(const Grid& grid, Touching touching) {
    if (is_hexagonal(grid)) return hex_steps;
    return std::span(square_steps).first(touching == Touching::sides ? 4 : 8);
}

Neighbours neighbours(const Grid& grid, Cell cell, Touching touching) {
    const Cell point = to_lattice(grid, cell);
    Neighbours around;
    for (const Cell step : lattice_steps(grid, touching))
        around.cells[around.count++] = from_lattice(grid, point + step);
    return around;
}

int distance(const Grid& grid, Cell from, Cell to, Touching touching) {
    const Cell way = to_lattice(grid, to) - to_lattice(grid, from);
    if (is_hexagonal(grid)) return distance(Axial{}, Axial{way.x, way.y});
    const int across = std::abs(way.x);
    const int down = std::abs(way.y);
    return touching == Touching::sides ? across + down : std::max(across, down);
}

std::vector<Cell> line(const Grid& grid, Cell from, Cell to, Touching touching) {
    const bool swapped = to < from;
    if (swapped) std::swap(from, to);
    const int steps = distance(grid, from, to, touching);
    const Cell start = to_lattice(grid, from);
    const Cell way = to_lattice(grid, to) - start;
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step)
        cells.push_back(from_lattice(grid, start + along_line(grid, way, step, steps, touching)));
    if (swapped) std::ranges::reverse(cells);
    return cells;
}

std::vector<Cell> ring(const Grid& grid, Cell centre, int radius, Touching touching) {
    if (radius == 0) return {centre};
    // A ring is a polygon whose corners lie `radius` steps away; in a square one they lie across the cell's corners.
    const bool is_square = !is_hexagonal(grid) && touching == Touching::corners_too;
    const std::span<const Cell> corners = lattice_steps(grid, touching).subspan(is_square ? 4 : 0);
    const int stride = is_square ? 2 : 1;
    const Cell middle = to_lattice(grid, centre);
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Cell edge = corners[(i + 1) % corners.size()] - corners[i];
        const Cell step{edge.x / stride, edge.y / stride};
        for (int taken = 0; taken < radius * stride; ++taken)
            cells.push_back(from_lattice(grid, middle + corners[i] * radius + step * taken));
    }
    return cells;
}

std::vector<Cell> range(const Grid& grid, Cell centre, int radius, Touching touching) {
    std::vector<Cell> cells;
    for (int reach = 0; reach <= radius; ++reach) {
        const std::vector<Cell> more = ring(grid, centre, reach, touching);
        cells.append_range(more);
    }
    return cells;
}

Cell rotated(const Grid& grid, Cell cell, Cell centre, int turns) {
    if (is_hexagonal(grid)) {
        const Axial middle = to_axial(grid, centre);
        return to_cell(grid, middle + rotated(to_axial(grid, cell) - middle, turns));
    }
    const Cell middle = to_lattice(grid, centre);
    Cell way = to_lattice(grid, cell) - middle;
    for (int turn = floor_mod(turns, 4); turn > 0; --turn) way = {-way.y, way.x};
    return from_lattice(grid, middle + way);
}

}  // namespace tw
