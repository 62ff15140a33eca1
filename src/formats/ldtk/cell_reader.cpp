// The part of LevelReader that reads values and tiles.
#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../budget.hpp"
#include "level_reader.hpp"

namespace tw::ldtk {

namespace {

constexpr std::int64_t chunk_cells = std::tuple_size_v<CellStore<Tile>::Chunk>;

}  // namespace

StoredTile::StoredTile(Json entry, const LayerInstance& instance, bool is_auto) {
    const auto [place, cut, flip_bits, tile, numbers, opacity] = entry.members("px", "src", "f", "t", "d", "a");
    if (cut) source = floored(pair_of(cut));
    if (const Json given = tile ? tile : entry["tileId"]) id = given.integer();
    if (is_auto && !source && !id) tile.refuse_as_not("a whole number");
    flips = flip_bits.integer_or(0);
    if (is_auto) alpha = opacity.number_or(1);
    at = floored(pair_of(place));
    cell = {floor_div(at.x, instance.grid), floor_div(at.y, instance.grid)};
    // Games go by the place and LDtk by the number, so a tool may have got the number wrong without anyone noticing.
    if (!is_auto && place && Point{cell.x, cell.y} * instance.grid == at) return;

    Json number = numbers.at(is_auto ? 1 : 0);
    if (!number) number = entry["coordId"];
    if (!number && !place) place.refuse_as_not("a place");
    if (const int index = number.integer_or(-1); index >= 0 && index < instance.size.area()) {
        cell = {index % instance.size.width, index / instance.size.width};
        if (is_auto && numbers) rule = numbers.at(0).integer();
    }
    if (!place) at = Point{cell.x, cell.y} * instance.grid;
    if (is_auto)
        cell = {std::max(std::min(cell.x, instance.size.width - 1), 0),
                std::max(std::min(cell.y, instance.size.height - 1), 0)};
}

std::vector<StoredLayer> stored_layers(Json level, const Definitions& definitions, Size level_size) {
    std::vector<StoredLayer> layers;
    for (const Json json : level["layerInstances"]) {
        auto& [instance, tiles] = layers.emplace_back(LayerInstance(json, definitions, level_size));
        if (instance.type == LayerType::entities) continue;
        const bool is_auto = instance.type != LayerType::tiles;
        const Json entries = json[is_auto ? "autoLayerTiles" : "gridTiles"];
        tiles.reserve(entries.size());
        for (const Json entry : entries) tiles.emplace_back(entry, instance, is_auto);
    }
    return layers;
}

void LevelReader::count_cells(const LayerInstance& instance, std::int64_t count) {
    const Cell corner = room().cells.origin();
    const auto reach = [&](int start, int length) { return (std::abs(std::int64_t{start}) + length) * instance.grid; };
    cells_read_ += count;
    if (cells_read_ > limits::map_cells ||
        std::max(reach(corner.x, instance.size.width), reach(corner.y, instance.size.height)) >
            limits::pixel_coordinate / 2)
        refuse("too-large", place_in(room().name, instance.json),
               "the layer has more cells, or lies farther out, than can be held");
}

CellLayer LevelReader::empty_cells(const LayerInstance& instance, Authored authored) {
    const Cell corner = room().cells.origin();
    const CellRect bounds = CellRect::at(corner, instance.size);
    std::int64_t count = chunked_area(bounds);
    if (authored == Authored::tiles)
        count = std::min(count, chunk_cells * static_cast<std::int64_t>(instance.json["gridTiles"].size()));
    count_cells(instance, count);
    // Every layer of a room counts its cells from the room's own, whatever its grid.
    const int side = instance.grid;
    return {.grid = {.cell = {side, side}, .origin = room().area.origin() - Point{corner.x, corner.y} * side},
            .bounds = bounds,
            .authored = authored};
}

CellLayer LevelReader::read_values(const LayerInstance& instance) {
    CellLayer cells = empty_cells(instance, Authored::values);
    const Cell corner = cells.bounds.origin();
    const Size size = instance.size;
    // Each level has its own copy of the legend.
    for (const ValueKind& kind : instance.definition->legend)
        count_cells(instance, static_cast<std::int64_t>((sizeof kind + kind.name.size()) / sizeof(Tile)));
    cells.legend = instance.definition->legend;

    if (const Json csv = instance.json["intGridCsv"]) {
        // LDtk takes a negative or null value for an empty cell.
        std::vector<std::uint32_t> values =
            csv.unsigned_array([](Json item) { return static_cast<std::uint32_t>(std::max(item.integer_or(0), 0)); });
        if (std::ssize(values) != size.area())
            faults_.push_back({Severity::warning, "bad-layer-size", place_in(room().name, csv),
                               fmt::format("layer {} is {}x{} cells but holds {}", instance.name, size.width,
                                           size.height, counted(values.size(), "value")),
                               "Missing cells count as empty, and extra ones are ignored."});
        const auto rows = static_cast<int>(
            std::min<std::int64_t>(size.height, ceil_div<std::int64_t>(std::ssize(values), std::max(size.width, 1))));
        values.resize(static_cast<std::size_t>(rows) * size.width);
        cells.values.write(CellRect::at(corner, {size.width, rows}), values);
    } else {
        for (const Json entry : instance.json["intGrid"])
            if (const int index = entry["coordId"].integer(); index >= 0 && index < size.area())
                cells.values.set(corner + Cell{index % size.width, index / size.width},
                                 entry["v"].integer(-1, 1 << 30) + 1);
    }

    std::set<std::uint32_t> seen;
    for (const ValueKind& kind : cells.legend) seen.insert(kind.value);
    std::uint32_t last = 0;
    cells.values.for_each([&](Cell cell, std::uint32_t value) {
        if (std::exchange(last, value) != value && seen.insert(value).second)
            faults_.push_back({Severity::warning, "unknown-value", place_in(room().name, instance.json, cell - corner),
                               fmt::format("layer {} does not define the value {}", instance.name, value)});
    });
    return cells;
}

ValueColors LevelReader::add_value_colors(LayerId values) {
    const CellLayer& source = *map_->layer(values)->cells();
    ValueColors colors;
    for (const ValueKind& kind : source.legend)
        colors.swatches[kind.value] = art_->swatch(kind.color, source.grid.cell.width);
    CellLayer shown{.grid = source.grid, .bounds = source.bounds, .authored = Authored::nothing};
    source.values.for_each([&](Cell cell, std::uint32_t value) { shown.tiles.set(cell, colors.swatch(value)); });
    // They are an aid in LDtk's editor and no part of its exports, so they count as tiles only if there is no art.
    colors.layer =
        add_child(values, std::move(shown), definitions_->has_tilesets ? LayerRole::objects : LayerRole::tiles);
    return colors;
}

std::optional<TileStyle> LevelReader::style_of(const LayerInstance& instance) const {
    const Art::Atlas* atlas = art_->atlas(instance.tileset.value_or(-1));
    if (!atlas) return std::nullopt;
    return TileStyle{*atlas, instance.grid, instance.definition->tile_pivot};
}

std::optional<TileStyle> LevelReader::style_for(const StoredLayer& stored) {
    const auto& [instance, tiles] = stored;
    std::optional<TileStyle> style = style_of(instance);
    if (!style && !tiles.empty())
        errors_.push_back(
            {Severity::error, "unknown-tileset", place_in(room().name, instance.json),
             fmt::format("layer {} has tiles, but the project does not define its tileset", instance.name),
             "Choose a tileset for the layer in LDtk."});
    return style;
}

CellLayer LevelReader::read_auto_tiles(const StoredLayer& stored) {
    const LayerInstance& instance = stored.instance;
    CellLayer cells = empty_cells(instance, Authored::nothing);
    std::shared_ptr<Piles>& piles = piles_[instance.definition->json["uid"].integer_or(-1)];
    if (!piles) piles = std::make_shared<Piles>();
    cells.piles = piles;
    const std::optional<TileStyle> style = style_for(stored);
    if (!style) return cells;

    const RuleList* list = instance.definition->rules.get();
    // Tiles of no known rule keep their stored order: their rank rises whenever their cells start over.
    std::uint32_t stray_rank = 0;
    Cell last_stray;
    for (const auto& [cell, at, rule, source, id, flips, alpha] : stored.tiles) {
        const std::optional<std::size_t> index = list && rule ? list->index_of(*rule) : std::nullopt;
        if (!index) {
            stray_rank += std::pair(cell.y, cell.x) < std::pair(last_stray.y, last_stray.x) ? 1 : 0;
            last_stray = cell;
        }
        const Tile tile = source ? art_->tile_at(style->atlas, *source) : style->atlas.tile(*id);
        const Cell own = cells.bounds.origin() + cell;
        cells.values.set(own, style->pile(*piles, cells.values.at(own), flipped(tile, flips),
                                          at - Point{cell.x, cell.y} * instance.grid,
                                          index ? rank_of_rule(*index) : stray_rank, alpha));
    }
    return cells;
}

CellLayer LevelReader::read_grid_tiles(const StoredLayer& stored, ShownLayer& shown) {
    const LayerInstance& instance = shown.instance;
    CellLayer cells = empty_cells(instance, Authored::tiles);
    const std::optional<TileStyle> style = style_for(stored);
    if (!style) return cells;

    const Art::Atlas& atlas = style->atlas;
    for (const StoredTile& entry : stored.tiles) {
        const Cell cell = entry.cell;
        const std::optional<int> cut = entry.source ? atlas.id_at(*entry.source) : std::nullopt;
        const Tile tile = flipped(atlas.tile(cut.value_or(entry.id.value_or(-1))), entry.flips);
        if (tile.empty() || !cells.bounds.contains(shown.corner + cell)) continue;
        if (const Tile below = cells.tiles.at(shown.corner + cell); !below.empty())
            shown.stacks.try_emplace(cell, 1, below).first->second.push_back(tile);
        cells.tiles.set(shown.corner + cell, tile);
    }
    shown.tiles = cells.tiles;
    shown.first_tile = std::max(atlas.first_id, 1U);

    // Plain cells hold one tile each, and cannot place one of another size by its flips.
    if (shown.stacks.empty() && atlas.tileset->tile_size.width == instance.grid) return cells;
    cells.piles = std::make_shared<Piles>();
    cells.tiles.for_each([&](Cell cell, Tile top) {
        const auto stack = shown.stacks.find(cell - shown.corner);
        std::uint32_t pile = 0;
        for (const Tile tile : stack == shown.stacks.end() ? std::span(&top, 1) : std::span(stack->second))
            pile = style->pile(*cells.piles, pile, tile);
        cells.values.set(cell, pile);
    });
    return cells;
}

}  // namespace tw::ldtk
