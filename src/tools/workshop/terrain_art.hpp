// One terrain's pictures for every outline: what all kinds of autotile are read into, and written from.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <tilewright/core/image.hpp>
#include <tilewright/formats/converted.hpp>

#include "cases.hpp"

namespace tw::workshop {

inline constexpr int most_tile_side = 512;

struct Variant {
    Image picture;
    double weight = 1;

    friend bool operator==(const Variant&, const Variant&) = default;
};
using Variants = std::vector<Variant>;

struct TerrainArt {
    std::string name;
    Size tile;
    std::map<Around, Variants> cases;  ///< By outline. No list is empty.
    bool is_corner_set = false;        ///< Its own engine puts the terrain on the points between cells.
    Image backing;                     ///< The plain tile of the terrain that its borders lead into; empty for air.
    std::vector<TerrainArt> later_frames;
    std::vector<int> frame_order;  ///< If it is animated. 0 is this art itself, and n is `later_frames[n - 1]`.

    /// A picture that the outline has already only gains weight.
    void add(Around outline, Image picture, double weight = 1);
    /// The outline's likeliest picture.
    const Image& usual(Around outline) const;
};

/// The code of the workshop's Losses.
inline constexpr const char* loss_code = "lost-in-conversion";

/// Gives each missing outline the pictures of the most similar one. Needs at least one.
void fill_gaps(TerrainArt& art, Losses& losses);
/// The same terrain for an engine that paints it on the points between cells: each quarter of a tile shows a quarter
/// of the cell that stands for its corner, so borders run through the middle of tiles. Needs every outline.
TerrainArt on_corners(const TerrainArt& art);
void resize_tiles(TerrainArt& art, Size tile, Losses& losses);

/// Each pixel is the average of those that it covers, so whole-number enlargement is crisp and can be undone.
Image resized(const Image& image, Size size);
/// Weighted by alpha, and itself opaque.
Color average_color(const Image& image);
bool is_clear(const Image& image);
/// One cell of a sheet.
Image cell_of(const Image& sheet, Cell cell, Size tile);
/// 0 to 3 in reading order. Of an odd side, the first half is the smaller.
Rect quarter_of(Size tile, int quarter);

}  // namespace tw::workshop
