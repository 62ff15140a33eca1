// A top-down errand in the village: find the baker's buns, clear the bridge, and feed the scout on the cliff.
#include <string>

#include <tilewright/audio/sound.hpp>
#include <tilewright/game/clip.hpp>
#include <tilewright/game/triggers.hpp>
#include <tilewright/game/walker.hpp>
#include <tilewright/game/widgets.hpp>
#include <tilewright/sdl/launch.hpp>

namespace {

using tw::Key;
using tw::Layout;
using tw::Preset;

constexpr tw::Tile barrel_tile{6};
constexpr tw::Tile bun_tile{11};
constexpr int lost_buns = 3;

tw::Sound sound(const char* name) { return tw::require(tw::Sound::load(std::string(EXAMPLES_FOLDER) + name)); }

class Adventure : public tw::Game {
public:
    explicit Adventure(std::string save_file) : save_file_(std::move(save_file)) {
        for (const tw::Cell cell : {tw::Cell{18, 12}, tw::Cell{12, 1}, tw::Cell{20, 4}})
            world_.add({.type = "bun", .box = world_.box_of(cell), .tile = bun_tile});
        world_.add({.name = "Barrel", .box = world_.box_of({9, 8}), .tile = barrel_tile, .solid = true});
        scripts_.start(pick_up_buns());
        scripts_.start(close_dialogues());
        music_.play(0.4);
        arrive(world_.start());
        say("The scout on the cliff has had no breakfast. Ask at the bakery!\nArrows or a click walk, Enter talks.");
    }

    void update(const tw::Input& input, const tw::Clock& clock) override {
        const bool pointer_taken = ui_.update(input);
        if (input.pressed(Key::f5)) save();
        if (input.pressed(Key::f9)) load();
        if (input.pressed(Key::z)) close_up_ = !close_up_;
        if (input.pressed(Key::mouse_left) && !pointer_taken) walk_to(camera_.to_world(input.pointer()));
        if (input.pressed(Key::enter, Key::space, Key::pad_a))
            for (const tw::Entity& other : world_.in_cell(hero_.ahead())) talk_to(other);

        const tw::Stride stride = hero_.update(input.direction(), clock.step_seconds());
        if (stride.arrived) {
            footsteps_.on(hero_.ground()).play(0.5);
            dialogue_.visible = false;
        }
        if (const tw::Link* door = hero_.link(world_.map(), stride, false)) arrive(tw::require(world_.follow(*door)));
        triggers_.update(world_, tw::RectF::at(hero_.position(), {}).grown(8));

        camera_.zoom = std::clamp(camera_.zoom + (close_up_ ? 3 : -3) * clock.step_seconds(), 1.0, 2.0);
        camera_.follow(hero_.position(), clock.step_seconds());
    }

    void draw(tw::DrawList& list, const tw::Clock& clock) override {
        const tw::Sprite hero = looks_.sprite(hero_, clock.now());
        world_.draw(list, camera_, clock.now(), {&hero, 1});
        heading_.text.set(status() + "\nF5 saves, F9 loads, Z zooms");
        ui_.draw(list);
    }

    std::string status() const override {
        const std::string place = tw::property(world_.map().properties, "display_name", "Somewhere");
        return place + ": " + (errand_ == "buns" ? std::to_string(buns_) + " of 3 buns" : errand_);
    }

private:
    void arrive(tw::Cell cell) {
        hero_ = tw::Walker(world_.passage(), cell);
        camera_.bounds = world_.map().canvas;
        camera_.look_at(hero_.position());
    }

    void walk_to(tw::Vec2 point) {
        if (const auto path = world_.paths().find(hero_.cell(), world_.passage().grid().cell_at(point)))
            hero_.follow(path->cells);
    }

    void say(std::string_view line) {
        words_.text.set(line);
        dialogue_.visible = true;
        ui_.focus(okay_);
    }

    void advance(const char* errand, const char* line) {
        errand_ = errand;
        chime_.play();
        say(line);
    }

