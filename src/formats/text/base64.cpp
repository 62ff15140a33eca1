#include "base64.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace tw {

namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t base64_filler = 64;
constexpr std::uint8_t base64_stray = 128;

constexpr auto base64_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(base64_stray);
    for (std::uint8_t i = 0; i < 64; ++i) values[base64_digits[i]] = i;
    for (const char c : std::string_view(" \t\r\n=")) values[c] = base64_filler;
    return values;
}();

}  // namespace

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    const auto value_at = [&](std::size_t i) -> unsigned { return base64_values[static_cast<std::uint8_t>(text[i])]; };
    unsigned bits = 0;
    int held = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        for (; held == 0 && i + 4 < text.size(); i += 4) {
            const std::array group{value_at(i), value_at(i + 1), value_at(i + 2), value_at(i + 3)};
            if ((group[0] | group[1] | group[2] | group[3]) >= base64_filler) break;
            *out++ = static_cast<char>(group[0] << 2 | group[1] >> 4);
            *out++ = static_cast<char>(group[1] << 4 | group[2] >> 2);
            *out++ = static_cast<char>(group[2] << 6 | group[3]);
        }
        const unsigned value = value_at(i);
        if (value == base64_stray) return std::nullopt;
        if (value == base64_filler) continue;
        bits = bits << 6 | value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        *out++ = static_cast<char>(bits >> held);
    }
    bytes.resize(out - bytes.data());
    return bytes;
}

std::string to_base64(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
        unsigned bits = 0;
        for (std::size_t k = 0; k < 3; ++k)
            bits = bits << 8 | (k < count ? static_cast<std::uint8_t>(bytes[i + k]) : 0);
        for (std::size_t k = 0; k < 4; ++k) text += k <= count ? base64_digits[bits >> (18 - 6 * k) & 63] : '=';
    }
    return text;
}

}  // namespace tw
