#include "painter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tw::workshop {

namespace {

// Shadows lean to blue and lights to yellow, which looks livelier than black and white do.
constexpr Color shadow_color = Color::rgb(0x14102c);
constexpr Color light_color = Color::rgb(0xfff8dc);

Color tinged(Color color, Color toward, double share) {
    toward.a = color.a;
    return mixed(color, toward, share);
}

struct Nearest {
    double distance = std::numeric_limits<double>::infinity();  ///< Negative outside the terrain.
    double upward = 0;                                          ///< 1 if the air is straight above, -1 if below.
};

/// The air as seen from a point in the tile, with the terrain's outer corners rounded.
Nearest nearest_air(Around outline, Size tile, Vec2 at) {
    const double radius = std::min(tile.width, tile.height) * 0.3;
    const Cell corner{at.x < tile.width / 2.0 ? -1 : 1, at.y < tile.height / 2.0 ? -1 : 1};
    const Vec2 gap{std::min(at.x, tile.width - at.x), std::min(at.y, tile.height - at.y)};
    const bool open_beside = !joins(outline, {corner.x, 0});
    const bool open_over = !joins(outline, {0, corner.y});
    if (open_beside && open_over && gap.x < radius && gap.y < radius) {
        const double length = std::hypot(radius - gap.x, radius - gap.y);
        return {radius - length, -corner.y * (radius - gap.y) / length};
    }
    if (open_over && (!open_beside || gap.y <= gap.x)) return {gap.y, -1.0 * corner.y};
    if (open_beside) return {gap.x, 0};
    if (joins(outline, corner)) return {};
    const double length = std::hypot(gap.x, gap.y);
    return {length, -corner.y * gap.y / length};
}

Image outlined(Image tile, Around outline, std::optional<Color> edge) {
    const double line = std::max(1, std::min(tile.width(), tile.height()) / 16);
    const double rim = line + std::max(1, std::min(tile.width(), tile.height()) / 8);
    for (int y = 0; y < tile.height(); ++y) {
        for (int x = 0; x < tile.width(); ++x) {
            const auto [distance, upward] = nearest_air(outline, tile.size(), {x + 0.5, y + 0.5});
            Color& color = tile[{x, y}];
            if (distance < 0)
                color = {};
            else if (distance < line)
                color = edge.value_or(tinged(color, shadow_color, 0.62));
            else if (distance < rim && upward < -0.5)
                color = tinged(color, shadow_color, 0.28);
            else if (distance < rim)
                color = tinged(color, light_color, upward > 0.5 ? 0.42 : 0.14);
        }
    }
    return tile;
}

double lightness(Color color) { return (0.3 * color.r + 0.59 * color.g + 0.11 * color.b) / 255; }

}  // namespace

TerrainArt art_from_texture(const Image& texture, Size tile, std::optional<Color> edge) {
    constexpr int most_inside = 12;
    constexpr int most_at_edges = 4;
    const bool too_small = texture.width() < tile.width || texture.height() < tile.height;
    const Image source = too_small ? resized(texture, tile) : texture;
    const int columns = source.width() / tile.width;
    const int count = columns * (source.height() / tile.height);

    TerrainArt art{.tile = tile};
    for (const Around outline : outlines()) {
        const int variants = std::min(count, outline == enclosed ? most_inside : most_at_edges);
        for (int variant = 0; variant < variants; ++variant) {
            const int number = (outline + variant) % count;
            art.add(outline, outlined(cell_of(source, {number % columns, number / columns}, tile), outline, edge));
        }
    }
    return art;
}

Image recolored(Image image, Color color) {
    const double middle = std::clamp(lightness(average_color(image)), 0.01, 0.99);
    for (Color& pixel : image.pixels()) {
        const double light = lightness(pixel);
        const Color base{color.r, color.g, color.b, pixel.a};
        pixel = light < middle ? tinged(base, black, 1 - light / middle)
                               : tinged(base, white, (light - middle) / (1 - middle));
    }
    return image;
}

}  // namespace tw::workshop
