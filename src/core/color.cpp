#include <tilewright/core/color.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

namespace tw {

namespace {

std::uint8_t to_channel(double value) {
    return static_cast<std::uint8_t>(value > 0 ? std::min(value, 255.0) + 0.5 : 0);
}

}  // namespace

Color faded(Color color, double opacity) {
    color.a = to_channel(color.a * std::min(opacity, 1.0));
    return color;
}

Color mixed(Color from, Color to, double share) {
    const auto mix = [share](double a, double b) { return to_channel(a + (b - a) * share); };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

Color distinct_color(std::uint32_t number) {
    // Golden-ratio steps round the colour wheel keep neighbours far apart.
    const double hue = std::fmod(number * 0.6180339887498949, 1.0) * 6;
    const auto channel = [hue](double phase) {
        const double k = std::fmod(phase + hue, 6.0);
        return to_channel(215 - 115 * std::clamp(std::min(k, 4 - k), 0.0, 1.0));
    };
    return {channel(5), channel(3), channel(1), 255};
}

std::optional<Color> parse_color(std::string_view text, AlphaPlace alpha) {
    text = trim(text);
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t bits = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits, 16);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    if (text.size() == 6) return Color::rgb(bits);
    if (text.size() != 8) return std::nullopt;
    return alpha == AlphaPlace::first ? Color::rgb(bits, static_cast<std::uint8_t>(bits >> 24))
                                      : Color::rgb(bits >> 8, static_cast<std::uint8_t>(bits));
}

std::string to_hex(Color color, AlphaPlace alpha) {
    const std::string rgb = fmt::format("{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    if (color.a == 255) return "#" + rgb;
    return alpha == AlphaPlace::first ? fmt::format("#{:02x}{}", color.a, rgb) : fmt::format("#{}{:02x}", rgb, color.a);
}

}  // namespace tw
