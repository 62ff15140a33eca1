// Jump point search, for square grids whose open cells are all alike, four ways or eight without corner cutting.
// Of the many equal paths it follows only the one that goes diagonally (with four ways, vertically) as early as it
// can. That path leaves a straight run only just past a corner, so the cells in between are never queued.
#pragma once

#include "landmarks.hpp"
#include "search.hpp"
#include "stops.hpp"

namespace tw::nav {

class JumpPoints {
public:
    static bool suits(const Passage::Board& board);

    explicit JumpPoints(const Passage::Board& board);
    /// Follows the board's last change.
    void update(const Passage::Board& board);

    /// Goes on from the start that `search` was offered, and leaves in it the goal's cost and a chain of parents, each
    /// joined to its child as `walk` says.
    bool find(const Passage::Board& board, Search& search, Cell to, const Estimate& estimate) const;

private:
    void mark(const Passage::Board& board, Cell cell);

    Stops stops_;
};

/// Fills in every cell between the corners of a route: diagonally (or else vertically) first, then straight.
void walk(std::span<const Cell> corners, Touching touching, std::vector<Cell>& cells);

}  // namespace tw::nav
