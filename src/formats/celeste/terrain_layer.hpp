// One depth of a map, foreground or background: from the author's characters to the tiles that show.
#pragma once

#include <functional>
#include <memory>

#include "../export/pages.hpp"
#include "dotnet.hpp"
#include "layer_rules.hpp"
#include "layout.hpp"
#include "terrain_set.hpp"

namespace tw::celeste {

inline constexpr Grid tile_grid{.cell = {tile_side, tile_side}};
inline constexpr Size screen_size{320, 180};

/// The terrains around a block of cells, and the pools within it.
struct Block {
    CellRect area;
    CellRect window;
    std::vector<TerrainId> terrains;
    std::vector<Pool> pools;

    TerrainGrid grid() const { return {window, terrains}; }
    std::size_t index(Cell cell) const {
        return static_cast<std::size_t>(cell.y - area.y) * area.width + cell.x - area.x;
    }
};

class TerrainLayer final : public LayerRules,
                           public exporting::PageMaker,
                           public std::enable_shared_from_this<TerrainLayer> {
public:
    /// `scenery` replaces the pictures of its cells.
    TerrainLayer(TerrainSet terrains, std::shared_ptr<const Layout> layout, Depth depth, CellStore<Tile> scenery = {});

    /// Adds the layer, and those derived from it, on top of the map, with all their tiles. Variants come from the
    /// game's sequence if it is given. Called once.
    void add_to(Map& map, const Characters& written, DotnetRandom* sequence);

    LayerId id() const { return id_; }
    const TerrainSet& terrain_set() const { return set_; }
    const Layout& layout() const { return *layout_; }
    Depth depth() const { return depth_; }

    /// Reads the terrains around `area`; `choose_pools` then completes the block.
    void read_block(const Characters& cells, CellRect area, Block& block) const;
    void choose_pools(Block& block) const;
    /// The block for one part of the layer as it is now.
    Block block_at(const Characters& written, CellRect area) const;
    /// Every block that is not all air, in the order in which the game visits them.
    void for_each_block(const Characters& cells, const std::function<void(const Block&)>& visit) const;

    std::string spell(std::uint32_t authored) const override;
    std::optional<std::uint32_t> parse(std::string_view text) const override;
    Result<> admit(const Map& map, const Layer& layer, Cell cell, std::uint32_t authored) const override;
    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override;
    std::vector<Terrain> terrains(const Map& map, const Layer& layer) const override;
    Result<> paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                           std::optional<std::uint32_t> terrain) const override;
    std::optional<std::uint32_t> terrain_at(const Map& map, const Layer& layer, Cell cell) const override;
    std::string explain(const Map& map, const Layer& layer, Cell cell) const override;

    const RuleFile& rule_file() const override { return set_.rules(); }
    const std::optional<File>& source() const override { return set_.source().file; }
    SheetPtr sheet_of(const TilesetRules& tileset) const override { return set_.sheet(tileset); }
    std::vector<const TilePool*> pools(const Layer& layer, CellRect area) const override;
    Properties verdict(const Layer& layer, Cell cell) const override;
    std::vector<exporting::Page> pages(const TilesetSlot& slot) const override;

private:
    struct Shown {
        Tile tile;
        Tile overlay;
    };

    /// For each cell of `area`, whether it is skirt: outside every room and Filler.
    std::vector<std::uint8_t> skirt_marks(CellRect area) const;
    Shown in_sequence(Pool pool, DotnetRandom& sequence) const;
    /// Keeps what shows already, if the pool has it.
    Shown by_position(Pool pool, Cell cell, Shown before = {}) const;
    void fill_block(Map& map, const Block& block, DotnetRandom* sequence) const;
    void refresh(MapWriter& writer, CellRect changed) const;

    TerrainSet set_;
    std::shared_ptr<const Layout> layout_;
    Depth depth_;
    CellStore<Tile> scenery_;
    LayerId id_ = 0;
    LayerId skirts_ = 0;
    LayerId animations_ = 0;
};

}  // namespace tw::celeste
