// What one layer holds, as plain tile layers and object layers.
#pragma once

#include <vector>

#include "extra_tiles.hpp"
#include "lowering.hpp"

namespace tw::exporting {

/// One of the layers that stand for a layer of the map.
struct LayerPart {
    Layer layer;
    int later = 0;  ///< How many passes after its source's own it is drawn.
};
using LayerParts = std::vector<LayerPart>;

/// `own` is always the layer's settings, which its parts take over.
class ContentLowering {
public:
    ContentLowering(const Map& map, const LoweredGrid& target, const Dialect& dialect, Losses& losses);

    LayerParts lower(const Layer& own, const CellLayer& cells);
    LayerParts lower(const Layer& own, const PlacedLayer& placed);
    LayerParts lower(const Layer& own, const ObjectLayer& objects);
    LayerParts lower(Layer own, const ImageLayer& image);
    /// A picture that repeats, or a stretched tile where the colour has edges. An engine keeps the layer.
    LayerParts lower(Layer own, const ColorLayer& fill);

    /// The tiles that had to be made so far.
    TilesetSlot extra_tiles() const { return extras_.slot(); }

private:
    static constexpr std::int16_t unknown = -1;

    /// `unknown`, and a loss, for a tile that no tileset has.
    int pass_of(Tile tile, const Layer& own);
    TileArt art_of(Tile tile) const;
    PlacedTile lowered(PlacedTile placed);
    void note_unclipped(const Layer& own);
    void note_off_grid(const Layer& own);

    template <class PassOf>
    void place_cells(LayerParts& parts, Layer own, const Grid& grid, const CellStore<Tile>& tiles, PassOf later_pass);
    template <class PassOf>
    void place_off_grid(LayerParts& parts, const Layer& own, const Grid& grid, const CellStore<Tile>& tiles,
                        PassOf later_pass);
    /// If every tile fills one cell, they go into as many tile layers as the highest stack needs.
    bool stack_on_grid(LayerParts& parts, Layer own, int later, const std::vector<PlacedTile>& tiles);

    const Map* map_;
    LoweredGrid target_;
    const Dialect* dialect_;
    Losses* losses_;
    ExtraTiles extras_;
    std::vector<std::int16_t> passes_;  ///< By tile id.
};

}  // namespace tw::exporting
