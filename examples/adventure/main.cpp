// A top-down errand in the village: find the baker's buns, clear the bridge, and feed the scout on the cliff.
#include <tilewright/audio/sound.hpp>
#include <tilewright/sdl/kit.hpp>

using namespace std::chrono_literals;
using tw::Key, tw::Layout, tw::Preset;

class Adventure : public tw::Game {
public:
    explicit Adventure(std::string save_file) : save_file_(std::move(save_file)) {
        for (const tw::Cell cell : {tw::Cell{18, 12}, tw::Cell{12, 1}, tw::Cell{20, 4}})
            world_.add({.type = "bun", .box = world_.box_of(cell), .tile = bun_tile});
        world_.add({.name = "Barrel", .box = world_.box_of({9, 8}), .tile = barrel_tile, .solid = true});
        world_.add({.name = "Flag", .box = world_.box_of({16, 9}), .solid = true});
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
        if (input.pressed(Key::enter, Key::space, Key::pad_a))
            for (const tw::Entity& other : world_.in_cell(hero_.ahead())) talk_to(other);
        if (input.pressed(Key::mouse_left) && !pointer_taken) {
            const tw::Cell goal = world_.passage().grid().cell_at(camera_.to_world(input.pointer()));
            if (const auto path = world_.paths().find(hero_.cell(), goal)) hero_.follow(path->cells);
        }

        const tw::Stride stride = hero_.update(input.direction(), clock.step_seconds());
        if (stride.arrived) footsteps_.on(hero_.ground()).play(0.5);
        if (stride.arrived) dialogue_.visible = false;
        if (const tw::Link* door = hero_.link(world_.map(), stride, false)) arrive(tw::require(world_.follow(*door)));
        triggers_.update(world_, tw::RectF::at(hero_.position(), {}).grown(8));
        camera_.zoom = std::clamp(camera_.zoom + (close_up_ ? 3 : -3) * clock.step_seconds(), 1.0, 2.0);
        camera_.follow(hero_.position(), clock.step_seconds());
    }

    void draw(tw::DrawList& list, const tw::Clock& clock) override {
        // Sprites and objects are sorted by the y of their feet, so the hero passes behind the flag, and before it.
        std::vector sprites{looks_.sprite(hero_, clock.now())};
        if (const auto flag = world_.find("Flag")) sprites.push_back(tw::standing(wave_.at(clock.now()), flag->feet()));
        world_.draw(list, camera_, clock.now(), sprites);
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

    void say(std::string_view line, std::string_view next_errand = {}) {
        words_.text.set(line);
        dialogue_.visible = true;
        ui_.focus(okay_);
        if (!next_errand.empty()) errand_ = next_errand;
    }

    void talk_to(const tw::Entity& other) {
        if (other.name == "Sign") say("Bakery and café, open from dawn. West: the bridge and the cliff.");
        if (other.name == "Baker" && errand_ != "buns") say("Hurry, while they are warm!");
        if (other.name == "Baker" && buns_ < 3) say("The wind blew three buns off my sill. Find them for me!");
        if (other.name == "Baker" && buns_ == 3 && errand_ == "buns")
            say("All three! Eat one for strength, and take the rest to the scout.", "clear the bridge");
        if (other.name == "Barrel" && errand_ == "buns") say("Too heavy for an empty stomach.");
        if (other.name == "Barrel" && errand_ == "clear the bridge") {
            world_.move(other.id, world_.box_of({10, 7}).origin());
            say("You heave the barrel onto the bank.", "feed the scout");
        }
        if (other.name == "Scout") say("Breakfast at last, and still warm. Thank you!", "the end");
        close_up_ = close_up_ || other.name == "Scout";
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
        const tw::Cell at = hero_.cell();
        const auto saved = world_.save(save_file_, {{"x", at.x}, {"y", at.y}, {"buns", buns_}, {"errand", errand_}});
        say(saved ? "Saved." : saved.error().message);
    }

    void load() {
        const auto values = world_.load(save_file_);
        say(values ? "Loaded." : "Nothing was loaded:\n" + values.error().message);
        if (!values) return;
        buns_ = tw::property(*values, "buns", 0);
        errand_ = tw::property(*values, "errand", "buns");
        arrive({tw::property(*values, "x", 0), tw::property(*values, "y", 0)});
    }

    static std::string file(const char* name) { return std::string(EXAMPLES_FOLDER "/adventure/") + name; }
    static tw::Sound sound(const char* name) { return tw::require(tw::Sound::load(file(name))); }
    static constexpr tw::Tile barrel_tile{6};
    static constexpr tw::Tile bun_tile{11};

    std::string save_file_;
    std::string errand_ = "buns";
    int buns_ = 0;
    bool close_up_ = false;
    tw::World world_ = tw::require(tw::World::open(file("../village/Data/Map001.rvdata2")));
    tw::Walker hero_{world_.passage(), world_.start()};
    tw::Camera camera_{.size = {480, 300}};
    tw::Triggers triggers_;

    tw::WalkCycle looks_ = tw::require(tw::WalkCycle::load(file("hero.png"), {32, 32}));
    tw::SpriteSheet flag_sheet_ = tw::require(tw::load_sprites(file("flag.png"), {48, 64}));
    tw::Clip wave_ = tw::Clip::from_sheet(flag_sheet_, {0, 1, 2, 3}, 150ms);
    tw::Music music_ = tw::require(tw::Music::load(file("morning.mod")));
    tw::Sound chime_ = sound("chime.wav");
    tw::Footsteps footsteps_{.ladder = sound("rung.wav"), .bush = sound("rustle.wav"), .usual = sound("step.wav")};

    tw::Interface ui_;
    tw::Lettering outlined_{.outline = tw::black};
    tw::Label& heading_ = ui_.add<tw::Label>(Layout::preset(Preset::top_left, {}, 4), "", outlined_);
    tw::Panel& dialogue_ = ui_.add<tw::Panel>(Layout::preset(Preset::bottom_wide, {0, 36}, 6));
    tw::Label& words_ = dialogue_.add<tw::Label>(Layout::preset(Preset::center_left, {}, 8), "");
    tw::Button& okay_ = dialogue_.add<tw::Button>(Layout::preset(Preset::center_right, {40, 18}, 8), "OK");
    tw::Scheduler scheduler_;
    tw::Scripts scripts_{scheduler_};
};

int main(int argc, char** argv) {
    return tw::launch(argc, argv, {.title = "Breakfast for the scout", .screen = {480, 300}},
                      "--save FILE says where F5 saves; by default adventure.save.", [](tw::CommandLine& words, auto&) {
                          return std::make_unique<Adventure>(words.take("--save").value_or("adventure.save"));
                      });
}
