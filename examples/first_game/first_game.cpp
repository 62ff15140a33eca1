// The least that makes a game: a map, someone who runs and jumps through it, and a camera.
#include <tilewright/formats/loader.hpp>
#include <tilewright/game/jumper.hpp>
#include <tilewright/render/sprite_sheet.hpp>
#include <tilewright/sdl/launch.hpp>

class FirstGame : public tw::Game {
public:
    void update(const tw::Input& input, const tw::Clock& clock) override {
        hero_.update(walls_, input.direction(), input.held(tw::Key::space, tw::Key::pad_a), clock.step_seconds());
        camera_.follow(hero_.center(), clock.step_seconds());
    }

    void draw(tw::DrawList& list, const tw::Clock& clock) override {
        const tw::Sprite hero = tw::standing(picture_, hero_.feet());
        scene_.list(camera_.view(clock.now()), list, {&hero, 1});
    }

private:
    tw::Map map_ = tw::require(tw::load_map(EXAMPLES_FOLDER "/cave/Maps/cave.bin"));
    tw::Scene scene_{map_};
    tw::Collision walls_ = tw::require(tw::Collision::make(map_, {}, tw::Outside::solid));
    tw::Jumper hero_{{60, 140}};
    tw::Stamp picture_{tw::Image({6, 8}, tw::white)};
    tw::Camera camera_{.size = {320, 180}, .bounds = map_.canvas, .center = {160, 90}};
};

int main(int argc, char** argv) { return tw::launch<FirstGame>(argc, argv, {.title = "First game"}); }
