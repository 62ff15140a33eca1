#include "terrain_set.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "rule_syntax.hpp"
#include "stand_ins.hpp"

namespace tw::celeste {

namespace {

Traits traits_for(int sound, Depth depth) {
    if (depth == Depth::background) return {};
    return {.blocked = side::all, .surface = static_cast<std::uint16_t>(std::clamp(sound, 0, 0xffff))};
}

Properties properties_of(const TilesetRules& tileset) {
    Properties properties{{"terrain", to_utf8(tileset.id)}};
    for (const auto& [name, text] : {std::pair{"debris", &tileset.debris},
                                     {"debris_sound", &tileset.debris_sound},
                                     {"sound_path", &tileset.sound_path},
                                     {"sound_parameter", &tileset.sound_parameter}})
        if (!text->empty()) set(properties, name, *text);
    return properties;
}

std::string title_of(const TilesetRules& tileset) {
    const std::string name = tileset.display_name.empty() ? split_path(tileset.path).name : tileset.display_name;
    return name.empty() ? to_utf8(tileset.id) : fmt::format("{} ({})", name, to_utf8(tileset.id));
}

/// A lone block shows a terrain best.
Tile sample_of(const TilesetRules& tileset, const MaskTerrain& terrain) {
    const TilePool* lone = tileset.pool_for(std::string(terrain.scan.area(), '0'));
    const std::size_t number = lone ? lone - tileset.pools.data() : 0;
    return number < terrain.rules.size() ? Tile{terrain.rules[number].tiles.front()} : Tile{};
}

}  // namespace

Result<RuleSource> shared_rules(const File& file, Loader& loader) {
    const auto read = loader.shared<Result<RuleFile>>(file.identity(), [&] { return read_rule_file(file); });
    if (!*read) return std::unexpected(read->error());
    return RuleSource{{read, &**read}, file};
}

SheetPtr sheet_for(const TilesetRules& tileset, const RuleSource& source, Depth depth, Assets& assets) {
    if (source.is_damaged)
        return stand_in_sheet(tileset, depth, source.rules->name,
                              {Severity::note, "bad-xml", assets.missing().place,
                               "plain colours stand in for rules that cannot be read"});
    if (!source.file) return stand_in_sheet(tileset, depth, source.rules->name, assets.missing());
    const std::string key = "tilesets/" + tileset.path;
    SheetPtr sheet = assets.texture(key);
    if (!sheet) return stand_in_sheet(tileset, depth, key, assets.missing());
    if (sheet->is_stand_in()) return stand_in_sheet(tileset, depth, key, *sheet->problem());
    if (std::min(sheet->size().width, sheet->size().height) >= tile_side) return sheet;
    return stand_in_sheet(
        tileset, depth, key,
        {Severity::error, "bad-sheet", {source.rules->name, tileset.line}, "the sheet is smaller than one 8x8 tile"});
}

TerrainSet::TerrainSet(RuleSource source, Depth depth, std::u32string used, Assets& assets, AnimationBank& animations,
                       Map& map)
    : source_(std::move(source)), used_(std::move(used)) {
    const RuleFile& file = rules();
    std::vector<MaskTerrain> terrains;
    for (const TilesetRules& tileset : file.tilesets) {
        sheets_.push_back(sheet_for(tileset, source_, depth, assets));
        terrains.push_back(add_tileset(tileset, depth, map));
    }
    // Ids that are only mentioned keep their own terrains, so that filters can tell them from all the others.
    terrains.resize(file.alphabet.size() + 1, {.rules = {{"xxx-x1x-xxx", {add_placeholder(depth, map)}}}});
    undefined_ = static_cast<TerrainId>(terrains.size());
    terrains_.assign(std::ranges::max(file.alphabet + U'0') + 1, undefined_);
    for (std::size_t i = 0; i < file.alphabet.size(); ++i) terrains_[file.alphabet[i]] = static_cast<TerrainId>(i + 1);
    terrains_[0] = 0;

    Result<MaskTiler> compiled = MaskTiler::compile(std::move(terrains));
    if (!compiled) compiled.error().place.file = file.name;
    tiler_ = require(std::move(compiled));
    overlay_lists_.resize(tiler_->pool_slots());
    for (const TilesetRules& tileset : file.tilesets)
        for (std::size_t number = 0; number < tileset.pools.size(); ++number) {
            if (tileset.pools[number].sprites.empty()) continue;
            overlay_lists_[tiler_->pool(tileset.self, number).first()] = static_cast<std::uint32_t>(overlays_.size());
            auto& list = overlays_.emplace_back();
            for (const std::string& name : tileset.pools[number].sprites) list.push_back(animations.overlay(name));
        }
}

MaskTerrain TerrainSet::add_tileset(const TilesetRules& tileset, Depth depth, Map& map) {
    const std::string title = title_of(tileset);
    Tileset tiles = Tileset::cut(title, sheet(tileset), {tile_side, tile_side});
    tiles.properties = properties_of(tileset);
    const Traits traits = traits_for(tileset.sound, depth);
    const Tileset::Cutting cutting = tiles.cutting;

    MaskTerrain terrain = tileset.terrain;
    for (std::size_t number = 0; number < tileset.pools.size(); ++number) {
        auto& pool = number < terrain.rules.size() ? terrain.rules[number].tiles
                                                   : terrain.interior[number - terrain.rules.size()];
        for (const Cell cell : tileset.pools[number].tiles) {
            const std::uint32_t tile = cell.y % cutting.rows * cutting.columns + cell.x % cutting.columns;
            if (depth == Depth::foreground && tile >= tiles.traits.size()) tiles.traits.resize(tile + 1, traits);
            pool.push_back(map.id_count() + tile);
        }
    }
    if (tileset.id != '0') {
        legend_.push_back({tileset.id, title, terrain_color(tileset, depth), traits, tiles.properties});
        palette_.push_back({tileset.id, title, sample_of(tileset, terrain)});
    }
    add_bounded_tileset(map, std::move(tiles));
    return terrain;
}

std::uint32_t TerrainSet::add_placeholder(Depth depth, Map& map) {
    std::vector<std::string> ids;
    for (const char32_t id : used_) {
        if (rules().find(id)) continue;
        ids.push_back(quoted(id));
        legend_.push_back({id, "undefined " + ids.back(), Color::rgb(0xb0609c), traits_for(0, depth)});
    }
    if (ids.empty()) return 0;
    const Finding problem{Severity::error,
                          "undefined-id",
                          {rules().name},
                          "cells whose id has no Tileset are drawn chequered",
                          "`tilewright check` says where they are."};
    // It fails only when it is drawn; `check` reports the cells themselves.
    const SheetPtr sheet = Sheet::make(
        {listed(ids), {tile_side, tile_side}, [problem] -> Result<Image> { return std::unexpected(problem); }});
    return add_bounded_tileset(map, Tileset::cut("undefined", sheet, {tile_side, tile_side}));
}

const TilesetRules* TerrainSet::tileset_of(TerrainId terrain) const {
    return terrain > 0 && terrain <= rules().tilesets.size() ? &rules().tilesets[terrain - 1] : nullptr;
}

const TilePool* TerrainSet::pool_of(TerrainId terrain, Pool pool) const {
    const TilesetRules* tileset = tileset_of(terrain);
    return tileset && pool ? &tileset->pools[tiler_->number_of(terrain, pool)] : nullptr;
}

}  // namespace tw::celeste