    void talk_to(const tw::Entity& other) {
        if (other.name == "Sign") say("Bakery and café, open from dawn. West: the bridge and the cliff.");
        if (other.name == "Baker" && buns_ < lost_buns) say("The wind blew three buns off my sill. Find them for me!");
        if (other.name == "Baker" && buns_ == lost_buns && errand_ == "buns")
            advance("clear the bridge", "All three! Eat one for strength, and take the rest to the scout.");
        if (other.name == "Barrel" && errand_ == "buns") say("Too heavy for an empty stomach.");
        if (other.name == "Barrel" && errand_ == "clear the bridge") {
            world_.move(other.id, world_.box_of({10, 7}).origin());
            advance("feed the scout", "You heave the barrel onto the bank.");
        }
        if (other.name == "Scout") {
            close_up_ = true;
            advance("the end", "Breakfast at last, and still warm. Thank you!");
        }
    }

    tw::Script<> pick_up_buns() {
        for (;;) {
            const tw::Entity found = co_await triggers_.entered;
            if (found.type != "bun" || !world_.remove(found.id)) continue;
            ++buns_;
            chime_.play();
        }
    }

    tw::Script<> close_dialogues() {
        for (;; dialogue_.visible = false) co_await okay_.pressed;
    }

    void save() {
        const auto saved = world_.save(
            save_file_, {{"x", hero_.cell().x}, {"y", hero_.cell().y}, {"buns", buns_}, {"errand", errand_}});
        say(saved ? "Saved." : saved.error().message);
    }

    void load() {
        const auto values = world_.load(save_file_);
        say(values ? "Loaded." : "Nothing was loaded: " + values.error().message);
        if (!values) return;
        buns_ = tw::property(*values, "buns", 0);
        errand_ = tw::property(*values, "errand", "buns");
        arrive({tw::property(*values, "x", 0), tw::property(*values, "y", 0)});
    }

    std::string save_file_;
    std::string errand_ = "buns";
    int buns_ = 0;
    bool close_up_ = false;

    tw::World world_ = tw::require(tw::World::open(EXAMPLES_FOLDER "/village/Data/Map001.rvdata2"));
    tw::Walker hero_{world_.passage(), world_.start()};
    tw::Camera camera_{.size = {480, 300}};
    tw::Triggers triggers_;
    tw::Effect gold_coat_ = tw::Effect::palette_swap({{tw::Color::rgb(0x4878c0), tw::Color::rgb(0xe0a020)}});
    tw::WalkCycle looks_ = tw::require(
        tw::WalkCycle::load(EXAMPLES_FOLDER "/village/Graphics/Characters/$Scout.png", {32, 32}, gold_coat_));

    tw::Music music_ = tw::require(tw::Music::load(EXAMPLES_FOLDER "/adventure/morning.mod"));
    tw::Sound chime_ = sound("/adventure/chime.wav");
    tw::Footsteps footsteps_{.ladder = sound("/adventure/rung.wav"),
                             .bush = sound("/adventure/rustle.wav"),
                             .usual = sound("/adventure/step.wav")};

    tw::Interface ui_;
    tw::Label& heading_ =
        ui_.add<tw::Label>(Layout::preset(Preset::top_left, {}, 4), "", tw::Lettering{.outline = tw::black});
    tw::Panel& dialogue_ = ui_.add<tw::Panel>(Layout::preset(Preset::bottom_wide, {0, 36}, 6));
    tw::Label& words_ = dialogue_.add<tw::Label>(Layout::preset(Preset::center_left, {}, 8), "");
    tw::Button& okay_ = dialogue_.add<tw::Button>(Layout::preset(Preset::center_right, {40, 18}, 8), "OK");
    tw::Scheduler scheduler_;
    tw::Scripts scripts_{scheduler_};
};

}  // namespace

int main(int argc, char** argv) {
    return tw::launch(argc, argv, {.title = "Breakfast for the scout", .screen = {480, 300}},
                      "A small adventure. --save FILE says where F5 saves; by default adventure.save.",
                      [](tw::CommandLine& words, tw::WindowOptions&) {
                          return std::make_unique<Adventure>(words.take("--save").value_or("adventure.save"));
                      });
}
