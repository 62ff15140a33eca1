// Colours, and the ways that they combine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tw {

/// sRGB with straight alpha, in the byte order of a PNG.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    /// `Color::rgb(0xff8800)` is an opaque orange.
    static constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex), alpha};
    }
    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white = Color::rgb(0xffffff);
inline constexpr Color black = Color::rgb(0x000000);

/// a * b / 255, rounded to nearest.
constexpr std::uint8_t multiply_255(unsigned a, unsigned b) {
    const unsigned product = a * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

constexpr Color operator*(Color c, Color tint) {
    return {multiply_255(c.r, tint.r), multiply_255(c.g, tint.g), multiply_255(c.b, tint.b), multiply_255(c.a, tint.a)};
}

/// The colour with its alpha scaled by `opacity`, from 0 to 1.
Color faded(Color color, double opacity);
/// From `from` at 0 to `to` at 1, channel by channel.
Color mixed(Color from, Color to, double share);
/// The same readable colour for the same number, and clearly different ones for nearby numbers.
Color distinct_color(std::uint32_t number);

enum class AlphaPlace { first, last };
/// Six or eight hex digits after an optional `#`.
std::optional<Color> parse_color(std::string_view text, AlphaPlace alpha = AlphaPlace::last);
/// `#rrggbb`, with two more digits if the colour is not opaque.
std::string to_hex(Color color, AlphaPlace alpha = AlphaPlace::last);

enum class BlendMode : std::uint8_t {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
};

}  // namespace tw
