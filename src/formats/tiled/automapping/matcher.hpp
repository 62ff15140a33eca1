// The bit planes of one rule map's inputs, for a part of the map.
#pragma once

#include <span>

#include "numbering.hpp"
#include "work_layer.hpp"

namespace tw::tiled::automap {

/// What a rule map reads. Threads may share it.
struct Inputs {
    const RuleMap* rules = nullptr;
    const Numbering* numbering = nullptr;
    std::vector<const WorkLayer*> layers;
    CellRect map_cells;
    Beyond beyond = Beyond::empty;

    /// The cell that is seen in this one's place.
    Cell source_of(Cell cell) const;
    std::span<const std::uint32_t> planes_of(std::size_t input, Tile tile) const;
};

class Matcher {
public:
    /// Reads the area as it is now.
    void load(const Inputs& inputs, CellRect area);
    /// Follows a change to a cell of the map.
    void update(std::size_t input, Cell cell, Tile before, Tile after);

    bool may_fit(const Rule& rule) const;
    /// Keeps those of the places in the row from `start` where the rule matches. False if none is left.
    bool narrow(const Rule& rule, Cell start, std::span<std::uint64_t> places);

private:
    void load_input(std::size_t input);

    const Inputs* inputs_ = nullptr;
    BitPlanes planes_;
    std::vector<std::uint32_t> row_;
    std::vector<const WorkLayer::Chunk*> chunks_;
    std::vector<std::uint64_t> tried_;
    std::vector<std::uint64_t> found_;
};

}  // namespace tw::tiled::automap
