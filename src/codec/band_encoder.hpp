// One thread's part of writing a PNG: drawing a band, filtering it and compressing it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "deflater.hpp"

namespace tw {

/// How a picture is cut up. A band is whole rows or, in a very wide picture, a stretch of one row.
struct Banding {
    explicit Banding(const PngFormat& format);

    std::size_t count() const;
    Rect band(std::size_t index) const;

    Size picture;
    Size band_size;
    int strip_rows;   ///< How many rows of a band are drawn at once.
    int drawn_bytes;  ///< Of a pixel as it is drawn, and as it is stored.
    int stored_bytes;
};

struct EncodedBand {
    std::string bytes;
    std::uint32_t adler = 1;  ///< Of the bytes before compression.
    std::size_t raw_size = 0;
};

enum class RowFilter : std::uint8_t { none = 0, left = 1, up = 2 };

class BandEncoder {
public:
    explicit BandEncoder(const PngFormat& format);

    /// Appends to `out.bytes`.
    void encode(const PixelSource& source, Rect band, RowFilter filter, EncodedBand& out);

private:
    void append_row(const std::uint8_t* row, const std::uint8_t* above, Rect band, RowFilter filter);
    void compress(bool last, EncodedBand& out);

    Banding banding_;
    std::unique_ptr<Deflater> deflater_;
    std::vector<std::uint32_t> drawn_;
    std::vector<std::uint8_t> differences_;
    std::vector<std::uint8_t> pending_;
    std::size_t pending_size_ = 0;
};

/// Tile art repeats, and deflate finds that best in unfiltered rows; smooth art wants a filter. A sample decides.
RowFilter choose_filter(const PngFormat& format, const PixelSource& source);

}  // namespace tw
