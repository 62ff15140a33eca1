// What can be painted on a layer, laid out in pages.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/world/history.hpp>

namespace tw::editor {

struct Swatch {
    Ink ink;  ///< The eraser marks a gap in the page.
    std::string name;
    Tile tile;                           ///< What stands for it...
    Color color;                         ///< ...or else this colour with the ink's number.
    std::optional<std::size_t> article;  ///< For an object in place of an ink: its index in the catalogue.

    bool is_gap() const { return ink.kind == Ink::Kind::eraser && !article; }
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

/// The pages whose titles hold the text, after one page of the swatches whose names do.
std::vector<PalettePage> search_pages(const std::vector<PalettePage>& pages, std::string_view text);

/// What the layer has most of in the area, or else the first thing on offer that shows.
Ink first_ink(const Map& map, const Layer& layer, CellRect area);

/// The tiles that a swatch stands for: itself, or every shape of its terrain.
std::vector<Tile> tiles_of(const Map& map, const Layer& layer, const Swatch& swatch);

}  // namespace tw::editor
