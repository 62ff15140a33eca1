// Each condition becomes one test of one plane, and conditions with the same set of tiles share their plane.
#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "rule_map.hpp"

namespace tw::tiled::automap {

namespace {

/// Sorted, and with every flip that the masks let through.
std::vector<std::uint32_t> tiles_among(const std::vector<TilePattern>& patterns) {
    std::vector<std::uint32_t> tiles;
    for (const auto [bits, mask] : patterns)
        for (std::uint32_t flips = 0; flips < 16; ++flips)
            if ((flips * Tile::turn_120 & mask) == 0) tiles.push_back(bits | flips * Tile::turn_120);
    std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    return tiles;
}

}  // namespace

void compile(RuleMap& rules) {
    std::map<std::pair<std::uint32_t, std::vector<std::uint32_t>>, std::uint32_t> planes;
    const auto test_of = [&](const Condition& condition) {
        const bool wanted = !condition.allowed.empty();
        std::vector<std::uint32_t> tiles = tiles_among(condition.refused);
        if (wanted) {
            const std::vector<std::uint32_t> refused = std::exchange(tiles, {});
            std::ranges::set_difference(tiles_among(condition.allowed), refused, std::back_inserter(tiles));
        }
        const auto next = static_cast<std::uint32_t>(planes.size());
        return BitTest{planes.try_emplace({condition.input, std::move(tiles)}, next).first->second, condition.offset,
                       wanted};
    };
    for (Rule& rule : rules.rules) {
        for (const std::vector<Condition>& conditions : rule.inputs) {
            std::vector<BitTest>& pattern = rule.patterns.emplace_back();
            std::ranges::transform(conditions, std::back_inserter(pattern), test_of);
            // Wanting a tile rules out more places than refusing one.
            std::ranges::stable_partition(pattern, &BitTest::wanted);
        }
    }
    rules.plane_count = planes.size();
    rules.planes_of.resize(rules.inputs.size());
    for (const auto& [set, plane] : planes)
        for (const std::uint32_t tile : set.second) rules.planes_of[set.first][tile].push_back(plane);
}

}  // namespace tw::tiled::automap
