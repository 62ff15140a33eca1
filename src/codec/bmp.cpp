#include "bmp.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include <tilewright/core/byte_reader.hpp>

namespace tw {

namespace {

constexpr std::size_t bmp_info_start = 14;
constexpr std::uint32_t bmp_info_bytes = 40;

template <class T>
T bmp_field(std::string_view bytes, std::size_t offset) {
    return offset + sizeof(T) <= bytes.size() ? ByteReader(bytes.substr(offset), {}).read<T>() : T{};
}

std::array<Color, 256> bmp_palette(std::string_view bytes, const std::string& name, int bits) {
    std::array<Color, 256> palette;
    palette.fill(black);
    ByteReader in(bytes, name);
    in.take(bmp_info_start + bmp_field<std::uint32_t>(bytes, bmp_info_start));
    const auto listed = bmp_field<std::uint32_t>(bytes, 46);
    for (Color& color : std::span(palette).first(std::min(listed == 0 ? 256 : listed, 1U << bits)))
        color = Color::rgb(in.read<std::uint32_t>() & 0xffffff);
    return palette;
}

}  // namespace

std::optional<BmpHeader> read_bmp_header(std::string_view bytes) {
    const auto info_bytes = bmp_field<std::uint32_t>(bytes, bmp_info_start);
    if (!bytes.starts_with("BM") || info_bytes < bmp_info_bytes) return std::nullopt;
    const int height = std::max(bmp_field<std::int32_t>(bytes, 22), -std::numeric_limits<int>::max());
    const int bits = bmp_field<std::uint16_t>(bytes, 28);
    const auto compression = bmp_field<std::uint32_t>(bytes, 30);
    const bool names_alpha = info_bytes >= 108 && bmp_field<std::uint32_t>(bytes, 66) == 0xff000000;
    return BmpHeader{.size = {bmp_field<std::int32_t>(bytes, 18), std::abs(height)},
                     .top_down = height < 0,
                     .bits = bits,
                     .is_run_length = (compression == 1 && bits == 8) || (compression == 2 && bits == 4),
                     .has_unused_byte = compression == 0 && bits == 32 && !names_alpha};
}

void decode_run_length_bmp(std::string_view bytes, const std::string& name, const BmpHeader& header, Image& image) {
    const std::array<Color, 256> palette = bmp_palette(bytes, name, header.bits);
    image.fill(image.bounds(), palette[0]);
    ByteReader in(bytes, name);
    in.take(bmp_field<std::uint32_t>(bytes, 10));

    Point at;
    const auto put = [&](std::uint8_t byte, int place_in_run) {
        if (at.x >= image.width()) return;
        const int index = header.bits == 8 ? byte : place_in_run % 2 == 0 ? byte >> 4 : byte & 15;
        image[{at.x++, header.top_down ? at.y : image.height() - 1 - at.y}] = palette[index];
    };
    enum Escape : std::uint8_t { end_of_row, end_of_picture, jump };
    while (at.y < image.height()) {
        // Some programs end with the last pixel.
        if (in.remaining() == 0 && at == Point{image.width(), image.height() - 1}) return;
        const int count = in.read<std::uint8_t>();
        const auto value = in.read<std::uint8_t>();
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(value, i);
        } else if (value == end_of_row) {
            at = {0, at.y + 1};
        } else if (value == end_of_picture) {
            return;
        } else if (value == jump) {
            at.x = std::min(at.x + in.read<std::uint8_t>(), image.width());
            at.y += in.read<std::uint8_t>();
        } else {
            const std::string_view literal = in.take(2 * ceil_div(value * header.bits, 16));
            for (int i = 0; i < value; ++i) put(static_cast<std::uint8_t>(literal[i * header.bits / 8]), i);
        }
    }
}

}  // namespace tw
