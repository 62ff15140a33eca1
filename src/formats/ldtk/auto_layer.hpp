// A layer's rules, tied to the layers of a map.
#pragma once

#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/piles.hpp>

#include "art.hpp"
#include "tiler.hpp"

namespace tw::ldtk {

/// How one layer shows the tiles of its tileset.
struct TileStyle {
    Art::Atlas atlas;
    int grid = 1;
    Vec2 pivot;

    /// Puts the tile on the pile. `offset` is from its cell to the place that LDtk stores, which leaves the pivot out.
    std::uint32_t pile(Piles& piles, std::uint32_t below, Tile tile, Point offset = {}, std::uint32_t rank = 0,
                       double alpha = 1) const;
};

/// Later rules lie lower. The ranks under all of these are for stored tiles whose rule is gone.
constexpr std::uint32_t rank_of_rule(std::size_t index) { return (1U << 30) - static_cast<std::uint32_t>(index); }

class AutoLayer {
public:
    struct Layers {
        LayerId tiles = 0;   ///< Its piles.
        LayerId source = 0;  ///< The values that its rules read.
        LayerId cover = 0;   ///< The tiles that keep it out of their cells, if any.
    };

    /// Takes what the map has now for what is stored.
    AutoLayer(Tiler tiler, TileStyle style, Layers layers, const Map& map);

    const Tiler& tiler() const { return tiler_; }
    const Layers& layers() const { return layers_; }
    Ground ground(const Map& map) const;

    /// After these cells of its source or its cover changed. Where nothing near differs from what was read, the stored
    /// tiles come back, so the result depends only on what the cells hold now.
    void refresh(MapWriter& writer, std::span<const Cell> changed) const;
    /// Runs the rules everywhere, and takes that for what is stored.
    void run_all(Map& map);
    /// The cells whose tiles are not what the rules give, in reading order and from the level's top left.
    std::vector<Cell> stale_cells(const Map& map, Dialect dialect) const;

    /// The rules that won the cell, and why each of the others lost. See `CellRules::verdicts`.
    Properties verdict(const Map& map, Cell cell) const;

private:
    /// The pile of each cell of the area, row after row.
    std::vector<std::uint32_t> piles_of(const Tiling& tiling, CellRect area) const;
    CellStore<std::uint32_t> fresh_piles(const Map& map, Dialect dialect) const;

    Tiler tiler_;
    TileStyle style_;
    Layers layers_;
    Cell corner_;
    std::shared_ptr<Piles> piles_;
    CellStore<std::uint32_t> stored_piles_;
    CellStore<std::uint32_t> stored_values_;
    CellStore<Tile> stored_cover_;
};

using AutoLayers = std::vector<std::shared_ptr<const AutoLayer>>;

}  // namespace tw::ldtk
