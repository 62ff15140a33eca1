#include "tile_encoder.hpp"

#include <algorithm>
#include <functional>

#include <tilewright/codec/sealed_png.hpp>
#include <tilewright/render/compositor.hpp>

namespace tw::site {

namespace {

constexpr std::size_t most_known_bytes = 16 << 20;

using TileIndexes = std::array<std::uint8_t, std::tuple_size_v<TilePixels>>;

/// A small part of a map often has few colours, even if the whole has many. Most that have many show it in a sample.
bool may_have_palette(const TilePixels& pixels) {
    Palette palette;
    for (std::size_t i = 0; i < pixels.size(); i += 13)
        if (!palette.add({&pixels[i], 1})) return false;
    return true;
}

bool index_pixels(const TilePixels& pixels, Palette& palette, TileIndexes& indexes) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        std::uint8_t index = palette.index_of(pixels[i]);
        if (index == 0 && pixels[i] != 0) [[unlikely]] {
            if (!palette.add({&pixels[i], 1})) return false;
            index = palette.index_of(pixels[i]);
        }
        indexes[i] = index;
    }
    return true;
}

std::string compressed(TilePixels& pixels, std::optional<RowFilter> filter) {
    constexpr Size size{tile_side, tile_side};
    Palette palette;
    if (const auto indexes = std::make_unique_for_overwrite<TileIndexes>();
        may_have_palette(pixels) && index_pixels(pixels, palette, *indexes))
        return sealed_png(indexes->data(), {.size = size, .palette = palette.colors()});
    const bool opaque = std::ranges::fold_left(pixels, ~Pixel{}, std::bit_and{}) >> 24 == 255;
    if (!opaque) unpremultiply({pixels.data(), Rect::at({}, size), tile_side});
    return sealed_png(pixels.data(), {.size = size, .opaque = opaque, .filter = filter});
}

}  // namespace

bool TileEncoder::learn_from(const TilePixels& pixels) {
    if (may_have_palette(pixels)) return false;
    for (const RowFilter filter : {RowFilter::none, RowFilter::up, RowFilter::paeth})
        bytes_by_filter_[filter] += compressed(*std::make_unique<TilePixels>(pixels), filter).size();
    filter_ = std::ranges::min_element(bytes_by_filter_, {}, [](const auto& entry) { return entry.second; })->first;
    return true;
}

std::shared_ptr<const std::string> TileEncoder::encode(TilePixels& pixels, Likeness likeness) {
    if (likeness) {
        const std::scoped_lock lock(mutex_);
        if (const auto known = known_.find(*likeness); known != known_.end()) return known->second;
    }
    auto png = std::make_shared<const std::string>(compressed(pixels, filter_));
    if (!likeness) return png;
    const std::scoped_lock lock(mutex_);
    if (known_bytes_ > most_known_bytes) {
        known_.clear();
        known_bytes_ = 0;
    }
    known_.emplace(*likeness, png);
    known_bytes_ += png->size();
    return png;
}

}  // namespace tw::site
