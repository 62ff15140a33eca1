#include "png_reader.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <optional>

#include <isa-l/igzip_lib.h>

#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/core/byte_reader.hpp>

#include "chunk_bytes.hpp"

namespace tw {

namespace {

constexpr std::size_t chunk_head = 8;
constexpr std::size_t chunk_frame = chunk_head + 4;

/// Takes the next chunk that has to do with pixels. Nothing if the file ends before that does.
std::optional<PngChunk> take_needed_chunk(std::string_view& rest) {
    while (rest.size() >= chunk_frame) {
        const std::size_t size = chunk_frame + std::byteswap(ByteReader(rest, {}).read<std::uint32_t>());
        if (size > rest.size()) break;
        const PngChunk chunk{rest.substr(0, size)};
        rest.remove_prefix(size);
        const bool is_ancillary = (chunk.type().front() & 0x20) != 0;
        if (!is_ancillary || chunk.type() == "tRNS") return chunk;
    }
    return std::nullopt;
}

}  // namespace

PngReader::PngReader(std::string_view bytes)
    : all_(bytes.substr(std::min(bytes.size(), png_signature.size()))),
      rest_(all_),
      piece_(bytes.substr(0, png_signature.size())) {
    if (!png_) throw std::bad_alloc();
    spng_set_png_stream(png_.get(), feed, this);
    spng_set_crc_action(png_.get(), SPNG_CRC_USE, SPNG_CRC_USE);
}

PngReader::~PngReader() = default;

bool PngReader::is_intact() const {
    std::string_view rest = all_;
    while (const std::optional<PngChunk> chunk = take_needed_chunk(rest)) {
        if (chunk->type() == "IEND") return true;
        if (!chunk->has_right_crc()) return false;
    }
    // Whatever is wrong after the pixels does no harm.
    return rest.size() < chunk_head || rest.substr(4, 4) != "IDAT";
}

int PngReader::feed(spng_ctx* /*png*/, void* self, void* out, std::size_t count) {
    auto& reader = *static_cast<PngReader*>(self);
    for (char* next = static_cast<char*>(out); count > 0;) {
        if (reader.piece_.empty()) reader.piece_ = reader.next_piece();
        const std::size_t copied = reader.piece_.copy(next, count);
        if (copied == 0) return SPNG_IO_EOF;
        reader.piece_.remove_prefix(copied);
        next += copied;
        count -= copied;
    }
    return 0;
}

std::string_view PngReader::next_piece() {
    if (is_at_pixels_) return next_stored_block();
    const std::string_view before = rest_;
    const std::optional<PngChunk> chunk = take_needed_chunk(rest_);
    if (chunk && chunk->type() != "IDAT") return chunk->whole;
    // Only zlib's header as yet, since those who ask for the picture's size stop here.
    rest_ = before;
    is_at_pixels_ = true;
    made_.assign(chunk_head, '\0').append("\x78\x01").resize(chunk_frame + 2);
    return as_pixel_chunk(2);
}

std::string_view PngReader::next_stored_block() {
    constexpr std::size_t block_head = 5;
    constexpr std::uint16_t most = 0xffff;
    if (!inflater_) {
        inflater_ = std::make_unique_for_overwrite<inflate_state>();
        isal_inflate_init(inflater_.get());
        made_.resize(chunk_frame + block_head + most);
    }
    inflate_state& stream = *inflater_;
    stream.next_out = reinterpret_cast<std::uint8_t*>(&made_[chunk_head + block_head]);
    stream.avail_out = most;
    while (fault_.empty() && stream.avail_out > 0) {
        if (isal_inflate(&stream) != ISAL_DECOMP_OK) {
            fault_ = "its data is damaged";
        } else if (stream.block_state == ISAL_BLOCK_FINISH) {
            fault_ = "its data ends too soon";
        } else if (stream.avail_out > 0) {
            const std::optional<PngChunk> chunk = take_needed_chunk(rest_);
            if (!chunk || chunk->type() != "IDAT") fault_ = "the file is cut off";
            std::string_view data = fault_.empty() ? chunk->data() : "";
            const std::size_t skipped = std::min(data.size(), header_left_);
            header_left_ -= skipped;
            data.remove_prefix(skipped);
            stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(data.data()));
            stream.avail_in = static_cast<std::uint32_t>(data.size());
        }
    }
    // A fault counts only if libspng wants more than came before it.
    const auto size = static_cast<std::uint16_t>(most - stream.avail_out);
    if (size == 0) return {};
    const std::array<std::uint16_t, 2> lengths{size, static_cast<std::uint16_t>(~size)};
    made_[chunk_head] = 0;
    std::memcpy(&made_[chunk_head + 1], lengths.data(), sizeof lengths);
    return as_pixel_chunk(block_head + size);
}

std::string_view PngReader::as_pixel_chunk(std::size_t size) {
    made_.replace(0, chunk_head, big_endian(size) + "IDAT");
    return std::string_view(made_).substr(0, chunk_frame + size);
}

}  // namespace tw
