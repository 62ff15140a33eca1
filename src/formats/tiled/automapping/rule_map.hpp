// One of Tiled's rule maps: what each of its rules wants to find, and what it then places.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <tilewright/autotile/bit_planes.hpp>
#include <tilewright/world/map.hpp>
#include <tilewright/world/record.hpp>

namespace tw::tiled::automap {

// These keep a small file from asking for any amount of work; docs/limits.md lists them.
inline constexpr std::int64_t most_rule_parts = std::int64_t{1} << 24;
inline constexpr std::int64_t most_steps = std::int64_t{1} << 35;
inline constexpr std::int64_t most_objects = std::int64_t{1} << 20;

// Tiles are numbered as in the rule map. Offsets count from the top left of the box around a rule's input.

/// The tiles whose bits under the mask are these. 0 is an empty cell.
struct TilePattern {
    std::uint32_t bits = 0;
    std::uint32_t mask = ~0U;

    friend auto operator<=>(TilePattern, TilePattern) = default;
};

/// A cell passes if it is not refused, and if it is allowed or nothing is.
struct Condition {
    std::uint32_t input = 0;  ///< Among the rule map's `inputs`.
    Cell offset;
    std::vector<TilePattern> allowed;
    std::vector<TilePattern> refused;
};

/// A layer that is written.
struct Target {
    std::string name;
    bool holds_objects = false;

    friend bool operator==(const Target&, const Target&) = default;
};

struct Write {
    std::uint32_t target = 0;
    Cell offset;
    Tile tile;
};

/// What the layers of one output index hold for one rule.
struct Output {
    struct Part {
        std::uint32_t target = 0;
        std::size_t layer = 0;  ///< Among those of the rule map.
        std::vector<std::size_t> objects;
    };

    double weight = 1;
    std::vector<Part> parts;
    std::vector<Write> writes;
    std::vector<Write> footprint;  ///< What counts as overlapping: also special tiles, and the cells under objects.
};

struct RuleOptions {
    Cell step{1, 1};
    Cell offset;
    double probability = 1;
    bool disabled = false;
    bool never_overlaps = false;
    bool ignores_locks = false;
};

struct Rule {
    Cell origin;  ///< In the rule map.
    Size size;    ///< Of its input.
    RuleOptions options;
    std::vector<std::vector<Condition>> inputs;  ///< It matches where all the conditions of any one hold.
    std::vector<std::vector<BitTest>> patterns;  ///< The same, compiled.
    Output always;
    std::vector<Output> choices;  ///< One of these is placed too.
    std::vector<Cell> output_cells;
    CellRect output_box;  ///< Around those, and around every footprint.
};

/// What lies beyond the edge of a finite map.
enum class Beyond { no_match, empty, edge, wrap };

struct RuleMap {
    File file;
    Map map;
    std::optional<Record> records;  ///< Without cells.
    Findings findings;              ///< With an error among them it has no rules.

    bool deletes_tiles = false;
    bool ignores_locks = false;  ///< When it deletes.
    bool matches_in_order = false;
    Beyond beyond = Beyond::no_match;
    int radius = 0;

    std::vector<std::string> inputs;
    std::vector<Target> targets;
    std::vector<Rule> rules;
    /// For each of the map's tilesets, the first of them that is the same one. Only its numbers are used.
    std::vector<std::size_t> first_twin;

    /// For each input, the planes whose sets hold a tile. Any other tile is in none.
    std::vector<std::unordered_map<std::uint32_t, std::vector<std::uint32_t>>> planes_of;
    std::size_t plane_count = 0;
};
using RuleMapPtr = std::shared_ptr<const RuleMap>;

/// Finds the rules in `map` and compiles them. `places` has that of each layer.
RuleMap read_rule_map(File file, Map map, const std::vector<Place>& places);

/// Fills in the planes and each rule's patterns.
void compile(RuleMap& rules);

/// Whether a tileset of a rule map is this one, or a copy of it that the rule map holds itself.
bool stands_for(const Tileset& in_rules, const Tileset& other);

/// The cells under an object's box before it is turned. Empty for a point on a line of the grid, as in Tiled.
CellRect cells_under(const Object& object, const Map& map);

/// False for most of the objects whose position and box lie outside these pixels, and quick enough to ask of them all.
inline bool may_reach(const Object& object, RectF area) {
    const Shape& shape = object.shape;
    const double reach = 2 * (std::abs(shape.size.x) + std::abs(shape.size.y)) + 1;
    return !shape.points.empty() || area.grown(reach).contains(shape.position);
}

}  // namespace tw::tiled::automap
