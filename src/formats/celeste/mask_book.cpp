#include <tilewright/formats/mask_book.hpp>

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/autotile/mask_coverage.hpp>
#include <tilewright/formats/celeste/rule_editing.hpp>

#include "layer_rules.hpp"

namespace tw::mask_book {

namespace {

using celeste::LayerRules;
using celeste::TilePool;
using celeste::TilesetRules;

/// A rule, and the `set` that holds it.
struct Located {
    RuleEntry entry;
    const TilesetRules* holder = nullptr;
    std::optional<std::size_t> set;
};

std::vector<Located> locate_rules(const celeste::RuleFile& file, const TilesetRules& tileset) {
    const TilesetRules* source = tileset.copy ? file.find(*tileset.copy) : nullptr;
    std::vector<Located> rules;
    const auto add = [&](const TilePool& pool, const TilesetRules* holder, std::size_t set, bool interior) {
        RuleEntry entry{pool.mask, holder->sets[set].tiles, holder->sets[set].line, interior};
        if (holder != &tileset) entry.shared_from = holder->id;
        rules.push_back({std::move(entry), holder, set});
    };
    const std::span pools(tileset.pools);
    for (const TilePool& pool : pools.first(tileset.terrain.rules.size()))
        add(pool, pool.copied ? source : &tileset, pool.set, false);
    // Several sets may add to one part of the interior, and each is edited by itself.
    for (const TilePool& pool : pools.subspan(tileset.terrain.rules.size())) {
        if (pool.line == 0) rules.push_back({{.mask = pool.mask, .interior = true}, &tileset});
        for (const TilesetRules* holder : {&tileset, source})
            for (std::size_t set = 0; holder && set < holder->sets.size(); ++set)
                if (holder->sets[set].mask == pool.mask) add(pool, holder, set, true);
    }
    return rules;
}

const LayerRules& rules_at_hand(const Layer& layer) {
    const LayerRules* rules = LayerRules::of(layer);
    if (!rules) refuse("no-rules", {}, fmt::format("the layer {} is not autotiled by a rule file", layer.name));
    if (!rules->source())
        refuse("missing-rules", {}, fmt::format("{} is missing or cannot be read", rules->rule_file().name),
               "Add --assets with Celeste's folder, or with the mod that has it.");
    return *rules;
}

/// As text, a pool is the line of its rule.
std::string spell_pool(const TilePool* pool, bool as_json) {
    if (!as_json) return fmt::format(" {:>3}", pool && pool->line > 0 ? std::to_string(pool->line) : "!");
    List tiles;
    if (pool)
        for (const Cell tile : pool->tiles) tiles.emplace_back(List{tile.x, tile.y});
    return to_json(tiles);
}

/// Row by row, since a grid may have millions of cells.
void write_pools(const LayerRules& rules, const Layer& layer, CellRect area, bool as_json, const ByteSink& sink) {
    const auto print = [&](const std::string& text) { require(sink(text)); };
    const std::string air = as_json ? "null" : "   .";
    const std::string separator = as_json ? "," : "";
    std::map<const TilePool*, std::string> spelled;
    // Each call of `pools` also reads the rows around, so it is given many at once.
    constexpr int band_rows = 32;
    std::vector<const TilePool*> band;
    const auto spell_row = [&](int y) {
        const std::size_t in_band = (y - area.y) % band_rows;
        if (in_band == 0) band = rules.pools(layer, CellRect{area.x, y, area.width, band_rows}.intersected(area));
        std::string row;
        Cell cell{area.x, y};
        for (const TilePool* pool : std::span(band).subspan(in_band * area.width, area.width)) {
            const auto [entry, is_new] = spelled.try_emplace(pool);
            if (is_new) entry->second = spell_pool(pool, as_json);
            if (cell.x > area.x) row += separator;
            row += !pool && layer.cells()->values.at(cell) == 0 ? air : entry->second;
            ++cell.x;
        }
        return row;
    };
    if (!as_json) {
        print(fmt::format("Lines of {} (. is air, ! has no rule):\n", printable(rules.rule_file().name)));
        for (int y = area.y; y < area.bottom(); ++y) print(spell_row(y) + "\n");
        return;
    }
    print(fmt::format(R"({{"width":{},"height":{},"cells":[)", area.width, area.height));
    for (int y = area.y; y < area.bottom(); ++y) print(fmt::format("{}[{}]", y > area.y ? "," : "", spell_row(y)));
    print("]}\n");
}

const TilesetRules& tileset_with_id(const celeste::RuleFile& file, std::uint32_t id) {
    const TilesetRules* tileset = file.find(id);
    if (!tileset) refuse("unknown-terrain", {file.name}, "the rule file has no such terrain");
    return *tileset;
}

std::size_t count_sharers(const celeste::RuleFile& file, const TilesetRules& tileset) {
    return std::ranges::count_if(file.tilesets, [&](const TilesetRules& other) {
        return &other != &tileset &&
               (other.copy == tileset.id || (tileset.copy && (other.id == tileset.copy || other.copy == tileset.copy)));
    });
}

celeste::SetChange to_set_change(const celeste::RuleFile& loaded, const celeste::RuleFile& current,
                                 const RuleEdit& edit) {
    const TilesetRules& tileset = tileset_with_id(current, edit.terrain);
    const char32_t gains_new_sets = tileset.copy.value_or(tileset.id);
    if (!edit.rule) return {gains_new_sets, {}, edit.mask, edit.tiles};
    const std::vector<Located> shown = locate_rules(loaded, tileset_with_id(loaded, edit.terrain));
    if (*edit.rule >= shown.size()) refuse("bad-edit", {loaded.name}, "the terrain has no such rule");

    const std::vector<Located> rules = locate_rules(current, tileset);
    if (*edit.rule >= rules.size() || rules[*edit.rule].entry.mask != shown[*edit.rule].entry.mask)
        refuse("changed-on-disk", {loaded.name, shown[*edit.rule].entry.line},
               "the rule has changed since the file was read", "Reload it first.");
    const Located& rule = rules[*edit.rule];
    if (!rule.set) return {gains_new_sets, {}, rule.entry.mask, edit.tiles};
    return {rule.holder->id, rule.set, edit.mask, edit.tiles};
}

}  // namespace

}  // namespace tw::mask_book

