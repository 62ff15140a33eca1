#include "flag_words.hpp"

#include <map>
#include <numeric>

#include <fmt/format.h>

namespace tw::rpg {

namespace {

using Ids = std::vector<std::uint32_t>;

void extend(std::string& text, std::string_view separator, std::string_view part) {
    text.append(text.empty() ? "" : separator).append(part);
}

std::string range_text(std::uint32_t first, std::uint32_t last) {
    return first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
}

std::string ranges_text(const Ids& rising) {
    std::string text;
    for (std::size_t first = 0, last = 0; first < rising.size(); first = ++last) {
        while (last + 1 < rising.size() && rising[last + 1] == rising[last] + 1) ++last;
        extend(text, ",", range_text(rising[first], rising[last]));
    }
    return text;
}

/// Kinds of one sheet that have the same shapes among the tiles are named together.
std::string tiles_text(Engine engine, const Ids& tiles) {
    Ids plain;
    std::map<const Autotile*, Ids> shapes;
    for (const std::uint32_t tile : tiles) {
        const Autotile* kind = kind_of(engine, tile);
        (kind ? shapes[kind] : plain).push_back(kind ? tile - kind->first_id : tile);
    }
    std::map<std::pair<std::size_t, std::string>, Ids> kinds;
    for (const auto& [kind, some] : shapes)
        kinds[{kind->slot, some.size() == shapes_per_kind ? "" : " shapes " + ranges_text(some)}].push_back(
            kind->index);
    std::string text = ranges_text(plain);
    for (const auto& [key, indexes] : kinds)
        extend(text, "; ",
               fmt::format("{}{}{}", slots_of(engine)[key.first].name,
                           engine == Engine::xp ? "" : ':' + ranges_text(indexes), key.second));
    return text;
}

std::string meaning_of(const TilesetRecord& record, std::uint32_t tile) {
    return fmt::format("{} ({:#06x})", in_words(record.traits_of(tile)), record.flags_of(tile));
}

bool alike(const TilesetRecord& record, std::uint32_t a, std::uint32_t b) {
    return record.flags_of(a) == record.flags_of(b) && record.traits_of(a) == record.traits_of(b);
}

/// Calls `visit(first, last)` for each run of ids below `end` that have the same flags.
template <class Visit>
void for_each_run(const TilesetRecord& record, std::uint32_t begin, std::uint32_t end, Visit visit) {
    for (std::uint32_t first = begin, last = begin; first < end; first = ++last) {
        while (last + 1 < end && alike(record, first, last + 1)) ++last;
        visit(first, last);
    }
}

Ids from_to(std::uint32_t first, std::uint32_t last) {
    Ids numbers(last - first + 1);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

std::optional<std::pair<std::uint32_t, std::uint32_t>> parse_range(std::string_view text, std::uint32_t count) {
    const std::vector<std::string_view> ends = split(text, '-');
    if (ends.empty() || ends.size() > 2) return std::nullopt;
    const auto first = parse_number<std::uint32_t>(ends.front());
    const auto last = parse_number<std::uint32_t>(ends.back());
    if (!first || !last || *first > *last || *last >= count) return std::nullopt;
    return std::pair(*first, *last);
}

}  // namespace

std::string in_words(const Traits& traits) {
    const auto those_set = [](std::initializer_list<std::pair<bool, std::string_view>> words,
                              std::string_view separator) {
        std::string text;
        for (const auto& [is_set, word] : words)
            if (is_set) extend(text, separator, word);
        return text;
    };
    const auto blocks = [&](std::uint8_t side) { return (traits.blocked & side) != 0; };
    const std::string sides = "blocked " + those_set({{blocks(side::down), "down"},
                                                      {blocks(side::left), "left"},
                                                      {blocks(side::right), "right"},
                                                      {blocks(side::up), "up"}},
                                                     "+");
    const std::string vehicles = those_set(
        {{traits.blocks_boat, "boat"}, {traits.blocks_ship, "ship"}, {traits.blocks_landing, "landing"}}, "/");
    return those_set({{traits.see_through, "star"},
                      {traits.blocked == 0 && !traits.see_through, "open"},
                      {traits.blocked != 0, traits.blocked == side::all ? std::string_view("blocked") : sides},
                      {traits.platform, "platform"},
                      {traits.ladder, "ladder"},
                      {traits.bush, "bush"},
                      {traits.counter, "counter"},
                      {traits.damage, "damage floor"},
                      {traits.sort_rows > 0, fmt::format("priority {}", traits.sort_rows)},
                      {traits.surface > 0, fmt::format("terrain tag {}", traits.surface)},
                      {!vehicles.empty(), "no " + vehicles}},
                     ", ");
}

Properties tiles_by_meaning(const TilesetRecord& record) {
    std::map<std::string, Ids> tiles;
    const auto slots = slots_of(record.engine);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (record.sheets[i].empty()) continue;
        const std::uint32_t end = std::min(slots[i].first_id + slots[i].count, record.id_count());
        for_each_run(record, slots[i].first_id, end, [&](std::uint32_t first, std::uint32_t last) {
            std::ranges::copy(from_to(first, last), std::back_inserter(tiles[meaning_of(record, first)]));
        });
    }
    Properties lines;
    for (auto& [meaning, ids] : tiles) {
        std::ranges::sort(ids);
        lines.push_back({meaning, tiles_text(record.engine, ids)});
    }
    return lines;
}

std::vector<std::uint32_t> tiles_named(const TilesetRecord& record, std::string_view text) {
    const auto slots = slots_of(record.engine);
    const std::uint32_t count = record.engine == Engine::xp ? slots[0].first_id + slots[0].count : standard_id_count;
    if (const auto ids = parse_range(text, count)) return from_to(ids->first, ids->second);
    const std::size_t colon = text.find(':');
    for (const Slot& slot : slots) {
        if (!same_name(trim(text.substr(0, colon)), slot.name)) continue;
        // Tile 0 lies on sheet B but is the empty cell, whose star nobody means to change along with the sheet.
        if (colon == std::string_view::npos)
            return from_to(std::max(slot.first_id, 1U), std::min(slot.first_id + slot.count, record.id_count()) - 1);
        if (const auto kinds = parse_range(text.substr(colon + 1), slot.count / shapes_per_kind);
            kinds && slot.autotiles)
            return from_to(slot.first_id + kinds->first * shapes_per_kind,
                           slot.first_id + (kinds->second + 1) * shapes_per_kind - 1);
    }
    refuse("unknown-tile", {}, fmt::format("\"{}\" names no tiles", text),
           fmt::format("Give an id below {}, a range such as 8-15, or {}.", count,
                       record.engine == Engine::xp ? "a sheet such as auto1"
                                                   : "an autotile such as A2:3, or a sheet such as B"));
}

std::vector<std::uint32_t> family_of(Engine engine, std::uint32_t tile) {
    const Autotile* kind = kind_of(engine, tile);
    return kind ? from_to(kind->first_id, kind->first_id + shapes_per_kind - 1) : Ids{tile};
}

}  // namespace tw::rpg
