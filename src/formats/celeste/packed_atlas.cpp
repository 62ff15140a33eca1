#include "packed_atlas.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "binary.hpp"

namespace tw::celeste {

namespace {

Color read_run_color(ByteReader& reader, bool has_alpha) {
    const unsigned alpha = has_alpha ? reader.read<std::uint8_t>() : 255;
    if (alpha == 0) return {};
    const std::string_view bgr = reader.take(3);
    const auto straight = [alpha](unsigned char premultiplied) {
        return static_cast<std::uint8_t>(std::min(255U, (premultiplied * 255U + alpha / 2) / alpha));
    };
    return {straight(bgr[2]), straight(bgr[1]), straight(bgr[0]), static_cast<std::uint8_t>(alpha)};
}

/// `pixels` counts those of all the atlas's pages that were asked for.
Image decode_page(const File& folder, const std::string& name, const Reach& reach, std::atomic<std::int64_t>& pixels) {
    const auto file = name.find_first_of("/\\:") == std::string::npos ? folder.find(name + ".data") : std::nullopt;
    if (!file) refuse("missing-file", {folder.display()}, fmt::format("the atlas page {}.data is missing", name));
    require(reach.admit(*file));
    const std::string bytes = require(file->read());
    ByteReader reader(bytes, file->display());
    const Size size{reader.read<std::int32_t>(), reader.read<std::int32_t>()};
    const bool has_alpha = reader.read<std::uint8_t>() != 0;
    if (size.empty() || size.area() > limits::image_pixels || size.area() > std::ssize(bytes) * 128)
        refuse("bad-atlas", reader.place(), fmt::format("the page cannot be {}x{} pixels", size.width, size.height));
    if ((pixels += size.area()) > limits::image_pixels)
        refuse("too-large", {folder.display()},
               fmt::format("the pages of an atlas may have {} pixels in all", limits::image_pixels));
    Image page(size);
    for (std::span<Color> left = page.pixels(); !left.empty();) {
        const std::size_t length = std::min<std::size_t>(reader.read<std::uint8_t>(), left.size());
        std::ranges::fill(left.first(length), read_run_color(reader, has_alpha));
        left = left.subspan(length);
    }
    return page;
}

}  // namespace

std::string atlas_key(std::string_view path) {
    std::string key = fold_case(path);
    std::ranges::replace(key, '\\', '/');
    return key;
}

PackedAtlas::PackedAtlas(const File& index, const Reach& reach) {
    const std::string bytes = require(index.read());
    ByteReader reader(bytes, index.display());
    const auto number = [&] { return int{reader.read<std::int16_t>()}; };
    reader.take(4);
    read_string(reader);
    reader.take(4);
    const auto pixels = std::make_shared<std::atomic<std::int64_t>>(0);
    for (int pages = number(); pages > 0; --pages) {
        const std::string name(read_string(reader));
        const SheetPtr page =
            Sheet::make({name, {1, 1}, [folder = index.parent(), name, pixels, reach] {
                             return attempt([&] { return decode_page(folder, name, reach, *pixels); });
                         }});
        for (int count = number(); count > 0; --count) {
            std::string key = atlas_key(read_string(reader));
            Texture texture{page, {number(), number(), number(), number()}, {number(), number()}, {number(), number()}};
            if (texture.size.width > limits::tile_side / 2 || texture.size.height > limits::tile_side / 2)
                refuse("bad-atlas", reader.place(), fmt::format("the texture {} is too large", key));
            if (!texture.size.empty()) textures_.insert_or_assign(std::move(key), std::move(texture));
        }
    }
}

SheetPtr PackedAtlas::find(const std::string& key) const {
    const auto found = textures_.find(key);
    if (found == textures_.end()) return nullptr;
    return Sheet::make({key, found->second.size, [texture = found->second] -> Result<Image> {
                            if (const auto& problem = texture.page->problem()) return std::unexpected(*problem);
                            Image image(texture.size);
                            image.paste(texture.page->image(), texture.stored, -texture.trim);
                            return image;
                        }});
}

}  // namespace tw::celeste
