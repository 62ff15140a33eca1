#include <tilewright/formats/celeste/character_grid.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/paths.hpp>

#include "layer_rules.hpp"

namespace tw::celeste {

namespace {

std::optional<char32_t> single_character(std::string_view text) {
    const std::u32string characters = to_utf32(text);
    if (characters.size() != 1 || characters[0] <= ' ' || characters[0] == '0') return std::nullopt;
    return characters[0];
}

std::optional<char32_t> terrain_property(const Properties& properties) {
    const Value* value = find(properties, "terrain");
    const auto* text = value ? value->get<std::string>() : nullptr;
    return text ? single_character(*text) : std::nullopt;
}

/// The name of the terrain at most of the tile's corners and edges.
std::optional<std::string> wang_terrain(const TileRef& tile) {
    for (const WangSet& set : tile.tileset->wang_sets) {
        const auto found = set.tiles.find(tile.number);
        if (found == set.tiles.end()) continue;
        const WangSet::Labels& labels = found->second;
        const std::size_t label = std::ranges::max(
            labels, {}, [&](std::uint8_t each) { return each == 0 ? 0 : std::ranges::count(labels, each); });
        if (label > 0 && label <= set.terrains.size()) return set.terrains[label - 1].name;
    }
    return std::nullopt;
}

std::string last_name(std::string_view path) { return fold_case(split_path(path).stem); }

/// Decides which character each authored number becomes.
class Speller {
public:
    Speller(const Map& map, const Layer& layer, const RuleFile* rules) : map_(map), layer_(layer), rules_(rules) {}

    /// Takes all the numbers at once, so that a free character is never one that another number has a claim to.
    std::unordered_map<std::uint32_t, char32_t> spell(const std::set<std::uint32_t>& numbers, Losses& losses) {
        std::unordered_map<std::uint32_t, char32_t> characters{{0, '0'}};
        std::map<std::string, std::vector<std::uint32_t>> unnamed;
        std::u32string taken = rules_ ? rules_->alphabet : U"";
        for (const std::uint32_t number : numbers) {
            std::vector<std::string> names;
            const auto character = claim(number, names);
            if (character)
                taken += characters[number] = *character;
            else
                unnamed[names.empty() ? fmt::format("tile {}", number) : names.front()].push_back(number);
        }
        char32_t next = '0';
        for (const auto& [name, group] : unnamed) {
            do next = next == '9' ? U'a' : next == 'z' ? U'A' : next == 'Z' ? U'一' : next + 1;
            while (taken.contains(next));
            if (next > U'龥') refuse("too-large", {}, "the layer has too many kinds of tile for a character grid");
            for (const std::uint32_t number : group) characters[number] = next;
            losses.add(Severity::warning, "these became characters that need a Tileset in the rule file",
                       fmt::format(R"({} is "{}")", name, to_utf8(next)));
        }
        return characters;
    }

private:
    /// Without a character of its own, `names` say what the number stands for, the most exact first.
    std::optional<char32_t> claim(std::uint32_t number, std::vector<std::string>& names) const {
        if (LayerRules::of(layer_)) return number;
        if (layer_.cells()->authored == Authored::values) {
            const ValueKind* kind = layer_.cells()->kind_of(number);
            names.push_back(kind && !kind->name.empty() ? kind->name : fmt::format("value {}", number));
        } else if (const auto tile = map_.find_tile({number})) {
            const TileDetails* details = tile->tileset->details_of(tile->number);
            if (const auto own = details ? terrain_property(details->properties) : std::nullopt) return own;
            if (const auto shared = terrain_property(tile->tileset->properties)) return shared;
            if (auto terrain = wang_terrain(*tile)) names.push_back(std::move(*terrain));
            names.push_back(tile->tileset->name);
            if (tile->tileset->sheets.size() == 1) names.push_back(tile->tileset->sheets.front()->name());
        }
        for (const std::string& name : names)
            if (const auto id = id_named(name)) return id;
        return std::nullopt;
    }

    std::optional<char32_t> id_named(const std::string& name) const {
        const auto character = single_character(name);
        if (!rules_ || (character && rules_->find(*character))) return character;
        for (const TilesetRules& tileset : rules_->tilesets)
            if (tileset.id != '0' && !name.empty() &&
                (last_name(tileset.path) == last_name(name) || same_name(tileset.display_name, name)))
                return tileset.id;
        return std::nullopt;
    }

    const Map& map_;
    const Layer& layer_;
    const RuleFile* rules_;
};

void note_all_beyond(const Map& map, const Layer& layer, Losses& losses) {
    const auto lose = [&](bool is_there, const std::string& what, const std::string& name = {}) {
        if (is_there) losses.add(Severity::warning, "a character grid cannot hold " + what, name);
    };
    for (const Layer& other : map.layers) {
        const bool is_near = layer.rooms.empty() || belongs_to(other, layer.rooms.front());
        lose(is_near && other.id != layer.id && other.parent != layer.id, "other layers, or their objects", other.name);
    }
    lose(layer.cells()->grid.kind != GridKind::square, "any kind of grid but a square one");
    lose(!map.rooms.empty(), "rooms");
    lose(!map.properties.empty() || !layer.properties.empty(), "the map's properties, or the properties of layers");
    lose(!LayerRules::of(layer) && map.movement != Movement{}, "the rules of movement");
    lose(layer.opacity != 1 || layer.tint != white || layer.blend != BlendMode::normal, "opacity, tint or blend modes");
    lose(layer.offset != Vec2{} || layer.scroll != Scroll{}, "offsets, parallax or scrolling");
    lose(!LayerRules::of(layer) && !map.tilesets.empty(),
         "tiles, or their properties, animations, collision shapes and terrain sets, so the rules choose anew");
}

std::string write_grid(const Map& map, const Layer& layer, const RuleFile* rules, Losses& losses) {
    const CellLayer& cells = *layer.cells();
    const bool has_values = cells.authored == Authored::values;
    const CellRect area = !cells.endless ? cells.bounds
                          : has_values   ? cells.values.used_bounds()
                                         : cells.tiles.used_bounds();
    if (area.empty()) refuse("cannot-convert", {}, fmt::format("the layer {} has no cells", layer.name));
    if (area.size().area() > limits::map_cells) refuse("too-large", {}, "the layer is too large for a character grid");

    std::set<std::uint32_t> numbers;
    if (has_values)
        cells.values.for_each([&](Cell, std::uint32_t value) { numbers.insert(value); });
    else
        cells.tiles.for_each([&](Cell, Tile tile) { numbers.insert(tile.id()); });
    numbers.erase(0);

    const auto characters = Speller(map, layer, rules).spell(numbers, losses);
    note_all_beyond(map, layer, losses);
    std::string text;
    std::u32string row;
    for (int y = area.y; y < area.bottom(); ++y) {
        row.clear();
        for (int x = area.x; x < area.right(); ++x)
            row += characters.at(has_values ? cells.values.at({x, y}) : cells.tiles.at({x, y}).id());
        text += to_utf8(row) + '\n';
    }
    return text;
}

}  // namespace

Result<std::string> write_character_grid(const Map& map, LayerId layer, Losses& losses, const RuleFile* rules) {
    const Layer* found = map.layer(layer);
    if (!found || !found->cells())
        return fail("cannot-convert", {}, "only a layer of cells can become a character grid");
    return attempt([&] { return write_grid(map, *found, rules, losses); });
}

}  // namespace tw::celeste
