#include "tile_cache.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/render/compositor.hpp>
#include <tilewright/world/flip.hpp>
#include <tilewright/world/sheet_problems.hpp>

namespace tw {

namespace {

/// A picture, and where its top left lies from that of its cell's box.
using Picture = std::pair<Image, Point>;

Image crossed_box(Size size) {
    constexpr int most = 256;
    Image image({std::min(size.width, most), std::min(size.height, most)}, Color::rgb(0xff0000));
    image.fill(image.bounds().grown(-1), Color::rgb(0x000000, 128));
    const int steps = std::max(image.width(), image.height());
    for (int i = 0; i < steps; ++i) {
        const Point on{i * image.width() / steps, i * image.height() / steps};
        image[on] = image[{image.width() - 1 - on.x, on.y}] = Color::rgb(0xff0000);
    }
    return image;
}

Picture posed(const Image& image, const Pose& pose, bool smooth) {
    const Stamp stamp(image);
    const Affine transform = pose.transform();
    DrawList list;
    list.reset(enclosing(transform.bounds(to_rectf(image.bounds()))));
    list.add(stamp, transform, white, smooth);
    return {compose(list), list.area().origin()};
}

/// Stands a tile in its cell.
Picture stood(Image image, Point offset, Tileset::Fit fit, std::uint32_t flips, const TileLook& look) {
    const bool hexagonal = look.grid == GridKind::hexagonal;
    const Vec2 natural{static_cast<double>(image.width()), static_cast<double>(image.height())};
    image = flipped(std::move(image), hexagonal ? flips & ~Tile::transpose : flips);
    if (look.cell.empty() || image.empty()) return {std::move(image), {}};

    const double rotation = hexagonal ? (flips & Tile::transpose ? 60 : 0) + (flips & Tile::turn_120 ? 120 : 0) : 0;
    if (rotation == 0 && fit == Tileset::Fit::natural) {
        const Point corner = offset + Point{0, look.cell.height - image.height()};
        return {std::move(image), corner};
    }
    Vec2 scale{1, 1};
    const Vec2 half{image.width() / 2.0, image.height() / 2.0};
    Vec2 centre{half.x, look.cell.height - half.y};
    if (fit != Tileset::Fit::natural) {
        scale = {look.cell.width / natural.x, look.cell.height / natural.y};
        if (fit == Tileset::Fit::keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
        centre = {look.cell.width / 2.0, look.cell.height / 2.0};
    }
    centre += Vec2{offset.x * scale.x, offset.y * scale.y};
    if (flips & Tile::transpose && !hexagonal) {
        std::swap(scale.x, scale.y);
        const double lean = (look.cell.height - look.cell.width) / 2.0;
        centre += Vec2{lean, lean};
    }
    return posed(image, {centre, half, scale, rotation}, look.smoothing);
}

/// Diamonds and hexes only meet along slanted edges. Averaged, both sides of such an edge are half clear, which would
/// show as a seam.
void firm_up_edges(Image& small, const Image& original) {
    const bool cut_out = std::ranges::all_of(original.pixels(), [](Color c) { return c.a == 0 || c.a == 255; });
    if (!cut_out) return;
    for (Color& color : small.pixels()) color.a = static_cast<std::uint8_t>(std::min(255, color.a * 3));
}

/// The size of an animated tile whose frames have others, and are scaled to it.
Size size_for_frames(const TileRef& tile, const Animation& animation, const TileLook& look) {
    const Tileset& tileset = *tile.tileset;
    const std::optional<TileArt> own = tileset.art(tile.number);
    const bool cell_decides = !look.cell.empty() && tileset.fit != Tileset::Fit::natural;
    if (!own || tileset.fill == Tileset::Fit::natural || cell_decides) return {};
    const auto differs = [&](const Animation::Frame& frame) {
        return tileset.art(frame.tile).value_or(*own).size != own->size;
    };
    return std::ranges::any_of(animation.frames, differs) ? own->size : Size{};
}

/// A tile's picture at another size, with its offset scaled alike.
Picture refitted(const Picture& natural, Size size, Tileset::Fit fill, bool smooth) {
    const auto& [image, offset] = natural;
    Vec2 scale{1.0 * size.width / image.width(), 1.0 * size.height / image.height()};
    if (fill == Tileset::Fit::keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    // Of two pixels that are equally near, Tiled takes the first.
    const double nudge = smooth ? 0 : 1.0 / 4096;
    const auto [scaled, corner] = posed(
        image,
        {{size.width / 2.0 + nudge, size.height / 2.0 + nudge}, {image.width() / 2.0, image.height() / 2.0}, scale},
        smooth);
    return {scaled.cropped(Rect::at(-corner, size)), rounded({offset.x * scale.x, offset.y * scale.y})};
}

/// `size` is what the picture is scaled to, unless it is empty.
TileStamp prepare(const Map& map, Tile tile, bool still, const TileLook& look, ArtLog& log, Size size = {}) {
    const std::optional<TileRef> found = map.find_tile(tile);
    const Traits traits = map.traits_of(tile);
    if (const TileDetails* details = map.details_of(tile); !still && details && !details->animation.frames.empty())
        return {.stamp = Stamp(Image()),
                .inside = true,
                .pass = traits.pass,
                .sort_rows = traits.sort_rows,
                .animation = &details->animation,
                .first_id = tile.id() - found->number,
                .frame_size = size_for_frames(*found, details->animation, look)};

    Picture picture;
    if (const std::optional<TileArt> art = found ? found->tileset->art(found->number) : std::nullopt) {
        picture = {found->tileset->picture(found->number), art->offset};
        if (!size.empty() && !art->size.empty())
            picture = refitted(picture, size, found->tileset->fill, look.smoothing);
        picture = stood(std::move(picture.first), picture.second, found->tileset->fit, tile.flips(), look);
        for (const Piece& piece : art->pieces) log.note(found->tileset->sheets[piece.sheet]);
    } else {
        log.note_unknown(tile);
        picture = stood(crossed_box(look.cell.empty() ? map.grid.cell : look.cell), {}, Tileset::Fit::natural, 0, look);
    }
    if (look.shrink > 1) {
        Picture small = shrunk(picture.first, picture.second, look.shrink);
        if (look.grid != GridKind::square) firm_up_edges(small.first, picture.first);
        picture = std::move(small);
    }

    Stamp stamp(picture.first, look.tint);
    const Rect box{0, 0, look.cell.width / look.shrink, look.cell.height / look.shrink};
    const Rect drawn = stamp.stored().moved(picture.second);
    const bool covers = stamp.coverage() == Coverage::opaque && drawn == box;
    return {std::move(stamp), picture.second,  covers, drawn.empty() || box.contains(drawn),
            traits.pass,      traits.sort_rows};
}

}  // namespace

std::pair<Image, Point> shrunk(const Image& image, Point offset, int shrink) {
    const Rect area =
        Rect::from_edges(floor_div(offset.x, shrink), floor_div(offset.y, shrink),
                         ceil_div(offset.x + image.width(), shrink), ceil_div(offset.y + image.height(), shrink));
    Image small(area.size());
    for (int y = 0; y < small.height(); ++y) {
        for (int x = 0; x < small.width(); ++x) {
            const Rect square =
                Rect{(area.x + x) * shrink - offset.x, (area.y + y) * shrink - offset.y, shrink, shrink}.intersected(
                    image.bounds());
            std::array<std::uint64_t, 4> sum{};
            for (int row = square.y; row < square.bottom(); ++row)
                for (const Color c : image.row(row).subspan(square.x, square.width))
                    sum = {sum[0] + c.r * c.a, sum[1] + c.g * c.a, sum[2] + c.b * c.a, sum[3] + c.a};
            if (sum[3] == 0) continue;
            const auto mean = [](std::uint64_t total, std::uint64_t count) {
                return static_cast<std::uint8_t>((total + count / 2) / count);
            };
            small[{x, y}] = {mean(sum[0], sum[3]), mean(sum[1], sum[3]), mean(sum[2], sum[3]),
                             mean(sum[3], Size{shrink, shrink}.area())};
        }
    }
    return {std::move(small), area.origin()};
}

void ArtLog::note(const SheetPtr& sheet) {
    if (!sheet->has_shown_problem()) return;
    const std::scoped_lock lock(mutex_);
    faulty_sheets_.insert(sheet);
}

void ArtLog::note_unknown(Tile tile) {
    const std::scoped_lock lock(mutex_);
    unknown_tiles_.insert(tile.id());
}

void ArtLog::note(Finding finding) {
    const std::scoped_lock lock(mutex_);
    if (!std::ranges::contains(others_, finding)) others_.push_back(std::move(finding));
}

Findings ArtLog::problems() const {
    const std::scoped_lock lock(mutex_);
    Findings findings = sheet_problems({faulty_sheets_.begin(), faulty_sheets_.end()});
    findings.append_range(others_);
    std::vector<std::string> ids;
    ids.reserve(unknown_tiles_.size());
    for (const std::uint32_t id : unknown_tiles_) ids.push_back(std::to_string(id));
    if (!ids.empty())
        findings.push_back(
            {.code = "unknown-tile",
             .message = fmt::format("tiles that no tileset has are drawn as crossed boxes: {}", listed(ids))});
    return findings;
}

TileCache::TileCache(const Map& map, TileLook look, ArtLog& log)
    : map_(&map),
      look_(look),
      log_(&log),
      unknown_id_(std::min(map.id_count(), limits::tile_ids)),
      plain_tiles_(look.cell.empty() ? 0 : std::min(unknown_id_, 1U << 14)),
      covering_tiles_(plain_tiles_.size()) {}

const TileStamp* TileCache::frame_of(const TileStamp& own, Tile tile, Time time) {
    const std::uint32_t id = own.first_id + own.animation->frames[own.animation->frame_at(time)].tile;
    const Tile frame{(id & Tile::id_mask) | tile.flips()};
    if (own.frame_size.empty()) return find(frame, true);
    const std::tuple key(frame.bits, own.frame_size.width, own.frame_size.height);
    const std::scoped_lock lock(mutex_);
    auto entry = scaled_frames_.find(key);
    if (entry == scaled_frames_.end())
        entry = scaled_frames_.emplace(key, prepare(*map_, frame, true, look_, *log_, own.frame_size)).first;
    return &entry->second;
}

std::atomic<TileStamp*>& TileCache::slot(Tile tile, bool still) {
    std::atomic<Table*>& table = tables_[tile.bits >> 28 | (still ? 16 : 0)];
    if (!table) table = own_tables_.emplace_back(unknown_id_ / page_size + 1).data();
    Table& page = table.load()[tile.id() / page_size];
    if (!page) page = &own_pages_.emplace_back();
    return (*page.load())[tile.id() % page_size];
}

TileStamp* TileCache::make(Tile tile, bool still) {
    const Tile key = tile.id() < unknown_id_ ? tile : Tile{unknown_id_};
    if (tile.id() >= unknown_id_) {
        log_->note_unknown(tile);
        const std::scoped_lock lock(mutex_);
        if (TileStamp* ready = slot(key, still)) return ready;
    }
    // Prepared outside the lock, since it may decode a sheet. If two threads race, the first one's is kept.
    TileStamp made = prepare(*map_, tile, still, look_, *log_);
    const std::scoped_lock lock(mutex_);
    TileStamp* kept = &own_stamps_.try_emplace({key.bits, still}, std::move(made)).first->second;
    slot(key, still) = kept;
    if (!still && !kept->animation && kept->pass == 0 && key.bits < plain_tiles_.size()) {
        plain_tiles_[key.bits] = kept;
        if (kept->covers) covering_tiles_[key.bits] = &kept->stamp;
    }
    return kept;
}

void TileCache::for_each_made(const std::function<void(TileStamp&)>& visit) {
    const std::scoped_lock lock(mutex_);
    for (auto& entry : own_stamps_) visit(entry.second);
    for (auto& entry : scaled_frames_) visit(entry.second);
}

}  // namespace tw
