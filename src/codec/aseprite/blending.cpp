// Aseprite's blend modes. They work on straight alpha and round in their own way, so the compositor's will not do.
#include <algorithm>
#include <cmath>

#include "artwork.hpp"

namespace tw::aseprite {

namespace {

/// a * b / 255, also for a negative `a`.
int scaled(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// a * 255 / b, at most 255.
int ratio(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }

std::uint8_t octet(int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); }

int soft_light(double b, double s) {
    const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    return static_cast<int>(std::lround(255 * (b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : lifted - b))));
}

int blend_channel(Mode mode, int b, int s) {
    switch (mode) {
        case Mode::multiply: return scaled(b, s);
        case Mode::screen: return b + s - scaled(b, s);
        case Mode::overlay: return blend_channel(Mode::hard_light, s, b);
        case Mode::hard_light: return s < 128 ? scaled(b, 2 * s) : blend_channel(Mode::screen, b, 2 * s - 255);
        case Mode::darken: return std::min(b, s);
        case Mode::lighten: return std::max(b, s);
        case Mode::dodge: return ratio(b, 255 - s);
        case Mode::burn: return 255 - ratio(255 - b, s);
        case Mode::soft_light: return soft_light(b / 255.0, s / 255.0);
        case Mode::difference: return std::abs(b - s);
        case Mode::exclusion: return b + s - 2 * scaled(b, s);
        case Mode::add: return b + s;
        case Mode::subtract: return b - s;
        case Mode::divide: return ratio(b, s);
        default: return s;
    }
}

/// From 0 to 1.
using Shade = std::array<double, 3>;

Shade shade_of(Color c) { return {c.r / 255.0, c.g / 255.0, c.b / 255.0}; }
double luminosity_of(const Shade& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double saturation_of(const Shade& c) { return std::ranges::max(c) - std::ranges::min(c); }

Shade with_saturation(Shade shade, double saturation) {
    const auto [least, most] = std::ranges::minmax(shade);
    for (double& c : shade) c = most > least ? (c - least) * saturation / (most - least) : 0;
    return shade;
}

Shade with_luminosity(Shade shade, double wanted) {
    const double step = wanted - luminosity_of(shade);
    for (double& c : shade) c += step;
    const double grey = luminosity_of(shade);
    const auto [least, most] = std::ranges::minmax(shade);
    for (double& c : shade) {
        if (least < 0 && grey > least) c = grey + (c - grey) * grey / (grey - least);
        if (most > 1 && most > grey) c = grey + (c - grey) * (1 - grey) / (most - grey);
    }
    return shade;
}

/// The colour that takes the place of `above`.
Color blend_color(Color below, Color above, Mode mode) {
    if (mode < Mode::hue || mode > Mode::luminosity)
        return {octet(blend_channel(mode, below.r, above.r)), octet(blend_channel(mode, below.g, above.g)),
                octet(blend_channel(mode, below.b, above.b)), above.a};
    const Shade b = shade_of(below);
    const Shade s = shade_of(above);
    Shade shade = mode == Mode::luminosity ? b : s;
    if (mode == Mode::hue) shade = with_saturation(s, saturation_of(b));
    if (mode == Mode::saturation) shade = with_saturation(b, saturation_of(s));
    shade = with_luminosity(shade, luminosity_of(mode == Mode::luminosity ? s : b));
    const auto whole = [](double c) { return octet(static_cast<int>(255 * c)); };
    return {whole(shade[0]), whole(shade[1]), whole(shade[2]), above.a};
}

/// `share` is above's alpha times the opacity.
Color laid_over(Color below, Color above, int share) {
    const int alpha = share + below.a - scaled(below.a, share);
    const auto channel = [&](int b, int s) { return octet(b + (s - b) * share / alpha); };
    return {channel(below.r, above.r), channel(below.g, above.g), channel(below.b, above.b), octet(alpha)};
}

Color toward(Color from, Color to, int share) {
    const auto channel = [&](int p, int q) { return octet(p + scaled(q - p, share)); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

}  // namespace

Color blend(Color below, Color above, Mode mode, int opacity) {
    const int share = scaled(above.a, opacity);
    if (share == 0) return below;
    if (below.a == 0 || (share == 255 && mode == Mode::normal)) return {above.r, above.g, above.b, octet(share)};
    const Color plain = laid_over(below, above, share);
    if (mode == Mode::normal) return plain;
    const Color blended = laid_over(below, blend_color(below, above, mode), share);
    return toward(toward(plain, blended, below.a), blended, scaled(below.a, share));
}

}  // namespace tw::aseprite
