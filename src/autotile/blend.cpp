// Grounds are laid from the lowest up. Each covers the pixels where it outweighs those below it, and noise bends that
// border. On a tile's side the weights depend only on the two corners there, and the noise repeats with the tile, so
// there can be no seam.
#include <tilewright/autotile/blend.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include <tilewright/core/hash.hpp>

namespace tw {

namespace blending {
namespace {

/// Below one half, so that the higher ground wins where two cross diagonally.
constexpr double border_share = 0.45;

double eased(double t) { return t * t * (3 - 2 * t); }
double ramp(double value, double from, double to) { return eased(std::clamp((value - from) / (to - from), 0.0, 1.0)); }

/// From -1 to 1, with `knots` random values each way across the unit square, and repeating beyond it.
double noise(Vec2 at, int knots, std::uint32_t seed) {
    const Vec2 scaled = at * knots;
    const Point knot = floored(scaled);
    const auto value = [&](int dx, int dy) {
        return hash_cell({(knot.x + dx) % knots, (knot.y + dy) % knots}, seed + knots) * 0x1p-31 - 1;
    };
    const double across = eased(scaled.x - knot.x);
    return std::lerp(std::lerp(value(0, 0), value(1, 0), across), std::lerp(value(0, 1), value(1, 1), across),
                     eased(scaled.y - knot.y));
}

/// Between straight weights, which make a lone cell a diamond, and eased ones, which make a slope a staircase.
std::array<double, 4> corner_weights(Vec2 at) {
    const double right = std::lerp(at.x, eased(at.x), 0.3);
    const double down = std::lerp(at.y, eased(at.y), 0.3);
    return {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down};
}

/// Weighted by alpha, so that the colour of a clear pixel does not bleed.
Color faded_into(Color from, Color to, double share) {
    const double alpha = std::lerp(from.a, to.a, share);
    Color result = mixed(from, to, alpha > 0 ? to.a * share / alpha : share);
    result.a = static_cast<std::uint8_t>(std::lround(alpha));
    return result;
}

class Blender {
public:
    Blender(const CornerGrounds& corners, const BlendStyle& style, std::uint32_t variant)
        : corners_(corners), style_(style), variant_(variant), size_(corners[0].texture->size()) {
        grounds_.assign(corners.begin(), corners.end());
        std::ranges::sort(grounds_, {}, &Ground::rank);
        grounds_.erase(std::ranges::unique(grounds_, {}, &Ground::rank).begin(), grounds_.end());
    }

    Color color_at(Point pixel) const {
        const Vec2 at{(pixel.x + 0.5) / size_.width, (pixel.y + 0.5) / size_.height};
        const std::array weights = corner_weights(at);
        Color color;
        double below = 0;
        for (const Ground& ground : grounds_) {
            double own = 0;
            for (std::size_t i = 0; i < weights.size(); ++i) own += corners_[i].rank == ground.rank ? weights[i] : 0;
            const Color top = (*ground.texture)[pixel];
            color = below == 0 ? top : laid(color, top, depth(own / (own + below), at, ground.rank));
            below += own;
        }
        return color;
    }

private:
    /// How far inside the ground's border a point lies, in tiles or thereabouts; negative outside it.
    double depth(double share, Vec2 at, std::uint32_t rank) const {
        const std::uint32_t seed = hash_cell({static_cast<int>(rank), 0}, style_.seed);
        const std::uint32_t own_seed = hash_cell({static_cast<int>(variant_), 1}, seed);
        const double inland = 16 * at.x * (1 - at.x) * at.y * (1 - at.y);  // Variants differ only away from the sides.
        const double bend = std::lerp(0.16 * noise(at, 3, seed), 0.34 * noise(at, 3, own_seed), inland);
        const double fray = std::lerp(noise(at, 7, seed), noise(at, 7, own_seed), inland) * 0.11 +
                            noise(at, 16, seed) * (style_.edge == BlendEdge::soft ? 0.1 : 0.04);
        // The noise dies away where one ground has all the weight, so a ground never shows where it is absent.
        return share + (bend + fray) * style_.roughness * 4 * share * (1 - share) - border_share;
    }

    Color laid(Color bottom, Color top, double inside) const {
        const auto shaded = [&](double amount) {
            return mixed(bottom, Color::rgb(0x101028, bottom.a), 0.5 * style_.shadow * amount * top.a / 255);
        };
        if (style_.edge == BlendEdge::soft)
            return faded_into(shaded(ramp(inside, -0.26, 0.02)), top, ramp(inside, -0.075, 0.075));
        const double line = std::clamp(1.25 / std::min(size_.width, size_.height), 0.06, 0.2);
        return inside >= 0 ? top : shaded(inside > -line ? 1 : 0);
    }

    CornerGrounds corners_;
    BlendStyle style_;
    std::uint32_t variant_;
    Size size_;
    std::vector<Ground> grounds_;  ///< Each once, lowest first.
};

}  // namespace
}  // namespace blending

Image blend_corners(const CornerGrounds& corners, const BlendStyle& style, std::uint32_t variant) {
    const blending::Blender blender(corners, style, variant);
    Image tile(corners[0].texture->size());
    for (int y = 0; y < tile.height(); ++y)
        for (int x = 0; x < tile.width(); ++x) tile[{x, y}] = blender.color_at({x, y});
    return tile;
}

std::uint32_t blend_variants(std::array<std::uint32_t, 4> ranks) {
    const auto [top_left, top_right, bottom_left, bottom_right] = ranks;
    if (top_left == bottom_right && top_right == bottom_left) return 1;
    if ((top_left == top_right && bottom_left == bottom_right) ||
        (top_left == bottom_left && top_right == bottom_right))
        return 4;
    std::ranges::sort(ranks);
    return ranks[0] == ranks[2] || ranks[1] == ranks[3] ? 2 : 1;
}

}  // namespace tw
