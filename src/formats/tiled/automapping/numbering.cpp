#include "numbering.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::tiled::automap {

namespace {

/// A tileset that has grown since its map was saved reaches under the next one.
std::uint32_t ids_of(const Map& map, std::size_t slot) {
    const std::uint32_t count = map.tilesets[slot].tileset->count();
    return slot + 1 < map.tilesets.size()
               ? std::min(count, map.tilesets[slot + 1].first_id - map.tilesets[slot].first_id)
               : count;
}

}  // namespace

Numbering::Numbering(const RuleMap& rules, const Map& map, std::vector<Lacking>& lacking) : rules_(&rules) {
    for (std::size_t slot = 0; slot < rules.map.tilesets.size(); ++slot) {
        const auto& [first_id, tileset] = rules.map.tilesets[slot];
        const std::uint32_t count = ids_of(rules.map, slot);
        const std::size_t known = ranges_.size();
        for (std::size_t own = 0; own < map.tilesets.size(); ++own)
            if (stands_for(*tileset, *map.tilesets[own].tileset))
                ranges_.push_back({first_id, map.tilesets[own].first_id, std::min(count, ids_of(map, own))});
        if (ranges_.size() > known) continue;

        const Tileset& wanted = *tileset;
        auto found =
            std::ranges::find_if(lacking, [&](const Lacking& other) { return stands_for(wanted, other.tileset()); });
        if (found == lacking.end()) {
            // Far above the map's own, so that a stray id in the map does not become one of these tiles.
            const std::uint32_t next =
                lacking.empty() ? 2 * limits::tile_ids : lacking.back().first_id + lacking.back().tileset().count();
            if (next > 4 * limits::tile_ids)
                refuse("too-large", {rules.file.display()}, "the rules have too many tiles");
            found = lacking.insert(found, {&rules, slot, next});
        }
        ranges_.push_back({first_id, found->first_id, count});
    }
}

Tile Numbering::to_map(Tile in_rules) const {
    if (in_rules.empty()) return {};
    for (const Range& range : ranges_)
        if (in_rules.id() - range.in_rules < range.count) return {in_rules.bits - range.in_rules + range.in_map};
    refuse("bad-gid", {rules_->file.display()},
           fmt::format("the map has no gid for this rule map's gid {}", in_rules.id()),
           "Its tileset has grown. Open the map in Tiled and save it.");
}

Tile Numbering::to_rules(Tile in_map) const {
    if (in_map.empty()) return {};
    for (const Range& range : ranges_)
        if (in_map.id() - range.in_map < range.count) return {in_map.bits - range.in_map + range.in_rules};
    return foreign;
}

}  // namespace tw::tiled::automap
