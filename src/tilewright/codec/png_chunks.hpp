// The chunks that a PNG file is made of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// Borrows the file's bytes.
struct PngChunk {
    std::string_view whole;  ///< With its length, type and CRC.

    std::string_view type() const { return whole.substr(4, 4); }
    std::string_view data() const { return whole.substr(8, whole.size() - 12); }
    bool has_right_crc() const;
};

/// Up to and including IEND. `name` is for the error of a file that ends before that.
[[nodiscard]] Result<std::vector<PngChunk>> png_chunks(std::string_view png, const std::string& name);

/// A seal is a last chunk that sums up all the others, so that any program that changes the picture drops or breaks it.
/// It tells a picture that can be made again from one that someone has worked on.
inline constexpr std::string_view seal_chunk = "twSL";
/// Bytes that are no PNG stay as they are.
std::string sealed(std::string_view png);
bool is_sealed(std::string_view png);

}  // namespace tw
