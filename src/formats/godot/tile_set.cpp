#include <tilewright/formats/godot.hpp>

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/world/wang_rules.hpp>

#include "resource.hpp"
#include "terrains.hpp"

namespace tw {

namespace godot {
namespace {

/// Only those that the set's kind has, and that name one of its terrains.
WangLabels valid_labels(const WangSet& set, WangLabels labels) {
    for (std::size_t place = 0; place < labels.size(); ++place)
        if ((wang_places(set.kind) >> place & 1) == 0 || labels[place] > set.terrains.size()) labels[place] = 0;
    return labels;
}

WangTable table_of(const WangSet& set) {
    std::vector<WangTile> tiles;
    tiles.reserve(set.tiles.size());
    for (const auto& [number, labels] : set.tiles) tiles.push_back({number + 1, valid_labels(set, labels)});
    return WangTable(tiles);
}

/// Godot also labels a tile's middle. In a blob or road set that is the terrain that lies on the backing.
int middle_label(const WangTable& table, const WangLabels& labels) {
    if (labels == WangLabels{}) return 1;
    if (table.backing()) return table.owner(labels);
    return *std::ranges::max_element(
        labels, {}, [&](std::uint8_t label) { return label == 0 ? 0 : std::ranges::count(labels, label); });
}

std::string terrain_lines(const std::string& key, const WangSet& set, const WangTable& table, std::uint32_t tile) {
    if (set.terrains.empty()) return {};
    const WangLabels labels = valid_labels(set, set.tiles.at(tile));
    std::string text = fmt::format("{}/terrain = {}\n", key, middle_label(table, labels) - 1);
    for (std::size_t place = 0; place < labels.size(); ++place)
        if (labels[place] != 0)
            text += fmt::format("{}/terrains_peering_bit/{} = {}\n", key, peering_bits[place], labels[place] - 1);
    return text;
}

std::string tile_lines(const Tileset& tileset) {
    auto tables = tileset.wang_sets | std::views::transform(table_of) | std::ranges::to<std::vector>();
    std::string text;
    for (std::uint32_t tile = 0; tile < tileset.count(); ++tile) {
        const std::string key = fmt::format("{}:{}/0", tile % tileset.cutting.columns, tile / tileset.cutting.columns);
        text += key + " = 0\n";
        if (const TileDetails* details = tileset.details_of(tile); details && details->probability != 1)
            text += fmt::format("{}/probability = {:.6f}\n", key, details->probability);
        const auto set =
            std::ranges::find_if(tileset.wang_sets, [&](const WangSet& s) { return s.tiles.contains(tile); });
        if (set == tileset.wang_sets.end()) continue;
        const auto index = set - tileset.wang_sets.begin();
        text += fmt::format("{}/terrain_set = {}\n{}", key, index, terrain_lines(key, *set, tables[index], tile));
    }
    return text;
}

std::string terrain_set_lines(const WangSet& set, std::size_t index) {
    std::string text = fmt::format("terrain_set_{}/mode = {}\n", index,
                                   std::ranges::find(kinds_by_mode, set.kind) - kinds_by_mode.begin());
    for (std::size_t i = 0; i < set.terrains.size(); ++i) {
        const Color color = set.terrains[i].color;
        text += fmt::format("{0}/name = {1}\n{0}/color = Color({2:.6g}, {3:.6g}, {4:.6g}, 1)\n",
                            fmt::format("terrain_set_{}/terrain_{}", index, i), string_literal(set.terrains[i].name),
                            color.r / 255.0, color.g / 255.0, color.b / 255.0);
    }
    return text;
}

std::vector<std::string> losses_of(const Tileset& tileset) {
    std::vector<std::string> losses;
    const auto count_tiles = [&](std::string_view what, auto has) {
        const auto count = std::ranges::count_if(tileset.details, [&](const auto& entry) { return has(entry.second); });
        if (count > 0) losses.push_back(fmt::format("the {} of {} are left out", what, counted(count, "tile")));
    };
    count_tiles("animations", [](const TileDetails& tile) { return !tile.animation.frames.empty(); });
    count_tiles("collision shapes", [](const TileDetails& tile) { return !tile.collision.empty(); });
    count_tiles("classes and properties",
                [](const TileDetails& tile) { return !tile.properties.empty() || !tile.type.empty(); });
    if (tileset.offset != Point{}) losses.emplace_back("the tileset's drawing offset is left out");

    std::map<std::uint32_t, int> memberships;
    for (const WangSet& set : tileset.wang_sets) {
        for (const auto& [tile, labels] : set.tiles) ++memberships[tile];
        if (set.may_flip_x || set.may_flip_y || set.may_turn)
            losses.push_back(fmt::format(R"(Godot will not flip or turn tiles to fill gaps in "{}")", set.name));
        if (std::ranges::any_of(set.terrains, [](const WangSet::Terrain& t) { return t.probability != 1; }))
            losses.push_back(fmt::format(R"(the probabilities of the terrains in "{}" are left out)", set.name));
    }
    if (const auto shared = std::ranges::count_if(memberships, [](const auto& entry) { return entry.second > 1; }))
        losses.push_back(
            fmt::format("a tile can be in one terrain set only, which affects {}", counted(shared, "tile")));
    return losses;
}

}  // namespace
}  // namespace godot

Result<GodotTileSet> encode_godot_tileset(const Tileset& tileset, std::string_view image_path) {
    const Tileset::Cutting& cutting = tileset.cutting;
    if (tileset.sheets.size() != 1 || !tileset.composed.empty() || cutting.columns <= 0)
        return fail("unsupported", {}, fmt::format(R"(tileset "{}" is not cut from one sheet)", tileset.name),
                    "A collection of images cannot become a Godot atlas.");

    const std::string size = fmt::format("Vector2i({}, {})", tileset.tile_size.width, tileset.tile_size.height);
    std::string text = fmt::format(R"([gd_resource type="TileSet" load_steps=3 format=3]

[ext_resource type="Texture2D" path={} id="1"]

[sub_resource type="TileSetAtlasSource" id="atlas"]
resource_name = {}
texture = ExtResource("1")
)",
                                   godot::string_literal(image_path), godot::string_literal(tileset.name));
    if (cutting.margin != 0) text += fmt::format("margins = Vector2i({0}, {0})\n", cutting.margin);
    if (cutting.spacing != 0) text += fmt::format("separation = Vector2i({0}, {0})\n", cutting.spacing);
    text +=
        fmt::format("texture_region_size = {0}\n{1}\n[resource]\ntile_size = {0}\n", size, godot::tile_lines(tileset));
    for (std::size_t i = 0; i < tileset.wang_sets.size(); ++i)
        text += godot::terrain_set_lines(tileset.wang_sets[i], i);
    text += "sources/0 = SubResource(\"atlas\")\n";
    return GodotTileSet{std::move(text), godot::losses_of(tileset)};
}

}  // namespace tw
