// Each cell's distance from and to a few far-flung cells. By the triangle inequality they bound the cost of any path
// far more tightly than a straight line does, whatever the grid and its weights.
#pragma once

#include <tilewright/nav/regions.hpp>

#include "board.hpp"

namespace tw::nav {

class Landmarks {
public:
    static constexpr int count = 8;
    /// Scaled distances from each landmark, then those to each one negated. No step raises any by more than its cost.
    using Heights = std::array<std::int16_t, 2 * count>;

    Landmarks(const Passage& passage, const Regions& regions);

    std::size_t bytes() const { return heights_.size() * sizeof(Heights); }
    const Heights& heights(std::uint32_t index) const { return heights_[index]; }

    double least_cost(const Heights& from, const Heights& to) const {
        std::int16_t climb = 0;
        for (std::size_t i = 0; i < from.size(); ++i)
            climb = std::max(climb, static_cast<std::int16_t>(to[i] - from[i]));
        return (climb - rounding_) * unit_;
    }

private:
    ZeroArray<Heights> heights_;
    double unit_ = 1;
    int rounding_ = 0;  ///< 1 if any height had to be rounded.
};

/// A lower bound on the cost from a cell to one goal.
class Estimate {
public:
    Estimate(const Passage::Board& board, const Landmarks* landmarks, Cell goal)
        : layout_(&board.layout()), landmarks_(landmarks), goal_(goal), lowest_cost_(board.lowest_cost()) {
        if (landmarks) goal_heights_ = landmarks->heights(layout_->index(goal));
    }

    double operator()(Cell cell, std::uint32_t index) const {
        const double straight = layout_->free_distance(cell, goal_) * lowest_cost_;
        if (!landmarks_) return straight;
        return std::max(straight, landmarks_->least_cost(landmarks_->heights(index), goal_heights_));
    }

private:
    const Layout* layout_;
    const Landmarks* landmarks_;
    Cell goal_;
    double lowest_cost_;
    Landmarks::Heights goal_heights_{};
};

}  // namespace tw::nav
