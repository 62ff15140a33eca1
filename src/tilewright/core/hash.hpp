// Repeatable randomness that depends on a position, not on an order of visits.
#pragma once

#include <cstdint>

#include <tilewright/core/geometry.hpp>

namespace tw {

constexpr std::uint32_t hash_cell(Cell cell, std::uint32_t seed) {
    std::uint32_t h = static_cast<std::uint32_t>(cell.x) * 0x9e3779b1U +
                      static_cast<std::uint32_t>(cell.y) * 0x85ebca77U + seed * 0xc2b2ae3dU;
    h = (h ^ (h >> 15)) * 0x2c1b3c6dU;
    h = (h ^ (h >> 13)) * 0x297a2d39U;
    return h ^ (h >> 16);
}

/// A number below `count`, evenly spread over the hashes.
constexpr std::uint32_t pick(std::uint32_t hash, std::uint32_t count) {
    return static_cast<std::uint32_t>((std::uint64_t{hash} * count) >> 32);
}

}  // namespace tw
