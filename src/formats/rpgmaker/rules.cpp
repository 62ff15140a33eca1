#include "rules.hpp"

#include <fmt/format.h>

#include "flag_words.hpp"
#include "shapes.hpp"

namespace tw::rpg {

namespace {

constexpr LayerId ground_layer = layer_id::tiles[0];
constexpr LayerId overlay_layer = layer_id::tiles[1];
constexpr std::uint32_t left_half = 5;          ///< The quarters of an automatic shadow.
constexpr std::uint32_t first_lower_id = 1536;  ///< Of sheet A5; sheets B to E come before it.
/// From a cell to those whose automatic shadow depends on it.
constexpr std::array<Cell, 3> shadow_reach{{{0, 0}, {1, 0}, {1, 1}}};

const CellLayer& cells_of(const Map& map, LayerId layer) { return *map.layer(layer)->cells(); }

Tile sample_of(const Autotile& kind) { return {kind.first_id + shape_count(kind.block) - 1}; }

}  // namespace

Result<> TileRules::admit(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/, std::uint32_t authored) const {
    if (Tile{authored}.flips() != 0) return fail("cannot-flip", {}, "RPG Maker cannot flip or turn tiles");
    if (authored < tiles_->id_count) return {};
    return fail(
        "unknown-tile", {},
        fmt::format("there is no tile {}: this tileset's ids run from 0 to {}", authored, tiles_->id_count - 1));
}

bool TileRules::casts_shadow(const Map& map, Cell cell) const {
    const Autotile* kind = kind_of(engine_, cells_of(map, ground_layer).tiles.at(cell).id());
    return kind && kind->casts_shadow();
}

bool TileRules::lies_in_shadow(const Map& map, Cell cell) const {
    return casts_shadow(map, cell - Cell{1, 0}) && casts_shadow(map, cell - Cell{1, 1}) && !casts_shadow(map, cell);
}

Tile TileRules::legs_at(const Map& map, Cell cell) const {
    const int above = map.movement.wraps_y ? floor_mod(cell.y - 1, map.cells.height) : cell.y - 1;
    if (casts_shadow(map, cell)) return {};
    for (const LayerId layer : table_layers(engine_)) {
        const CellStore<Tile>& tables = cells_of(map, layer).tiles;
        if (tiles_->record.is_table(tables.at(cell).id())) return {};
        if (const auto legs = tiles_->legs.find(tables.at({cell.x, above}).id()); legs != tiles_->legs.end())
            return {legs->second};
    }
    return {};
}

void TileRules::derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const {
    if (engine_ == Engine::xp || (layer != ground_layer && layer != overlay_layer)) return;
    const Map& map = writer.map();
    for (const Cell cell : changed) {
        for (const Cell near : {cell, Cell{cell.x, (cell.y + 1) % map.cells.height}})
            writer.set_tile(layer_id::legs, near, legs_at(map, near));
        // VX stores no shadows: its engine works them out.
        if (engine_ != Engine::vx) continue;
        for (const Cell step : shadow_reach)
            if (const Cell near = cell + step; map.cells.contains(near))
                writer.set_tile(layer_id::shadow, near, tiles_->shadow(lies_in_shadow(map, near) ? left_half : 0));
    }
}

std::vector<Terrain> TileRules::terrains(const Map& /*map*/, const Layer& layer) const {
    const bool plain_only = layer.id == layer_id::tiles[2] && (engine_ == Engine::vx || engine_ == Engine::vx_ace);
    std::vector<Terrain> found;
    for (const Autotile& kind : kinds_of(engine_))
        if (!plain_only && has_sheet(kind)) found.push_back({kind.number, name_of(engine_, kind), sample_of(kind)});
    return found;
}

std::vector<TileRules::Coat> TileRules::coats_for(LayerId layer, const Autotile* kind) const {
    // MV's and MZ's editors also let authors pick a layer, which is what naming any but the lowest is taken for.
    if (!kind || engine_ == Engine::xp || (uses_json(engine_) && layer != ground_layer)) return {{layer, kind}};
    const auto kinds = kinds_of(engine_);
    if (kind->number >= 1 && kind->number <= 3) return {{ground_layer, kinds.data()}, {overlay_layer, kind}};
    if (kind->material == Material::ground) {
        const int mode = tiles_->record.mode;
        if (engine_ == Engine::vx) {
            // Columns 0 and 3 are each followed by two kinds that lie on them.
            const std::uint32_t after_base = kind->index % 8 < 6 ? kind->index % 8 % 3 : 0;
            return {{ground_layer, &kinds[kind->number - after_base]},
                    {overlay_layer, after_base > 0 ? kind : nullptr}};
        }
        // What the VX-compatible mode does is not known, so there the author's choice of layer stands.
        if (mode == 2 ? layer == overlay_layer : kind->is_overlay()) return {{overlay_layer, kind}};
        if (mode == 0 && kind->index % 2 == 1) return {{ground_layer, &kinds[kind->number - 1]}, {overlay_layer, kind}};
    }
    return {{ground_layer, kind}, {overlay_layer, nullptr}};
}

void TileRules::paint_coat(MapWriter& writer, Coat coat, std::span<const Cell> cells) const {
    const auto [layer, kind] = coat;
    const Map& map = writer.map();
    const bool stores_shadows = layer == ground_layer && engine_ >= Engine::vx_ace;
    struct Before {
        Cell cell;
        Tile fitted;
        bool shadowed;
    };
    std::vector<Before> around;
    ShapeChooser old_shapes(engine_, cells_of(map, layer));
    for (const Cell cell : old_shapes.affected_by(cells))
        around.push_back({cell, old_shapes.fitted(cell), stores_shadows && lies_in_shadow(map, cell)});

    for (const Cell cell : cells) writer.set_tile(layer, cell, {kind ? kind->first_id : 0});
    ShapeChooser shapes(engine_, cells_of(map, layer));
    std::vector<Cell> changed(cells.begin(), cells.end());
    for (const Cell cell : cells) writer.set_tile(layer, cell, shapes.fitted(cell));

    // Only what this stroke makes a difference to is touched, so frozen shapes and hand-drawn shadows stay.
    for (const Before& before : around) {
        if (const Tile fitted = shapes.fitted(before.cell); fitted != before.fitted) {
            writer.set_tile(layer, before.cell, fitted);
            changed.push_back(before.cell);
        }
        if (!stores_shadows || lies_in_shadow(map, before.cell) == before.shadowed) continue;
        const std::uint32_t others = cells_of(map, layer_id::shadow).values.at(before.cell) & ~left_half;
        const std::uint32_t quarters = others | (before.shadowed ? 0 : left_half);
        writer.set_value(layer_id::shadow, before.cell, quarters);
        writer.set_tile(layer_id::shadow, before.cell, tiles_->shadow(quarters));
    }
    derive(writer, layer, changed);
}

Result<> TileRules::paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                                  std::optional<std::uint32_t> terrain) const {
    const std::vector<Terrain> offered = terrains(writer.map(), *writer.map().layer(layer));
    if (terrain && !std::ranges::contains(offered, *terrain, &Terrain::id))
        return fail("unknown-terrain", {}, fmt::format("this layer has no autotile of kind {}", *terrain));
    for (const Coat& coat : coats_for(layer, terrain ? &kinds_of(engine_)[*terrain] : nullptr))
        paint_coat(writer, coat, cells);
    return {};
}

