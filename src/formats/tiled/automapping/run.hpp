// Running rule maps over a map, which is not changed: the outcome says what would.
#pragma once

#include <deque>

#include "numbering.hpp"
#include "work_layer.hpp"

namespace tw::tiled::automap {

struct Job {
    std::vector<RuleMapPtr> rule_maps;
    std::uint64_t seed = 0;
    std::optional<CellRect> region;
    /// If set, a rule map runs only if it reads this layer, or one that was written since.
    std::optional<std::string> painted;
    std::optional<Cell> watched;  ///< The outcome tells which rules wrote it.
};

struct WatchedWrite {
    std::size_t rule_map = 0;
    const Rule* rule = nullptr;
    const WorkLayer* to = nullptr;
};

/// One output layer of a rule map, and where what it holds goes.
struct Delivery {
    std::size_t rule_map = 0;
    const Output::Part* part = nullptr;
    const WorkLayer* to = nullptr;
};

/// The objects of one match.
struct Placement {
    std::vector<Delivery> deliveries;
    Cell from;  ///< In the rule map.
    Cell to;
};

/// Borrows the map and the job's rule maps.
struct Outcome {
    std::deque<WorkLayer> layers;
    std::vector<Numbering::Lacking> lacking;
    std::vector<Numbering> numberings;  ///< One for each rule map.
    std::vector<Placement> placements;
    std::vector<std::pair<LayerId, std::size_t>> deleted_objects;
    std::vector<Delivery> properties;          ///< Each layer's go to its target, in this order.
    std::vector<WatchedWrite> watched_writes;  ///< In their order.
};

/// Throws a Refusal if the work is beyond the limits.
Outcome run(const Map& map, const Job& job);

/// Chance depends on the place, not on the order of work, so a region gets what the whole map would.
class Dice {
public:
    Dice(const Rule& rule, std::size_t rule_map, std::uint64_t seed);

    bool tries(Cell place) const;
    /// Among the rule's choices; 0 if it has none.
    std::size_t choice(Cell place) const { return bounds_.size() < 2 ? 0 : draw(place); }

private:
    std::size_t draw(Cell place) const;

    std::uint32_t seed_;
    std::uint64_t chance_;
    std::vector<double> bounds_;
};

/// Where a rule's box may lie so that it touches `area`.
CellRect places_touching(CellRect area, const Rule& rule, const RuleMap& rules, const Map& map);
/// A place that the rule's steps hit. It is the one at which Tiled starts when it runs on the whole map.
Cell first_place(const Rule& rule, const RuleMap& rules, const Map& map);
bool is_endless(const Map& map);

}  // namespace tw::tiled::automap
