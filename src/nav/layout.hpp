// A block of cells as an array, and the ways from each cell to its neighbours.
#pragma once

#include <array>
#include <bit>
#include <cstdlib>
#include <memory>
#include <new>

#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/tile.hpp>

namespace tw::nav {

/// Starts as all zero bytes. Pages that are never written cost nothing, which suits a map of scattered rooms.
template <class T>
class ZeroArray {
public:
    ZeroArray() = default;
    explicit ZeroArray(std::size_t count) : block_(std::calloc(count * sizeof(T) + cache_line, 1)), size_(count) {
        if (!block_) throw std::bad_alloc();
        void* start = block_.get();
        std::size_t room = count * sizeof(T) + cache_line;
        items_ = static_cast<T*>(std::align(cache_line, count * sizeof(T), start, room));
    }

    std::size_t size() const { return size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }

private:
    /// Items start on one, so that none of a fitting size lies on two.
    static constexpr std::size_t cache_line = 64;

    struct Free {
        void operator()(void* block) const { std::free(block); }
    };
    std::unique_ptr<void, Free> block_;
    T* items_ = nullptr;
    std::size_t size_ = 0;
};

/// A way is an index into `lattice_steps`. On a square grid ways 0 to 3 go right, down, left and up, and way 4 + n
/// lies between way n and the next one clockwise.
constexpr unsigned bit(int way) { return 1U << way; }
inline constexpr std::array<std::uint8_t, 4> square_sides{side::right, side::down, side::left, side::up};
inline constexpr std::array<Cell, 8> square_offsets{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr std::uint8_t opposite_sides(std::uint8_t sides) {
    return (sides & side::down ? side::up : 0) | (sides & side::up ? side::down : 0) |
           (sides & side::left ? side::right : 0) | (sides & side::right ? side::left : 0);
}

template <class Visit>
void for_each_way(unsigned ways, Visit visit) {
    for (; ways != 0; ways &= ways - 1) visit(std::countr_zero(ways));
}

template <class Visit>
void for_each_cell(CellRect area, Visit visit) {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x) visit(Cell{x, y});
}

/// √2 to 28 binary places. Sums of such steps are exact, so paths of equal length tie exactly.
inline constexpr double diagonal_length = 379625062.0 / (1 << 28);

/// What is the same for a way on every grid of hexes, or on every other grid.
struct Way {
    int number;
    int opposite;
    double length;

    static constexpr Way of(int way, bool is_hexagonal) {
        return {way, is_hexagonal ? (way + 3) % 6 : way ^ 2, is_hexagonal || way < 4 ? 1 : diagonal_length};
    }
};

class Layout {
public:
    /// From a cell's index to each neighbour's, modulo 2^32.
    using Strides = std::array<std::uint32_t, 8>;

    Layout() = default;
    Layout(const Grid& grid, CellRect bounds, Touching touching, bool wraps_x, bool wraps_y);

    const Grid& grid() const { return grid_; }
    CellRect bounds() const { return bounds_; }
    Touching touching() const { return touching_; }
    bool wraps() const { return wraps_x_ || wraps_y_; }
    bool wraps_x() const { return wraps_x_; }
    bool wraps_y() const { return wraps_y_; }
    bool is_hexagonal() const { return grid_.kind == GridKind::hexagonal; }

    std::size_t size() const { return bounds_.size().area(); }
    std::uint32_t index(Cell cell) const { return (cell.y - bounds_.y) * bounds_.width + (cell.x - bounds_.x); }
    Cell cell(std::uint32_t index) const {
        const int number = static_cast<int>(index);
        return {bounds_.x + number % bounds_.width, bounds_.y + number / bounds_.width};
    }

    /// How many of the ways cross a side; they come first.
    int side_count() const { return is_hexagonal() ? 6 : 4; }
    /// The side of a square cell that a way across a side is taken to cross.
    std::uint8_t side_of(int way) const { return sides_[way]; }
    int opposite(int way) const { return Way::of(way, is_hexagonal()).opposite; }
    double length(int way) const { return Way::of(way, is_hexagonal()).length; }

    Cell wrapped(Cell cell) const {
        if (bounds_.contains(cell) || bounds_.empty()) return cell;
        if (wraps_x_) cell.x = bounds_.x + floor_mod(cell.x - bounds_.x, bounds_.width);
        if (wraps_y_) cell.y = bounds_.y + floor_mod(cell.y - bounds_.y, bounds_.height);
        return cell;
    }
    /// From the cell to its neighbour, before wrapping.
    Cell offset(Cell cell, int way) const { return offsets_[parity(cell)][way]; }
    Cell neighbour(Cell cell, int way) const {
        const Cell next = cell + offset(cell, way);
        return wraps() ? wrapped(next) : next;
    }

    /// For a cell near the edge they are put in `spare`. A neighbour that is outside counts as the cell itself.
    const Strides& strides(Cell cell, Strides& spare) const {
        return inner_.contains(cell) ? strides_[parity(cell)] : spare = strides_near_edge(cell);
    }

    /// The same as `to_lattice`.
    Cell lattice_point(Cell cell) const {
        if (!grid_.is_staggered()) return cell;
        return corner_points_[(cell.y & 1) * 2 + (cell.x & 1)] + two_across_ * (cell.x >> 1) +
               two_down_ * (cell.y >> 1);
    }
    /// The length of the shortest path if nothing were in the way.
    double free_distance(Cell from, Cell to) const { return free_length(lattice_point(to) - lattice_point(from)); }
    /// The same for a move on the lattice.
    double free_length(Cell way) const {
        int across = std::abs(way.x);
        int down = std::abs(way.y);
        if (is_hexagonal()) return std::max({across, down, std::abs(way.x + way.y)});
        if (wraps_x_) across = std::min(across, bounds_.width - across);
        if (wraps_y_) down = std::min(down, bounds_.height - down);
        if (touching_ == Touching::sides) return across + down;
        return std::max(across, down) + std::min(across, down) * (diagonal_length - 1);
    }

private:
    int parity(Cell cell) const { return (grid_.stagger == Stagger::rows ? cell.y : cell.x) & 1; }
    Strides strides_near_edge(Cell cell) const;

    Grid grid_;
    CellRect bounds_;
    CellRect inner_;  ///< The cells whose neighbours need no wrapping or checking.
    Touching touching_ = Touching::sides;
    bool wraps_x_ = false;
    bool wraps_y_ = false;
    std::array<std::array<Cell, 8>, 2> offsets_{};  ///< For even and for odd rows (or columns).
    std::array<Strides, 2> strides_{};
    std::array<std::uint8_t, 6> sides_{};
    /// On the lattice: the four cells at the origin, and the moves after which their pattern repeats.
    std::array<Cell, 4> corner_points_{};
    Cell two_across_;
    Cell two_down_;
};

}  // namespace tw::nav