std::optional<LayerId> TileRules::layer_for(LayerId current, std::optional<Tile> tile) const {
    if (engine_ == Engine::xp) return std::nullopt;
    if (!tile) return ground_layer;
    if (tile->id() < first_lower_id) return top_layer();
    // One exact shape of an autotile was picked from a layer, and may as well be an overlay.
    return current == overlay_layer && kind_of(engine_, tile->id()) ? overlay_layer : ground_layer;
}

/// MV and MZ keep the last two upper tiles, the newer on top. The empty tile clears both.
void TileRules::stack(MapWriter& writer, Cell cell, Tile tile) const {
    const Tile top = cells_of(writer.map(), top_layer()).tiles.at(cell);
    if (uses_json(engine_) && (tile.empty() || (!top.empty() && top != tile)))
        writer.set_tile(layer_id::tiles[2], cell, tile.empty() ? Tile{} : top);
    writer.set_tile(top_layer(), cell, tile);
}

Result<> TileRules::place(MapWriter& writer, LayerId current, std::span<const Patch::Entry> tiles) const {
    if (engine_ == Engine::xp) return CellRules::place(writer, current, tiles);
    const Map& map = writer.map();
    std::vector<Cell> floors;
    for (const auto& [cell, id] : tiles) {
        if (Result<> admitted = admit(map, *map.layer(current), cell, id); !admitted) return admitted;
        if (map.cells.contains(cell) && id >= first_lower_id && !kind_of(engine_, id)) floors.push_back(cell);
    }
    // A plain floor takes the place of both lower layers, and the autotiles around get their edges.
    if (!floors.empty())
        for (const LayerId layer : {ground_layer, overlay_layer}) paint_coat(writer, {layer, nullptr}, floors);
    for (const auto& [cell, id] : tiles) {
        if (!map.cells.contains(cell)) continue;
        if (const LayerId layer = *layer_for(current, Tile{id}); layer == top_layer()) {
            stack(writer, cell, {id});
        } else {
            writer.set_tile(layer, cell, {id});
            derive(writer, layer, {&cell, 1});
        }
    }
    return {};
}

std::optional<std::uint32_t> TileRules::terrain_at(const Map& /*map*/, const Layer& layer, Cell cell) const {
    const Autotile* kind = kind_of(engine_, layer.cells()->tiles.at(cell).id());
    return kind ? std::optional(kind->number) : std::nullopt;
}

std::string TileRules::explain(const Map& map, const Layer& layer, Cell cell) const {
    const Tile tile = layer.cells()->tiles.at(cell);
    const auto slot = slot_holding(engine_, tile.id());
    if (tile.empty() || !slot) return {};
    const std::string meaning = in_words(map.traits_of(tile));
    const Autotile* kind = kind_of(engine_, tile.id());
    if (!kind) return fmt::format("tile {} of sheet {}: {}", tile.id(), slots_of(engine_)[*slot].name, meaning);
    const Tile fitted = ShapeChooser(engine_, *layer.cells()).fitted(cell);
    return fmt::format(
        "autotile {}, shape {}{}: {}", name_of(engine_, *kind), tile.id() - kind->first_id,
        fitted == tile ? "" : fmt::format(" (its neighbours would give {})", fitted.id() - kind->first_id), meaning);
}

Result<> NumberRules::admit(const Map& /*map*/, const Layer& layer, Cell /*cell*/, std::uint32_t authored) const {
    if (authored <= most_) return {};
    return fail("bad-value", {},
                fmt::format("layer \"{}\" holds numbers from 0 to {}, not {}", layer.name, most_, authored));
}

void NumberRules::derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const {
    if (!tiles_) return;
    for (const Cell cell : changed)
        writer.set_tile(layer, cell, tiles_->shadow(cells_of(writer.map(), layer).values.at(cell)));
}

}  // namespace tw::rpg
