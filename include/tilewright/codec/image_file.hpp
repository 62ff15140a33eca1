// Reading PNG, BMP, JPEG, GIF and Aseprite pictures, and writing a PNG that is already in memory.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <tilewright/core/file.hpp>
#include <tilewright/core/image.hpp>
#include <tilewright/core/output_file.hpp>

namespace tw {

struct ImageFacts {
    Size size;
    bool has_alpha = false;  ///< Whether the file can hold transparency at all.
};

/// The kind of picture is told from the bytes. `name` is for messages. No colour correction is applied. Of an
/// animation it is the first frame.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes, const std::string& name);
[[nodiscard]] Result<ImageFacts> probe_image(std::string_view bytes, const std::string& name);
[[nodiscard]] Result<Image> load_image(const File& file);
/// Whether it starts like one of these kinds.
bool is_picture(const File& file);

/// Extends `top`, which is empty or as the last call left it, to at least that many of the picture's rows.
using TopDecoder = std::function<Result<>(Image& top, int rows)>;
/// Decodes a PNG only as far down as it is asked to. A file that is cut off or damaged anywhere fails at the first
/// call.
TopDecoder top_decoder(std::string bytes, std::string name);

/// 8-bit RGBA with every byte kept, also the colour of transparent pixels.
std::string encode_png(const Image& image);
/// Replaces only another picture.
[[nodiscard]] Result<> save_png(const Image& image, const std::string& path);
[[nodiscard]] Result<> write_png(const Image& image, Outputs& outputs, const Target& target);

}  // namespace tw
