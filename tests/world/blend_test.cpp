#include <tilewright/world/blend.hpp>

#include <random>

#include "support/support.hpp"

namespace tw::blending {
namespace {

constexpr int side = 16;
constexpr std::array<Color, 4> colors{test::red, test::green, test::blue, test::yellow};
constexpr BlendStyle bare{.edge = BlendEdge::crisp, .shadow = 0};

Map map_of(std::string_view lines, Image sheet = {}) {
    if (sheet.empty()) {
        sheet = Image({4 * side, side});
        for (int i = 0; i < 4; ++i) sheet.fill({i * side, 0, side, side}, colors[i]);
    }
    const auto rows = split_lines(lines);
    Map map = Map::blank({.cell = {side, side}}, {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    map.add_tileset(Tileset::cut("ground", Sheet::from_image("ground", std::move(sheet)), {side, side}));
    map.add_tile_layer("ground", lines, "rgby");
    return map;
}

Image top_layer(const Map& map) {
    Image image(map.canvas.size());
    const CellLayer& layer = *map.layers.back().cells();
    layer.tiles.for_each([&](Cell cell, Tile tile) {
        const TileRef found = *map.find_tile(tile);
        image.paste(found.tileset->picture(found.number), {0, 0, side, side}, layer.grid.box(cell).origin());
    });
    return image;
}

Image blended(Map map, const BlendOptions& options = {.style = bare}) {
    require(blend_ground(map, options));
    return top_layer(map);
}

std::string random_ground(unsigned seed, Size size) {
    std::mt19937 random(seed);
    std::string lines;
    for (int y = 0; y < size.height; ++y, lines += '\n')
        for (int x = 0; x < size.width; ++x) lines += "rgby"[random() % 4];
    return lines;
}

TEST(Blend, LeavesOneTextureAsItWasAcrossChunks) {
    Image texture({side, side});
    std::mt19937 random(1);
    for (Color& color : texture.pixels()) color = Color::rgb(random());
    const Map map = map_of(std::string(34, 'r') + '\n' + std::string(34, 'r'), texture);
    EXPECT_EQ(blended(map, {}), top_layer(map));
}

TEST(Blend, CrispPixelsComeFromANearbyCellAndEachCellKeepsItsMiddle) {
    const Map map = map_of(random_ground(2, {8, 6}));
    const Image before = top_layer(map);
    const Image after = blended(map, {.style = {.edge = BlendEdge::crisp, .roughness = 1, .shadow = 0}});
    EXPECT_NE(before, after);
    for (int y = 0; y < after.height(); ++y) {
        for (int x = 0; x < after.width(); ++x) {
            const auto shows = [&](int dx, int dy) {
                const Point near{std::clamp(x + dx, 0, after.width() - 1), std::clamp(y + dy, 0, after.height() - 1)};
                return before[near] == after[{x, y}];
            };
            ASSERT_TRUE(shows(-8, -8) || shows(8, -8) || shows(-8, 8) || shows(8, 8)) << x << ',' << y;
            ASSERT_TRUE(x % side != 8 || y % side != 8 || shows(0, 0)) << x << ',' << y;
        }
    }
}

TEST(Blend, TilesJoinWithoutASeamWhereverThreeOrFourMeet) {
    constexpr int large = 96;
    std::vector<Image> textures;
    textures.reserve(colors.size());
    for (const Color color : colors) textures.emplace_back(Size{large, large}, color);
    std::mt19937 random(3);
    const auto any = [&] {
        const std::uint32_t rank = random() % 4;
        return CornerGround{&textures[rank], rank};
    };
    for (std::uint32_t round = 0; round < 8; ++round) {
        const CornerGround top = any();
        const CornerGround bottom = any();
        const Image left = blend_corners({any(), top, any(), bottom}, bare, round);
        const Image right = blend_corners({top, any(), bottom, any()}, bare, round + 1);
        int mismatches = 0;
        for (int y = 0; y < large; ++y) mismatches += left[{large - 1, y}] != right[{0, y}] ? 1 : 0;
        EXPECT_LE(mismatches, 4) << "round " << round;
    }
}

TEST(Blend, TheHigherGroundJoinsAcrossADiagonal) {
    const Map map = map_of("rg\ngr");
    const BlendStyle smooth{.edge = BlendEdge::crisp, .roughness = 0, .shadow = 0};
    EXPECT_EQ((blended(map, {.style = smooth})[{side, side}]), test::green);
    EXPECT_EQ((blended(map, {.order = {"2", "1"}, .style = smooth})[{side, side}]), test::red);
}

TEST(Blend, SoftEdgesMixTheTextures) {
    const Image image = blended(map_of("rg"), {.style = {.shadow = 0}});
    EXPECT_TRUE(std::ranges::any_of(image.pixels(), [](Color c) { return c.r > 60 && c.g > 60 && c.a == 255; }));
}

TEST(Blend, DependsOnlyOnTheSeedAndTheSurroundings) {
    const Map map = map_of("gbgbg\nbbggg");
    EXPECT_NE(blended(map), blended(map, {.style = {.edge = BlendEdge::crisp, .shadow = 0, .seed = 1}}));
    const Rect far_from_the_edit{0, 0, 3 * side, 2 * side};
    EXPECT_EQ(blended(map).cropped(far_from_the_edit), blended(map_of("gbgbr\nbbggy")).cropped(far_from_the_edit));
}

TEST(Blend, EmptyCellsStayClearInTheirMiddle) {
    const Image image = blended(map_of("r.\nrr"));
    EXPECT_EQ((image[{side + 8, 8}].a), 0);
    EXPECT_EQ((image[{8, 8}]), test::red);
}

TEST(Blend, MakesEachTransitionOnceAndKeepsTheGround) {
    std::string stripes;
    for (int y = 0; y < 100; ++y) stripes += std::string(100, "rg"[y / 2 % 2]) + '\n';
    const Map before = map_of(stripes);
    Map map = before;
    require(blend_ground(map));
    EXPECT_EQ(map.tilesets.back().tileset->count(), 2 + 2 * 4);
    EXPECT_TRUE(map.layers[0].cells()->tiles == before.layers[0].cells()->tiles);
    EXPECT_EQ(map.layers[1].parent, map.layers[0].id);
}

TEST(Blend, BlendingACopyLeavesTheMapAlone) {
    const Map map = map_of("rg");
    tw::Map shown = map;  // shares its cells and art with `map`
    const tw::Result<> done = tw::blend_ground(shown, {.style = {.edge = tw::BlendEdge::crisp}});
    EXPECT_TRUE(done);
    EXPECT_EQ(shown.layers.size(), 2);
    EXPECT_EQ(map.layers.size(), 1);
}

TEST(Blend, KeepsAnAnimatedGroundMoving) {
    Map map = map_of("rb");
    Tileset animated = *map.tilesets[0].tileset;
    animated.details[0].animation.frames = {{0, Time{100}}, {1, Time{100}}};
    map.tilesets[0].tileset = std::make_shared<const Tileset>(animated);
    require(blend_ground(map, {.style = bare}));

    const TileRef shore = *map.find_tile(map.layers[1].cells()->tiles.at({1, 0}));
    const auto& frames = shore.tileset->details_of(shore.number)->animation.frames;
    ASSERT_EQ(frames.size(), 2);
    EXPECT_EQ((shore.tileset->picture(frames[0].tile)[{0, 0}]), test::red);
    EXPECT_EQ((shore.tileset->picture(frames[1].tile)[{0, 0}]), test::green);
}

TEST(Blend, RefusesWhatItCannotBlendAndChangesNothing) {
    Map hexes = map_of("rg");
    hexes.layers[0].cells()->grid.kind = GridKind::hexagonal;
    EXPECT_EQ(blend_ground(hexes).error().code, "blend-grid");

    Map map = map_of("rg");
    EXPECT_EQ(blend_ground(map, {.layer = "sky"}).error().code, "unknown-layer");
    EXPECT_EQ(blend_ground(map, {.order = {"grass"}}).error().code, "blend-order");
    map.layers[0].cells()->tiles.set({0, 0}, {99});
    EXPECT_EQ(blend_ground(map).error().code, "blend-texture");
    EXPECT_EQ(map.layers.size(), 1);
}

}  // namespace
}  // namespace tw::blending
