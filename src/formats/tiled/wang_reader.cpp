// Wang sets as they are written today, and in the two forms of before Tiled 1.5.
#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "tileset_reader.hpp"

namespace tw::tiled {

namespace {

/// A list that XML writes with commas and JSON as an array. A blank is -1.
std::vector<int> read_color_numbers(const Element& element, const char* name) {
    std::vector<int> numbers;
    for (const Json number : element.json()[name]) numbers.push_back(number.integer(-1, 255));
    if (!element.is_xml()) return numbers;
    for (const std::string_view part : split(element.text(name), ',')) {
        const std::optional<int> number = trim(part).empty() ? -1 : parse_number<int>(part);
        if (!number || *number < -1 || *number > 255) element.refuse_value(name, "numbers of colours between commas");
        numbers.push_back(*number);
    }
    return numbers;
}

/// Gives how many there were.
int add_terrains(WangSet& set, const Element& owner, const ListName& list) {
    const std::vector<Element> colors = owner.list(list);
    if (set.terrains.size() + colors.size() > 255)
        refuse("too-large", owner.place(), "a Wang set may have at most 255 colours");
    for (const Element& color : colors)
        set.terrains.push_back({std::string(color.text("name")),
                                color.color("color").value_or(distinct_color(set.terrains.size())),
                                std::max(0.0, color.number("probability", 1))});
    return static_cast<int>(colors.size());
}

WangSet read_wang_set(const Element& element) {
    WangSet set{.name = std::string(element.text("name")), .kind = element.choice("type", wang_kinds)};
    add_terrains(set, element, lists::wang_colors);
    // Edges and corners once had a list of colours each.
    const int edge_colors = add_terrains(set, element, lists::edge_colors);
    const int corner_colors = add_terrains(set, element, lists::corner_colors);
    if ((edge_colors == 0) != (corner_colors == 0))
        set.kind = edge_colors == 0 ? WangSet::Kind::corner : WangSet::Kind::edge;

    for (const Element& tile : element.list(lists::wang_tiles)) {
        const std::vector<int> numbers = read_wang_id(tile);
        WangSet::Labels labels{};
        if (numbers.size() != labels.size()) tile.refuse_value("wangid", "eight numbers of colours");
        for (std::size_t place = 0; place < labels.size(); ++place) {
            const int label = numbers[place] <= 0 ? 0 : numbers[place] + (place % 2 == 1 ? edge_colors : 0);
            if (label > std::ssize(set.terrains))
                tile.refuse_value("wangid",
                                  fmt::format("made of the set's {}", counted(set.terrains.size(), "colour")));
            labels[place] = static_cast<std::uint8_t>(label);
        }
        // A flipped copy of a tile, which only the old form could list, is not that tile.
        if (!tile.flag("hflip") && !tile.flag("vflip") && !tile.flag("dflip"))
            set.tiles[tile.integer("tileid", -1, 0, limits::tile_ids - 1)] = labels;
    }
    return set;
}

WangSet read_old_terrains(const Element& tileset) {
    WangSet set{.name = "Terrains"};
    if (add_terrains(set, tileset, lists::terrains) == 0) return set;
    constexpr std::array places{7, 1, 5, 3};
    for (const Element& tile : tileset.list(lists::tiles)) {
        const std::vector<int> terrains = read_color_numbers(tile, "terrain");
        WangSet::Labels labels{};
        for (std::size_t i = 0; terrains.size() == places.size() && i < places.size(); ++i)
            if (terrains[i] < std::ssize(set.terrains)) labels[places[i]] = static_cast<std::uint8_t>(terrains[i] + 1);
        if (labels != WangSet::Labels{}) set.tiles[tile_number(tile)] = labels;
    }
    return set;
}

}  // namespace

std::vector<int> read_wang_id(const Element& tile) {
    if (!tile.is_xml() || tile.text("wangid").contains(',')) return read_color_numbers(tile, "wangid");
    std::string_view digits = trim(tile.text("wangid"));
    if (digits.starts_with("0x")) digits.remove_prefix(2);
    std::uint32_t nibbles = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), nibbles, 16).ec != std::errc{}) return {};
    std::vector<int> labels(8);
    for (int place = 0; place < 8; ++place) labels[place] = static_cast<int>(nibbles >> (4 * place) & 15);
    return labels;
}

std::vector<WangSet> read_wang_sets(const Element& tileset) {
    std::vector<WangSet> sets;
    for (const Element& set : tileset.list(lists::wang_sets)) sets.push_back(read_wang_set(set));
    if (WangSet old = read_old_terrains(tileset); !old.terrains.empty()) sets.push_back(std::move(old));
    const Element allowed = tileset.child("transformations");
    for (WangSet& set : sets) {
        set.may_flip_x = allowed.flag("hflip");
        set.may_flip_y = allowed.flag("vflip");
        set.may_turn = allowed.flag("rotate");
    }
    return sets;
}

}  // namespace tw::tiled
