// What painting does in an RPG Maker map.
#pragma once

#include <tilewright/world/cell_rules.hpp>

#include "../export/pages.hpp"
#include "tile_art.hpp"

namespace tw::rpg {

/// Every map gives its layers these ids.
namespace layer_id {
inline constexpr LayerId backdrop = 1;
inline constexpr LayerId shadow = 4;
inline constexpr LayerId legs = 5;
inline constexpr std::array<LayerId, 4> tiles{2, 3, 6, 7};
inline constexpr LayerId regions = 8;
inline constexpr LayerId events = 9;
inline constexpr LayerId fog = 10;
}  // namespace layer_id

/// The layers whose tables have legs, from the top down.
inline std::span<const LayerId> table_layers(Engine engine) {
    static constexpr std::array layers{layer_id::tiles[1], layer_id::tiles[0]};
    return std::span(layers).first(engine == Engine::vx ? 2 : 1);
}

/// For the tile layers. A terrain is an autotile, by its kind's number.
class TileRules final : public CellRules, public exporting::PageMaker {
public:
    explicit TileRules(std::shared_ptr<const MapTiles> tiles)
        : tiles_(std::move(tiles)), engine_(tiles_->record.engine) {}

    Result<> admit(const Map& map, const Layer& layer, Cell cell, std::uint32_t authored) const override;
    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override;
    std::vector<Terrain> terrains(const Map& map, const Layer& layer) const override;
    Result<> paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                           std::optional<std::uint32_t> terrain) const override;
    std::optional<LayerId> layer_for(LayerId current, std::optional<Tile> tile) const override;
    Result<> place(MapWriter& writer, LayerId current, std::span<const Patch::Entry> tiles) const override;
    std::optional<std::uint32_t> terrain_at(const Map& map, const Layer& layer, Cell cell) const override;
    std::uint8_t blocking_sides(Tile tile) const override { return rpg::blocking_sides(engine_, tile.id()); }
    std::string explain(const Map& map, const Layer& layer, Cell cell) const override;
    std::vector<exporting::Page> pages(const TilesetSlot& slot) const override;

private:
    /// A kind, or null to erase, and the layer that it goes on.
    using Coat = std::pair<LayerId, const Autotile*>;

    std::vector<Coat> coats_for(LayerId layer, const Autotile* kind) const;
    void paint_coat(MapWriter& writer, Coat coat, std::span<const Cell> cells) const;
    LayerId top_layer() const { return layer_id::tiles[facts_of(engine_).tile_layers - 1]; }
    void stack(MapWriter& writer, Cell cell, Tile tile) const;
    bool has_sheet(const Autotile& kind) const { return !tiles_->record.sheets[kind.slot].empty(); }
    bool casts_shadow(const Map& map, Cell cell) const;
    bool lies_in_shadow(const Map& map, Cell cell) const;
    Tile legs_at(const Map& map, Cell cell) const;

    std::shared_ptr<const MapTiles> tiles_;
    Engine engine_;
};

/// For numbers from 0 to `most`. With `tiles`, they are shadow quarters and are drawn.
class NumberRules final : public CellRules {
public:
    explicit NumberRules(std::uint32_t most, std::shared_ptr<const MapTiles> tiles = {})
        : most_(most), tiles_(std::move(tiles)) {}

    Result<> admit(const Map& map, const Layer& layer, Cell cell, std::uint32_t authored) const override;
    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override;

private:
    std::uint32_t most_;
    std::shared_ptr<const MapTiles> tiles_;
};

}  // namespace tw::rpg
