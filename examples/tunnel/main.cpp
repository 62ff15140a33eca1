// A hover-bike run at 128x128. It shows art from a PICO-8 cart, parallax rows, islands with mirrored end caps, a speed
// that ramps, and a palette swap.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <tilewright/formats/pico8.hpp>
#include <tilewright/game/strip.hpp>
#include <tilewright/game/text_sprite.hpp>
#include <tilewright/render/sprite_sheet.hpp>
#include <tilewright/sdl/launch.hpp>

namespace {

using namespace std::chrono_literals;
using tw::pico8::color;

// Islands as left, top and length. Crystals stand on them, and a ring hangs over each gap and crystal.
constexpr std::array<std::array<int, 3>, 9> islands{{{-16, 96, 204},
                                                     {216, 96, 144},
                                                     {388, 88, 128},
                                                     {548, 96, 176},
                                                     {760, 88, 96},
                                                     {892, 80, 112},
                                                     {1052, 96, 224},
                                                     {1324, 88, 112},
                                                     {1484, 96, 320}}};
constexpr std::array<tw::Vec2, 4> crystals{{{292, 96}, {640, 96}, {1170, 96}, {1580, 96}}};
constexpr double finish = 1700;
constexpr double water = 126;

tw::SpriteSheet load_art() {
    // Black is a colour here, so bright green stands for clear. Two colours come from the display palette.
    const auto palette = tw::pico8::Palette{}.with_transparent(0, false).with_transparent(11).with(3, 131).with(5, 130);
    return {tw::require(tw::pico8::load_cart(EXAMPLES_FOLDER "/tunnel/tunnel.p8")).sheet(palette), {8, 8}};
}

tw::Map build_world(const tw::SpriteSheet& art) {
    tw::Map map;
    // The sky and the sun stay still. The five rows before them slide by ever faster.
    add_strip(map, {.body = art.picture({64, 1, 12}), .parallax = 0});
    add_strip(map, {.cap = art.picture({171, 2, 4}), .repeats = false, .at = {66, 42}, .parallax = 0});
    add_strip(map, {.body = art.picture({32, 6, 2}), .gap = 44, .at = {0, 26}, .parallax = 0.03, .speed = -3});
    add_strip(map, {.body = art.picture({71, 8, 3}), .at = {0, 58}, .parallax = 0.08});
    add_strip(map, {.body = art.picture({119, 8, 3}), .at = {0, 59}, .parallax = 0.2});
    add_strip(map, {.body = art.picture({167, 4, 6}), .at = {0, 83}, .parallax = 0.35, .speed = -6});
    add_strip(map, {.cap = art.picture({65, 6, 12}), .at = {0, 0}, .parallax = 0.6});
    for (const auto [left, top, length] : islands)
        add_strip(map, {.name = "island",
                        .body = art.picture({14, 2, 4}),
                        .cap = art.picture({12, 2, 4}),
                        .length = length,
                        .repeats = false,
                        .at = {left, top}});
    return map;
}

class Tunnel : public tw::Game {
public:
    Tunnel() { reset(); }

    void update(const tw::Input& input, const tw::Clock& clock) override {
        const bool pressed = input.pressed(tw::Key::space, tw::Key::up, tw::Key::mouse_left, tw::Key::pad_a);
        const bool is_over = state_ == State::won || state_ == State::lost;
        if (pressed && state_ == State::ready) {
            state_ = State::riding;
            since_ = clock.now();
        } else if (pressed && is_over && clock.now() > since_ + 500ms) {
            reset();
        } else if (state_ == State::riding) {
            if (pressed && grounded_) fall_speed_ = -150;
            ride(clock);
        } else if (state_ == State::won) {
            bike_.x = std::min(bike_.x + 2, finish + 100);
        }
    }

