#include <tilewright/render/renderer.hpp>
#include <tilewright/render/sprite_sheet.hpp>
#include <tilewright/render/vertex_batches.hpp>

#include "support/support.hpp"

namespace tw::sprites_test {

namespace {

using test::blue;
using test::green;
using test::picture;
using test::red;

Color changed(const Effect& effect, Color color) { return effect.applied_to(Image({1, 1}, color))[{0, 0}]; }

TEST(Effect, ASilhouetteKeepsAlphaAndAFillDoesNot) {
    EXPECT_EQ(changed(Effect::silhouette(), {10, 20, 30, 128}), (Color{255, 255, 255, 128}));
    EXPECT_EQ(changed(Effect::silhouette(white, 0), {10, 20, 30, 128}), (Color{10, 20, 30, 128}));
    EXPECT_EQ(changed(Effect::fill(red), {}), red);
}

TEST(Effect, AThresholdHasASettableLimit) {
    Effect threshold = Effect::alpha_threshold();
    EXPECT_EQ(changed(threshold, {1, 2, 3, 127}).a, 0);
    EXPECT_EQ(changed(threshold, {1, 2, 3, 128}), (Color{1, 2, 3, 255}));
    EXPECT_TRUE(threshold.set("limit", 0.0));
    EXPECT_EQ(changed(threshold, {1, 2, 3, 1}).a, 255);
    EXPECT_EQ(changed(threshold, {}).a, 0);
    EXPECT_FALSE(threshold.set("limit", red));
    EXPECT_FALSE(threshold.set("other", 1.0));
}

TEST(Effect, APaletteSwapIsOneLookUpAfterTheTransparencyTest) {
    Effect effect =
        Effect::opaque().then(Effect::transparent(green)).then(Effect::palette_swap({{red, blue}, {blue, green}}));
    EXPECT_EQ(Stamp(effect.applied_to(picture({"rgb."}))).image(), picture({"b.gk"}));
    effect.set("#ff0000", white);
    EXPECT_EQ(changed(effect, red), white);
    EXPECT_EQ(std::get<Color>(*effect.get("transparent")), green);
}

TEST(Effect, AUsersFunctionGetsColourUvAndParameters) {
    Effect wipe = Effect::custom(
        [](Color color, Vec2 uv, const Parameters& given) {
            return uv.x + uv.y < given.number("edge") ? given.color("ink") : color;
        },
        {{"edge", 0.6}, {"ink", blue}});
    const Effect copy = wipe;
    wipe.set("edge", 1.1);
    EXPECT_EQ(copy.applied_to(picture({"rr", "rr"})), picture({"br", "rr"}));
    EXPECT_EQ(wipe.applied_to(picture({"rr", "rr"})), picture({"bb", "br"}));
}

TEST(SpriteSheet, ABlockIsFlippedAsAWholeAndIsClearBeyondTheSheet) {
    const SpriteSheet sheet(picture({"rgby", "wkrg", "bbyy"}), {2, 1});
    EXPECT_EQ(sheet.picture({.index = 0, .columns = 2, .rows = 2, .flip_x = true}), picture({"ybgr", "grkw"}));
    EXPECT_EQ(sheet.picture({.index = 3, .columns = 1.5, .rows = 2, .flip_y = true}), picture({"yy.", "rg."}));
    EXPECT_TRUE(sheet.picture({.index = -1}).empty());
    EXPECT_TRUE(sheet.picture({.index = 2'000'000'000}).empty());
}

TEST(SpriteSheet, BakesASharedEffectAgainOnlyForNewSettings) {
    SpriteSheet sheet(picture({"rg"}), {1, 1});
    Effect flash = Effect::silhouette();
    const Stamp& first = sheet.stamp({0}, flash);
    flash.set("color", blue);
    EXPECT_EQ(sheet.stamp({0}, flash).image(), picture({"b"}));
    EXPECT_EQ(sheet.stamp({1}, flash).image(), picture({"b"}));
    EXPECT_EQ(first.image(), picture({"w"}));
    EXPECT_EQ(sheet.stamp({0}, Effect::silhouette()).serial(), first.serial());
}

TEST(SpriteSheet, DropsOldBakesButKeepsThoseInUse) {
    SpriteSheet sheet(Image({512, 512}, red), {512, 512});
    const std::uint64_t kept = sheet.stamp({}, Effect::fill(blue)).serial();
    const std::uint64_t dropped = sheet.stamp({}, Effect::fill(green)).serial();
    for (std::uint32_t i = 1; i < 36; ++i) {
        sheet.stamp({}, Effect::fill(Color::rgb(i)));
        ASSERT_EQ(sheet.stamp({}, Effect::fill(blue)).serial(), kept);
    }
    EXPECT_NE(sheet.stamp({}, Effect::fill(green)).serial(), dropped);
}

TEST(Sprite, TurnsAboutItsPivotAndSortsAmongTiles) {
    Map map = Map::blank({.cell = {3, 1}}, {1, 3});
    map.add_tileset(Tileset::cut("tree", Sheet::from_image("tree", Image({3, 2}, green)), {3, 2}));
    map.add_tile_layer("trees", {{0}, {1}});
    map.sorted_pass = 0;
    const Stamp post(picture({"r", "b"}));
    std::vector<Sprite> sprites{standing(post, {0, 3}), standing(post, {1, 1}), standing(post, {1, 2.4})};
    sprites[2].pose.rotation = 90;
    const Scene scene(map);
    DrawList list;
    scene.list({.area = map.canvas}, list, sprites);
    EXPECT_EQ(compose(list), picture({"ggg", "rgg", "bbr"}));
}

/// What a GPU makes of upright, opaque quads.
Image executed(const VertexBatches& batches, Size size) {
    Image image(size);
    for (const DrawCall& call : batches.calls())
        for (std::uint32_t i = call.first_index; i < call.first_index + call.index_count; i += 6) {
            const Vertex& first = batches.vertices()[batches.indices()[i]];
            const Vertex& last = batches.vertices()[batches.indices()[i + 2]];
            const Image& page = batches.pages()[call.page].image;
            const Rect quad = enclosing(RectF::from_edges(first.x, first.y, last.x, last.y));
            const Point texel = rounded({first.u * page.width(), first.v * page.height()});
            const Rect shown = quad.intersected(call.clip);
            image.draw(page, shown.moved(texel - quad.origin()), shown.origin());
        }
    return image;
}

TEST(VertexBatches, ManyPicturesTakeOneCallAndAreUploadedOnce) {
    const Stamp first(picture({"rg"}));
    const Stamp second(picture({".b", "y."}));
    DrawList list;
    list.reset({10, 10, 40, 40});
    for (int i = 0; i < 100; ++i) list.add(i % 2 ? first : second, Point{9 + i % 10 * 4, 10 + i / 10 * 4});
    VertexBatches batches({.page_side = 64});
    batches.build(list);
    EXPECT_EQ(batches.calls().size(), 1);
    EXPECT_EQ(executed(batches, {40, 40}), compose(list));
    EXPECT_TRUE(batches.vertices_changed());
    batches.build(list);
    EXPECT_FALSE(batches.vertices_changed());
    EXPECT_TRUE(batches.pages()[0].changed.empty());
}

TEST(VertexBatches, ATurnedPictureIsOneTintedQuad) {
    const Stamp stamp(picture({"rg"}));
    DrawList list;
    list.reset({0, 0, 20, 20});
    list.add(stamp, Pose{.position = {10, 5}, .scale = {2, -3}, .rotation = 90}.transform(), blue);
    VertexBatches batches({.page_side = 16});
    batches.build(list);
    std::vector<Vec2> corners;
    for (const Vertex& vertex : batches.vertices()) corners.push_back({vertex.x, vertex.y});
    EXPECT_EQ(corners, (std::vector<Vec2>{{10, 5}, {10, 9}, {13, 9}, {13, 5}}));
    EXPECT_EQ(batches.vertices()[0].color, blue);
}

TEST(VertexBatches, PicturesThatComeAndGoDoNotPileUp) {
    VertexBatches batches({.page_side = 32});
    const Stamp wide(Image({50, 2}, blue));
    DrawList list;
    for (std::uint32_t frame = 0; frame < 200; ++frame) {
        const Stamp passing(Image({5 + static_cast<int>(frame % 9), 9}, Color::rgb(frame)));
        list.reset({0, 0, 20, 12});
        list.add(passing, Point{});
        if (frame % 3 == 0) list.add(wide, Point{-9, 10});
        batches.build(list);
        ASSERT_EQ(executed(batches, {20, 12}), compose(list)) << frame;
        ASSERT_LE(batches.pages().size(), 4);
    }
}

TEST(VertexBatches, WhatAGpuCannotDrawIsComposed) {
    const Stamp wide(Image({70, 1}, red));
    VertexBatches batches({.page_side = 32, .texture_side = 64});
    DrawList list;
    for (const BlendMode blend : {BlendMode::normal, BlendMode::difference}) {
        list.reset({3, 3, 4, 2}, white);
        list.set_state(list.area(), blend);
        if (blend == BlendMode::normal) list.add(wide, Point{0, 3});
        list.add_fill({4, 4, 2, 1}, blue);
        batches.build(list);
        EXPECT_TRUE(batches.composed());
        EXPECT_EQ(executed(batches, {4, 2}), compose(list));
    }
}

}  // namespace

}  // namespace tw::sprites_test
