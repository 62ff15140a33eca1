#include "terrain_art.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

namespace tw::workshop {

namespace {

Color average_of(const Image& image, Rect area) {
    std::array<std::int64_t, 3> sums{};
    std::int64_t alpha = 0;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (const Color color : image.row(y).subspan(area.x, area.width)) {
            sums[0] += color.r * color.a;
            sums[1] += color.g * color.a;
            sums[2] += color.b * color.a;
            alpha += color.a;
        }
    }
    if (alpha == 0) return {};
    const auto mean = [](std::int64_t sum, std::int64_t count) {
        return static_cast<std::uint8_t>((sum + count / 2) / count);
    };
    return {mean(sums[0], alpha), mean(sums[1], alpha), mean(sums[2], alpha), mean(alpha, area.size().area())};
}

}  // namespace

void TerrainArt::add(Around outline, Image picture, double weight) {
    // The colour of a clear pixel would make equal pictures differ.
    std::ranges::replace_if(picture.pixels(), [](Color color) { return color.a == 0; }, Color{});
    Variants& variants = cases[outline];
    if (const auto same = std::ranges::find(variants, picture, &Variant::picture); same != variants.end())
        same->weight += weight;
    else
        variants.push_back({std::move(picture), weight});
}

const Image& TerrainArt::usual(Around outline) const {
    return std::ranges::max_element(cases.at(outline), {}, &Variant::weight)->picture;
}

void fill_gaps(TerrainArt& art, Losses& losses) {
    const std::size_t missing = outlines().size() - art.cases.size();
    if (missing == 0) return;
    losses.add(Severity::warning,
               fmt::format("no tile fits {} of the 47 cases, so the most similar tiles stand in", missing), art.name);
    const auto drawn = art.cases;
    for (const Around outline : outlines()) {
        const auto distance = [&](const auto& entry) {
            const unsigned different = entry.first ^ outline;
            return 4 * std::popcount(different & all_sides) + std::popcount(different & all_corners);
        };
        art.cases.try_emplace(outline, std::ranges::min_element(drawn, {}, distance)->second);
    }
}

TerrainArt on_corners(const TerrainArt& art) {
    TerrainArt moved{.name = art.name, .tile = art.tile, .is_corner_set = true};
    const Point half = quarter_of(art.tile, 3).origin();
    for (const Around outline : outlines()) {
        Image picture(art.tile);
        for (const Cell corner : {Cell{-1, -1}, Cell{1, -1}, Cell{-1, 1}, Cell{1, 1}}) {
            if (!joins(outline, corner)) continue;
            // A step that leads out of the tile finds what is at its edge.
            const Around around = around_where([&](Cell step) {
                return joins(outline, {step.x == 0 ? corner.x : step.x, step.y == 0 ? corner.y : step.y});
            });
            const Point at{half.x - (corner.x < 0 ? art.tile.width : 0), half.y - (corner.y < 0 ? art.tile.height : 0)};
            picture.paste(art.usual(outline_of(around)), picture.bounds(), at);
        }
        moved.add(outline, std::move(picture));
    }
    return moved;
}

void resize_tiles(TerrainArt& art, Size tile, Losses& losses) {
    if (tile == art.tile) return;
    bool exact = true;
    for (auto& [outline, variants] : art.cases) {
        for (Variant& variant : variants) {
            Image picture = resized(variant.picture, tile);
            exact = exact && resized(picture, art.tile) == variant.picture;
            variant.picture = std::move(picture);
        }
    }
    if (!exact)
        losses.add(Severity::warning,
                   fmt::format("detail is lost in going from {}x{} tiles to {}x{}", art.tile.width, art.tile.height,
                               tile.width, tile.height),
                   art.name);
    art.tile = tile;
    for (TerrainArt& frame : art.later_frames) resize_tiles(frame, tile, losses);
}

Image resized(const Image& image, Size size) {
    if (image.size() == size) return image;
    const auto covered = [](std::int64_t at, int from, int to) {
        const auto first = static_cast<int>(at * from / to);
        return std::pair(first, std::max(1, static_cast<int>((at + 1) * from / to) - first));
    };
    Image result(size);
    for (int y = 0; y < size.height; ++y) {
        const auto [top, height] = covered(y, image.height(), size.height);
        for (int x = 0; x < size.width; ++x) {
            const auto [left, width] = covered(x, image.width(), size.width);
            result[{x, y}] = width * height == 1 ? image[{left, top}] : average_of(image, {left, top, width, height});
        }
    }
    return result;
}

Color average_color(const Image& image) {
    Color color = average_of(image, image.bounds());
    color.a = 255;
    return color;
}

bool is_clear(const Image& image) {
    return std::ranges::all_of(image.pixels(), [](Color color) { return color.a == 0; });
}

Image cell_of(const Image& sheet, Cell cell, Size tile) {
    return sheet.cropped(Rect::at({cell.x * tile.width, cell.y * tile.height}, tile));
}

Rect quarter_of(Size tile, int quarter) {
    const Point middle{tile.width / 2, tile.height / 2};
    const bool right = quarter % 2 == 1;
    const bool lower = quarter >= 2;
    return Rect::from_edges(right ? middle.x : 0, lower ? middle.y : 0, right ? tile.width : middle.x,
                            lower ? tile.height : middle.y);
}

}  // namespace tw::workshop
