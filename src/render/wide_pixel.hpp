// A pixel's four channels in the 16-bit lanes of one integer, so that a weighted sum of pixels is plain arithmetic.
#pragma once

#include <tilewright/render/stamp.hpp>

namespace tw {

constexpr std::uint64_t widened(Pixel pixel) { return (pixel | std::uint64_t{pixel} << 24) & 0x00ff00ff00ff00ff; }

/// Of a sum whose weights add up to 256.
constexpr Pixel narrowed(std::uint64_t sum) {
    sum = (sum + 0x0080008000800080) >> 8 & 0x00ff00ff00ff00ff;
    return static_cast<Pixel>(sum | sum >> 24);
}

}  // namespace tw
