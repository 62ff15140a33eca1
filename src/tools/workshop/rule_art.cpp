#include "rule_art.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/formats/celeste/rule_editing.hpp>

namespace tw::workshop {

namespace {

Variants variants_of(const celeste::TilePool* pool, const Image& sheet) {
    if (!pool || pool->tiles.empty()) return {};
    TerrainArt art;
    for (const Cell cell : pool->tiles) art.add(alone, celeste_picture(sheet, cell));
    return art.cases[alone];
}

void note_losses(const celeste::TilesetRules& rules, const Image& sheet, const TerrainArt& art, Losses& losses) {
    const auto lose = [&](bool condition, const std::string& what) {
        if (condition) losses.add(Severity::warning, what, art.name, rules.line);
    };
    const auto differs = [&](const celeste::TilePool* pool, Around outline) {
        return art.cases.contains(outline) &&
               !std::ranges::is_permutation(variants_of(pool, sheet), art.cases.at(outline));
    };
    bool irregular = false;
    for (int around = 0; around < enclosed; ++around) {
        const celeste::TilePool* pool = pool_for(rules, around);
        irregular = irregular || (pool != pool_for(rules, outline_of(around)) && differs(pool, outline_of(around)));
    }
    lose(irregular, "tiles that depend on a diagonal neighbour beside an open side are left out");

    const auto interior = std::span(rules.pools).subspan(rules.terrain.rules.size());
    lose(std::ranges::any_of(interior,
                             [&](const auto& pool) { return !pool.tiles.empty() && differs(&pool, enclosed); }),
         "the inside has one depth only, so padding and outer fills give way to the center");
    lose(rules.terrain.scan != Size{3, 3}, "rules look no further than the eight nearest neighbours");
    lose(std::ranges::any_of(
             rules.terrain.rules,
             [](const MaskRule& rule) { return rule.mask.find_first_not_of("01x-") != std::string::npos; }),
         "rules cannot ask which other terrain a neighbour is");
    lose(std::ranges::any_of(rules.pools, [](const auto& pool) { return !pool.sprites.empty(); }),
         "animated sprites are left out");
    lose(rules.sound != 0 || !rules.debris.empty(), "sound and debris are left out");
}

}  // namespace

const celeste::TilePool* pool_for(const celeste::TilesetRules& rules, Around around) {
    if (around == enclosed) {
        const celeste::TilePool* deepest = nullptr;
        for (const celeste::TilePool& pool : std::span(rules.pools).subspan(rules.terrain.rules.size()))
            if (!pool.tiles.empty()) deepest = &pool;
        return deepest;
    }
    std::string scan(rules.terrain.scan.area(), '1');
    for (std::size_t i = 0; i < scan.size(); ++i) {
        const Cell offset = rules.terrain.offset_of(i);
        const Cell step{std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)};
        if (step != Cell{} && !joins(around, step)) scan[i] = '0';
    }
    return rules.pool_for(scan);
}

Image celeste_picture(const Image& sheet, Cell cell) {
    const int columns = std::max(1, sheet.width() / celeste_tile.width);
    const int rows = std::max(1, sheet.height() / celeste_tile.height);
    return cell_of(sheet, {cell.x % columns, cell.y % rows}, celeste_tile);
}

TerrainArt art_from_rules(const celeste::TilesetRules& rules, const Image& sheet, Losses& losses) {
    TerrainArt art{.name = split_path(rules.path).name, .tile = celeste_tile};
    for (const Around outline : outlines())
        if (Variants variants = variants_of(pool_for(rules, outline), sheet); !variants.empty())
            art.cases[outline] = std::move(variants);
    note_losses(rules, sheet, art, losses);
    return art;
}

bool has_layout(const celeste::TilesetRules& rules, const Layout& layout) {
    if (rules.copy || rules.extended || !rules.debris.empty() || !rules.ignore_exceptions.empty()) return false;
    if (std::ranges::any_of(rules.pools, [](const auto& pool) { return !pool.sprites.empty(); })) return false;
    const auto same = [](const celeste::TilePool* pool, const std::vector<Cell>& cells) {
        return pool && std::ranges::is_permutation(pool->tiles, cells);
    };
    for (int around = 0; around <= enclosed; ++around)
        if (!same(pool_for(rules, around), layout.cells_for(around))) return false;
    return same(rules.pool_for("111-111-111"),
                std::ranges::find(layout.entries, "padding", &Layout::Entry::mask)->cells);
}

std::string with_tilesets(std::string bytes, const std::string& name, const std::vector<TilesetElement>& elements) {
    std::vector<celeste::NewTileset> tilesets;
    for (const TilesetElement& element : elements) {
        tilesets.push_back({element.id, element.path, element.copy, element.sound});
        if (element.layout)
            for (const auto& [mask, cells] : element.layout->entries) tilesets.back().sets.emplace_back(mask, cells);
    }
    return require(celeste::append_tilesets(std::move(bytes), name, tilesets));
}

std::string rule_file_text(std::vector<TilesetElement>& elements) {
    if (elements.size() != 1) return with_tilesets("<Data>\n</Data>\n", {}, elements);
    TilesetElement& only = elements.front();
    only.copy = only.id == U'z' ? U'y' : U'z';
    const TilesetElement model{.id = *only.copy, .path = only.path, .layout = std::exchange(only.layout, nullptr)};
    return with_tilesets(
        "<Data>\n  <!-- The template holds the rules. Any sheet with the same layout can copy them. -->\n</Data>\n", {},
        {model, only});
}

char32_t free_id(std::u32string_view taken) {
    // The game's own ids are digits and small letters, and the Latin letters from U+0100 on are all assigned.
    const auto next = [](char32_t id) -> char32_t { return id == U'Z' ? 0x100 : id == 0x24f ? 0x4e00 : id + 1; };
    char32_t id = U'A';
    while (taken.contains(id)) id = next(id);
    return id;
}

}  // namespace tw::workshop
