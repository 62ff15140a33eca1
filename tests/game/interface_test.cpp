#include <tilewright/game/arrow.hpp>
#include <tilewright/game/widgets.hpp>
#include <tilewright/render/compositor.hpp>

#include "support/support.hpp"

namespace tw::interface_test {

namespace {

constexpr Rect parent{0, 0, 800, 600};

TEST(Layout, EachEdgeIsAnchorTimesParentPlusMargin) {
    EXPECT_EQ((Layout{{0, 0, 1, 1}, {50, 50, -50, -50}}.place(parent)), (Rect{50, 50, 700, 500}));
    EXPECT_EQ((Layout{{1, 0, 1, 0}, {-100, 0, 0, 50}}.place(parent)), (Rect{700, 0, 100, 50}));
    EXPECT_EQ((Layout{{.5, 1, .5, 1}, {-50, -100, 50, -50}}.place(parent)), (Rect{350, 500, 100, 50}));
}

TEST(Layout, HasGodotsSixteenPresets) {
    const std::vector<Rect> expected{{10, 10, 100, 50},   {690, 10, 100, 50},  {10, 540, 100, 50},  {690, 540, 100, 50},
                                     {10, 275, 100, 50},  {350, 10, 100, 50},  {690, 275, 100, 50}, {350, 540, 100, 50},
                                     {350, 275, 100, 50}, {10, 10, 100, 580},  {10, 10, 780, 50},   {690, 10, 100, 580},
                                     {10, 540, 780, 50},  {350, 10, 100, 580}, {10, 275, 780, 50},  {10, 10, 780, 580}};
    for (int i = 0; i < 16; ++i) EXPECT_EQ(Layout::preset(Preset(i), {100, 50}, 10).place(parent), expected[i]) << i;
}

TEST(Layout, AMinimumGrowsAwayFromTheAnchor) {
    EXPECT_EQ(Layout::preset(Preset::bottom_right).place(parent, {30, 20}), (Rect{770, 580, 30, 20}));
    EXPECT_EQ(Layout::preset(Preset::center).place(parent, {30, 20}), (Rect{385, 290, 30, 20}));
    EXPECT_EQ((Layout{{0, 0, 1, 1}, {50, 50, -50, -50}, {40, 0}}.place({0, 0, 60, 60})), (Rect{50, 50, 40, 0}));
}

TEST(Layout, NeighboursMeetAtAnyParentSize) {
    for (int width = 1; width < 50; ++width)
        EXPECT_EQ((Layout{{0, 0, 1 / 3.0, 1}}.place({7, 0, width, 9}).right()),
                  (Layout{{1 / 3.0, 0, 1, 1}}.place({7, 0, width, 9}).x));
}

Script<> count_presses(Button& button, int& count) {
    while (true) {
        co_await button.pressed;
        ++count;
    }
}

struct InterfaceTest : testing::Test {
    InterfaceTest() {
        scripts.start(count_presses(yes, presses));
        step({{.kind = InputEvent::Kind::screen, .value = {200, 100}}});
    }
    bool step(const std::vector<InputEvent>& events) {
        for (const InputEvent& event : events) input.apply(event);
        const bool taken = ui.update(input);
        input.end_step();
        return taken;
    }
    static InputEvent point(Point at) { return {.kind = InputEvent::Kind::pointer, .value = at}; }
    static InputEvent press(Key key) { return {InputEvent::Kind::press, key}; }
    static InputEvent release(Key key) { return {InputEvent::Kind::release, key}; }

