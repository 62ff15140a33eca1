// Shortest eight-way paths without searching. Such a path bends only at the outer corners of obstacles, so the
// corners form a small graph (a subgoal graph), whose paths are all labelled in advance. A query finds the corners
// that each end can head straight for, and looks up the best pair.
#pragma once

#include "board.hpp"
#include "hub_labels.hpp"
#include "stops.hpp"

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
    explicit CornerGraph(const Passage::Board& board);

    bool is_straight_walk(Cell from, Cell to) const;
    /// Appends the corners to which every straight walk from the cell is free, and passes no other corner.
    void connect(Cell from, std::vector<Edge>& edges) const;
    template <int Way>
    void connect_quarter(Cell from, std::array<int, 4> clear, std::vector<Edge>& edges) const;

    Layout layout_;
    ZeroArray<std::uint8_t> steps_;
    Stops stops_;
    std::vector<Cell> corners_;
    ZeroArray<std::uint32_t> corner_numbers_;  ///< By cell.
    HubLabels labels_;
};

}  // namespace tw::nav
