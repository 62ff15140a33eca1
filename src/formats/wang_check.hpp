// Which tiles a Wang set lacks.
#pragma once

#include <tilewright/core/finding.hpp>
#include <tilewright/world/tileset.hpp>

namespace tw {

/// How an editor speaks of its sets, so that a finding can be followed there.
struct WangWording {
    std::string_view set;
    std::string_view before_tiles;
    /// One tile, in which `first_named` meets another terrain.
    std::string (*spell)(const WangSet::Labels& labels, std::uint8_t first_named) = nullptr;
    std::string_view key;  ///< How to read that.
};

/// Nothing if the set has a tile for every meeting of two terrains that meet anywhere in it.
std::optional<Finding> check_wang_set(const WangSet& set, Place place, const WangWording& wording);

}  // namespace tw
