// A 64-bit digest of a few plain values, for the keys of caches.
#pragma once

#include <bit>
#include <cstdint>

#include <tilewright/core/color.hpp>
#include <tilewright/core/geometry.hpp>

namespace tw {

class Fingerprint {
public:
    Fingerprint& add(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9e3779b97f4a7c15U;
        state_ = (state_ ^ (state_ >> 32)) * 0xd6e8feb86659fd93U;
        state_ ^= state_ >> 29;
        return *this;
    }
    Fingerprint& add(double number) { return add(std::bit_cast<std::uint64_t>(number)); }
    Fingerprint& add(Color color) { return add(std::uint64_t{std::bit_cast<std::uint32_t>(color)}); }
    Fingerprint& add(Vec2 point) { return add(point.x).add(point.y); }

    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0x243f6a8885a308d3U;
};

}  // namespace tw
