#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/byte_reader.hpp>
#include <tilewright/core/limits.hpp>

#include "artwork.hpp"

namespace tw::aseprite {

namespace {

using Byte = std::uint8_t;
using Word = std::uint16_t;
using Long = std::uint32_t;

enum ChunkType : Word {
    old_palette = 0x0004,
    old_six_bit_palette = 0x0011,
    layer_chunk = 0x2004,
    cel_chunk = 0x2005,
    tags_chunk = 0x2018,
    palette_chunk = 0x2019,
    tileset_chunk = 0x2023,
};

class ArtworkReader {
public:
    explicit ArtworkReader(Artwork& art) : art_(&art), in_(art.bytes, art.name) {}

    void read() {
        if (!has_signature(art_->bytes)) refuse_here("it is not an Aseprite file");
        in_.take(6);
        const int frames = in_.read<Word>();
        art_->size = read_size();
        const int depth = in_.read<Word>();
        flags_ = in_.read<Long>();
        const Time usual_duration = std::chrono::milliseconds(in_.read<Word>());
        in_.take(8);
        art_->clear_index = in_.read<Byte>();
        in_.take(128 - in_.offset());
        if (frames == 0 || art_->size.empty()) refuse_here("it has no pixels");
        if (depth != 8 && depth != 16 && depth != 32) refuse_here(fmt::format("it has {} bits to a pixel", depth));
        art_->pixel_bytes = depth / 8;
        art_->blends_groups = (flags_ & 2) != 0;
        art_->palettes[0].fill(black);

        for (int frame = 0; frame < frames; ++frame) read_frame(usual_duration);
        for (Aseprite::Tag& tag : art_->tags) {
            tag.last = std::min<std::size_t>(tag.last, frames - 1);
            tag.first = std::min(tag.first, tag.last);
        }
    }

private:
    [[noreturn]] void refuse_here(std::string_view why) const { refuse_artwork(*art_, in_.offset(), why); }

    Size read_size() { return {in_.read<Word>(), in_.read<Word>()}; }
    std::string_view read_text() { return in_.take(in_.read<Word>()); }
    /// Where the part that begins here with its own length ends.
    std::size_t read_end() {
        const std::size_t start = in_.offset();
        return start + in_.read<Long>();
    }
    std::string_view take_up_to(std::size_t end) {
        if (end < in_.offset()) refuse_here("a part of it is longer than it says");
        return in_.take(end - in_.offset());
    }

    void read_frame(Time usual_duration) {
        const std::size_t end = read_end();
        if (in_.read<Word>() != 0xf1fa) refuse_here("a frame is damaged");
        const Long old_count = in_.read<Word>();
        const Time duration = std::chrono::milliseconds(in_.read<Word>());
        in_.take(2);
        const Long count = in_.read<Long>();
        art_->frames.emplace_back();
        art_->durations.push_back(
            std::max<Time>(duration > Time{} ? duration : usual_duration, std::chrono::milliseconds(1)));
        for (Long chunk = 0; chunk < (count != 0 ? count : old_count); ++chunk) read_chunk();
        take_up_to(end);
    }

    void read_chunk() {
        const std::size_t end = read_end();
        switch (const auto type = in_.read<Word>()) {
            case layer_chunk: read_layer(); break;
            case cel_chunk: read_cel(end); break;
            case palette_chunk: read_palette(); break;
            case tileset_chunk: read_tileset(); break;
            case tags_chunk: read_tags(); break;
            case old_palette:
            case old_six_bit_palette:
                if (!has_new_palette_) read_old_palette(type == old_six_bit_palette);
                break;
            default: break;
        }
        take_up_to(end);
    }

    void read_layer() {
        constexpr Word visible = 1;
        constexpr Word background = 8;
        constexpr Word reference = 64;
        const auto flags = in_.read<Word>();
        const auto kind = in_.read<Word>();
        const std::size_t level = in_.read<Word>();
        in_.take(4);
        ArtLayer layer{.shown = (flags & (visible | reference)) == visible,
                       .is_group = kind == 1,
                       .is_background = (flags & background) != 0,
                       .mode = in_.read<Mode>(),
                       .opacity = in_.read<Byte>()};
        if ((flags_ & 1) == 0) layer.opacity = 255;
        in_.take(3);
        read_text();
        if (kind == 2) layer.tileset = in_.read<Long>();
        if (layer.mode > Mode::divide) refuse_here("a layer has an unknown blend mode");

        open_groups_.resize(std::min(level, open_groups_.size()));
        if (!open_groups_.empty()) {
            layer.parent = open_groups_.back();
            layer.shown = layer.shown && art_->layers[layer.parent].shown;
        }
        if (layer.is_group) open_groups_.push_back(static_cast<int>(art_->layers.size()));
        if (open_groups_.size() > limits::nesting || art_->layers.size() >= limits::layers)
            refuse("too-large", in_.place(), "the picture has too many layers, or groups that are nested too deeply");
        art_->layers.push_back(layer);
    }

