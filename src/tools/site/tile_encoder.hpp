// One of a site's tiles as a PNG.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <tilewright/codec/png_writer.hpp>
#include <tilewright/render/stamp.hpp>

namespace tw::site {

inline constexpr int tile_side = 256;
using TilePixels = std::array<Pixel, std::size_t{tile_side} * tile_side>;

/// Equal for two tiles of one scene only if their pixels are.
using Likeness = std::optional<std::uint64_t>;

/// Remembers its latest tiles, so that one which repeats is compressed once. Threads may share it.
class TileEncoder {
public:
    /// Compresses a copy in each way that is worth trying, and uses the best so far for all later tiles. False if the
    /// tile has a palette, and so tells nothing. Not while others use the encoder.
    bool learn_from(const TilePixels& pixels);
    /// Spoils the pixels.
    std::shared_ptr<const std::string> encode(TilePixels& pixels, Likeness likeness);

private:
    std::map<RowFilter, std::size_t> bytes_by_filter_;
    std::optional<RowFilter> filter_;
    std::mutex mutex_;
    std::map<std::uint64_t, std::shared_ptr<const std::string>> known_;
    std::size_t known_bytes_ = 0;
};

}  // namespace tw::site
