// The code of docs/library/games.md.
#include <tilewright/game/arrow.hpp>
#include <tilewright/game/camera.hpp>
#include <tilewright/game/clock.hpp>
#include <tilewright/game/jumper.hpp>
#include <tilewright/game/strip.hpp>
#include <tilewright/game/together.hpp>
#include <tilewright/game/widgets.hpp>
#include <tilewright/render/sprite_sheet.hpp>
#include <tilewright/render/vertex_batches.hpp>

#include "support/support.hpp"

namespace tw::games_manual {

namespace {

using namespace std::chrono_literals;
using test::blue;
using test::green;
using test::red;

TEST(GamesManual, Scrolling) {
    Map map{.canvas = {0, 0, 1000, 180}};
    const Image sky({8, 60}, blue);
    const Image hills({8, 36}, green);
    const Image turf({8, 8}, red);
    const Image cliff({4, 8}, white);
    const Clock clock;
    const Jumper hero({0, 0});
    const std::vector<Sprite> sprites;
    DrawList list;
    tw::add_strip(map, {.body = sky, .parallax = 0});                                  // a still row
    tw::add_strip(map, {.body = hills, .at = {0, 60}, .parallax = 0.5, .speed = -4});  // an endless one
    tw::Layer& islands = tw::add_strip(map, {.body = turf, .cap = cliff, .length = 640, .gap = 160, .at = {0, 96}});
    tw::change_speed(islands, {-120, 0}, clock.now(), 2s);  // eases in

    const tw::Scene scene(map);
    tw::Camera camera{.size = {320, 180}, .bounds = map.canvas, .slack = {16, 8}};
    camera.look_at(hero.center());
    camera.follow(hero.center(), clock.step_seconds());  // on each step
    scene.list(camera.view(clock.now()), list, sprites);

    EXPECT_EQ(islands.scroll.speed_at(2s).x, -120);
    EXPECT_EQ(compose(list).cropped({3, 95, 2, 2}), test::picture({"gg", "wr"}));
}

TEST(GamesManual, Sprites) {
    const Image image({128, 32}, red);
    const Map map{.sorted_pass = 2};
    const Vec2 feet{40, 40};
    tw::SpriteSheet sheet(image, {8, 8});
    tw::Effect hit = tw::Effect::palette_swap({{red, blue}}).then(tw::Effect::silhouette());
    hit.set("amount", 0.5);

    tw::Sprite sprite = tw::standing(sheet.stamp({.index = 16, .columns = 2, .rows = 2, .flip_x = true}, hit), feet);
    sprite.pose.rotation = 15;                  // about pose.pivot, as is pose.scale
    sprite.pass = map.sorted_pass.value_or(0);  // sorts by y among the tiles

    EXPECT_EQ(sprite.stamp->image(), Image({16, 16}, mixed(blue, white, 0.5)));
}

struct Door {
    Signal<int> opened;
};
struct Guard {
    Signal<> died;
};

Script<> chase(Guard& /*guard*/) { co_await wait(3s); }

tw::Script<int> ambush(Door& door, Guard& guard) {
    const int key = co_await door.opened;  // a tw::Signal<int>
    co_await tw::wait(500ms);
    const auto first = co_await tw::first_of(chase(guard), guard.died);
    co_return first.index() == 0 ? key : 0;
}

TEST(GamesManual, Scripts) {
    Door door;
    Guard guard;
    tw::Scheduler scheduler;  // scheduler.advance_to(clock.now()) on each step
    tw::Scripts scripts(scheduler);
    tw::Running<int> running = scripts.start(ambush(door, guard));

    door.opened.emit(9);
    scheduler.advance(4s);
    EXPECT_EQ(running.result(), 9);
}

TEST(GamesManual, LayoutAndBatches) {
    const Image portrait({16, 16}, green);
    const Stamp body(Image({4, 4}, red));
    const Stamp head(Image({8, 8}, red));
    const Vec2 card{100, 90};
    const Vec2 pointer{150, 20};
    Input input;
    input.apply({.kind = InputEvent::Kind::screen, .value = {200, 100}});
    input.apply({.kind = InputEvent::Kind::pointer, .value = {180, 78}});
    DrawList list;
    list.reset({0, 0, 200, 100});
    tw::Interface ui;
    auto& panel = ui.add<tw::Panel>(tw::Layout{.anchors = {0, 1, 1, 1}, .margins = {4, -40, -4, -4}});
    panel.add<tw::ImageBox>(tw::Layout::preset(tw::Preset::center_left, {32, 32}, 2), portrait);
    panel.add<tw::Label>(tw::Layout::preset(tw::Preset::center), "Open the gate?");
    auto& yes = panel.add<tw::Button>(tw::Layout::preset(tw::Preset::center_right, {}, 4), "Yes");

    const bool pointer_taken = ui.update(input);  // emits yes.pressed
    ui.draw(list);
    tw::Arrow{.even = true}.draw(list, card, pointer, body, head);  // the targeting arrow

    EXPECT_TRUE(pointer_taken && yes.is_focused());

    VertexBatches batches({.page_side = 256});
    int uploads = 0;
    int calls = 0;
    const auto upload = [&](const auto&...) { ++uploads; };
    const auto draw = [&](const DrawCall&) { ++calls; };
    batches.build(list);
    for (const tw::AtlasPage& page : batches.pages()) upload(page.image, page.changed);
    if (batches.vertices_changed()) upload(batches.vertices(), batches.indices());
    for (const tw::DrawCall& call : batches.calls()) draw(call);

    EXPECT_EQ(uploads, 2);
    EXPECT_EQ(calls, 1);
}

}  // namespace

}  // namespace tw::games_manual
