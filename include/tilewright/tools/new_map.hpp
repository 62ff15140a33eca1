// Making a map from nothing.
//
//     const auto island = tw::new_map({.size = {64, 48}, .fill = tw::MapFill::noise, .seed = 7});
//     const auto written = tw::write_tiled(*island, "island.tmx");
#pragma once

#include <cstdint>
#include <optional>

#include <tilewright/core/file.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

enum class MapFill {
    empty,
    random,  ///< Every cell of the lowest layer gets any ground tile, all equally likely.
    noise,   ///< An island: terrains by height, lowest first, with objects scattered on the next layer.
};

struct NewMapOptions {
    GridKind grid = GridKind::square;
    Stagger stagger = Stagger::rows;  ///< For staggered and hexagonal grids.
    Size size{32, 24};                ///< In cells.
    std::optional<Size> cell;         ///< In pixels. By default the tileset's, or what suits the sheet or the grid.
    int layers = 2;
    MapFill fill = MapFill::empty;
    std::uint32_t seed = 1;
    /// A sheet to cut into cells, or a Tiled tileset, whose first terrain set is used if it has one. With neither,
    /// the map gets art of its own: water, sand, grass, clay and snow, and things that stand on them.
    std::optional<File> art;
    /// A digit map blocks its first ground tile and all that stands on the ground. This leaves out the generated art
    /// that would mean something else there: shallow water and flowers.
    bool for_digit_map = false;
    std::optional<int> margin;   ///< Around a sheet's tiles, in pixels. By default what the sheet shows.
    std::optional<int> spacing;  ///< Between them.
};

struct SheetCut {
    Size tile;
    int margin = 0;
    int spacing = 0;

    friend bool operator==(const SheetCut&, const SheetCut&) = default;
};

/// How a sheet is most likely meant to be cut, told from where its edges line up. What is known is kept as it is.
SheetCut guess_cut(const Image& sheet, std::optional<Size> tile = {}, std::optional<int> margin = {},
                   std::optional<int> spacing = {});

/// The same options give the same map.
[[nodiscard]] Result<Map> new_map(const NewMapOptions& options);

}  // namespace tw
