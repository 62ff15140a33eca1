// Why a cell of an auto layer shows what it does.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "auto_layer.hpp"
#include "randomness.hpp"

namespace tw::ldtk {

namespace {

std::string_view flips_in_words(int flips) {
    constexpr std::array<std::string_view, 4> words{"", " mirrored in x", " mirrored in y", " mirrored in x and y"};
    return words[flips];
}

/// Finds the first of a rule's conditions that fails at one cell.
struct RuleJudge {
    const Tiler* tiler;
    const Ground* ground;
    const CellLayer* source;
    Cell cell;

    std::string value_name(std::uint32_t value) const {
        if (value == 0) return "empty";
        const ValueKind* kind = source->kind_of(value);
        const std::string number = std::to_string(value);
        return kind && kind->name != number ? fmt::format("{} ({})", number, kind->name) : number;
    }

    std::string wish_of(const Test& test) const {
        if (test.subject == Test::anything) return test.wanted ? "any value" : "an empty cell";
        const std::string subject = test.subject < Test::group_step
                                        ? value_name(test.subject)
                                        : fmt::format("a value of group {}", test.subject / Test::group_step - 1);
        return test.wanted ? subject : "anything but " + subject;
    }

    /// Empty if the pattern fits.
    std::string misfit(const Rule& rule, int flips) const {
        for (const Test& test : rule.tests) {
            const Cell at = cell + mirrored(test.offset, flips);
            const std::optional<std::uint32_t> value = tiler->value_at(*ground, rule, at);
            if (!value) return fmt::format("cell {},{} lies outside the level", at.x, at.y);
            if (tiler->list->holds(test.subject, *value) != test.wanted)
                return fmt::format("cell {},{} is {}, and it needs {}", at.x, at.y, value_name(*value), wish_of(test));
        }
        return {};
    }

    std::string disuse(const Rule& rule) const {
        switch (tiler->groups[rule.group]) {
            case GroupState::switched_off: return "its group is switched off";
            case GroupState::not_chosen: return "its group is optional, and not chosen in this level";
            case GroupState::other_biome: return "its group is for another biome";
            default: return rule.active ? "it has no tiles" : "it is switched off";
        }
    }

    /// `locker` is the uid of an earlier rule that locked the cell.
    std::string reason(const Rule& rule, std::optional<int> locker) const {
        if (!tiler->uses(rule)) return disuse(rule);
        if (ground->is_covered(cell)) return "a hand-placed tile covers the cell";
        bool fits = false;
        for (int flips = 0; flips < 4; ++flips)
            fits = fits || ((flips & ~rule.flips) == 0 && misfit(rule, flips).empty());
        if (!fits) return misfit(rule, 0) + (rule.flips != 0 ? "; nor does it fit mirrored" : "");
        if (!rule.passes_modulo(cell))
            return fmt::format("it fits, but its modulo of {}x{} skips this cell", rule.modulo.x, rule.modulo.y);
        if (const int roll = chance_roll(rule, tiler->seed, cell); roll >= rule.chance * 100)
            return fmt::format("it fits, but rolled {} against its chance of {:g} %", roll, rule.chance * 100);
        if (rule.noise)
            if (const double noise = NoiseField(*rule.noise, tiler->seed, CellRect::at(cell, {1, 1})).at(cell);
                noise < 0)
                return fmt::format("it fits, but its noise here is {:.3f}, below 0", noise);
        if (locker) return fmt::format("it fits, but rule {} came first and ends the search", *locker);
        return "it fits only by the value outside the level, which LDtk needs to see inside it too";
    }
};

}  // namespace

Properties AutoLayer::verdict(const Map& map, Cell cell) const {
    cell -= corner_;
    const RuleList& list = *tiler_.list;
    const std::string& name = map.layer(layers_.tiles)->name;
    if (list.fault || !tiler_.cells().contains(cell))
        return {{"layer", name},
                {"summary", list.fault ? "its rules cannot be read: " + list.fault->message : "outside this layer"},
                {"winners", List{}},
                {"losers", List{}}};
    const Ground now = ground(map);
    const CellRect one = CellRect::at(cell, {1, 1});
    const Tiling tiling = tiler_.run(now, one);
    std::map<std::size_t, std::vector<AutoTile>> won;
    tiling.for_each([&](const AutoTile& tile) { won[tile.rule].push_back(tile); });

    const RuleJudge judge{&tiler_, &now, map.layer(layers_.source)->cells(), cell};
    List winners;
    List losers;
    std::vector<std::string> summaries;
    std::optional<int> locker;
    for (std::size_t index = 0; index < list.rules.size(); ++index) {
        const Rule& rule = list.rules[index];
        const std::string& group = list.groups[rule.group].name;
        if (!won.contains(index)) {
            losers.emplace_back(
                Properties{{"rule", rule.uid}, {"group", group}, {"reason", judge.reason(rule, locker)}});
            continue;
        }
        std::vector<std::string> tiles;
        for (const AutoTile& tile : won[index]) {
            tiles.push_back(fmt::format("{}{}", tile.id, flips_in_words(tile.flips)));
            if (rule.breaks || (rule.may_cover() && tiler_.is_opaque(tile.id))) locker = rule.uid;
        }
        const std::string places = fmt::format("places {} {}", tiles.size() == 1 ? "tile" : "tiles", listed(tiles));
        winners.emplace_back(Properties{{"rule", rule.uid}, {"group", group}, {"reason", places}});
        summaries.push_back(fmt::format("rule {} ({}) {}", rule.uid, group, places));
    }
    std::string summary = summaries.empty() ? "no rule places a tile" : listed(summaries);
    if (piles_of(tiling, one).front() != map.layer(layers_.tiles)->cells()->values.at(corner_ + cell))
        summary += "; the stored tiles are stale";
    return {{"layer", name}, {"summary", summary}, {"winners", std::move(winners)}, {"losers", std::move(losers)}};
}

}  // namespace tw::ldtk
