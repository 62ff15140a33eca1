#include "png_row_reader.hpp"

#include <algorithm>

#include <tilewright/codec/png_chunks.hpp>

#include "rows.hpp"

namespace tw {

std::unique_ptr<PngRowReader> PngRowReader::open(std::string_view png, Size size) {
    using namespace std::string_view_literals;
    const Result<std::vector<PngChunk>> chunks =
        png.starts_with(png_signature) ? png_chunks(png, {}) : fail({}, {}, {});
    if (!chunks || !std::ranges::all_of(*chunks, &PngChunk::has_right_crc)) return nullptr;
    // The header ends with the depth, the colour type, two methods that are always 0, and interlacing.
    const std::string_view header = chunks->front().data();
    const bool has_alpha = header.ends_with("\10\6\0\0\0"sv);
    if (!has_alpha &&
        (!header.ends_with("\10\2\0\0\0"sv) || std::ranges::count(*chunks, "tRNS"sv, &PngChunk::type) > 0))
        return nullptr;

    std::vector<std::string_view> packed;
    for (const PngChunk& chunk : *chunks)
        if (chunk.type() == "IDAT") packed.push_back(chunk.data());
    constexpr std::size_t zlib_header_bytes = 2;
    if (packed.empty() || packed.front().size() < zlib_header_bytes) return nullptr;
    packed.front().remove_prefix(zlib_header_bytes);
    return std::make_unique<PngRowReader>(std::move(packed), size, has_alpha ? 4 : 3);
}

PngRowReader::PngRowReader(std::vector<std::string_view> packed, Size size, int stored_bytes)
    : packed_(std::move(packed)), stored_bytes_(stored_bytes), last_row_(size.width) {
    isal_inflate_init(&stream_);
}

bool PngRowReader::read(Image& image, int first) {
    // ISA-L copies its window on each call, and the rows should still be in the cache when they are unfiltered.
    constexpr std::size_t lot_bytes = 128 << 10;
    const std::size_t row_bytes = 1 + last_row_.size() * stored_bytes_;
    const int lot_rows = std::min(static_cast<int>(ceil_div(lot_bytes, row_bytes)), image.height() - first);
    stored_.resize(lot_rows * row_bytes + rows::slack);
    for (int top = first; top < image.height(); top += lot_rows) {
        const int count = std::min(lot_rows, image.height() - top);
        if (!inflate({stored_.data(), count * row_bytes})) return false;
        for (int y = 0; y < count; ++y) {
            const Color* above = y == 0 ? last_row_.data() : image.row(top + y - 1).data();
            if (!rows::unfilter(&stored_[y * row_bytes], stored_bytes_, above, image.row(top + y))) return false;
        }
        std::ranges::copy(image.row(top + count - 1), last_row_.begin());
    }
    return true;
}

bool PngRowReader::inflate(std::span<std::uint8_t> out) {
    stream_.next_out = out.data();
    stream_.avail_out = static_cast<std::uint32_t>(out.size());
    // A call returns once the output is full, the input is used up, or the stream has ended.
    while (isal_inflate(&stream_) == ISAL_DECOMP_OK) {
        if (stream_.avail_out == 0) return true;
        if (stream_.avail_in > 0 || next_packed_ == packed_.size()) break;
        const std::string_view bytes = packed_[next_packed_++];
        stream_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
        stream_.avail_in = static_cast<std::uint32_t>(bytes.size());
    }
    return false;
}

}  // namespace tw
