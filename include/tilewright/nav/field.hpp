// The cost of getting to, or from, many cells at once: movement ranges, distance fields and flow fields.
//
//     const tw::Field range = tw::reach(passage, knight, 5);
//     for (const tw::Cell cell : range.cells()) highlight(cell);
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tilewright/nav/passage.hpp>

namespace tw {

inline constexpr double no_limit = std::numeric_limits<double>::infinity();

/// Filling a field again reuses its memory, and takes time only for the cells that it reaches.
class Field {
public:
    Field();
    Field(Field&& other) noexcept;
    Field& operator=(Field&& other) noexcept;
    ~Field();

    /// The cost from the nearest source to each cell, up to `budget`. Sources where nobody can stand are left out.
    void spread_from(const Passage& passage, std::span<const Cell> sources, double budget = no_limit);
    /// The cost from each cell to the nearest goal. With weights or one-way steps that is not the same.
    void flow_to(const Passage& passage, std::span<const Cell> goals, double budget = no_limit);

    /// Those that were reached, cheapest first.
    std::span<const Cell> cells() const;
    std::optional<double> distance(Cell cell) const;
    /// The neighbour that is one step nearer to a source or goal. Nothing at one of those, or where not reached.
    std::optional<Cell> next(Cell cell) const;
    /// In walking order, from a source to the cell or from the cell to a goal. Empty if it was not reached.
    std::vector<Cell> route(Cell cell) const;

private:
    friend class Pursuit;
    struct State;
    std::unique_ptr<State> state_;
};

/// A flow field toward goals that move, on a map that changes. It is filled a part at a time, so a step of the game
/// costs the same on any map. Cells near the goals are filled first; the others keep their older directions meanwhile.
class Pursuit {
public:
    explicit Pursuit(std::size_t cells_per_update = 8192);
    Pursuit(Pursuit&& other) noexcept;
    Pursuit& operator=(Pursuit&& other) noexcept;
    ~Pursuit();

    /// On each step. It goes on with a fill, or else begins one if the goals or the passage have changed.
    void update(const Passage& passage, std::span<const Cell> goals);
    /// As that of Field. An older direction may lead into a door that has been shut since.
    std::optional<Cell> next(Cell cell) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Everywhere that can be reached from a cell for at most `budget`.
Field reach(const Passage& passage, Cell from, double budget = no_limit);

}  // namespace tw
