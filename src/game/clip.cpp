#include <tilewright/game/clip.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

#include <fmt/format.h>

#include <tilewright/codec/aseprite.hpp>
#include <tilewright/codec/image_file.hpp>
#include <tilewright/game/walker.hpp>
#include <tilewright/world/flip.hpp>

namespace tw {

struct Clip::Frames {
    std::vector<Stamp> stamps;
    std::function<std::size_t(Time)> frame_at;
};

Result<SpriteSheet> load_sprites(std::string_view path, Size cell) {
    return File::open(path).and_then(load_image).transform([&](Image image) {
        return SpriteSheet(std::move(image), cell);
    });
}

Clip::Clip(const std::vector<Image>& pictures, std::function<std::size_t(Time)> frame_at) {
    Frames frames{.frame_at = std::move(frame_at)};
    for (const Image& picture : pictures) frames.stamps.emplace_back(picture);
    frames_ = std::make_shared<const Frames>(std::move(frames));
}

Clip::Clip(const Clip& other) = default;
Clip::Clip(Clip&& other) noexcept = default;
Clip& Clip::operator=(const Clip& other) = default;
Clip& Clip::operator=(Clip&& other) noexcept = default;
Clip::~Clip() = default;

Clip Clip::from_sheet(const SpriteSheet& sheet, const std::vector<int>& cells, Time each, End end) {
    std::vector<Image> pictures(std::max<std::size_t>(cells.size(), 1));
    for (std::size_t i = 0; i < cells.size(); ++i) pictures[i] = sheet.picture({.index = cells[i]});
    Animation timing{std::vector(pictures.size(), Animation::Frame{.duration = std::max(each, Time{})})};
    if (end == End::hold) timing.frames.back().duration = {};
    return {pictures, [timing](Time time) { return timing.frame_at(time); }};
}

Result<Clip> Clip::from_tile(const Map& map, Tile tile) {
    const std::optional<TileRef> found = map.find_tile(tile);
    if (!found || !found->tileset->has(found->number))
        return fail("unknown-tile", {}, fmt::format("none of the map's tilesets has tile {}", tile.id()));
    const TileDetails* details = map.details_of(tile);
    Animation timing = details ? details->animation : Animation{};
    if (timing.frames.empty()) timing.frames.push_back({found->number});
    std::vector<Image> pictures;
    pictures.reserve(timing.frames.size());
    for (const Animation::Frame& frame : timing.frames)
        pictures.push_back(flipped(found->tileset->picture(frame.tile), tile.flips()));
    return Clip(pictures, [timing](Time time) { return timing.frame_at(time); });
}

Result<Clip> Clip::from_tag(const Aseprite& file, std::string_view tag) {
    const Aseprite::Tag* found = file.tag(tag);
    if (!found) {
        std::vector<std::string> names;
        for (const Aseprite::Tag& other : file.tags()) names.push_back(other.name);
        return fail("unknown-tag", {}, fmt::format("there is no tag \"{}\"", tag),
                    names.empty() ? "The file has none." : fmt::format("The tags are: {}.", listed(names)));
    }
    return attempt([&] {
        std::vector<Image> pictures;
        for (std::size_t i = found->first; i <= found->last; ++i) pictures.push_back(require(file.frame(i)));
        return Clip(pictures, [file, own = *found](Time time) { return file.frame_at(own, time) - own.first; });
    });
}

const Stamp& Clip::at(Time since_start) const {
    return frames_->stamps[frames_->frame_at(std::max(since_start, Time{}))];
}

Result<WalkCycle> WalkCycle::load(std::string_view path, Size cell, const Effect& effect) {
    return File::open(path).and_then(load_image).and_then([&](const Image& image) -> Result<WalkCycle> {
        if (cell.empty() || image.width() < cell.width || image.height() / 4 < cell.height)
            return fail("bad-size", {std::string(path)},
                        fmt::format("a picture of {}x{} does not hold four rows of {}x{}", image.width(),
                                    image.height(), cell.width, cell.height));
        return WalkCycle(effect.applied_to(image), cell);
    });
}

WalkCycle::WalkCycle(const Image& image, Size cell) {
    const SpriteSheet sheet(image, cell);
    const int columns = std::max(image.width() / sheet.cell().width, 1);
    std::vector<int> cells(columns);
    std::ranges::iota(cells, 0);
    if (columns == 3) cells = {1, 0, 1, 2};
    for (int row = 0; row < 4; ++row) {
        rows_.push_back(Clip::from_sheet(sheet, cells, std::chrono::milliseconds(120)));
        for (int& index : cells) index += columns;
    }
}

Sprite WalkCycle::sprite(Vec2 feet, std::uint8_t facing, bool moving, Time time) const {
    // The bits of `side` are in the order of the rows.
    return standing(rows_[std::countr_zero(facing) % 4].at(moving ? time : Time{}), feet);
}

Sprite WalkCycle::sprite(const Walker& walker, Time time) const {
    return sprite(walker.feet(), walker.facing(), walker.is_moving(), time);
}

}  // namespace tw
