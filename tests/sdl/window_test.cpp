#include <array>

#include <tilewright/core/hash.hpp>
#include <tilewright/game/strip.hpp>
#include <tilewright/game/widgets.hpp>
#include <tilewright/sdl/window.hpp>

#include "support/support.hpp"

// Last, since on Windows it would else choose a version of the system that is too old for the standard library.
#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace tw::window_test {

namespace {

/// With no display, unless SDL_VIDEODRIVER asks for one, which tests a real GPU instead.
Window open_window(const WindowOptions& options) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 0);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    return require(Window::open(options));
}

Image noise(Size size, std::uint32_t seed, const std::vector<std::uint8_t>& alphas) {
    Image image(size);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) {
            const std::uint32_t bits = hash_cell({x, y}, seed);
            image[{x, y}] = Color::rgb(bits, alphas[(bits >> 24) % alphas.size()]);
        }
    return image;
}

/// Pixels in which some channel differs by more than rounding explains.
int differing(const Image& a, const Image& b) {
    constexpr int rounding = 4;
    int count = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        const Color p = a.pixels()[i];
        const Color q = b.pixels()[i];
        count += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > rounding ? 1 : 0;
    }
    return count;
}

struct BackEnds : testing::Test {
    BackEnds() {
        map.background = Color::rgb(0x203040);
        add_strip(map, {.body = noise({9, 20}, 1, {255}), .parallax = 0.5, .speed = -7});
        map.add_tileset(Tileset::cut("solid", Sheet::from_image("solid", noise({32, 8}, 2, {255})), {8, 8}));
        map.add_tileset(Tileset::cut("lace", Sheet::from_image("lace", noise({32, 8}, 3, {0, 255})), {8, 8}));
        for (const std::uint32_t first : {1, 5}) {
            CellLayer& cells = *map.add_tile_layer("tiles").cells();
            for (int i = 0; i < 400; ++i)
                if (const std::uint32_t bits = hash_cell({i, 0}, first); bits % 3 > 0)
                    cells.tiles.set({i % 20, i / 20}, {(first + bits / 3 % 4) | (bits & 0xe0000000)});
        }
    }

    Map map = Map::blank({.cell = {8, 8}}, {20, 20});
    Window window = open_window({.screen = {96, 64}});
    DrawList list;
};

TEST_F(BackEnds, DrawScrollingTilesExactlyAlikeInOneCall) {
    const Scene scene(map);
    for (int frame = 0; frame < 5; ++frame) {
        scene.list({{frame * 13 - 5, frame * 3, 96, 64}, std::chrono::seconds(frame), true}, list);
        ASSERT_EQ(require(window.capture(list)), compose(list));
        EXPECT_EQ(window.draw_calls(), 1);
        EXPECT_TRUE(window.show(list));
    }
}

TEST_F(BackEnds, AgreeOnSpritesShapesTextAndClipping) {
    const Stamp ghost(noise({12, 10}, 4, {0, 90, 200, 255}));
    const std::vector<Sprite> sprites{
        {&ghost, {.position = {3, 4}}},
        {&ghost, {.position = {20, 4}}, Color::rgb(0xff8040, 160)},
        {&ghost, {.position = {60, 2}, .scale = {-2, 2}}},
        {&ghost, {.position = {70, 30}, .pivot = {6, 5}, .scale = {1.5, 1.5}, .rotation = 30}},
        {&ghost, {.position = {5, 20}}, white, BlendMode::add},
    };
    const Scene scene(map);
    scene.list({.area = {0, 0, 96, 64}}, list, sprites);
    list.set_state({10, 30, 30, 20});
    list.add_polygon(std::array<Vec2, 3>{{{2.5, 31}, {50, 35.2}, {20, 60}}}, Color::rgb(0x00ffff, 150));
    Interface ui;
    ui.add<Button>(Layout::preset(Preset::bottom_right, {}, 2), "Both");
    ui.draw(list);
    EXPECT_EQ(differing(require(window.capture(list)), compose(list)), 0);
    EXPECT_LE(window.draw_calls(), 5);
}

TEST_F(BackEnds, DifferOnlyAlongTheEdgesOfAnUnsmoothedTurn) {
    const Stamp card(Image({30, 20}, test::yellow));
    list.reset({0, 0, 96, 64}, test::blue);
    list.add(card, Pose{.position = {48, 32}, .pivot = {15, 10}, .rotation = 33}.transform());
    EXPECT_LT(differing(require(window.capture(list)), compose(list)), 2 * (30 + 20));
}

TEST_F(BackEnds, AgreeOnOtherBlendModesThroughTheCompositor) {
    map.layers.back().blend = BlendMode::overlay;
    const Scene scene(map);
    for (const Size size : {Size{96, 64}, Size{50, 70}}) {
        scene.list({.area = Rect::at({}, size)}, list);
        EXPECT_EQ(require(window.capture(list)), compose(list));
    }
}

/// Gives the input after all that is waiting.
Input polled(Window& window) {
    std::vector<InputEvent> events;
    EXPECT_TRUE(window.poll(events));
    Input input;
    for (const InputEvent& event : events) input.apply(event);
    return input;
}

TEST(Window, ReportsKeysAndThePointerInTheScreensPixels) {
    Window window = open_window({.screen = {100, 50}, .window = {320, 200}});
    EXPECT_EQ(polled(window).screen(), (Size{100, 50}));
    for (const SDL_Scancode code :
         {SDL_SCANCODE_Z, SDL_SCANCODE_0, SDL_SCANCODE_SPACE, SDL_SCANCODE_F12, SDL_SCANCODE_UP}) {
        SDL_Event key{.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = code}}};
        SDL_PushEvent(&key);
    }
    SDL_Event motion{.motion = {.type = SDL_MOUSEMOTION, .x = 40, .y = 31}};
    SDL_Event click{.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}};
    SDL_PushEvent(&motion);
    SDL_PushEvent(&click);
    const Input input = polled(window);
    for (const Key key : {Key::z, Key::digit_0, Key::space, Key::f12, Key::up, Key::mouse_right})
        EXPECT_TRUE(input.pressed(key)) << to_string(key);
    EXPECT_EQ(input.pointer(), (Point{10, 2}));
}

TEST(Window, FindsAGamepadThatIsPluggedInLater) {
    Window window = open_window({});
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    polled(window);
    SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    ASSERT_NE(pad, nullptr);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    EXPECT_EQ(polled(window).direction(), (Point{-1, -1}));
}

}  // namespace

}  // namespace tw::window_test