namespace tw {

std::vector<TerrainRules> list_terrain_rules(const Layer& layer) {
    const celeste::LayerRules* rules = celeste::LayerRules::of(layer);
    if (!rules || !rules->source()) return {};
    const celeste::RuleFile& file = rules->rule_file();
    std::vector<TerrainRules> terrains;
    for (const celeste::TilesetRules& tileset : file.tilesets) {
        const ValueKind* kind = layer.cells()->kind_of(tileset.id);
        if (!kind) continue;
        TerrainRules terrain{tileset.id,
                             kind->name,
                             *rules->source(),
                             tileset.line,
                             rules->sheet_of(tileset),
                             layer.cells()->grid.cell,
                             tileset.terrain.scan};
        for (auto& located : mask_book::locate_rules(file, tileset)) terrain.rules.push_back(std::move(located.entry));
        const MaskCoverage coverage = mask_coverage(tileset.terrain, tileset.self, file.alphabet.size() + 1);
        for (const std::size_t dead : coverage.dead_rules) terrain.rules[dead].never_fires = true;
        for (const std::string& gap : coverage.uncovered)
            terrain.uncovered.push_back(dashed_mask(gap, terrain.scan.width));
        terrain.sharers = mask_book::count_sharers(file, tileset);
        terrains.push_back(std::move(terrain));
    }
    return terrains;
}

bool has_mask_rules(const Layer& layer) { return celeste::LayerRules::of(layer) != nullptr; }

Result<Properties> mask_verdict(const Layer& layer, Cell cell) {
    return attempt([&] { return mask_book::rules_at_hand(layer).verdict(layer, cell); });
}

Result<> write_winning_masks(const Layer& layer, CellRect area, bool as_json, const ByteSink& sink) {
    return attempt([&] { mask_book::write_pools(mask_book::rules_at_hand(layer), layer, area, as_json, sink); });
}

Result<EncodedFile> edit_rule(const Layer& layer, const RuleEdit& edit) {
    return attempt([&] {
        const celeste::LayerRules& rules = mask_book::rules_at_hand(layer);
        const File& file = *rules.source();
        std::string bytes = require(file.read());
        const Digest as_read = digest_of(bytes);
        if (!edit.for_all) bytes = require(celeste::unshare(std::move(bytes), file.display(), edit.terrain));
        const celeste::SetChange change =
            mask_book::to_set_change(rules.rule_file(), require(celeste::parse_rule_file(bytes, file.display())), edit);
        return EncodedFile{file, require(celeste::change_set(bytes, file.display(), change)), as_read};
    });
}

Result<EncodedFile> add_terrain(const Layer& layer, std::uint32_t like, const std::string& sheet) {
    return attempt([&] {
        const File& file = *mask_book::rules_at_hand(layer).source();
        const std::string bytes = require(file.read());
        return EncodedFile{file, require(celeste::append_copy(bytes, file.display(), like, sheet)), digest_of(bytes)};
    });
}

}  // namespace tw
