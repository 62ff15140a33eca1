#include "terrain_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/world/wang_rules.hpp>

#include "resource.hpp"
#include "resource_writer.hpp"

namespace tw::godot {

namespace {

/// Only those that the set's kind has, and that name one of its terrains.
WangLabels valid_labels(const WangSet& set, WangLabels labels) {
    for (std::size_t place = 0; place < labels.size(); ++place)
        if ((wang_places(set.kind) >> place & 1) == 0 || labels[place] > set.terrains.size()) labels[place] = 0;
    return labels;
}

std::span<const std::string_view> peering_bits_on(const Grid& grid) {
    if (grid.kind == GridKind::square) return peering_bits;
    if (grid.kind != GridKind::hexagonal) return diamond_peering_bits;
    return grid.stagger == Stagger::rows ? pointy_hex_peering_bits : flat_hex_peering_bits;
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

}  // namespace

TerrainWriter::TerrainWriter(const Tileset& tileset, std::size_t first_set, const Grid& grid)
    : tileset_(&tileset), first_set_(first_set), bits_(peering_bits_on(grid)) {
    for (std::size_t index = 0; index < tileset.wang_sets.size(); ++index) {
        const WangSet& set = tileset.wang_sets[index];
        const WangTable table = table_of(set);
        for (const auto& [tile, labels] : set.tiles)
            members_.emplace(tile, Member{index, middle_label(table, valid_labels(set, labels))});
    }
}

std::string TerrainWriter::set_lines() const {
    Lines lines;
    for (std::size_t index = 0; index < tileset_->wang_sets.size(); ++index) {
        const WangSet& set = tileset_->wang_sets[index];
        const std::string key = fmt::format("terrain_set_{}", first_set_ + index);
        lines.set(key + "/mode", static_cast<int>(std::ranges::find(kinds_by_mode, set.kind) - kinds_by_mode.begin()));
        for (std::size_t i = 0; i < set.terrains.size(); ++i) {
            Color opaque = set.terrains[i].color;
            opaque.a = 255;
            lines.set(fmt::format("{}/terrain_{}/name", key, i), string_literal(set.terrains[i].name))
                .set(fmt::format("{}/terrain_{}/color", key, i), literal(opaque));
        }
    }
    return lines.text();
}

std::string TerrainWriter::tile_lines(const std::string& key, std::uint32_t tile) const {
    const auto member = members_.find(tile);
    if (member == members_.end()) return {};
    const WangSet& set = tileset_->wang_sets[member->second.set];
    std::string text = fmt::format("{}/terrain_set = {}\n", key, first_set_ + member->second.set);
    if (set.terrains.empty()) return text;
    text += fmt::format("{}/terrain = {}\n", key, member->second.middle - 1);
    const WangLabels labels = valid_labels(set, set.tiles.at(tile));
    for (std::size_t place = 0; place < labels.size(); ++place)
        for (const std::string_view bit : split(bits_[place], ' '))
            if (labels[place] != 0 && (set.kind != WangSet::Kind::corner || bit.ends_with("corner")))
                text += fmt::format("{}/terrains_peering_bit/{} = {}\n", key, bit, labels[place] - 1);
    return text;
}

void TerrainWriter::note_losses(Losses& losses) const {
    for (std::size_t index = 0; index < tileset_->wang_sets.size(); ++index) {
        const WangSet& set = tileset_->wang_sets[index];
        if (set.may_flip_x || set.may_flip_y || set.may_turn)
            losses.add(Severity::note, "Godot will not flip or turn tiles to fill the gaps in a set", set.name);
        if (std::ranges::any_of(set.terrains, [](const WangSet::Terrain& t) { return t.probability != 1; }))
            losses.add(Severity::note, "the probabilities of terrains are left out", set.name);
        if (std::ranges::any_of(set.tiles, [&](const auto& tile) { return members_.at(tile.first).set != index; }))
            losses.add(Severity::note, "a tile can be in one terrain set only, so these lack some", set.name);
    }
}

}  // namespace tw::godot
