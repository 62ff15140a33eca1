// Boost.Graph's astar_search on the same steps and costs, given every advantage that its interface offers: a
// compressed graph of only the open cells, the tightest straight-line heuristic, and maps that are allocated once.
#pragma once

#include <memory>

#include <tilewright/nav/pathfinder.hpp>

namespace tw::bench {

class BoostPeer {
public:
    explicit BoostPeer(const Passage& passage);
    BoostPeer(const BoostPeer&) = delete;
    BoostPeer& operator=(const BoostPeer&) = delete;
    ~BoostPeer();

    bool find(Cell from, Cell to, Path& path);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tw::bench
