// Shortest eight-way paths without searching. Such a path bends only at the outer corners of obstacles, so the
// corners form a small graph (a subgoal graph), whose paths are all labelled in advance. A query finds the corners
// that each end can head straight for, and looks up the best pair.
#pragma once

#include "board.hpp"
#include "hub_labels.hpp"

namespace tw::nav {

/// Describes the board as it was when it was made.
class CornerGraph {
public:
    struct Memory {
        std::vector<Edge> starts;
        std::vector<Edge> ends;
        HubLabels::Memory labels;
    };

    /// For a board that suits jump points and has diagonals. Nothing if it is too cluttered to gain by this.
    static std::optional<CornerGraph> make(const Passage::Board& board);

    std::size_t bytes() const;
    /// Gives the route's corners, ends included, for `walk`. False if there is no path.
    bool find(Cell from, Cell to, Memory& memory, std::vector<Cell>& route) const;

private:
    /// How far one can go from a cell in each way, up to a wall or onto a corner: twice the steps, plus 1 for a corner.
    using Runs = std::array<std::uint16_t, 8>;

    explicit CornerGraph(const Passage::Board& board);

    void measure_runs(const Passage::Board& board, std::uint32_t index, unsigned ways);
    bool is_straight_walk(Cell from, Cell to) const;
    /// Gives the corners to which every straight walk from the cell is free, and passes no other corner. They are
    /// held in `buffer`, which only grows.
    std::span<const Edge> connect(std::uint32_t from, std::vector<Edge>& buffer) const;

    Layout layout_;
    std::array<std::uint32_t, 8> strides_{};  ///< From a cell's index to each neighbour's, modulo 2^32.
    ZeroArray<Runs> runs_;
    std::vector<Cell> corners_;
    ZeroArray<std::uint32_t> corner_numbers_;  ///< By cell: an index into `corners_` plus 1, or 0.
    HubLabels labels_;
};

}  // namespace tw::nav
