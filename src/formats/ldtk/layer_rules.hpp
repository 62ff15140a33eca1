// What painting does on each kind of layer.
#pragma once

#include "auto_layer.hpp"

namespace tw::ldtk {

/// A layer of squares that shows an IntGrid's values in their colours.
struct ValueColors {
    LayerId layer = 0;
    std::map<std::uint32_t, Tile> swatches;

    Tile swatch(std::uint32_t value) const;
};

/// Each value is a terrain. `readers` are the auto layers whose rules read the values.
std::shared_ptr<const CellRules> int_grid_rules(ValueColors colors, AutoLayers readers);
/// For hand-placed tiles, which are spelled by their id in the tileset: `12`, or flipped `12x`, `12y`, `12xy`.
/// `style` is nothing if the layer has no tileset. `covered` are the auto layers that keep out of its cells.
std::shared_ptr<const CellRules> tile_rules(std::optional<TileStyle> style, const CellLayer& as_read,
                                            AutoLayers covered);
/// Nothing is painted there, so these only explain.
std::shared_ptr<const CellRules> auto_tile_rules(std::shared_ptr<const AutoLayer> layer);

}  // namespace tw::ldtk
