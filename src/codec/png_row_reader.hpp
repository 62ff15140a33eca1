// Decoding its sheets is most of the work of drawing a small map, and nearly all of them are 8-bit true colour. For
// those, ISA-L and our vector filters take a third of libspng's time.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <isa-l/igzip_lib.h>

#include <tilewright/core/image.hpp>

namespace tw {

/// Borrows the file's bytes.
class PngRowReader {
public:
    /// Null unless the PNG is whole, has the right CRCs, is not interlaced, and is plain RGB or RGBA of 8 bits.
    /// `size` is that of its header, which has been checked.
    static std::unique_ptr<PngRowReader> open(std::string_view png, Size size);

    PngRowReader(std::vector<std::string_view> packed, Size size, int stored_bytes);

    /// Fills the image from row `first` down with the next rows. False if they are damaged.
    [[nodiscard]] bool read(Image& image, int first);

private:
    bool inflate(std::span<std::uint8_t> out);

    std::vector<std::string_view> packed_;
    std::size_t next_packed_ = 0;
    int stored_bytes_;
    std::vector<std::uint8_t> stored_;
    std::vector<Color> last_row_;  ///< The caller may have changed its own copy since.
    inflate_state stream_;
};

}  // namespace tw
