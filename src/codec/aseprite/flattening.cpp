#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <libdeflate.h>

#include <tilewright/core/limits.hpp>

#include "artwork.hpp"

namespace tw::aseprite {

namespace {

class Flattener {
public:
    explicit Flattener(const Artwork& art) : art_(&art) {
        if (!inflater_) throw std::bad_alloc();
    }

    Image frame(std::size_t index) {
        cels_ = &art_->frames[index];
        const Colors* palette = &std::prev(art_->palettes.upper_bound(index))->second;
        if (std::exchange(palette_, palette) != palette) tiles_.clear();
        members_.clear();
        for (const auto& [layer, cel] : *cels_)
            if (art_->layers[layer].shown) enlist(layer, cel.z);
        return group(no_layer);
    }

private:
    struct Member {
        int layer = 0;
        int z = 0;
    };

    /// Linked cels, tilemaps and groups let a small file ask for any amount of work.
    void spend(std::int64_t pixels) {
        spent_ += pixels;
        if (spent_ > limits::blended_pixels)
            refuse("too-large", {art_->name},
                   fmt::format("the picture's layers hold more than {} pixels", limits::blended_pixels),
                   "Export it as a PNG.");
    }

    void enlist(int layer, int z) {
        const int parent = art_->blends_groups ? art_->layers[layer].parent : no_layer;
        if (!members_.contains(parent) && parent != no_layer) enlist(parent, 0);
        members_[parent].push_back({layer, z});
    }

    Image group(int parent) {
        // These are all in memory at once if they are nested.
        spend(art_->size.area() * (parent == no_layer ? 1 : 4));
        Image canvas(art_->size);
        std::vector<Member>& members = members_[parent];
        std::ranges::sort(members, {}, [](Member member) { return std::pair(member.layer + member.z, member.z); });
        for (const Member member : members) {
            const ArtLayer& layer = art_->layers[member.layer];
            if (layer.is_group) {
                lay(canvas, group(member.layer), {}, layer.mode, layer.opacity);
                continue;
            }
            const Cel& cel = cels_->at(member.layer);
            const int opacity = multiply_255(cel.opacity, layer.opacity);
            if (cel.cells)
                lay_tilemap(canvas, cel, layer, opacity);
            else
                lay(canvas, pixels_of(cel.raster, layer.is_background), cel.at, layer.mode, opacity);
        }
        return canvas;
    }

    static void lay(Image& canvas, const Image& image, Point at, Mode mode, int opacity) {
        const Rect part = image.bounds().moved(at).intersected(canvas.bounds());
        for (int y = part.y; y < part.bottom(); ++y)
            for (int x = part.x; x < part.right(); ++x)
                canvas[{x, y}] = blend(canvas[{x, y}], image[Point{x, y} - at], mode, opacity);
    }

    void lay_tilemap(Image& canvas, const Cel& cel, const ArtLayer& layer, int opacity) {
        const auto found = art_->tilesets.find(layer.tileset);
        if (found == art_->tilesets.end() || found->second.raster.bytes.empty())
            refuse_artwork(*art_, cel.raster.offset, "the tiles of a tilemap are not in this file");
        const TileColumn& column = found->second;
        const auto [entry, is_new] = tiles_.try_emplace(layer.tileset);
        if (is_new) entry->second = pixels_of(column.raster, false);
        const Image& tiles = entry->second;
        const Size tile = column.tile;
        const CellBits& bits = *cel.cells;
        const std::string cells = unpacked(cel.raster, bits.bytes);

        const Size count = cel.raster.size;
        const auto reach = [](int cell_count, int length) {
            return static_cast<int>(std::min<std::int64_t>(std::int64_t{cell_count} * length, 1 << 20));
        };
        const Rect part = Rect::at(cel.at, {reach(count.width, tile.width), reach(count.height, tile.height)})
                              .intersected(canvas.bounds());
        spend(part.size().area());
        for (int y = part.y; y < part.bottom(); ++y) {
            for (int x = part.x; x < part.right(); ++x) {
                const Point from = Point{x, y} - cel.at;
                const std::size_t index =
                    static_cast<std::size_t>(from.y / tile.height) * count.width + from.x / tile.width;
                std::uint32_t cell = 0;
                std::memcpy(&cell, &cells[index * bits.bytes], bits.bytes);
                const std::int64_t id = (cell & bits.id) >> (std::countr_zero(bits.id) & 31);
                Point in_tile{from.x % tile.width, from.y % tile.height};
                if (cell & bits.flip_x) in_tile.x = tile.width - 1 - in_tile.x;
                if (cell & bits.flip_y) in_tile.y = tile.height - 1 - in_tile.y;
                if (cell & bits.transpose) std::swap(in_tile.x, in_tile.y);
                if ((id == 0 && column.first_is_empty) || id >= tiles.height() / tile.height ||
                    !Rect::at({}, tile).contains(in_tile))
                    continue;
                in_tile.y += static_cast<int>(id) * tile.height;
                canvas[{x, y}] = blend(canvas[{x, y}], tiles[in_tile], layer.mode, opacity);
            }
        }
    }

