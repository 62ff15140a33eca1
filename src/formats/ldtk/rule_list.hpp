// A layer's auto-layer rules, as its definition has them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "../text/json.hpp"

namespace tw::ldtk {

/// One entry of a pattern: what a cell near the matched one must hold.
struct Test {
    /// As a subject, any value but 0. Below 1000 a subject is a value, and 1000 (g + 1) is any value of group g.
    static constexpr int anything = 1'000'001;
    static constexpr int group_step = 1000;

    Cell offset;
    int subject = 0;
    bool wanted = true;  ///< Otherwise the cell must hold anything else.

    friend bool operator==(const Test&, const Test&) = default;
};

struct Rule {
    enum class Checker { none, horizontal, vertical };
    struct Noise {
        int seed = 0;
        double scale = 0;
        int octaves = 0;

        friend bool operator==(const Noise&, const Noise&) = default;
    };

    int uid = 0;
    std::size_t group = 0;  ///< Index into the list's groups.
    bool active = true;

    std::vector<Test> tests;               ///< The middle one first.
    int radius = 0;                        ///< How far the farthest lies.
    std::optional<std::uint32_t> outside;  ///< The value beyond the level's edge. With none, tests fail there.
    int flips = 0;                         ///< Bit 0 if the pattern is also tried mirrored in x, bit 1 in y.
    Cell modulo{1, 1};
    Cell phase;
    Checker checker = Checker::none;
    double chance = 1;
    std::optional<Noise> noise;
    bool breaks = false;

    std::vector<std::vector<int>> choices;  ///< Of tile ids.
    bool is_stamp = false;
    Vec2 pivot;
    Point shift;
    Point least_jitter;
    Point most_jitter;
    double alpha = 1;

    bool passes_modulo(Cell cell) const;
    /// Whether an opaque tile of it hides its cell from later rules.
    bool may_cover() const {
        return alpha >= 1 && shift == Point{} && least_jitter == Point{} && most_jitter == Point{};
    }

    friend bool operator==(const Rule&, const Rule&) = default;
};

struct RuleGroup {
    int uid = 0;
    std::string name;
    bool active = true;
    bool is_optional = false;
    std::vector<std::string> biomes;
    bool needs_all_biomes = false;
};

/// The versions of LDtk from which its rules gave other tiles.
enum class Dialect {
    first,
    every_flip,    ///< 1.3.0: a rule that does not break adds tiles for each flip that fits.
    flips_seeded,  ///< 1.3.4: the flip has a say in random choices.
    blocks,        ///< 1.5: see `Tiler::block_side`.
};
using Version = std::array<int, 3>;
Dialect dialect_of(Version version);

/// Whether a group applies in a level, or else why not.
enum class GroupState { applies, switched_off, not_chosen, other_biome };

struct RuleList {
    /// `source` defines the IntGrid layer that the rules read. A rule that cannot be read becomes the `fault`.
    RuleList(Json layer, Json source);

    std::vector<RuleGroup> groups;
    std::vector<Rule> rules;                      ///< In the order in which they are tried.
    std::map<std::uint32_t, int> group_of_value;  ///< Every value that the source defines.
    std::optional<int> biome_field;
    std::optional<Finding> fault;

    std::optional<std::size_t> index_of(int uid) const;
    bool holds(int subject, std::uint32_t value) const;
    /// For one layer instance of one level.
    std::vector<GroupState> group_states(Json instance, Json level) const;

private:
    std::map<int, std::size_t> index_by_uid_;
};

/// The offset as a pattern that is mirrored by `flips` has it.
template <class P>
constexpr P mirrored(P offset, int flips) {
    return {(flips & 1) != 0 ? -offset.x : offset.x, (flips & 2) != 0 ? -offset.y : offset.y};
}

}  // namespace tw::ldtk
