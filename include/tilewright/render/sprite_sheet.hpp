// A game's own pictures, cut from a sheet and made ready for drawing when they are first asked for.
//
//     tw::SpriteSheet sheet(image, {8, 8});
//     sprites.push_back(tw::standing(sheet.stamp({.index = 16, .columns = 2, .rows = 2, .flip_x = true}), feet));
#pragma once

#include <cstddef>
#include <map>
#include <tuple>

#include <tilewright/render/effect.hpp>
#include <tilewright/render/scene.hpp>

namespace tw {

/// A rectangle of cells. A flip mirrors the whole of it, and whatever lies beyond the sheet is clear.
struct Block {
    int index = 0;       ///< Its top left cell, counted in reading order.
    double columns = 1;  ///< Half a cell is 0.5.
    double rows = 1;
    bool flip_x = false;
    bool flip_y = false;
};

class SpriteSheet {
public:
    /// A stamp with an effect lasts at least until this many bytes of other such stamps have been asked for.
    static constexpr std::size_t effect_cache_bytes = std::size_t{16} << 20;

    SpriteSheet(Image image, Size cell);

    Size cell() const { return cell_; }
    Image picture(const Block& block) const;
    /// Made once, and lasts as long as the sheet.
    const Stamp& stamp(const Block& block);
    /// Baked again only when the effect's settings are new. Ask for it on each frame.
    const Stamp& stamp(const Block& block, const Effect& effect);

private:
    using Cache = std::map<std::tuple<int, int, int, bool, bool, std::uint64_t>, Stamp>;

    Rect source(const Block& block) const;
    Cache::key_type key(const Block& block, std::uint64_t effect) const;

    Image image_;
    Size cell_;
    Cache plain_;
    /// When `recent_` is full it becomes `older_`, so what is still in use survives and the rest is dropped.
    Cache recent_;
    Cache older_;
    std::size_t recent_bytes_ = 0;
};

/// A sprite with the middle of its bottom edge on `feet`, which is also what it sorts by and turns about.
Sprite standing(const Stamp& stamp, Vec2 feet, int pass = 0);

}  // namespace tw
