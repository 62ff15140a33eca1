// One thread's part of writing a PNG: drawing a band, filtering it and compressing it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <tilewright/codec/png_writer.hpp>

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

class BandEncoder {
public:
    BandEncoder(const PngFormat& format, Packing packing);

    /// Appends to `out.bytes`.
    void encode(const PixelSource& source, Rect band, EncodedBand& out);

private:
    void append_row(const std::uint8_t* row, const std::uint8_t* above, Rect band);
    void compress(bool last, EncodedBand& out);

    Banding banding_;
    RowFilter filter_;
    std::vector<std::uint32_t> drawn_;
    RowWindow window_;
    std::unique_ptr<Deflater> deflater_;
};

}  // namespace tw
