// The separable blend modes of the W3C's "Compositing and Blending", on premultiplied pixels.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "kernels.hpp"
#include "painters.hpp"

namespace tw {

namespace {

float hard_light(float below, float above) {
    return above <= 0.5F ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

float soft_light(float below, float above) {
    if (above <= 0.5F) return below - (1 - 2 * above) * below * (1 - below);
    const float lifted = below <= 0.25F ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    return below + (2 * above - 1) * (lifted - below);
}

float color_dodge(float below, float above) {
    if (below <= 0) return 0;
    return above >= 1 ? 1 : std::min(1.0F, below / (1 - above));
}

float color_burn(float below, float above) {
    if (below >= 1) return 1;
    return above <= 0 ? 0 : 1 - std::min(1.0F, (1 - below) / above);
}

/// `mix` takes and gives straight channels from 0 to 1.
template <class Mix>
void blend_with(std::span<const Pixel> source, Pixel* target, Mix mix) {
    using Bytes = std::array<std::uint8_t, 4>;
    for (std::size_t i = 0; i < source.size(); ++i) {
        if (source[i] == 0) continue;
        const auto above = std::bit_cast<Bytes>(source[i]);
        auto below = std::bit_cast<Bytes>(target[i]);
        const float above_alpha = above[3];
        const float below_alpha = below[3];
        const int alpha = above[3] + multiply_255(below[3], 255 - above[3]);
        for (std::size_t c = 0; c < 3; ++c) {
            const float both =
                above_alpha * below_alpha * mix(below[c] / std::max(below_alpha, 1.0F), above[c] / above_alpha);
            const float sum = above[c] * (255 - below_alpha) + below[c] * (255 - above_alpha) + both;
            below[c] = static_cast<std::uint8_t>(std::min(alpha, static_cast<int>((sum + 127.5F) / 255)));
        }
        below[3] = static_cast<std::uint8_t>(alpha);
        target[i] = std::bit_cast<Pixel>(below);
    }
}

}  // namespace

void blend_row(std::span<const Pixel> source, Pixel* target, BlendMode mode) {
    const auto with = [&](auto mix) { blend_with(source, target, mix); };
    switch (mode) {
        case BlendMode::normal: kernels::blend_row(source, target); break;
        case BlendMode::add: kernels::add_row(source, target); break;
        case BlendMode::multiply: with([](float b, float a) { return b * a; }); break;
        case BlendMode::screen: with([](float b, float a) { return b + a - b * a; }); break;
        case BlendMode::overlay: with([](float b, float a) { return hard_light(a, b); }); break;
        case BlendMode::darken: with([](float b, float a) { return std::min(b, a); }); break;
        case BlendMode::lighten: with([](float b, float a) { return std::max(b, a); }); break;
        case BlendMode::color_dodge: with(color_dodge); break;
        case BlendMode::color_burn: with(color_burn); break;
        case BlendMode::hard_light: with(hard_light); break;
        case BlendMode::soft_light: with(soft_light); break;
        case BlendMode::difference: with([](float b, float a) { return std::abs(b - a); }); break;
        case BlendMode::exclusion: with([](float b, float a) { return b + a - 2 * b * a; }); break;
    }
}

}  // namespace tw