    std::string unpacked(const Raster& raster, int bytes_each) {
        constexpr std::size_t tightest_packing = 1032;
        const auto size = static_cast<std::size_t>(raster.size.area()) * bytes_each;
        if (size > raster.bytes.size() * (raster.is_packed ? tightest_packing : 1))
            refuse_artwork(*art_, raster.offset, "a layer has too few pixels");
        if (raster.size.area() > limits::image_pixels)
            refuse("too-large", {art_->name}, fmt::format("a layer has more than {} pixels", limits::image_pixels));
        spend(std::max<std::int64_t>(raster.size.area(), std::ssize(raster.bytes)));
        if (!raster.is_packed || size == 0) return std::string(raster.bytes.substr(0, size));
        std::string bytes(size, '\0');
        if (libdeflate_zlib_decompress(inflater_.get(), raster.bytes.data(), raster.bytes.size(), bytes.data(), size,
                                       nullptr) != LIBDEFLATE_SUCCESS)
            refuse_artwork(*art_, raster.offset, "a layer's pixels are damaged");
        return bytes;
    }

    Image pixels_of(const Raster& raster, bool is_background) {
        const std::string bytes = unpacked(raster, art_->pixel_bytes);
        Image image(raster.size);
        const auto* next = reinterpret_cast<const std::uint8_t*>(bytes.data());
        for (Color& color : image.pixels()) {
            if (art_->pixel_bytes == 4)
                color = {next[0], next[1], next[2], next[3]};
            else if (art_->pixel_bytes == 2)
                color = {next[0], next[0], next[0], next[1]};
            else if (is_background || *next != art_->clear_index)
                color = (*palette_)[*next];
            next += art_->pixel_bytes;
        }
        return image;
    }

    const Artwork* art_;
    std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater_{
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    const std::map<int, Cel>* cels_ = nullptr;
    const Colors* palette_ = nullptr;
    std::map<int, std::vector<Member>> members_;  ///< Of each group, as far as they show in this frame.
    std::map<std::uint32_t, Image> tiles_;
    std::int64_t spent_ = 0;
};

}  // namespace

Image flatten(const Artwork& art, std::size_t first, std::size_t count, int columns) {
    const int rows = ceil_div(static_cast<int>(count), columns);
    if (art.size.area() * columns * rows > limits::image_pixels)
        refuse("too-large", {art.name}, fmt::format("the picture has more than {} pixels", limits::image_pixels));
    Flattener flattener(art);
    if (count == 1) return flattener.frame(first);
    Image sheet({columns * art.size.width, rows * art.size.height});
    for (int i = 0; std::cmp_less(i, count); ++i)
        sheet.paste(flattener.frame(first + i), Rect::at({}, art.size),
                    {i % columns * art.size.width, i / columns * art.size.height});
    return sheet;
}

}  // namespace tw::aseprite
