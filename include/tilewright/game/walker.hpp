// Someone who walks from cell to cell under a map's own rules, on any kind of grid.
//
//     tw::Walker hero(passage, start);
//     const tw::Stride stride = hero.update(input.direction(), clock.step_seconds());
//     if (const tw::Link* door = hero.link(map, stride, input.pressed(tw::Key::space))) enter(*door);
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tilewright/nav/passage.hpp>

namespace tw {

/// What happened during one update.
struct Stride {
    std::optional<Cell> arrived;
    std::optional<Cell> bumped;  ///< The cell that it could not enter.
};

/// Borrows the passage.
class Walker {
public:
    Walker(const Passage& passage, Cell start) : passage_(&passage), from_(start), to_(start) {}

    double speed = 5;  ///< Cells a second, on ground that costs 1.

    /// Walks to the neighbour that lies most nearly in this direction on the screen. With no direction it keeps to its
    /// route. A step once begun is finished.
    Stride update(Point direction, double seconds);
    /// The cells of a path from `cell()`. Steering, or a step that is no longer allowed, ends it.
    void follow(std::span<const Cell> route);

    /// Where it stands, or is stepping to.
    Cell cell() const { return passage_->wrapped(to_); }
    /// The middle of its cell, in the map's pixels. On a looping map it runs on past the edge without a jump.
    Vec2 position() const;
    /// Where its picture stands.
    Vec2 feet() const;
    /// The cell that it faces or, if that is a counter, the one beyond.
    Cell ahead() const;
    bool is_moving() const { return from_ != to_; }
    /// The ground that it is nearest to.
    const Ground& ground() const { return passage_->at(done_ < 0.5 ? from_ : to_); }
    /// One of `side`'s. On a ladder it is up.
    std::uint8_t facing() const;
    /// The cells still to be walked, last one first.
    std::span<const Cell> route() const { return route_; }

    /// The link that it has just touched or, with `action`, that lies under it or before it, even across a counter.
    const Link* link(const Map& map, const Stride& stride, bool action) const;

private:
    Cell cell_ahead(int steps) const;
    void steer(Point direction, Stride& stride);
    void take_next_of_route();

    const Passage* passage_;
    Cell from_;  ///< These two are not wrapped.
    Cell to_;
    double done_ = 0;
    Cell heading_{0, 1};  ///< In lattice coordinates.
    std::vector<Cell> route_;
};

/// The map's first spawn point, or else the open cell nearest to the middle; seen from the side, one with a floor.
/// Nothing if no cell is open.
std::optional<Cell> starting_cell(const Map& map, const Passage& passage, std::optional<std::size_t> room = {});

}  // namespace tw
