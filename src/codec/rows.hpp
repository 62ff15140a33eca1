// PNG's row filters, as vector loops.
#pragma once

#include <cstddef>
#include <cstdint>

#include <tilewright/codec/png_writer.hpp>

namespace tw {

namespace rows {

/// How many bytes after a row `filter` may read and write.
inline constexpr std::size_t slack = 64;

struct Layout {
    std::size_t pixels;
    int drawn_bytes;   ///< Of a pixel: 1 or 4.
    int stored_bytes;  ///< The same, or 3 to leave alpha out.
};

/// Writes a drawn row as PNG stores it. The pixel before each row must be zero. Indexes take only `none` and `up`.
void filter(RowFilter kind, Layout layout, const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* out);

}  // namespace rows

}  // namespace tw
