#include "rule_list.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ranges>
#include <utility>

#include <tilewright/core/limits.hpp>

namespace tw::ldtk {

namespace {

constexpr int largest_pattern = 9;
constexpr int most_octaves = 16;
constexpr int farthest_shift = 1 << 16;

std::vector<int> tile_ids(Json list) {
    std::vector<int> ids;
    for (const Json id : list) ids.push_back(id.integer(0, limits::tile_ids));
    return ids;
}

void read_pattern(Json json, Rule& rule) {
    const int size = json["size"].integer(1, largest_pattern);
    if (size % 2 == 0) json["size"].refuse_as_not("odd");
    int index = 0;
    for (const Json entry : json["pattern"]) {
        const int number = entry.integer(-(1 << 30), 1 << 30);
        const Cell offset{index % size - size / 2, index / size - size / 2};
        if (index++ >= size * size || number == 0) continue;
        rule.tests.push_back({offset, std::abs(number), number > 0});
        rule.radius = std::max({rule.radius, std::abs(offset.x), std::abs(offset.y)});
    }
    if (const auto middle = std::ranges::find(rule.tests, Cell{}, &Test::offset); middle != rule.tests.end())
        std::rotate(rule.tests.begin(), middle, middle + 1);

    // LDtk drops a flip that would change nothing.
    for (const int flip : {1, 2}) {
        const auto has_twin = [&](Test test) {
            test.offset = mirrored(test.offset, flip);
            return std::ranges::contains(rule.tests, test);
        };
        if (json[flip == 1 ? "flipX" : "flipY"].boolean_or(false) && !std::ranges::all_of(rule.tests, has_twin))
            rule.flips |= flip;
    }
}

void read_modulo(Json json, Rule& rule) {
    const auto bounded = [&](std::string_view name, int least) {
        return std::clamp(json[name].integer_or(std::max(least, 0)), least, limits::cell_coordinate);
    };
    rule.modulo = {bounded("xModulo", 1), bounded("yModulo", 1)};
    rule.phase = {bounded("xOffset", -limits::cell_coordinate), bounded("yOffset", -limits::cell_coordinate)};
    const std::string_view checker = json["checker"].string_or("None");
    if (checker == "None" || rule.modulo == Cell{1, 1}) return;
    // It shifts along an axis that has a modulo, whichever was asked for.
    const bool is_horizontal = checker == "Horizontal" ? rule.modulo.x > 1 : rule.modulo.y == 1;
    rule.checker = is_horizontal ? Rule::Checker::horizontal : Rule::Checker::vertical;
}

void read_output(Json json, Rule& rule) {
    rule.is_stamp = json["tileMode"].string_or() == "Stamp";
    if (const Json old = json["tileIds"]; !old) {
        for (const Json choice : json["tileRectsIds"]) rule.choices.push_back(tile_ids(choice));
    } else if (!rule.is_stamp) {
        for (const int id : tile_ids(old)) rule.choices.push_back({id});
    } else if (!old.empty()) {
        rule.choices.push_back(tile_ids(old));
    }
    const auto pixels = [&](std::string_view name) {
        return json[name] ? json[name].integer(-farthest_shift, farthest_shift) : 0;
    };
    const auto fraction = [&](std::string_view name, double fallback) {
        return std::clamp(json[name].number_or(fallback), 0.0, 1.0);
    };
    rule.pivot = {fraction("pivotX", 0), fraction("pivotY", 0)};
    rule.shift = {pixels("tileXOffset"), pixels("tileYOffset")};
    rule.least_jitter = {pixels("tileRandomXMin"), pixels("tileRandomYMin")};
    rule.most_jitter = {pixels("tileRandomXMax"), pixels("tileRandomYMax")};
    rule.alpha = fraction("alpha", 1);
}

Rule read_rule(Json json, const RuleList& list) {
    Rule rule{.uid = json["uid"].integer(), .group = list.groups.size() - 1, .active = json["active"].boolean_or(true)};
    read_pattern(json, rule);
    read_modulo(json, rule);
    read_output(json, rule);
    rule.chance = json["chance"].number_or(1);
    rule.breaks = json["breakOnMatch"].boolean_or(false);
    if (const int value = json["outOfBoundsValue"].integer_or(-1); value == 0 || list.group_of_value.contains(value))
        rule.outside = value;
    if (json["perlinActive"].boolean_or(false))
        rule.noise = {json["perlinSeed"].integer_or(0), std::clamp(json["perlinScale"].number_or(0.2), 0.0, 100.0),
                      json["perlinOctaves"] ? json["perlinOctaves"].integer(0, most_octaves) : 2};
    return rule;
}

RuleGroup read_group(Json json) {
    RuleGroup group{.uid = json["uid"].integer_or(-1),
                    .name = std::string(json["name"].string_or()),
                    .active = json["active"].boolean_or(true),
                    .is_optional = json["isOptional"].boolean_or(false),
                    .needs_all_biomes = json["biomeRequirementMode"].integer_or(0) == 1};
    for (const Json biome : json["requiredBiomeValues"]) group.biomes.emplace_back(biome.string());
    return group;
}

/// Nothing if the level has no such field.
std::optional<std::vector<std::string_view>> biomes_of(Json level, std::optional<int> field_uid) {
    for (const Json field : level["fieldInstances"]) {
        if (field_uid != field["defUid"].integer_or(-1)) continue;
        std::vector<std::string_view> biomes;
        const Json value = field["__value"];
        if (value.is_string()) biomes.push_back(value.string());
        if (value.is_array())
            for (const Json item : value)
                if (item.is_string()) biomes.push_back(item.string());
        return biomes;
    }
    return std::nullopt;
}

}  // namespace

Dialect dialect_of(Version version) {
    if (version >= Version{1, 5, 0}) return Dialect::blocks;
    if (version >= Version{1, 3, 4}) return Dialect::flips_seeded;
    return version >= Version{1, 3, 0} ? Dialect::every_flip : Dialect::first;
}

bool Rule::passes_modulo(Cell cell) const {
    const int x = checker == Checker::horizontal ? cell.x + cell.y / modulo.y % 2 : cell.x - phase.x;
    const int y = checker == Checker::vertical ? cell.y + cell.x / modulo.x % 2 : cell.y - phase.y;
    return x % modulo.x == 0 && y % modulo.y == 0;
}

RuleList::RuleList(Json layer, Json source) {
    const Result<> read = attempt([&] {
        std::uint32_t place = 0;
        for (const Json value : source["intGridValues"])
            group_of_value[value["value"].integer_or(static_cast<int>(++place))] = value["groupUid"].integer_or(0);
        if (layer["biomeFieldUid"]) biome_field = layer["biomeFieldUid"].integer();
        for (const Json group : layer["autoRuleGroups"]) {
            groups.push_back(read_group(group));
            for (const Json rule : group["rules"]) rules.push_back(read_rule(rule, *this));
        }
    });
    for (std::size_t index = 0; index < rules.size(); ++index) index_by_uid_.emplace(rules[index].uid, index);
    if (read) return;
    fault = read.error();
    fault->code = "bad-rule";
    fault->remedy = "The layer's stored tiles are drawn, but its rules cannot be run until this is mended.";
}

std::optional<std::size_t> RuleList::index_of(int uid) const {
    const auto found = index_by_uid_.find(uid);
    return found == index_by_uid_.end() ? std::nullopt : std::optional(found->second);
}

bool RuleList::holds(int subject, std::uint32_t value) const {
    const auto defined = group_of_value.find(value);
    if (defined == group_of_value.end() || value == 0) return false;
    if (subject == Test::anything) return true;
    return subject < Test::group_step ? std::cmp_equal(value, subject)
                                      : defined->second == subject / Test::group_step - 1;
}

std::vector<GroupState> RuleList::group_states(Json instance, Json level) const {
    const auto biomes = biome_field ? biomes_of(level, biome_field) : std::nullopt;
    std::vector<int> chosen;
    for (const Json uid : instance["optionalRules"]) chosen.push_back(uid.integer());
    const auto state_of = [&](const RuleGroup& group) {
        if (group.active && biomes && !group.biomes.empty()) {
            const auto present = std::ranges::count_if(
                group.biomes, [&](std::string_view biome) { return std::ranges::contains(*biomes, biome); });
            return present >= (group.needs_all_biomes ? std::ssize(group.biomes) : 1) ? GroupState::applies
                                                                                      : GroupState::other_biome;
        }
        if (group.is_optional)
            return std::ranges::contains(chosen, group.uid) ? GroupState::applies : GroupState::not_chosen;
        return group.active ? GroupState::applies : GroupState::switched_off;
    };
    return groups | std::views::transform(state_of) | std::ranges::to<std::vector>();
}

}  // namespace tw::ldtk
