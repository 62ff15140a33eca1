// What an Aseprite file holds, with its pixels still packed.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/codec/aseprite.hpp>

namespace tw::aseprite {

/// Numbered as in the file.
enum class Mode : std::uint16_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    dodge,
    burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    add,
    subtract,
    divide,
};

inline constexpr int no_layer = -1;

struct ArtLayer {
    int parent = no_layer;
    bool shown = true;  ///< Its groups are too.
    bool is_group = false;
    bool is_background = false;
    Mode mode = Mode::normal;
    std::uint8_t opacity = 255;
    std::uint32_t tileset = 0;
};

/// Pixels, or the cells of a tilemap.
struct Raster {
    Size size;
    std::string_view bytes;
    bool is_packed = true;
    std::size_t offset = 0;  ///< In the file.
};

/// How the cells of a tilemap are made up.
struct CellBits {
    int bytes = 4;
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t transpose = 0;
};

/// What one layer shows in one frame.
struct Cel {
    Point at;
    std::uint8_t opacity = 255;
    int z = 0;
    Raster raster;
    std::optional<CellBits> cells;
};

struct TileColumn {
    Size tile;
    Raster raster;  ///< The tiles, one below the other. It has no bytes if they are in another file.
    bool first_is_empty = true;
};

using Colors = std::array<Color, 256>;

/// Its rasters borrow its own bytes, so it stays where it is made.
struct Artwork {
    std::string bytes;
    std::string name;
    Size size;
    int pixel_bytes = 4;
    std::uint8_t clear_index = 0;
    bool blends_groups = false;
    std::vector<ArtLayer> layers;
    std::vector<std::map<int, Cel>> frames;  ///< By layer.
    std::vector<Time> durations;
    std::map<std::size_t, Colors> palettes;  ///< By the frame from which each holds.
    std::map<std::uint32_t, TileColumn> tilesets;
    std::vector<Aseprite::Tag> tags;
};

inline bool has_signature(std::string_view bytes) { return bytes.size() > 6 && bytes.substr(4, 2) == "\xe0\xa5"; }

[[noreturn]] void refuse_artwork(const Artwork& art, std::size_t offset, std::string_view why);

/// Fills in the rest from `art.bytes`. Throws a Refusal.
void read_artwork(Artwork& art);

/// So many frames from `first` on, in rows of `columns`. Throws a Refusal.
Image flatten(const Artwork& art, std::size_t first, std::size_t count, int columns);

Color blend(Color below, Color above, Mode mode, int opacity);

}  // namespace tw::aseprite
