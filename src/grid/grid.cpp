#include <tilewright/grid/grid.hpp>

#include <array>
#include <limits>

namespace tw {

namespace {

int straight_side(const Grid& grid) { return grid.kind == GridKind::hexagonal ? grid.hex_side : 0; }

/// Columns are rows with the axes swapped, so the staggered layouts are worked out once.
template <class P>
P along_rows(const Grid& grid, P p) {
    return grid.stagger == Stagger::rows ? p : P{p.y, p.x};
}

/// The position in cells, with fractions, on the grids that are a linear map of the plane.
Vec2 to_cell_space(const Grid& grid, Vec2 point) {
    const Vec2 p = point - to_vec2(grid.origin);
    const double width = grid.cell.width;
    const double height = grid.cell.height;
    if (grid.kind == GridKind::isometric) {
        const double across = p.x / width - 0.5;
        return {p.y / height + across, p.y / height - across};
    }
    const Vec2 skew = grid.kind == GridKind::oblique ? to_vec2(grid.skew) : Vec2{};
    const double determinant = width * height - skew.x * skew.y;
    if (skew == Vec2{} || determinant == 0) return {p.x / width, p.y / height};
    return {(p.x * height - p.y * skew.x) / determinant, (p.y * width - p.x * skew.y) / determinant};
}

Cell staggered_cell_at(const Grid& grid, Vec2 point) {
    const Vec2 p = along_rows(grid, point - to_vec2(grid.origin));
    const Point size = along_rows(grid, Point{grid.cell.width, grid.cell.height});
    const int step = grid.stagger_step();
    const auto column_in = [&](int row) { return (p.x - (grid.is_shifted(row) ? size.x / 2 : 0)) / size.x; };

    // The top of a row's band is shared with the row above, along the cell's two slanted edges.
    int row = floor_to_int(p.y / step);
    const double column = column_in(row);
    const double off_centre = std::abs(column - std::floor(column) - 0.5) * 2;
    if (p.y - static_cast<double>(row) * step < off_centre * (step - straight_side(grid))) --row;
    return along_rows(grid, Cell{floor_to_int(column_in(row)), row});
}

}  // namespace

int Grid::stagger_step() const {
    const int side = straight_side(*this);
    return std::max(1, ((stagger == Stagger::rows ? cell.height : cell.width) - side) / 2 + side);
}

Rect Grid::box(Cell at) const {
    Point corner{at.x * cell.width, at.y * cell.height};
    if (kind == GridKind::isometric) {
        corner = {floor_div((at.x - at.y) * cell.width, 2), floor_div((at.x + at.y) * cell.height, 2)};
    } else if (kind == GridKind::oblique) {
        corner += {(at.y + 1) * skew.x, at.x * skew.y};
    } else if (is_staggered() && stagger == Stagger::rows) {
        corner = {corner.x + (is_shifted(at.y) ? cell.width / 2 : 0), at.y * stagger_step()};
    } else if (is_staggered()) {
        corner = {at.x * stagger_step(), corner.y + (is_shifted(at.x) ? cell.height / 2 : 0)};
    }
    return Rect::at(corner + origin, cell);
}

Vec2 Grid::center(Cell at) const {
    const Vec2 middle = to_vec2(box(at).origin()) + Vec2{cell.width / 2.0, cell.height / 2.0};
    return kind == GridKind::oblique ? middle + Vec2{-skew.x / 2.0, skew.y / 2.0} : middle;
}

std::vector<Vec2> Grid::outline(Cell at) const {
    const double w = cell.width / 2.0;
    const double h = cell.height / 2.0;
    const double s = straight_side(*this) / 2.0;
    std::vector<Vec2> corners;
    if (kind == GridKind::square || kind == GridKind::oblique) {
        const Vec2 lean = kind == GridKind::oblique ? to_vec2(skew) * 0.5 : Vec2{};
        const Vec2 across{w, lean.y};
        const Vec2 down{lean.x, h};
        corners = {-across - down, across - down, across + down, down - across};
    } else if (s == 0) {
        corners = {{0, -h}, {w, 0}, {0, h}, {-w, 0}};
    } else if (stagger == Stagger::rows) {
        corners = {{0, -h}, {w, -s}, {w, s}, {0, h}, {-w, s}, {-w, -s}};
    } else {
        corners = {{-s, -h}, {s, -h}, {w, 0}, {s, h}, {-s, h}, {-w, 0}};
    }
    const Vec2 middle = center(at);
    for (Vec2& corner : corners) corner += middle;
    return corners;
}

Cell Grid::cell_at(Vec2 point) const {
    if (is_staggered()) return staggered_cell_at(*this, point);
    const Point whole = floored(to_cell_space(*this, point));
    return {whole.x, whole.y};
}

Rect Grid::canvas(CellRect cells) const {
    if (cells.empty()) return {};
    const std::array<Cell, 4> corners{{cells.origin(),
                                       {cells.right() - 1, cells.y},
                                       {cells.x, cells.bottom() - 1},
                                       {cells.right() - 1, cells.bottom() - 1}}};
    Rect area;
    for (const Cell corner : corners) {
        if (kind == GridKind::oblique) {
            const Rect tile = box(corner);
            area = area.united({tile.x - std::max(skew.x, 0), tile.y + std::min(skew.y, 0),
                                tile.width + std::abs(skew.x), tile.height + std::abs(skew.y)});
            continue;
        }
        area = area.united(box(corner));
        // The second line is shifted if the first is not.
        const Cell second = corner + along_rows(*this, Cell{0, 1});
        if (is_staggered() && cells.contains(second)) area = area.united(box(second));
    }
    return area;
}

CellRect Grid::cells_near(Rect area) const {
    if (area.empty()) return {};
    if (kind == GridKind::square) {
        area = area.moved(-origin);
        return CellRect::from_edges(floor_div(area.x, cell.width), floor_div(area.y, cell.height),
                                    ceil_div(area.right(), cell.width), ceil_div(area.bottom(), cell.height));
    }
    const RectF wide = to_rectf(area.grown(
        kind == GridKind::oblique ? std::max({cell.width, cell.height, std::abs(skew.x), std::abs(skew.y)}) : 0));
    CellRect cells;
    for (const Vec2 corner :
         {wide.origin(), Vec2{wide.right(), wide.y}, Vec2{wide.x, wide.bottom()}, Vec2{wide.right(), wide.bottom()}})
        cells = cells.united(CellRect::at(cell_at(corner), {1, 1}));
    return cells.grown(2);
}

}  // namespace tw
