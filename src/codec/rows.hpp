// PNG's row filters, as vector loops.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tilewright/core/color.hpp>

namespace tw {

/// With PNG's numbers. `mean` hides the repeats of tiles, so it is read but never written.
enum class RowFilter : std::uint8_t { none = 0, left = 1, up = 2, mean = 3, paeth = 4 };

namespace rows {

/// How many bytes after a row `filter` may read and write, and `unfilter` may read of a stored one.
inline constexpr std::size_t slack = 64;

struct Layout {
    std::size_t pixels;
    int drawn_bytes;   ///< Of a pixel: 1 or 4.
    int stored_bytes;  ///< The same, or 3 to leave alpha out.
};

/// Writes a drawn row as PNG stores it. The pixel before each row must be zero. Indexes take only `none` and `up`.
void filter(RowFilter kind, Layout layout, const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* out);

/// The way back, for pixels of 3 or 4 bytes. `stored` starts with the filter's number; false if there is no such
/// filter.
bool unfilter(const std::uint8_t* stored, int stored_bytes, const Color* above, std::span<Color> out);

}  // namespace rows

}  // namespace tw
