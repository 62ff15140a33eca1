#include <tilewright/game/camera.hpp>
#include <tilewright/game/clock.hpp>
#include <tilewright/game/strip.hpp>
#include <tilewright/render/renderer.hpp>

#include "support/support.hpp"

namespace tw::scrolling_test {

namespace {

using std::chrono::hours;
using std::chrono::milliseconds;
using std::chrono::seconds;
using test::picture;

Image seen(const Map& map, Rect camera, Time time = {}) {
    return render_image(Scene(map), {.area = camera, .time = time, .is_camera = true});
}

TEST(Clock, TakesTheSameStepsAtAnyFrameRate) {
    for (const int frame : {1000, 6944, 16667, 50000}) {
        Clock clock;
        for (int fed = 0; fed < 10'000'000; fed += frame) {
            clock.feed(Time(std::min(frame, 10'000'000 - fed)));
            while (clock.tick()) EXPECT_LE(clock.now().count(), fed + frame);
        }
        EXPECT_EQ(clock.steps(), 600);
        EXPECT_EQ(clock.now(), seconds(10));
    }
}

TEST(Clock, DoesNotChaseAStall) {
    Clock clock;
    clock.feed(hours(1));
    while (clock.tick()) EXPECT_LE(clock.steps(), 15);
    clock.feed(clock.until_next_step() - Time(1));
    EXPECT_FALSE(clock.tick());
    clock.feed(Time(1));
    EXPECT_TRUE(clock.tick());
}

TEST(Camera, KeepsToItsBoundsAndCentresSmallOnes) {
    Camera camera{.size = {100, 60}, .bounds = Rect{-50, 0, 300, 40}};
    camera.look_at({-999, 0});
    EXPECT_EQ(camera.area(), (Rect{-50, -10, 100, 60}));
    camera.look_at({999, 999});
    EXPECT_EQ(camera.area(), (Rect{150, -10, 100, 60}));
    EXPECT_EQ(camera.to_screen(camera.to_world({3, 4})), (Vec2{3, 4}));
}

TEST(Camera, FollowsBeyondItsSlackAtAnyStep) {
    Camera coarse{.size = {10, 10}, .slack = {20, 20}, .half_life = 0.5};
    Camera fine = coarse;
    coarse.follow({120, 15}, 0.5);
    for (int i = 0; i < 50; ++i) fine.follow({120, 15}, 0.01);
    EXPECT_EQ(coarse.center, (Vec2{50, 0}));
    EXPECT_EQ(fine.area(), coarse.area());
    fine.follow({120, 15}, 10);
    EXPECT_EQ(fine.center, (Vec2{100, 0}));
}

TEST(Viewport, ScalesByWholePixels) {
    const Viewport boxed = Viewport::fit({1000, 700}, {320, 180}, ScreenFit::letterbox);
    EXPECT_EQ(boxed.in_window(), (Rect{20, 80, 960, 540}));
    EXPECT_EQ(boxed.to_screen({19, 83}), (Point{-1, 1}));
    EXPECT_EQ(Viewport::fit({1000, 700}, {320, 180}, ScreenFit::expand).screen, (Size{333, 233}));
    EXPECT_EQ(Viewport::fit({10, 10}, {320, 180}, ScreenFit::letterbox).scale, 1);
}

TEST(Strip, APieceHasAMirroredCapAndAGap) {
    Map map;
    const Strip piece{.body = picture({"gb"}), .cap = picture({"ry"}), .length = 7, .gap = 2, .at = {1, 0}};
    const Layer& island = add_strip(map, piece);
    const Image row = seen(map, {-2, 0, 14, 1});
    EXPECT_EQ(row, picture({"r..rygbgyr..ry"}));
    for (int x = 0; x < 14; ++x) EXPECT_EQ(strip_covers(map, island, {}, x - 1.5), (row[{x, 0}].a > 0)) << x;
}

TEST(Strip, StillRowsStayAndOthersLagByTheirParallax) {
    Map map;
    add_strip(map, {.body = picture({"rgby"}), .parallax = 0});
    add_strip(map, {.body = picture({"rgby"}), .at = {0, 1}, .parallax = 0.5});
    add_strip(map, {.body = picture({"rgby"}), .repeats = false, .at = {0, 2}});
    EXPECT_EQ(seen(map, {2, 0, 5, 3}), picture({"rgbyr", "gbyrg", "by..."}));
}

TEST(Strip, HasNoSeamJerkOrDriftAtAnySpeed) {
    const std::string pattern = "rgbywkr";
    for (const int speed : {-50, -60, 10, 1270, -100'000}) {
        Map map;
        add_strip(map, {.body = picture({pattern}), .speed = 1.0 * speed});
        for (const Time start : {Time{}, Time(hours(24))})
            for (int step = 0; step < 30; ++step) {
                const Time time = start + milliseconds(100 * step);
                std::string row;
                for (std::int64_t x = 0; x < 150; ++x)
                    row += pattern[floor_mod<std::int64_t>(x - time.count() * speed / 1'000'000, 7)];
                ASSERT_EQ(seen(map, {0, 0, 150, 1}, time), picture({row})) << speed << " at " << time.count();
            }
    }
}

TEST(Scroll, TravelIsTheSumOfARampedSpeed) {
    const Scroll scroll{.speed = {10, 0}, .ramp = SpeedRamp{seconds(1), seconds(2), {110, -40}}};
    Vec2 sum;
    for (int ms = 0; ms < 4000; ++ms) {
        ASSERT_NEAR(scroll.travel(milliseconds(ms)).x, sum.x, 1e-3);
        ASSERT_NEAR(scroll.travel(milliseconds(ms)).y, sum.y, 1e-3);
        sum += scroll.speed_at(milliseconds(ms) + Time(500)) * 0.001;
    }
    EXPECT_EQ(scroll.speed_at(seconds(2)), (Vec2{60, -20}));
    EXPECT_EQ(scroll.travel(hours(24) + seconds(1)) - scroll.travel(hours(24)), (Vec2{110, -40}));
}

TEST(Scroll, AChangeOfSpeedDuringAnotherMakesNoJump) {
    Layer layer{.scroll = {.speed = {-50, 0}}};
    const auto place = [&](Time time) { return layer.offset.x + layer.scroll.travel(time).x; };
    change_speed(layer, {-200, 0}, seconds(10), seconds(4));
    const double before = place(seconds(12));
    change_speed(layer, {0, 0}, seconds(12), seconds(1));
    EXPECT_NEAR(place(seconds(12)), before, 1e-9);
    EXPECT_EQ(layer.scroll.speed_at(seconds(12)).x, -125);
    EXPECT_NEAR(place(hours(1)), before - 62.5, 1e-6);
}

}  // namespace

}  // namespace tw::scrolling_test
