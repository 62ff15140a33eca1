// The kinds of BMP that stb_image refuses or misreads.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tilewright/core/image.hpp>

namespace tw {

struct BmpHeader {
    Size size;
    bool top_down = false;
    int bits = 0;  ///< To a pixel.
    bool is_run_length = false;
    bool has_unused_byte = false;  ///< The fourth byte of a pixel is padding, whatever it holds.
};

/// Nothing for any other file, and for the BMP of OS/2.
std::optional<BmpHeader> read_bmp_header(std::string_view bytes);

/// `image` has the header's size. Throws a Refusal if the file is cut off.
void decode_run_length_bmp(std::string_view bytes, const std::string& name, const BmpHeader& header, Image& image);

}  // namespace tw
