// What a format makes of a change to a layer's cells: how values are written, and what is derived from them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/world/map.hpp>
#include <tilewright/world/patch.hpp>

namespace tw {

/// The only way in which rules change a map, so that whoever runs them can undo all that they did.
class MapWriter {
public:
    virtual ~MapWriter() = default;
    virtual const Map& map() const = 0;
    virtual void set_tile(LayerId layer, Cell cell, Tile tile) = 0;
    virtual void set_value(LayerId layer, Cell cell, std::uint32_t value) = 0;
    /// Replaces the tileset at this index of `map().tilesets`.
    virtual void set_tileset(std::size_t index, TilesetPtr tileset) = 0;
};

/// Writes straight to a map and remembers nothing.
class DirectWriter final : public MapWriter {
public:
    explicit DirectWriter(Map& map) : map_(&map) {}
    const Map& map() const override { return *map_; }
    void set_tile(LayerId layer, Cell cell, Tile tile) override { map_->layer(layer)->cells()->tiles.set(cell, tile); }
    void set_value(LayerId layer, Cell cell, std::uint32_t value) override {
        map_->layer(layer)->cells()->values.set(cell, value);
    }
    void set_tileset(std::size_t index, TilesetPtr tileset) override {
        map_->tilesets[index].tileset = std::move(tileset);
    }

private:
    Map* map_;
};

/// Something that can be painted and then autotiles itself.
struct Terrain {
    std::uint32_t id = 0;  ///< Means something only to the rules that listed it.
    std::string name;
    Tile sample;  ///< Stands for it in a palette.
};

/// Never changes once made. The base class is for plain numbers that nothing is derived from.
class CellRules {
public:
    virtual ~CellRules() = default;

    /// An authored number as the format's users write it, and back.
    virtual std::string spell(std::uint32_t authored) const;
    virtual std::optional<std::uint32_t> parse(std::string_view text) const;

    /// Refuses a number that the format cannot hold in that cell. The cell is within the layer's bounds.
    [[nodiscard]] virtual Result<> admit(const Map& map, const Layer& layer, Cell cell, std::uint32_t authored) const;
    /// Brings what is derived up to date after the authored numbers of these cells changed. It changes nothing that
    /// is authored, and costs the same on a map of any size.
    virtual void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const;

    virtual std::vector<Terrain> terrains(const Map& map, const Layer& layer) const;
    /// Paints one of `terrains`, or erases with none, and fits the cells around to it. It may write to other layers,
    /// and it derives what follows from its writes. The cells are within the layer's bounds.
    [[nodiscard]] virtual Result<> paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                                                 std::optional<std::uint32_t> terrain) const;
    /// Where the format's own editor chooses the layers: the one on which a stroke of this tile, or with none of a
    /// terrain, begins when the author is on `current`. Nothing if the author chooses.
    virtual std::optional<LayerId> layer_for(LayerId current, std::optional<Tile> tile) const;
    /// Puts each tile on its `layer_for`, and moves or clears what that editor would. Cells outside are left out.
    [[nodiscard]] virtual Result<> place(MapWriter& writer, LayerId current, std::span<const Patch::Entry> tiles) const;
    /// The terrain that the cell shows, for a picker and for flood fills.
    virtual std::optional<std::uint32_t> terrain_at(const Map& map, const Layer& layer, Cell cell) const;
    /// The sides that blocking the tile closes. A tile that stays walkable along its own kind closes only some.
    virtual std::uint8_t blocking_sides(Tile /*tile*/) const { return side::all; }
    /// One line on why the cell shows what it does; may be empty.
    virtual std::string explain(const Map& map, const Layer& layer, Cell cell) const;
    /// The long form, for rules that are tried in turn: one group of values for each layer that the cell has a say in,
    /// with its `layer`, a `summary`, and `winners` and `losers`, each of which has a `rule`, a `group` and a `reason`.
    virtual List verdicts(const Map& map, const Layer& layer, Cell cell) const;
};

/// The layer's own rules, or the plain ones.
const CellRules& rules_of(const CellLayer& layer);

}  // namespace tw
