// A terrain as its own sheet and a Wang set. A Wang tile has one outline, so a tile that serves several is repeated
// below the sheet.
#include <algorithm>
#include <array>

#include "terrain_layer.hpp"

namespace tw::celeste {

namespace {

/// A cell further out is taken to be like the nearest of the eight.
std::vector<TerrainId> scan_around(const MaskTerrain& terrain, TerrainId self, const WangSet::Labels& labels) {
    constexpr std::array<std::array<int, 3>, 3> places{{{7, 0, 1}, {6, -1, 2}, {5, 4, 3}}};
    std::vector<TerrainId> scan(terrain.scan.area());
    for (std::size_t i = 0; i < scan.size(); ++i) {
        const Cell step = terrain.offset_of(i);
        const int place = places[std::clamp(step.y, -1, 1) + 1][std::clamp(step.x, -1, 1) + 1];
        scan[i] = place < 0 || labels[place] != 0 ? self : 0;
    }
    return scan;
}

/// The 47 in which no corner lacks one of its sides, the fullest first.
std::vector<WangSet::Labels> blob_outlines() {
    std::vector<WangSet::Labels> outlines;
    for (int bits = 255; bits >= 0; --bits) {
        WangSet::Labels labels{};
        for (std::size_t place = 0; place < labels.size(); ++place) labels[place] = bits >> place & 1;
        const auto is_held = [&](int corner) {
            return labels[corner] <= (labels[corner - 1] & labels[(corner + 1) % 8]);
        };
        if (std::ranges::all_of(std::array{1, 3, 5, 7}, is_held)) outlines.push_back(labels);
    }
    return outlines;
}

exporting::Page page_of(const TilesetSlot& slot, const MaskTiler& tiler, TerrainId self) {
    const MaskTerrain& terrain = tiler.terrains()[self - 1];
    exporting::Page page{slot.tileset->name, slot.tileset->cutting.columns};
    for (std::uint32_t number = 0; number < slot.tileset->count(); ++number) page.tiles.emplace_back(number);
    WangSet& set = page.add_terrain(page.name, WangSet::Kind::mixed, distinct_color(self));
    const std::vector<WangSet::Labels> outlines = blob_outlines();
    for (const WangSet::Labels& labels : outlines) {
        const std::optional<std::size_t> pool = pool_for_scan(terrain, scan_around(terrain, self, labels));
        if (!pool) continue;
        for (const std::uint32_t id : tiler.tiles_of(tiler.pool(self, *pool))) {
            if (set.tiles.emplace(id - slot.first_id, labels).second) continue;
            set.tiles.emplace(page.tiles.size(), labels);
            page.tiles.emplace_back(id - slot.first_id);
        }
    }
    for (const std::vector<std::uint32_t>& deeper : terrain.interior)
        for (const std::uint32_t id : deeper)
            if (set.tiles.emplace(id - slot.first_id, outlines.front()).second)
                page.spares.push_back(id - slot.first_id);
    return page;
}

}  // namespace

std::vector<exporting::Page> TerrainLayer::pages(const TilesetSlot& slot) const {
    for (const TilesetRules& tileset : set_.rules().tilesets) {
        const MaskTerrain& terrain = set_.tiler().terrains()[tileset.self - 1];
        const auto is_here = [&](const MaskRule& rule) {
            return !rule.tiles.empty() && rule.tiles.front() - slot.first_id < slot.tileset->count();
        };
        if (std::ranges::any_of(terrain.rules, is_here)) return {page_of(slot, set_.tiler(), tileset.self)};
    }
    return {};
}

}  // namespace tw::celeste