    void read_cel(std::size_t end) {
        enum Kind : Word { raw, linked, packed, tilemap };
        const int layer = in_.read<Word>();
        Cel cel{.at = {in_.read<std::int16_t>(), in_.read<std::int16_t>()}, .opacity = in_.read<Byte>()};
        const auto kind = in_.read<Word>();
        cel.z = in_.read<std::int16_t>();
        in_.take(5);
        // Aseprite passes over these too.
        if (layer >= std::ssize(art_->layers) || art_->layers[layer].is_group || kind > tilemap) return;
        if (kind == linked) {
            const std::size_t frame = in_.read<Word>();
            if (frame >= art_->frames.size() || !art_->frames[frame].contains(layer)) return;
            cel.raster = art_->frames[frame][layer].raster;
            cel.cells = art_->frames[frame][layer].cells;
        } else {
            const Size size = read_size();
            if (kind == tilemap) cel.cells = read_cell_bits();
            const std::size_t offset = in_.offset();
            cel.raster = {size, take_up_to(end), kind != raw, offset};
        }
        art_->frames.back()[layer] = cel;
    }

    CellBits read_cell_bits() {
        const int bits = in_.read<Word>();
        if (bits != 8 && bits != 16 && bits != 32) refuse_here(fmt::format("a tilemap has {} bits to a cell", bits));
        const CellBits cells{bits / 8, in_.read<Long>(), in_.read<Long>(), in_.read<Long>(), in_.read<Long>()};
        in_.take(10);
        return cells;
    }

    void read_tileset() {
        TileColumn& tiles = art_->tilesets[in_.read<Long>()] = {};
        const auto flags = in_.read<Long>();
        const std::int64_t count = in_.read<Long>();
        tiles.tile = read_size();
        tiles.first_is_empty = (flags & 4) != 0;
        in_.take(16);
        read_text();
        if (tiles.tile.empty()) refuse_here("a tileset's tiles have no pixels");
        if (count > limits::image_pixels / tiles.tile.area())
            refuse("too-large", in_.place(), fmt::format("a tileset has more than {} pixels", limits::image_pixels));
        if (flags & 1) in_.take(8);
        if ((flags & 2) == 0) return;
        const std::size_t offset = in_.offset();
        tiles.raster = {
            {tiles.tile.width, static_cast<int>(count) * tiles.tile.height}, in_.take(in_.read<Long>()), true, offset};
    }

    /// That of this frame, which begins as the one before.
    Colors& own_palette() {
        return art_->palettes.try_emplace(art_->frames.size() - 1, art_->palettes.rbegin()->second).first->second;
    }

    void read_palette() {
        has_new_palette_ = true;
        Colors& colors = own_palette();
        in_.take(4);
        const auto first = in_.read<Long>();
        const auto last = in_.read<Long>();
        in_.take(8);
        for (Long index = first; index <= last && index < colors.size(); ++index) {
            const bool is_named = (in_.read<Word>() & 1) != 0;
            colors[index] = {in_.read<Byte>(), in_.read<Byte>(), in_.read<Byte>(), in_.read<Byte>()};
            if (is_named) read_text();
        }
    }

    void read_old_palette(bool six_bits) {
        Colors& colors = own_palette();
        const auto channel = [&] {
            const auto value = in_.read<Byte>();
            return six_bits ? static_cast<Byte>(value << 2 | value >> 4) : value;
        };
        std::size_t index = 0;
        for (int runs = in_.read<Word>(); runs > 0; --runs) {
            index += in_.read<Byte>();
            const int count = in_.read<Byte>();
            for (int left = count == 0 ? 256 : count; left > 0; --left, ++index)
                if (const Color color{channel(), channel(), channel(), 255}; index < colors.size())
                    colors[index] = color;
        }
    }

    void read_tags() {
        const int count = in_.read<Word>();
        in_.take(8);
        for (int i = 0; i < count; ++i) {
            Aseprite::Tag tag{.first = in_.read<Word>(), .last = in_.read<Word>()};
            if (const auto direction = in_.read<Byte>(); direction < 4) tag.direction = Aseprite::Direction{direction};
            tag.repeats = in_.read<Word>();
            in_.take(10);
            tag.name = read_text();
            art_->tags.push_back(std::move(tag));
        }
    }

    Artwork* art_;
    ByteReader in_;
    Long flags_ = 0;
    bool has_new_palette_ = false;
    std::vector<int> open_groups_;
};

}  // namespace

void refuse_artwork(const Artwork& art, std::size_t offset, std::string_view why) {
    refuse("bad-image", {.file = art.name, .byte = offset}, fmt::format("cannot read the picture: {}", why),
           "Save it again in Aseprite, or export it as a PNG.");
}

void read_artwork(Artwork& art) { ArtworkReader(art).read(); }

}  // namespace tw::aseprite
