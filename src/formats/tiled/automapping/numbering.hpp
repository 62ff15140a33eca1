// A map and its rule maps each number their tiles in their own way.
#pragma once

#include <vector>

#include "rule_map.hpp"

namespace tw::tiled::automap {

/// Between one rule map and the map.
class Numbering {
public:
    /// A tileset that the map lacks, with the ids that stand for its tiles until it is added.
    struct Lacking {
        const RuleMap* rules = nullptr;
        std::size_t slot = 0;
        std::uint32_t first_id = 0;

        const Tileset& tileset() const { return *rules->map.tilesets[slot].tileset; }
    };

    /// What no rule names.
    static constexpr Tile foreign{Tile::id_mask};

    /// Adds to `lacking` what is neither in the map nor there already.
    Numbering(const RuleMap& rules, const Map& map, std::vector<Lacking>& lacking);

    /// Refuses a tile that the map's own copy of its tileset has no room for.
    Tile to_map(Tile in_rules) const;
    Tile to_rules(Tile in_map) const;

private:
    struct Range {
        std::uint32_t in_rules = 0;
        std::uint32_t in_map = 0;
        std::uint32_t count = 0;
    };

    const RuleMap* rules_;
    std::vector<Range> ranges_;
};

}  // namespace tw::tiled::automap
