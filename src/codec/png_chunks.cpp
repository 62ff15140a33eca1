#include <tilewright/codec/png_chunks.hpp>

#include <cstdint>
#include <span>

#include <libdeflate.h>

#include <tilewright/core/byte_reader.hpp>

#include "chunk_bytes.hpp"

namespace tw {

namespace {

std::uint32_t from_big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const unsigned char byte : bytes) number = number << 8 | byte;
    return number;
}

std::string seal_of(std::span<const PngChunk> chunks) {
    std::uint32_t seal = 0;
    for (const PngChunk& chunk : chunks) seal = seal_with(seal, chunk.whole.substr(chunk.whole.size() - 4));
    return big_endian(seal);
}

}  // namespace

std::string big_endian(std::uint64_t number, int bytes) {
    std::string text;
    for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) text += static_cast<char>(number >> shift);
    return text;
}

std::string chunk_crc(std::string_view type, std::string_view data) {
    const std::uint32_t crc = libdeflate_crc32(0, type.data(), type.size());
    return big_endian(data.empty() ? crc : libdeflate_crc32(crc, data.data(), data.size()));
}

std::uint32_t seal_with(std::uint32_t seal, std::string_view crc) {
    return libdeflate_crc32(seal, crc.data(), crc.size());
}

bool PngChunk::has_right_crc() const { return whole.ends_with(chunk_crc(type(), data())); }

Result<std::vector<PngChunk>> png_chunks(std::string_view png, const std::string& name) {
    return attempt([&] {
        ByteReader reader(png, name);
        reader.take(png_signature.size());
        std::vector<PngChunk> chunks;
        while (chunks.empty() || chunks.back().type() != "IEND") {
            const std::size_t start = reader.offset();
            reader.take(std::size_t{from_big_endian(reader.take(4))} + 8);
            chunks.push_back({png.substr(start, reader.offset() - start)});
        }
        return chunks;
    });
}

std::string sealed(std::string_view png) {
    const Result<std::vector<PngChunk>> chunks = png_chunks(png, {});
    std::string result(png);
    if (!chunks || is_sealed(png)) return result;
    const std::string seal = seal_of(std::span(*chunks).first(chunks->size() - 1));
    return result.insert(chunks->back().whole.data() - png.data(),
                         big_endian(seal.size()).append(seal_chunk).append(seal).append(chunk_crc(seal_chunk, seal)));
}

bool is_sealed(std::string_view png) {
    const Result<std::vector<PngChunk>> chunks = png_chunks(png, {});
    if (!chunks || chunks->size() < 2) return false;
    const std::size_t last = chunks->size() - 2;
    return (*chunks)[last].type() == seal_chunk && (*chunks)[last].data() == seal_of(std::span(*chunks).first(last));
}

}  // namespace tw
