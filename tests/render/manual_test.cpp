// The code of docs/library/drawing.md.
#include <tilewright/render/renderer.hpp>

#include "support/support.hpp"

TEST(DrawingManual, AMapFromTextIsDrawnWholeAndAsAFrame) {
    const tw::Image art({16, 16}, tw::white);
    const tw::Time now{};

    tw::Map map = tw::Map::blank({.cell = {16, 16}}, {4, 2});
    map.add_tileset(tw::Tileset::cut("ground", tw::Sheet::from_image("ground", art), {16, 16}));
    map.add_tile_layer("ground", "#..#\n####", "#");

    const tw::Scene scene(map);
    const tw::Image picture = tw::render_image(scene, {.area = map.canvas});
    EXPECT_EQ(std::ranges::count(picture.pixels(), tw::white), 6 * 16 * 16);

    tw::Renderer renderer;
    std::vector<tw::Pixel> frame(320 * 180);  // premultiplied RGBA
    const tw::Surface screen{frame.data(), {0, 0, 320, 180}, 320};
    renderer.draw(scene, {.area = {16, 0, 320, 180}, .time = now, .is_camera = true}, screen);
    EXPECT_EQ(std::ranges::count(frame, tw::premultiplied(tw::white)), 4 * 16 * 16);
}
