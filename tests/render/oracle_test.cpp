// The tuned path against the plainest way to draw the same thing.
#include <bit>
#include <random>

#include <tilewright/render/renderer.hpp>

#include "support/support.hpp"

namespace tw::test::oracle {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    int between(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
    bool one_in(int count) { return between(1, count) == 1; }

    Image art(Size size, Coverage coverage, int colors = 1 << 24) {
        Image image(size);
        for (Color& color : image.pixels()) {
            const int alpha = coverage == Coverage::opaque    ? 255
                              : coverage == Coverage::cut_out ? 255 * between(0, 1)
                                                              : between(0, 255);
            color = Color::rgb(between(0, colors - 1) * 0x9e3779U, alpha);
        }
        return image;
    }

private:
    std::mt19937 engine_;
};

/// Premultiplied pixels, blended one at a time.
struct PlainCanvas {
    Rect area;
    std::vector<Pixel> pixels = std::vector<Pixel>(area.size().area());

    Surface surface() { return {pixels.data(), Rect::at({}, area.size()), area.width}; }

    void blend(Point at, Color color) {
        if (!area.contains(at)) return;
        Pixel& pixel = pixels[(at.y - area.y) * area.width + (at.x - area.x)];
        const auto below = std::bit_cast<Color>(pixel);
        const auto over = [&](int top, int bottom) {
            return static_cast<std::uint8_t>((top * color.a + 127) / 255 + (bottom * (255 - color.a) + 127) / 255);
        };
        pixel = std::bit_cast<Pixel>(
            Color{over(color.r, below.r), over(color.g, below.g), over(color.b, below.b), over(255, below.a)});
    }

    void draw(const Image& image, Point at, Color tint = white, std::uint32_t flips = 0) {
        const bool swapped = flips & Tile::transpose;
        const Size size = swapped ? Size{image.height(), image.width()} : image.size();
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const Point from{flips & Tile::flip_x ? size.width - 1 - x : x,
                                 flips & Tile::flip_y ? size.height - 1 - y : y};
                blend(at + Point{x, y}, image[swapped ? Point{from.y, from.x} : from] * tint);
            }
        }
    }
};

std::vector<Cell> cells_back_to_front(const CellLayer& layer) {
    std::vector<Cell> cells;
    layer.tiles.for_each([&](Cell cell, Tile) { cells.push_back(cell); });
    const Grid& grid = layer.grid;
    const bool ordered = grid.kind == GridKind::square || grid.kind == GridKind::oblique;
    std::ranges::sort(cells, {}, [&](Cell c) {
        if (!ordered) return std::pair(grid.box(c).y, grid.box(c).x);
        const bool up = grid.order == PaintOrder::right_up || grid.order == PaintOrder::left_up;
        return std::pair(up ? -c.y : c.y, grid.order >= PaintOrder::left_down ? -c.x : c.x);
    });
    return cells;
}

PlainCanvas draw_plainly(const Map& map, Rect area) {
    PlainCanvas canvas{area};
    canvas.draw(Image(area.size(), map.background), area.origin());
    for (const int pass : {0, 1}) {
        for (const Layer& layer : map.layers) {
            for (const Cell cell : cells_back_to_front(*layer.cells())) {
                const Tile tile = layer.cells()->tiles.at(cell);
                if (map.traits_of(tile).pass != pass) continue;
                const auto [tileset, number] = map.find_tile(tile).value();
                const Image image = tileset->picture(number);
                const Rect box = layer.cells()->grid.box(cell);
                const Point at{box.x, box.bottom() - (tile.bits & Tile::transpose ? image.width() : image.height())};
                canvas.draw(image, at + tileset->offset + floored(layer.offset), faded(layer.tint, layer.opacity),
                            tile.flips());
            }
        }
    }
    return canvas;
}

Grid random_grid(Dice& dice) {
    const int side = std::array{2, 6, 8, 10, 16, 32, 48}[dice.between(0, 6)];
    Grid grid{.cell = {side, dice.one_in(4) ? 2 * dice.between(1, 6) : side},
              .origin = {dice.between(-9, 9), dice.between(-9, 9)}};
    if (dice.one_in(2)) return grid;
    grid.kind = static_cast<GridKind>(dice.between(0, 4));
    grid.stagger = static_cast<Stagger>(dice.between(0, 1));
    grid.shifted = static_cast<Parity>(dice.between(0, 1));
    grid.order = static_cast<PaintOrder>(dice.between(0, 3));
    if (grid.kind == GridKind::oblique) grid.skew = {dice.between(-1, 1), 0};
    return grid;
}

Map random_map(Dice& dice, bool translucent) {
    Map map = Map::blank(random_grid(dice), {7, 6});
    if (dice.one_in(4)) map.background = red;
    for (int i = 0; i < 4; ++i) {
        const bool odd_one = i == 3 && dice.one_in(2);
        const Size size = odd_one ? Size{dice.between(1, 40), dice.between(1, 40)} : map.grid.cell;
        const auto coverage = static_cast<Coverage>(i == 0 ? 1 : dice.between(1, translucent ? 3 : 2));
        Tileset tileset = Tileset::cut(
            "art",
            Sheet::from_image("art", dice.art({size.width * 2, size.height}, coverage, translucent ? 1 << 24 : 200)),
            size);
        if (odd_one) tileset.offset = {dice.between(-9, 9), dice.between(-9, 9)};
        if (dice.one_in(4)) tileset.traits = {{.pass = 1}};
        map.add_tileset(std::move(tileset));
    }
    const std::uint32_t flips = map.grid.kind == GridKind::hexagonal ? Tile::flip_x | Tile::flip_y
                                                                     : Tile::flip_x | Tile::flip_y | Tile::transpose;
    for (int count = dice.between(1, 3); count > 0; --count) {
        Layer& layer = map.add_tile_layer("layer");
        if (dice.one_in(5)) layer.offset = to_vec2({dice.between(-9, 9), dice.between(-9, 9)});
        if (translucent && dice.one_in(4)) layer.tint = Color::rgb(0x80c0ff, 200);
        for (int i = 0; i < 40; ++i) {
            const std::uint32_t flipped =
                dice.one_in(3) ? static_cast<std::uint32_t>(dice.between(0, 7)) << 29 & flips : 0;
            layer.cells()->tiles.set({dice.between(-3, 3), dice.between(-3, 2)}, {dice.between(1, 8) | flipped});
        }
    }
    return map;
}

