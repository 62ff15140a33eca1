// Up to 255 opaque colours, and clear.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <tilewright/render/stamp.hpp>

namespace tw {

/// Index 0 is always the clear pixel; the others are numbered as they are added.
class Palette {
public:
    /// False if a pixel is translucent or there is no room for it.
    bool add(std::span<const Pixel> pixels);
    /// 0 for a pixel that was never added.
    std::uint8_t index_of(Pixel pixel) const { return indexes_[slot_of(pixel)]; }
    const std::vector<Color>& colors() const { return colors_; }

private:
    static constexpr std::size_t slot_count = 2048;

    /// The slot that holds the pixel, or the free one where it would go.
    std::size_t slot_of(Pixel pixel) const {
        std::size_t slot = (pixel * 0x9e3779b1U) >> 21;
        while (pixels_[slot] != pixel && pixels_[slot] != 0) slot = (slot + 1) % slot_count;
        return slot;
    }

    std::array<Pixel, slot_count> pixels_{};
    std::array<std::uint8_t, slot_count> indexes_{};
    std::vector<Color> colors_{Color{}};
};

}  // namespace tw
