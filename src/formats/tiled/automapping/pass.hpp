// One rule map's turn.
#pragma once

#include <atomic>
#include <set>

#include "run.hpp"

namespace tw::tiled::automap {

/// The cells being mapped: a rectangle, and what earlier rule maps wrote beyond it.
class Region {
public:
    explicit Region(CellRect solid) : solid_(solid) {}

    CellRect solid() const { return solid_; }
    CellRect bounds() const { return solid_.united(added_bounds_); }
    bool is_solid() const { return added_bounds_.empty(); }
    bool touches(CellRect box) const;
    void add(Cell cell);

private:
    CellRect solid_;
    CellRect added_bounds_;
    CellStore<std::uint8_t> added_;
};

/// What the rule maps of one run hand on to each other.
struct RunState {
    const Map* map;
    const Job* job;
    Outcome outcome;
    Region region;
    std::set<std::string> touched_layers;
    std::atomic<std::int64_t> steps = 0;

    WorkLayer& layer(const Target& target);
    /// Refuses once the run has taken too many.
    void spend(std::int64_t more_steps);
};

/// `DeleteTiles`.
void clear_targets(RunState& state, const RuleMap& rules);
void run_pass(RunState& state, std::size_t rule_map);

}  // namespace tw::tiled::automap
