// A 1080p frame of one ground layer on one thread, with generated transitions and without. An island is the usual
// case; seven textures at random, where nearly every tile is a different transition, is the worst. A bare
// copy of a finished frame is the least that any cache could cost there.
#include <cstring>

#include <fmt/format.h>

#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/new_map.hpp>
#include <tilewright/world/blend.hpp>

#include "timing.hpp"

namespace tw::bench {

namespace {

constexpr Size screen{1920, 1080};

/// The middle of every cell must still show its own texture, and the borders must have changed.
bool agree(const Image& plain, const Image& blended, int tile) {
    int same = 0;
    int cells = 0;
    for (int y = tile / 2; y < plain.height(); y += tile)
        for (int x = tile / 2; x < plain.width(); x += tile, ++cells) same += plain[{x, y}] == blended[{x, y}] ? 1 : 0;
    return same == cells && plain != blended;
}

bool compare(MapFill fill, int tile) {
    const Size cells{ceil_div(screen.width, tile), ceil_div(screen.height, tile)};
    const Map plain = require(new_map({.size = cells, .cell = Size{tile, tile}, .layers = 1, .fill = fill}));
    const View view{.area = Rect::at({}, screen)};
    std::vector<Pixel> frame(screen.area());
    const Surface target{frame.data(), view.area, screen.width};
    Renderer renderer;

    const double first_frame = best_milliseconds({[&] {
                                                     Map fresh = plain;
                                                     require(blend_ground(fresh));
                                                     renderer.draw(Scene(fresh), view, target);
                                                 }},
                                                 1, 1)[0];
    Map blended = plain;
    require(blend_ground(blended));
    const Scene plain_scene(plain);
    const Scene blended_scene(blended);
    const Image finished = render_image(blended_scene, view);
    const std::vector<double> times = best_milliseconds(
        {[&] { renderer.draw(plain_scene, view, target); }, [&] { renderer.draw(blended_scene, view, target); },
         [&] { std::memcpy(frame.data(), finished.pixels().data(), finished.pixels().size_bytes()); }});
    fmt::print("{:<7} {:>4} {:>11} {:>9.3f} {:>11.3f} {:>6.2f}x {:>11.2f}x {:>15.1f}\n",
               fill == MapFill::noise ? "island" : "random", tile, blended.tilesets.back().tileset->count(), times[0],
               times[1], times[1] / times[0], times[2] / times[0], first_frame);
    return agree(render_image(plain_scene, view), finished, tile);
}

}  // namespace

}  // namespace tw::bench

int main() {
    bool agreed = true;
    fmt::print("ground  tile transitions  plain ms  blended ms   ratio   copy ratio  first frame ms\n");
    for (const tw::MapFill fill : {tw::MapFill::noise, tw::MapFill::random})
        for (const int tile : {16, 32, 48}) agreed = tw::bench::compare(fill, tile) && agreed;
    if (!agreed) fmt::print("the blended picture does not show the same ground\n");
    return agreed ? 0 : 1;
}