    Interface ui;
    Panel& panel = ui.add<Panel>(Layout::preset(Preset::bottom_wide, {0, 40}), Box{test::blue, test::red});
    Button& no = panel.add<Button>(Layout::preset(Preset::center_left, {40, 20}, 5), "No");
    Button& yes = panel.add<Button>(Layout::preset(Preset::center_right, {40, 20}, 5), "Yes");
    Input input;
    int presses = 0;
    Scripts scripts{Scheduler()};
};

TEST_F(InterfaceTest, NestedWidgetsFollowAResize) {
    EXPECT_EQ(yes.area(), (Rect{155, 70, 40, 20}));
    step({{.kind = InputEvent::Kind::screen, .value = {300, 200}}});
    EXPECT_EQ(yes.area(), (Rect{255, 170, 40, 20}));
}

TEST_F(InterfaceTest, TheFrontmostVisibleWidgetIsHit) {
    yes.add<Label>(Layout::preset(Preset::full_rect), "over");
    step({});
    EXPECT_EQ(ui.hit({160, 75}), &yes);
    EXPECT_EQ(ui.hit({100, 75}), &panel);
    EXPECT_EQ(ui.hit({100, 59}), nullptr);
    panel.visible = false;
    EXPECT_FALSE(step({point({160, 75})}));
}

TEST_F(InterfaceTest, AClickMustBeginAndEndOnAnEnabledButton) {
    EXPECT_TRUE(step({point({160, 75}), press(Key::mouse_left), release(Key::mouse_left)}));
    EXPECT_EQ(presses, 1);
    step({press(Key::mouse_left)});
    step({point({10, 75}), release(Key::mouse_left)});
    step({press(Key::mouse_left)});
    step({point({160, 75}), release(Key::mouse_left)});
    yes.enabled = false;
    step({press(Key::mouse_left), release(Key::mouse_left)});
    EXPECT_EQ(presses, 1);
}

TEST_F(InterfaceTest, KeysMoveTheFocusAndPress) {
    step({press(Key::tab), release(Key::tab)});
    EXPECT_TRUE(no.is_focused());
    step({press(Key::pad_down)});
    step({press(Key::enter)});
    EXPECT_EQ(presses, 1);
}

TEST_F(InterfaceTest, ALabelGrowsToItsTextOrWrapsIt) {
    auto& label = ui.add<Label>(Layout::preset(Preset::top_right, {50, 0}), "one two three four");
    step({});
    EXPECT_GT(label.area().width, 50);
    EXPECT_EQ(label.area().right(), 200);
    label.wraps = true;
    step({});
    EXPECT_EQ(label.area(), (Rect{150, 0, 50, 20}));
}

TEST_F(InterfaceTest, DrawsPanelsAndWholeNumberEnlargedImages) {
    ui.add<ImageBox>(Layout::preset(Preset::top_left, {7, 7}), test::picture({"gy", "yg"}));
    DrawList list;
    list.reset({0, 0, 200, 100});
    ui.draw(list);
    const Image image = compose(list);
    EXPECT_EQ(image.cropped({0, 59, 3, 3}), test::picture({"...", ".rr", "rbb"}));
    EXPECT_EQ(image.cropped({0, 2, 7, 2}), test::picture({"gggyyy.", "yyyggg."}));
}

TEST(TextSprite, TheBuiltInFontIsCrispAndTakesAnOutline) {
    const TextSprite text({.outline = black}, "i");
    DrawList list;
    list.reset({0, 0, 3, 6});
    text.draw(list, {});
    EXPECT_EQ(compose(list), test::picture({"...", "kkk", "kwk", "kkk", "kwk", "kwk"}));
    for (char c = '!'; c <= '~'; ++c)
        EXPECT_EQ(Stamp(pixel_font().draw({&c, 1})).coverage() == Coverage::empty, false) << c;
}

TEST(TextSprite, AThresholdMakesAnyFontCrisp) {
    const auto font = Font::system();
    if (!font) GTEST_SKIP() << font.error();
    const Image smooth = font->draw("Kämpfe");
    EXPECT_EQ(Stamp(smooth).coverage(), Coverage::translucent);
    EXPECT_EQ(Stamp(Effect::alpha_threshold().applied_to(smooth)).coverage(), Coverage::cut_out);
}

TEST(Arrow, PlacesTwentySegmentsOnItsCurve) {
    const auto segments = Arrow{}.segments({400, 600}, {700, 200});
    ASSERT_EQ(segments.size(), 20);
    EXPECT_EQ(segments[0].angle, -90);
    EXPECT_NEAR(segments[10].position.x, 468.538, 5e-4);
    EXPECT_NEAR(segments[10].position.y, 223.619, 5e-4);
    EXPECT_NEAR(segments[10].angle, -55.003, 5e-4);
    EXPECT_NEAR(segments[19].angle, 26.730, 5e-4);
    EXPECT_EQ(segments[19].position, (Vec2{700, 200}));
    EXPECT_EQ(segments[19].scale, 1);
    for (int i = 0; i < 19; ++i) EXPECT_NEAR(segments[i].scale, 0.2 + 0.8 * i / 18, 1e-12);
}

TEST(Arrow, ItsFactorsCanBeSet) {
    const CubicBezier curve = Arrow{{0.5, 0}, {1, -1}}.curve({0, 0}, {10, 20});
    EXPECT_EQ(curve.first_control, (Vec2{5, 20}));
    EXPECT_EQ(curve.second_control, (Vec2{10, 0}));
}

TEST(Arrow, CanBeEvenlySpaced) {
    const auto segments = Arrow{.even = true}.segments({400, 600}, {700, 200});
    const auto gap = [&](int i) {
        const Vec2 d = segments[i].position - segments[i - 1].position;
        return std::hypot(d.x, d.y);
    };
    for (int i = 2; i < 20; ++i) EXPECT_NEAR(gap(i), gap(1), 0.2);
}

TEST(Arrow, OfNoLengthIsHarmless) {
    for (const bool even : {false, true})
        for (const ArrowSegment& segment : Arrow{.even = even}.segments({5.1, 7.3}, {5.1, 7.3})) {
            EXPECT_EQ(segment.position, (Vec2{5.1, 7.3}));
            EXPECT_EQ(segment.angle, -90);
        }
}

TEST(Input, ATapWithinOneStepIsNotLost) {
    Input input;
    input.apply({InputEvent::Kind::press, Key::left});
    input.apply({InputEvent::Kind::release, Key::left});
    input.apply({.kind = InputEvent::Kind::stick, .value = {20, 90}});
    EXPECT_EQ(input.direction(), (Point{-1, 1}));
    input.end_step();
    EXPECT_FALSE(input.held(Key::left));
}

TEST(Recording, ComesBackFromItsText) {
    Recording recording{{{0, {.kind = InputEvent::Kind::pointer, .value = {-3, 9}}}}};
    for (std::size_t key = 0; key < key_count; ++key)
        recording.entries.push_back({7, {InputEvent::Kind::press, Key(key)}});
    EXPECT_EQ(Recording::parse(recording.text(), "a")->entries, recording.entries);
    EXPECT_EQ(to_string(Key::pad_right), "pad_right");
    EXPECT_EQ(Recording::parse("# hand-made\r\n 9\tRelease  SPACE \r\n2 press space # go\r\n", "a")->text(),
              "2 press space\n9 release space\n");
}

TEST(Recording, OneThatTheFirstReleaseWroteStillOpens) {
    using Kind = InputEvent::Kind;
    std::vector<Recording::Entry> expected{{1, {.kind = Kind::screen, .value = {320, 200}}},
                                           {2, {.kind = Kind::pointer, .value = {-3, 9}}},
                                           {3, {.kind = Kind::stick, .value = {100, -41}}}};
    for (int key = 0; key <= static_cast<int>(Key::pad_right); ++key) expected.push_back({4, {Kind::press, Key(key)}});
    expected.push_back({5, {Kind::release, Key::space}});
    const File file = require(File::open(test::source_path("tests/game/saved/every-event.replay")));
    EXPECT_EQ(require(Recording::parse(require(file.read()), file.name())).entries, expected);
}

TEST(Recording, NamesTheLineThatItCannotRead) {
    for (const std::string line :
         {"press a", "1 press nothing", "1 pointer 3", "-1 press a", "1 screen 0,5", "1 screen 99999,5"})
        EXPECT_EQ(Recording::parse("1 press a\n" + line, "moves.txt").error().place, (Place{"moves.txt", 2})) << line;
}

}  // namespace

}  // namespace tw::interface_test
