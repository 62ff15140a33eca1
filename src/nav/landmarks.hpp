// Each cell's distance from and to a few far-flung cells. By the triangle inequality they bound the cost of any path
// far more tightly than a straight line does, whatever the grid and its weights.
#pragma once

#include <tilewright/nav/regions.hpp>

#include "board.hpp"

namespace tw::nav {

class Landmarks {
public:
    static constexpr int count = 16;
    /// A scaled distance for each landmark.
    using Heights = std::array<std::int16_t, count>;

    Landmarks(const Passage::Board& board, const Regions& regions);

    std::size_t bytes() const { return heights_.size() * sizeof(Heights); }
    /// From each landmark to the cell, and from the cell to each.
    const Heights& outward(std::uint32_t index) const { return heights_[slot(index, 0)]; }
    const Heights& homeward(std::uint32_t index) const { return heights_[slot(index, directions_ - 1)]; }

    double least_cost(std::uint32_t from, std::uint32_t to) const {
        std::int16_t climb = 0;
#pragma GCC unroll 2
        for (int i = 0; i < count; ++i) {
            const auto away = static_cast<std::int16_t>(outward(to)[i] - outward(from)[i]);
            const auto toward = static_cast<std::int16_t>(homeward(from)[i] - homeward(to)[i]);
            climb = std::max(climb, std::max(away, toward));
        }
        return (climb - rounding_) * unit_;
    }

private:
    std::size_t slot(std::uint32_t index, std::size_t direction) const { return index * directions_ + direction; }

    std::size_t directions_;  ///< 1 if every path costs the same both ways, and otherwise 2.
    ZeroArray<Heights> heights_;
    double unit_ = 1;
    int rounding_ = 0;  ///< 1 if any height had to be rounded.
};

/// A lower bound on the cost from a cell to one goal.
class Estimate {
public:
    Estimate(const Passage::Board& board, const Landmarks* landmarks, Cell goal)
        : layout_(&board.layout()),
          landmarks_(landmarks),
          goal_point_(layout_->lattice_point(goal)),
          goal_index_(layout_->index(goal)),
          lowest_cost_(board.lowest_cost()) {}

    bool has_landmarks() const { return landmarks_ != nullptr; }

    double operator()(Cell cell, std::uint32_t index) const {
        const double straight = layout_->free_length(goal_point_ - layout_->lattice_point(cell)) * lowest_cost_;
        return landmarks_ ? std::max(straight, landmarks_->least_cost(index, goal_index_)) : straight;
    }

    void prefetch(std::uint32_t index) const {
        if (landmarks_) __builtin_prefetch(&landmarks_->outward(index));
    }

private:
    const Layout* layout_;
    const Landmarks* landmarks_;
    Cell goal_point_;
    std::uint32_t goal_index_;
    double lowest_cost_;
};

}  // namespace tw::nav
