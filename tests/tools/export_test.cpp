#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_GIF
#include <stb_image.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/tools/export.hpp>

#include "support/support.hpp"

namespace tw::test::exporting {

using std::chrono::milliseconds;
using testing::ElementsAre;

/// Two cells: red and green at 100 ms a frame, and blue and yellow at 150.
Map blinking() {
    Map map = Map::blank({.cell = {1, 1}}, {2, 1});
    Tileset tileset = Tileset::cut("colours", Sheet::from_image("colours", picture({"rgby"})), {1, 1});
    tileset.details[0].animation = {{{0, milliseconds(100)}, {1, milliseconds(100)}}, true};
    tileset.details[2].animation = {{{2, milliseconds(150)}, {3, milliseconds(150)}}, true};
    map.add_tileset(tileset);
    map.add_tile_layer("ground", {{1, 3}});
    return map;
}

std::string exported(const Map& map, const PictureOptions& options, std::string_view name = "out.png") {
    const TempFolder folder;
    require(export_picture(map, options, folder.path(name)));
    return folder.read(name);
}

Image drawn(const Map& map, const PictureOptions& options) {
    return require(decode_image(exported(map, options), "out.png"));
}

struct Gif {
    std::vector<int> delays;
    std::vector<Color> pixels;
};

Gif read_gif(const std::string& bytes) {
    int* delays = nullptr;
    Size size;
    int frames = 0;
    int channels = 0;
    stbi_uc* data =
        stbi_load_gif_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                                  &delays, &size.width, &size.height, &frames, &channels, 4);
    const auto* colors = reinterpret_cast<const Color*>(data);
    Gif gif{{delays, delays + frames}, {colors, colors + size.area() * frames}};
    stbi_image_free(data);
    stbi_image_free(delays);
    return gif;
}

TEST(Export, UsesAPaletteOnlyWhereThePictureAllowsOne) {
    constexpr std::size_t color_type = 25;
    Map map = blinking();
    EXPECT_EQ(exported(map, {})[color_type], 3);
    EXPECT_EQ(exported(map, {.scale = 1.5})[color_type], 2);
    map.layers[0].opacity = 0.5;
    EXPECT_EQ(exported(map, {})[color_type], 6);
    EXPECT_THAT(drawn(map, {}).pixels(), ElementsAre(Color{255, 0, 0, 128}, Color{0, 0, 255, 128}));
}

TEST(Export, ARegionCountsFromTheTopLeftOfTheRoom) {
    Map map = blinking();
    map.rooms = {{"east", {1, 0, 1, 1}}};
    EXPECT_EQ(drawn(map, {.scene = {.room = 0}, .region = Rect{0, 0, 2, 1}, .scale = 2}), picture({"bb..", "bb.."}));
}

TEST(Export, TheContentCanvasHoldsWhatTheMapsOwnCutsOff) {
    Map map = blinking();
    map.layers[0].offset = {-5, 3};
    map.layers[0].cells()->tiles.set({0, 1}, {2});
    EXPECT_EQ(drawn(map, {.fit_content = true}), picture({"rb", "g."}));
}

TEST(Export, AGifIsOneWholeLoopWithAFrameForEachChange) {
    const Gif gif = read_gif(exported(blinking(), {}, "out.gif"));
    EXPECT_THAT(gif.delays, ElementsAre(100, 50, 50, 100, 100, 50, 50, 100));
    EXPECT_THAT(gif.pixels,
                testing::ElementsAreArray(picture({"rb", "gb", "gy", "ry", "gb", "rb", "ry", "gy"}).pixels()));
}

TEST(Export, AGifCarriesWhatItsHundredthsOfASecondLose) {
    Map map = blinking();
    map.layers[0].scroll = {.speed = {30, 0}, .period = {3, 0}};
    EXPECT_THAT(read_gif(exported(map, {.duration = milliseconds(100)}, "out.gif")).delays, ElementsAre(30, 40, 30));
}

TEST(Export, AnApngCountsItsFramesAndStartsAsAStillDoes) {
    const std::string bytes = exported(blinking(), {.animate = true});
    EXPECT_EQ(bytes.substr(bytes.find("acTL") + 4, 8), std::string("\0\0\0\x08\0\0\0\0", 8));
    EXPECT_EQ(require(decode_image(bytes, "out.png")), picture({"rb"}));
}

TEST(Export, WhatIsCancelledOrRefusedLeavesTheOldFile) {
    const TempFolder folder;
    const std::string path = folder.write("out.png", "GIF89a");
    EXPECT_EQ(export_picture(blinking(), {}, path, [](double) { return false; }).error().code, "cancelled");
    EXPECT_EQ(export_picture(blinking(), {.scale = 1e7}, path).error().code, "too-large");
    EXPECT_EQ(folder.read("out.png"), "GIF89a");
    EXPECT_EQ(require(File::open(folder.path())).children().size(), 1U);
}

}  // namespace tw::test::exporting
