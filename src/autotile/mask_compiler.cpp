#include <algorithm>

#include <fmt/format.h>

#include "mask_tables.hpp"

namespace tw::masks {

namespace {

constexpr std::size_t most_terrains = 8192;
constexpr std::size_t most_pool_tiles = (1U << Pool::size_bits) - 1;
constexpr std::size_t most_slots = (1U << (32 - Pool::size_bits)) - 1;
constexpr std::size_t most_own_kinds = 15;

Pool add_pool(std::vector<std::uint32_t>& all, const std::vector<std::uint32_t>& tiles) {
    if (tiles.size() > most_pool_tiles || all.size() + tiles.size() >= most_slots)
        refuse("too-large", {},
               fmt::format("a pool may list {} tiles, and all pools together {}", most_pool_tiles, most_slots));
    const Pool pool{static_cast<std::uint32_t>(all.size() << Pool::size_bits | tiles.size())};
    all.append_range(tiles);
    if (tiles.empty()) all.push_back(0);
    return pool;
}

BitRule to_bits(const std::string& mask, Size scan) {
    const std::string symbols = mask_symbols(mask);
    if (std::ssize(symbols) != scan.area())
        refuse("bad-mask", {}, fmt::format("the mask \"{}\" does not have {} symbols", mask, scan.area()));
    BitRule rule;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        rule.ones[i] = symbols[i] == '1';
        rule.fixed[i] = symbols[i] == '1' || symbols[i] == '0';
        if (!rule.fixed[i] && symbols[i] != 'x') rule.letters.push_back({static_cast<std::uint8_t>(i), symbols[i]});
    }
    return rule;
}

CompiledTerrain compile_terrain(const MaskTerrain& terrain, std::vector<std::uint32_t>& tiles) {
    const Size scan = terrain.scan;
    if (scan.empty() || scan.width % 2 == 0 || scan.height % 2 == 0 || scan.area() > most_scan_cells)
        refuse("bad-scan-size", {}, fmt::format("a scan has odd sides and at most {} cells", most_scan_cells));
    if (terrain.interior.size() > most_interior_pools)
        refuse("too-large", {}, fmt::format("a terrain may have {} interior pools", most_interior_pools));
    CompiledTerrain compiled;
    for (const MaskRule& rule : terrain.rules) {
        compiled.rules.push_back(to_bits(rule.mask, scan));
        compiled.pools.push_back(add_pool(tiles, rule.tiles));
    }
    for (const auto& pool : terrain.interior) compiled.pools.push_back(add_pool(tiles, pool));
    return compiled;
}

bool fits_a_table(const MaskTerrain& terrain, const CompiledTerrain& compiled) {
    return terrain.scan == Size{3, 3} && terrain.interior.size() <= 2 &&
           std::ranges::all_of(compiled.rules, [](const BitRule& rule) { return rule.letters.empty(); });
}

/// Gives a kind of its own to each terrain that this one tells from the rest, if there are kinds enough.
bool reserve_kinds(const MaskTerrain& terrain, TerrainId self, std::vector<TerrainBits>& own_kinds) {
    std::vector<TerrainId> told_apart = terrain.ignores_all ? terrain.exceptions : terrain.ignores;
    if (terrain.ignores_all) told_apart.push_back(self);
    std::vector<TerrainBits> kinds = own_kinds;
    for (const TerrainId id : told_apart) {
        if (id == 0 || std::ranges::contains(kinds, id, &TerrainBits::terrain)) continue;
        if (kinds.size() == most_own_kinds) return false;
        kinds.push_back({id, static_cast<std::uint16_t>(2U << kinds.size())});
    }
    own_kinds = std::move(kinds);
    return true;
}

std::uint16_t joined_kinds(const MaskTerrain& terrain, TerrainId self, std::span<const TerrainBits> own_kinds) {
    std::uint16_t joined = terrain.ignores_all ? 0 : common_kind;
    for (const TerrainBits kind : own_kinds)
        if (terrain.connects(self, kind.terrain)) joined |= kind.bits;
    return joined;
}

void fill_table(const CompiledTerrain& terrain, std::span<Pool> table) {
    // The last rule first, so that earlier ones overwrite it.
    for (std::size_t i = terrain.rules.size(); i-- > 0;) {
        const auto fixed = terrain.rules[i].fixed.to_ulong();
        const auto ones = terrain.rules[i].ones.to_ulong();
        for (unsigned apart = 0; apart < rim_entry; ++apart) {
            const unsigned connected = ~((apart & 0xf) | (apart & 0xf0) << 1);
            if ((connected & fixed) == ones) table[apart] = terrain.pools[i];
        }
    }
    const bool has_interior = terrain.pools.size() > terrain.rules.size();
    table[rim_entry] = has_interior ? terrain.pools[terrain.rules.size()] : table[0];
    if (has_interior) table[0] = terrain.pools.back();
}

MaskTiler::Tables compile_tables(std::vector<MaskTerrain> terrains) {
    if (terrains.size() > most_terrains)
        refuse("too-large", {}, fmt::format("there may be at most {} terrains", most_terrains));
    MaskTiler::Tables tables{.terrains = std::move(terrains), .tiles = {0}};
    tables.entries.resize((tables.terrains.size() + 1) * table_entries);
    std::vector<TerrainId> choosy;
    TerrainId id = 0;
    for (const MaskTerrain& terrain : tables.terrains) {
        const CompiledTerrain& compiled = tables.compiled.emplace_back(compile_terrain(terrain, tables.tiles));
        const auto table = std::span(tables.entries).subspan(std::size_t{++id} * table_entries, table_entries);
        if (fits_a_table(terrain, compiled) && reserve_kinds(terrain, id, tables.own_kinds)) {
            fill_table(compiled, table);
            if (terrain.ignores_all || !terrain.ignores.empty()) choosy.push_back(id);
        } else {
            std::ranges::fill(table, untabled);
            tables.all_tabled = false;
        }
        const int depth = std::max(0, static_cast<int>(terrain.interior.size()) - 1);
        tables.reach = std::max(tables.reach, std::max(terrain.scan.width, terrain.scan.height) / 2 + depth);
    }
    for (const TerrainId self : choosy)
        tables.joins.push_back({self, joined_kinds(tables.terrains[self - 1], self, tables.own_kinds)});
    return tables;
}

}  // namespace

}  // namespace tw::masks

namespace tw {

Result<MaskTiler> MaskTiler::compile(std::vector<MaskTerrain> terrains) {
    return attempt(
        [&] { return MaskTiler(std::make_shared<const Tables>(masks::compile_tables(std::move(terrains)))); });
}

}  // namespace tw