Rect random_view(Dice& dice, const Map& map) {
    const Size cell = map.grid.cell;
    return {dice.between(-4 * cell.width, 0), dice.between(-4 * cell.height, 0), dice.between(1, 6 * cell.width),
            dice.between(1, 6 * cell.height)};
}

TEST(Compositor, BlendsAsThePlainFormulaDoesAtAnyWidthOnEachVectorTarget) {
    Dice dice(1);
    for (int round = 0; round < 60; ++round) {
        PlainCanvas expected{{0, 0, 90, 5}};
        PlainCanvas got = expected;
        std::vector<Stamp> stamps;
        stamps.reserve(6);
        DrawList list;
        list.reset(expected.area);
        for (int i = 0; i < 6; ++i) {
            const Image image = dice.art({dice.between(1, 80), 3}, static_cast<Coverage>(dice.between(1, 3)));
            const Point at{dice.between(-20, 60), dice.between(-2, 4)};
            list.add(stamps.emplace_back(image), at);
            expected.draw(image, at);
        }
        compose(list, got.surface());
        ASSERT_EQ(got.pixels, expected.pixels) << "round " << round;
    }
}

TEST(Compositor, UnpremultipliesAsThePlainFormulaDoesOnEachVectorTarget) {
    for (unsigned alpha = 0; alpha < 256; ++alpha) {
        std::vector<Pixel> pixels;
        for (unsigned value = 0; value <= alpha; ++value)
            pixels.push_back(alpha << 24 | (alpha - value) << 16 | value / 2 << 8 | value);
        const std::vector<Pixel> before = pixels;
        unpremultiply({pixels.data(), {0, 0, static_cast<int>(pixels.size()), 1}, 0});
        for (std::size_t i = 0; i < pixels.size(); ++i) ASSERT_EQ(std::bit_cast<Color>(pixels[i]), straight(before[i]));
    }
}

TEST(Renderer, DrawsAnyMapAsAPlainPainterDoesOnEachVectorTarget) {
    unsigned seed = 0;
    Renderer renderer;
    for (int round = 0; round < 60; ++round) {
        Dice dice(++seed);
        const Map map = random_map(dice, true);
        PlainCanvas got{random_view(dice, map)};
        std::ranges::fill(got.pixels, 0xdeadbeef);
        renderer.draw(Scene(map), {.area = got.area}, got.surface());
        ASSERT_TRUE(got.pixels == draw_plainly(map, got.area).pixels) << "seed " << seed;
    }
}

TEST(Renderer, DrawsIndexesThatShowTheSamePictureOnEachVectorTarget) {
    unsigned seed = 1000;
    for (int round = 0; round < 30; ++round) {
        Dice dice(++seed);
        const Map map = random_map(dice, false);
        const View view{.area = random_view(dice, map)};
        Scene scene(map);
        const Survey survey = scene.survey(view);
        ASSERT_TRUE(survey.palette) << "seed " << seed;
        std::vector<std::uint8_t> indexes(view.area.size().area(), 255);
        Renderer().draw_scaled(scene, view, view.area.size(),
                               {indexes.data(), Rect::at({}, view.area.size()), view.area.width}, *survey.palette);

        const PlainCanvas expected = draw_plainly(map, view.area);
        for (std::size_t i = 0; i < indexes.size(); ++i)
            ASSERT_EQ(premultiplied(survey.palette->colors().at(indexes[i])), expected.pixels[i]) << "seed " << seed;
        ASSERT_TRUE(!survey.opaque || !std::ranges::contains(indexes, 0)) << "seed " << seed;
    }
}

TEST(Renderer, GivesTheSamePixelsHoweverThePictureIsCutUp) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        Dice dice(seed);
        Map map = random_map(dice, true);
        map.add_layer({.content = PlacedLayer{{{{2}, {.position = {3.3, 1.7}, .scale = {2.3, 1.4}, .rotation = 31}}}}});
        map.add_layer({.content = ObjectLayer{.objects = {{.shape = {ShapeKind::ellipse, {-9.5, -7}, {33, 21}}}},
                                              .outlined = true}});
        const Scene scene(map);
        const View view{.area = {-61, -53, 120, 100}};
        const Size size = seed % 2 == 0 ? view.area.size() : Size{dice.between(5, 200), dice.between(5, 200)};
        PlainCanvas whole{Rect::at({}, size)};
        PlainCanvas pieces = whole;
        Renderer renderer;
        renderer.draw_scaled(scene, view, size, whole.surface());
        for (int y = 0; y < size.height; y += 13)
            for (int x = 0; x < size.width; x += 29)
                renderer.draw_scaled(scene, view, size,
                                     pieces.surface().part(Rect{x, y, 29, 13}.intersected(whole.area)));
        ASSERT_TRUE(whole.pixels == pieces.pixels) << "seed " << seed;
    }
}

}  // namespace tw::test::oracle