    void draw(tw::DrawList& list, const tw::Clock& clock) override {
        const auto beat = static_cast<int>(clock.now() / 100ms);
        sprites_.assign({standing(art_.stamp({173, 2, 4}), {finish + 6, 97})});
        for (const tw::Vec2 at : crystals) sprites_.push_back(standing(art_.stamp({23}), at + tw::Vec2{0, 1}));
        for (const tw::Vec2 at : rings_) sprites_.push_back(standing(art_.stamp({7 + beat % 4}), at));

        const tw::Vec2 hovering = bike_ - tw::Vec2{0, beat / 3 % 2 == 0 ? 1.0 : 0.0};
        const tw::Block bike{beat % 2 * 3, 3, 2};
        const bool burns = state_ == State::lost && beat % 2 == 0;
        sprites_.push_back(standing(burns ? art_.stamp(bike, burning_) : art_.stamp(bike), hovering));
        if (state_ == State::riding || state_ == State::won)
            sprites_.push_back(standing(art_.stamp({6 + beat % 2 * 16}), hovering - tw::Vec2{15, 0}));

        const tw::Point camera{tw::rounded({std::min(bike_.x - 32, finish - 96), 0}).x, 0};
        scene_.list({tw::Rect::at(camera, {128, 128}), clock.now(), true}, list, sprites_);

        list.add(art_.stamp({7}), tw::Point{3, 117});
        score_.set(fmt::format("{}/{}", ring_count_ - rings_.size(), ring_count_));
        score_.draw(list, {12, 114});
        list.add_fill({64, 120, 60, 3}, color(0));
        list.add_fill({65, 121, static_cast<int>(58 * std::min(bike_.x / finish, 1.0)), 1}, color(10));
        if (state_ == State::riding) return;
        title_.set(state_ == State::ready ? "TUNNEL" : (state_ == State::won ? "YOU WIN!" : "CRASH!"));
        hint_.set(state_ == State::ready ? "Space: ride and jump" : "Space: try again");
        title_.draw(list, {64, 18}, {0.5, 0});
        hint_.draw(list, {64, 42}, {0.5, 0});
    }

    std::string status() const override {
        constexpr std::array names{"ready", "riding", "won", "lost"};
        return fmt::format("{} at {:.0f} with {} rings", names[static_cast<int>(state_)], bike_.x,
                           ring_count_ - rings_.size());
    }

private:
    enum class State { ready, riding, won, lost };
    static constexpr tw::Vec2 start{32, 96};

    void reset() {
        state_ = State::ready;
        bike_ = start;
        fall_speed_ = 0;
        rings_.clear();
        for (const tw::Vec2 at : crystals) rings_.push_back(at - tw::Vec2{0, 28});
        for (std::size_t i = 1; i < islands.size(); ++i)
            rings_.push_back({islands[i][0] - 14.0, islands[i - 1][1] - 28.0});
        ring_count_ = rings_.size();
    }

    void ride(const tw::Clock& clock) {
        // How far the bike has come is a function of time alone, so it never drifts.
        const tw::Scroll pace{.speed = {60, 0}, .ramp = tw::SpeedRamp{.duration = 16s, .speed = {115, 0}}};
        const double height_before = bike_.y;
        fall_speed_ += 420 * clock.step_seconds();
        bike_ = {start.x + pace.travel(clock.now() - since_).x, bike_.y + fall_speed_ * clock.step_seconds()};

        grounded_ = false;
        bool crashed = bike_.y > water;
        for (const tw::Layer& island : map_.layers) {
            const auto under = [&](double dx) { return strip_covers(map_, island, {}, bike_.x + dx); };
            if (island.name != "island" || bike_.y < island.offset.y || !(under(-5) || under(5))) continue;
            if (height_before > island.offset.y + 4) {
                crashed = crashed || under(5);
            } else if (fall_speed_ > 0) {
                bike_.y = island.offset.y;
                fall_speed_ = 0;
                grounded_ = true;
            }
        }

        const tw::RectF body{bike_.x - 9, bike_.y - 14, 18, 12};
        std::erase_if(rings_, [&](tw::Vec2 ring) { return body.grown(4).contains(ring - tw::Vec2{0, 4}); });
        for (const tw::Vec2 at : crystals) crashed = crashed || body.contains(at - tw::Vec2{0, 4});
        if (crashed || (bike_.x > finish && grounded_)) {
            state_ = crashed ? State::lost : State::won;
            since_ = clock.now();
        }
    }

    tw::SpriteSheet art_ = load_art();
    tw::Map map_ = build_world(art_);
    tw::Scene scene_{map_};
    tw::Effect burning_ =
        tw::Effect::palette_swap({{color(7), color(10)}, {color(6), color(9)}, {color(13), color(8)}});
    tw::TextSprite title_{{.style = {.color = color(10)}, .outline = color(0), .scale = 2}};
    tw::TextSprite hint_{{.outline = color(0)}};
    tw::TextSprite score_{{.outline = color(0)}};
    std::vector<tw::Sprite> sprites_;

    State state_ = State::ready;
    tw::Time since_{};  // When the state last changed.
    tw::Vec2 bike_;
    double fall_speed_ = 0;
    bool grounded_ = true;
    std::vector<tw::Vec2> rings_;
    std::size_t ring_count_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    return tw::launch<Tunnel>(argc, argv, {.title = "Tunnel", .screen = tw::pico8::screen_size},
                              "Ride to the flag. Space starts the bike and jumps.");
}
