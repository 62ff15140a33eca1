#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "lowering.hpp"

namespace tw::exporting {

namespace {

/// A generated sheet holds the unused tiles too if it stays within this many pixels.
constexpr std::int64_t roomy_sheet = 6'000'000;

/// A picture's place, from the bottom left of its cell.
Rect place_of(const TileArt& art) {
    return {art.offset.x, art.offset.y - art.size.height, art.size.width, art.size.height};
}

/// One tile of a new tileset: an old tile's picture inside a box that may be larger, since the frames of an
/// animation share one size and one offset.
struct Entry {
    std::uint32_t number = 0;
    Rect box;

    friend bool operator<(const Entry& a, const Entry& b) {
        const auto order = [](const Entry& e) {
            return std::tie(e.number, e.box.x, e.box.y, e.box.width, e.box.height);
        };
        return order(a) < order(b);
    }
};

/// Splits one tileset into plain cuts and plain collections.
class TilesetSplitter {
public:
    TilesetSplitter(const Tileset& tileset, std::span<const std::uint8_t> used, bool only_used, Losses& losses)
        : old_(&tileset) {
        std::int64_t area = tileset.count() * tileset.tile_size.area();
        for (const auto& entry : tileset.composed)
            area += std::max<std::int64_t>(0, entry.second.size.area() - tileset.tile_size.area());
        const bool all_files = is_plain_collection(tileset) &&
                               std::ranges::all_of(tileset.sheets, [](const SheetPtr& s) { return is_on_disk(*s); });
        keeps_all_ = !only_used && (all_files || area <= roomy_sheet);
        if (!keeps_all_ && !only_used)
            losses.add(Severity::note,
                       "of large tilesets only the tiles in use are written, with their numbers as \"source_tile\"",
                       tileset.name);

        std::set<std::uint32_t> in_wang_sets;
        for (const WangSet& set : tileset.wang_sets)
            for (const auto& entry : set.tiles) in_wang_sets.insert(entry.first);
        for (std::uint32_t number = 0; number < tileset.count(); ++number)
            if (tileset.has(number) &&
                (keeps_all_ || (number < used.size() && used[number]) || in_wang_sets.contains(number)))
                add_with_frames(number, all_files);
    }

    /// Appends the new tilesets, and fills in `moved`, which counts by old tile numbers.
    void split(std::vector<TilesetSlot>& slots, std::uint32_t first_id, std::span<Renumbering> moved,
               std::set<SheetPtr>& copied) const {
        for (const auto& [key, entries] : parts_) {
            const bool is_sheet = std::get<0>(key);
            const auto twins = std::ranges::adjacent_find(entries, {}, &Entry::number);
            const bool keeps_numbers = keeps_all_ && twins == entries.end() && (parts_.size() == 1 || !is_sheet);
            std::map<Entry, std::uint32_t> numbers;
            for (const Entry& entry : entries) numbers.emplace(entry, keeps_numbers ? entry.number : numbers.size());

            Tileset part = is_sheet ? packed(numbers) : collected(numbers);
            part.name = parts_.size() == 1 || &entries == &parts_.begin()->second
                            ? old_->name
                            : fmt::format("{} {}", old_->name, slots.size() + 1);
            part.offset = std::get<1>(key);
            part.fit = old_->fit;
            part.fill = old_->fill;
            part.isometric_grid = old_->isometric_grid;
            part.properties = old_->properties;
            describe(part, numbers);
            for (const auto& [entry, number] : numbers) {
                const TileArt art = old_->art(entry.number).value_or(TileArt{});
                for (const Piece& piece : art.pieces) copied.insert(old_->sheets[piece.sheet]);
                if (is_own(entry) && entry.number < moved.size() && moved[entry.number].id == 0)
                    moved[entry.number] = {first_id + number, place_of(art).origin() - entry.box.origin()};
            }
            slots.push_back({first_id, std::make_shared<const Tileset>(std::move(part))});
            first_id += slots.back().tileset->count();
        }
    }

private:
    /// Whether frames are scaled to their tile, as Tiled does, and need no padding.
    bool scales_frames() const { return old_->fill != Tileset::Fit::natural; }

    Entry frame_entry(std::uint32_t frame, Rect box) const {
        return {frame, scales_frames() && old_->has(frame) ? box_of(frame) : box};
    }

    Rect box_of(std::uint32_t number) const {
        Rect box = place_of(*old_->art(number));
        if (const TileDetails* details = old_->details_of(number); details && !scales_frames())
            for (const Animation::Frame& frame : details->animation.frames)
                if (const auto art = old_->art(frame.tile)) box = box.united(place_of(*art));
        return box.empty() ? Rect{0, -1, 1, 1} : box;
    }

    /// Whether the entry stands for its tile, and not only for a frame of another.
    bool is_own(const Entry& entry) const { return old_->has(entry.number) && box_of(entry.number) == entry.box; }

