#include <array>

#include <tilewright/core/hash.hpp>

#include "island_art.hpp"

namespace tw::island {

namespace {

/// A few pixels that are strewn over a texture: `+` is light and `-` is dark.
using Mark = std::array<std::string_view, 3>;

struct Texture {
    std::string_view name;
    std::uint32_t base;
    std::uint32_t light;
    std::uint32_t dark;
    Mark mark;
    int spacing;  ///< Pixels from one mark to the next.
    bool blocks = false;
};

constexpr Mark wave{"  ++  ", "++  ++", " --   "};
constexpr Mark tuft{"+  + ", "- +- ", " --  "};
constexpr Mark pebble{" ++ ", "+  -", " -- "};
constexpr std::array<Texture, static_cast<int>(Ground::count)> textures{{
    {"deep water", 0x2a66a8, 0x3a7aba, 0x255d9c, wave, 16, true},
    {"water", 0x3f94cc, 0x78c0e6, 0x3888c2, wave, 16, true},
    {"sand", 0xe8d39a, 0xf5e6b8, 0xd4bb80, {"+   ", "   -", " -  "}, 8},
    {"grass", 0x74b854, 0x94d068, 0x5ea448, tuft, 10},
    {"forest", 0x519a4a, 0x68b056, 0x408442, tuft, 8},
    {"rock", 0x998f84, 0xb4aa9c, 0x7e756e, pebble, 10},
    {"snow", 0xecf2f8, 0xffffff, 0xd0deee, {" +++ ", "-   -", " --- "}, 16},
}};

Image texture_picture(const Texture& texture, Size size, std::uint32_t seed) {
    Image image(size);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) {
            const std::uint32_t grain = pick(hash_cell({x / 2, y / 2}, seed), 12);
            image[{x, y}] = mixed(Color::rgb(texture.base), Color::rgb(grain == 0 ? texture.light : texture.dark),
                                  grain < 2 ? 0.25 : 0);
        }
    // Marks wrap around, so that the texture joins itself.
    for (int row = 0; row < std::max(1, size.height / texture.spacing); ++row)
        for (int column = 0; column < std::max(1, size.width / texture.spacing); ++column) {
            const std::uint32_t hash = hash_cell({column, row}, seed + 100);
            if (hash % 4 == 0) continue;
            const Point at = Point{column, row} * texture.spacing +
                             Point{static_cast<int>(hash >> 8 & 255) % (texture.spacing - 3),
                                   static_cast<int>(hash >> 16 & 255) % (texture.spacing - 3)};
            for (int y = 0; y < 3; ++y)
                for (int x = 0; x < std::ssize(texture.mark[y]); ++x)
                    if (const char c = texture.mark[y][x]; c != ' ')
                        image[{(at.x + x) % size.width, (at.y + y) % size.height}] =
                            Color::rgb(c == '+' ? texture.light : texture.dark);
        }
    return image;
}

/// Asking the grid itself which pixels are the cell's leaves neither gaps nor overlaps.
void cut_to_cell(Image& image, const Grid& grid, Point corner) {
    const auto is_inside = [&](int x, int y) {
        return grid.cell_at(to_vec2(corner) + Vec2{x + 0.5, y + 0.5001}) == Cell{};
    };
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) {
            Color& pixel = image[{x, y}];
            if (!is_inside(x, y))
                pixel = {};
            else if (!is_inside(x, y + 1) || !is_inside(x + 1, y))
                pixel = mixed(pixel, black, 0.09);
            else if (!is_inside(x, y - 1))
                pixel = mixed(pixel, white, 0.07);
        }
}

}  // namespace

Tileset ground_tileset(const Grid& grid) {
    const Rect box = grid.box({});
    const Rect area = grid.kind == GridKind::oblique ? grid.canvas({0, 0, 1, 1}) : box;
    Image sheet({area.width * static_cast<int>(textures.size()), area.height});
    for (int i = 0; i < std::ssize(textures); ++i) {
        Image tile = texture_picture(textures[i], area.size(), i + 1);
        if (grid.kind != GridKind::square) cut_to_cell(tile, grid, area.origin());
        sheet.paste(tile, tile.bounds(), {i * area.width, 0});
    }
    Tileset tileset = Tileset::cut("ground", Sheet::from_image("ground", std::move(sheet)), area.size());
    tileset.offset = {area.x - box.x, area.bottom() - box.bottom()};
    for (const Texture& texture : textures) {
        tileset.details[static_cast<std::uint32_t>(tileset.traits.size())].type = texture.name;
        tileset.traits.push_back({.blocked = texture.blocks ? side::all : std::uint8_t{0}});
    }
    return tileset;
}

}  // namespace tw::island
