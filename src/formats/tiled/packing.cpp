#include "packing.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>

#include <libdeflate.h>
#include <zlib.h>
#include <zstd.h>

namespace tw::tiled {

namespace {

std::string deflated_quickly(std::string_view bytes, int level, bool gzip) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(level == -1 ? 3 : std::clamp(level, 1, 9)), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();
    const auto run = gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    std::string out(libdeflate_gzip_compress_bound(deflater.get(), bytes.size()), '\0');
    out.resize(run(deflater.get(), bytes.data(), bytes.size(), out.data(), out.size()));
    return out;
}

/// Tiled compresses with zlib itself; the faster libraries give other bytes.
std::string deflated_as_by_tiled(std::string_view bytes, int level, bool gzip) {
    z_stream stream{};
    level = level == -1 ? Z_DEFAULT_COMPRESSION : std::clamp(level, Z_BEST_SPEED, Z_BEST_COMPRESSION);
    if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS + (gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    std::string out(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

}  // namespace

std::size_t most_unpacked(Compression compression, std::size_t packed_size) {
    return packed_size * (compression == Compression::none ? 1 : compression == Compression::zstd ? 32768 : 1032);
}

bool unpack(Compression compression, std::string_view packed, std::span<std::byte> out) {
    if (compression == Compression::none) {
        if (packed.size() == out.size()) std::memcpy(out.data(), packed.data(), out.size());
        return packed.size() == out.size();
    }
    if (compression == Compression::zstd)
        return ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) == out.size();

    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    // Tiled takes either wrapper under either name.
    const auto run = packed.starts_with("\x1f\x8b") ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
    return run(inflater.get(), packed.data(), packed.size(), out.data(), out.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

std::string pack(Compression compression, std::string_view bytes, int level) {
    if (compression == Compression::none) return std::string(bytes);
    constexpr std::size_t most_for_zlib = sizeof(std::uint32_t) * 256 * 256;
    const auto deflated = bytes.size() > most_for_zlib ? deflated_quickly : deflated_as_by_tiled;
    if (compression != Compression::zstd) return deflated(bytes, level, compression == Compression::gzip);
    std::string out(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), level == -1 ? 6 : std::clamp(level, 1, 22));
    if (ZSTD_isError(size)) throw std::bad_alloc();
    out.resize(size);
    return out;
}

}  // namespace tw::tiled