    void add_with_frames(std::uint32_t number, bool as_file) {
        const Rect box = box_of(number);
        std::set<Entry>& part =
            parts_[{!as_file && !scales_frames() && box.size() == old_->tile_size, {box.x, box.bottom()}}];
        part.insert({number, box});
        if (const TileDetails* details = old_->details_of(number))
            for (const Animation::Frame& frame : details->animation.frames) part.insert(frame_entry(frame.tile, box));
    }

    void draw(Image& image, const Entry& entry, Point at) const {
        const std::optional<TileArt> art = old_->art(entry.number);
        if (!art) return;
        const Image picture = old_->picture(entry.number);
        image.paste(picture, picture.bounds(), at + place_of(*art).origin() - entry.box.origin());
    }

    Tileset packed(const std::map<Entry, std::uint32_t>& numbers) const {
        const Size tile = old_->tile_size;
        const int count = static_cast<int>(numbers.rbegin()->second) + 1;
        const int square = static_cast<int>(std::ceil(std::sqrt(count)));
        const int columns =
            keeps_all_ && old_->cutting.columns > 0 ? old_->cutting.columns : std::min(count, std::max(16, square));
        if (std::int64_t{count + columns} * tile.area() > limits::image_pixels)
            refuse("too-large", {}, fmt::format("the tiles of \"{}\" do not fit in one picture", old_->name));
        Image image({columns * tile.width, ceil_div(count, columns) * tile.height});
        for (const auto& [entry, number] : numbers)
            draw(image, entry,
                 {static_cast<int>(number) % columns * tile.width, static_cast<int>(number) / columns * tile.height});
        return Tileset::cut({}, Sheet::from_image(old_->name, std::move(image)), tile);
    }

    Tileset collected(const std::map<Entry, std::uint32_t>& numbers) const {
        Tileset part;
        for (const auto& [entry, number] : numbers) {
            const TileArt art = old_->art(entry.number).value_or(TileArt{});
            SheetPtr sheet = art.pieces.empty() ? nullptr : old_->sheets[art.pieces.front().sheet];
            const Rect whole = Rect::at({}, entry.box.size());
            if (art.pieces.size() != 1 || sheet->color_key() || sheet->size() != whole.size() ||
                place_of(art) != entry.box || art.pieces.front() != Piece{art.pieces.front().sheet, whole, {}}) {
                Image image(whole.size());
                draw(image, entry, {});
                sheet = Sheet::from_image(sheet ? sheet->name() : old_->name, std::move(image));
            }
            part.composed[number] = {whole.size(), {{static_cast<std::uint32_t>(part.sheets.size()), whole, {}}}, {}};
            part.sheets.push_back(sheet);
        }
        return part;
    }

    void describe(Tileset& part, const std::map<Entry, std::uint32_t>& numbers) const {
        part.traits.resize(part.count());
        std::map<std::uint32_t, std::uint32_t> own_numbers;
        for (const auto& [entry, number] : numbers) {
            if (!is_own(entry)) continue;
            own_numbers[entry.number] = number;
            part.traits[number] = old_->traits_of(entry.number);
            TileDetails details = old_->details_of(entry.number) ? *old_->details_of(entry.number) : TileDetails{};
            if (!keeps_all_) set(details.properties, "source_tile", entry.number);
            // A frame that is in use only as a frame has no frames of its own here.
            const auto is_here = [&, box = entry.box](const Animation::Frame& frame) {
                return numbers.contains(frame_entry(frame.tile, box));
            };
            if (!std::ranges::all_of(details.animation.frames, is_here)) details.animation = {};
            for (Animation::Frame& frame : details.animation.frames)
                frame.tile = numbers.at(frame_entry(frame.tile, entry.box));
            for (Shape& shape : details.collision)
                shape.position += to_vec2(place_of(*old_->art(entry.number)).origin() - entry.box.origin());
            if (details != TileDetails{}) part.details[number] = std::move(details);
        }
        for (WangSet set : old_->wang_sets) {
            for (const auto& [number, labels] : std::exchange(set.tiles, {}))
                if (own_numbers.contains(number)) set.tiles[own_numbers[number]] = labels;
            if (!set.tiles.empty()) part.wang_sets.push_back(std::move(set));
        }
    }

    const Tileset* old_;
    bool keeps_all_ = true;
    /// By whether they go on one sheet, and by their offset.
    std::map<std::tuple<bool, Point>, std::set<Entry>, std::greater<>> parts_;
};

}  // namespace

std::set<SheetPtr> split_tileset(const Tileset& tileset, std::span<const std::uint8_t> used, bool only_used, Map& map,
                                 std::uint32_t first_id, std::span<Renumbering> moved, Losses& losses) {
    std::set<SheetPtr> copied;
    TilesetSplitter(tileset, used, only_used, losses).split(map.tilesets, first_id, moved, copied);
    return copied;
}

}  // namespace tw::exporting
