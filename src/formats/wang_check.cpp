#include "wang_check.hpp"

#include <bit>
#include <bitset>
#include <map>

#include <fmt/format.h>

#include <tilewright/world/wang_rules.hpp>

namespace tw {

namespace {

/// Of a tile that shows at most two terrains: bit n is set if place n has the second.
using Pattern = unsigned;
using Patterns = std::bitset<256>;

constexpr Pattern corners = wang_places(WangSet::Kind::corner);

Pattern turned(Pattern pattern, int places) { return std::rotl(static_cast<std::uint8_t>(pattern), places); }

Pattern mirrored(Pattern pattern) {
    Pattern result = 0;
    for (int place = 0; place < 8; ++place) result |= (pattern >> place & 1) << ((8 - place) % 8);
    return result;
}

void add_with_copies(Patterns& present, Pattern pattern, const WangSet& set) {
    if (present[pattern]) return;
    present[pattern] = true;
    if (set.may_flip_x) add_with_copies(present, mirrored(pattern), set);
    if (set.may_flip_y) add_with_copies(present, turned(mirrored(pattern), 4), set);
    if (set.may_turn) add_with_copies(present, turned(pattern, 2), set);
}

/// In the 47 tiles of a blob, a corner belongs to it only between two of its edges.
bool is_blob(Pattern pattern) { return (pattern & corners & ~(turned(pattern, 1) & turned(pattern, 7))) == 0; }

std::vector<Pattern> absent_patterns(const Patterns& present, const WangSet& set, bool first_is_unset) {
    const Pattern places = wang_places(set.kind);
    const auto absent_among = [&](auto needed) {
        std::vector<Pattern> absent;
        for (Pattern pattern = first_is_unset ? 1 : 0; pattern <= places; ++pattern)
            if ((pattern & ~places) == 0 && needed(pattern) && !present[pattern]) absent.push_back(pattern);
        return absent;
    };
    if (set.kind != WangSet::Kind::mixed) return absent_among([](Pattern /*any*/) { return true; });
    // Hardly anyone draws all 256, so a mixed set is held to a blob of whichever terrain suits it better.
    std::vector<Pattern> second = absent_among(is_blob);
    std::vector<Pattern> first = absent_among([](Pattern pattern) { return is_blob(~pattern & 0xff); });
    return first.size() < second.size() ? first : second;
}

WangSet::Labels labels_of(Pattern pattern, Pattern places, std::pair<int, int> terrains) {
    WangSet::Labels labels{};
    for (int place = 0; place < 8; ++place)
        if (places >> place & 1) labels[place] = pattern >> place & 1 ? terrains.second : terrains.first;
    return labels;
}

}  // namespace

std::optional<Finding> check_wang_set(const WangSet& set, Place place, const WangWording& wording) {
    const Pattern places = wang_places(set.kind);
    std::map<std::pair<int, int>, Patterns> meetings;
    std::bitset<256> plain;
    for (const auto& [number, labels] : set.tiles) {
        std::map<int, Pattern> shown;
        for (int at = 0; at < 8; ++at)
            if (places >> at & 1) shown[labels[at]] |= 1U << at;
        if (shown.size() == 1) plain[shown.begin()->first] = true;
        if (shown.size() == 2)
            add_with_copies(meetings[{shown.begin()->first, shown.rbegin()->first}], shown.rbegin()->second, set);
    }

    const auto terrain_name = [&](int label) {
        if (label == 0) return std::string("nothing");
        const std::string& name = set.terrains[label - 1].name;
        return name.empty() ? fmt::format("colour {}", label) : '"' + name + '"';
    };
    std::size_t total = 0;
    std::string details;
    for (auto& [terrains, present] : meetings) {
        present[0] = plain[terrains.first];
        present[places] = plain[terrains.second];
        std::vector<std::string> absent;
        for (const Pattern pattern : absent_patterns(present, set, terrains.first == 0))
            absent.push_back(wording.spell(labels_of(pattern, places, terrains), terrains.second));
        if (absent.empty()) continue;
        total += absent.size();
        details += fmt::format("Where {} meets {}, no tile has {} {}.\n", terrain_name(terrains.second),
                               terrain_name(terrains.first), wording.before_tiles, listed(absent, 3));
    }
    if (total == 0) return std::nullopt;
    return Finding{Severity::warning, "incomplete-wang-set", std::move(place),
                   fmt::format("the {} \"{}\" lacks {}, so some shapes cannot be painted", wording.set, set.name,
                               counted(total, "tile")),
                   details.append(wording.key)};
}

}  // namespace tw
