// Transition tiles made from plain textures, for grounds that have no transition art.
//
//     const tw::CornerGround sea{&water, 0}, beach{&sand, 1};
//     const tw::Image shore = tw::blend_corners({sea, sea, beach, beach}, {.edge = tw::BlendEdge::crisp});
#pragma once

#include <array>
#include <cstdint>

#include <tilewright/core/image.hpp>

namespace tw {

enum class BlendEdge {
    soft,   ///< One texture fades into the other.
    crisp,  ///< Every pixel comes from one texture, as in pixel art.
};

struct BlendStyle {
    BlendEdge edge = BlendEdge::soft;
    double roughness = 0.6;  ///< From 0 for smooth curves to 1 for ragged ones.
    double shadow = 0.5;     ///< From 0 to 1: how strongly light and shadow raise a ground above a lower one.
    std::uint32_t seed = 0;
};

struct CornerGround {
    const Image* texture = nullptr;
    /// A higher ground spills over a lower one, and joins up across a diagonal. Equal ranks are the same ground.
    std::uint32_t rank = 0;
};

/// Top left, top right, bottom left, bottom right.
using CornerGrounds = std::array<CornerGround, 4>;

/// The tile between four grounds, whose textures are all of its size. Two tiles that have the same grounds at the
/// ends of a shared side join without a seam, whatever their variants.
Image blend_corners(const CornerGrounds& corners, const BlendStyle& style = {}, std::uint32_t variant = 0);

/// How many variants keep such a tile from visibly repeating: only a border between two grounds runs on for long.
std::uint32_t blend_variants(std::array<std::uint32_t, 4> ranks);

}  // namespace tw
