#include <tilewright/render/palette.hpp>

#include <algorithm>

namespace tw {

bool Palette::add(std::span<const Pixel> pixels) {
    return std::ranges::all_of(pixels, [this](Pixel pixel) {
        const std::size_t slot = slot_of(pixel);
        if (pixels_[slot] == pixel) return true;
        if (pixel >> 24 != 255 || colors_.size() == 256) return false;
        pixels_[slot] = pixel;
        indexes_[slot] = static_cast<std::uint8_t>(colors_.size());
        colors_.push_back(straight(pixel));
        return true;
    });
}

}  // namespace tw
