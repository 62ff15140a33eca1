// What can be painted on a layer, laid out in pages.
#pragma once

#include <string>
#include <vector>

#include <tilewright/world/history.hpp>

namespace tw::editor {

struct Swatch {
    Ink ink;  ///< The eraser marks a gap in the page.
    std::string name;
    Tile tile;    ///< What stands for it...
    Color color;  ///< ...or else this colour with the ink's number.

    bool is_gap() const { return ink.kind == Ink::Kind::eraser; }
    friend bool operator==(const Swatch&, const Swatch&) = default;
};

struct PalettePage {
    std::string title;
    int columns = 0;  ///< Where neighbours belong together, as on a sheet. With 0 the swatches flow.
    bool shows_names = false;
    Size tile_size{16, 16};
    std::vector<Swatch> swatches;

    friend bool operator==(const PalettePage&, const PalettePage&) = default;
};

/// Terrains first, then sheets. Tiles that are put together from parts are only offered as their terrain.
std::vector<PalettePage> palette_of(const Map& map, const Layer& layer);

/// Where a format's fixed layers have jobs, the one that the swatch belongs on: a terrain on a layer that has such, and
/// a see-through tile above the ground, which it would otherwise punch a hole in. Mostly that is `current`.
LayerId layer_for(const Map& map, const Layer& current, const Swatch& swatch);

/// The tiles that a swatch stands for: itself, or every shape of its terrain.
std::vector<Tile> tiles_of(const Map& map, const Layer& layer, const Swatch& swatch);

}  // namespace tw::editor
