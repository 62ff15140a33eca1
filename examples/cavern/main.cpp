// A platformer that digs for gems before its lantern burns out. It shows a map edited while it is played, with
// autotiling, waving grass and collision following each stroke; a camera; and an effect of one's own.
#include <array>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/game/jumper.hpp>
#include <tilewright/game/walker.hpp>
#include <tilewright/game/widgets.hpp>
#include <tilewright/render/sprite_sheet.hpp>
#include <tilewright/sdl/launch.hpp>
#include <tilewright/world/history.hpp>

namespace {

using namespace std::chrono_literals;

constexpr std::array<tw::Cell, 5> buried_gems{{{14, 22}, {27, 24}, {36, 19}, {47, 24}, {64, 22}}};
constexpr double full_lantern = 25;  // Seconds.
constexpr double oil_per_gem = 3;

// Cells of sprites.png.
enum Art { miner_standing, miner_striding, miner_passing, miner_jumping, pickaxe, gem, gem_glinting, lantern };

/// Night in bands, beyond a circle whose radius is a share of the picture's width.
tw::Color darken(tw::Color night, tw::Vec2 uv, const tw::Parameters& parameters) {
    const double beyond = std::hypot(uv.x - 0.5, uv.y - 0.5) - parameters.number("radius");
    return faded(night, std::clamp(std::ceil(beyond * 50), 0.0, 5.0) * 0.17);
}

class Cavern : public tw::Game {
public:
    Cavern() {
        ui_.add<tw::ImageBox>(tw::Layout::preset(tw::Preset::top_left, {}, 3), art_.picture({lantern}));
        ui_.add<tw::ImageBox>(tw::Layout::preset(tw::Preset::top_right, {}, 3).moved({-20, 0}), art_.picture({gem}));
        restart();
    }

    void update(const tw::Input& input, const tw::Clock& clock) override {
        scheduler_.advance_to(clock.now());
        if (is_over() && input.pressed(tw::Key::enter, tw::Key::pad_start)) restart();

        const tw::Point direction = is_over() ? tw::Point{} : input.direction();
        miner_.update(walls_, direction, !is_over() && input.held(tw::Key::space, tw::Key::pad_a),
                      clock.step_seconds());
        camera_.follow(miner_.center() - tw::Vec2{0, 16}, clock.step_seconds());
        if (is_over()) return;

        if (input.held(tw::Key::x, tw::Key::pad_x) && !swing_.is_running()) swing_ = scripts_.start(swing(direction.y));
        const auto is_in_reach = [&](tw::Cell cell) { return miner_.box().grown(5).contains(map_.grid.center(cell)); };
        const auto found = static_cast<double>(std::erase_if(gems_, is_in_reach));
        oil_ = std::min(oil_ + found * oil_per_gem, full_lantern) - clock.step_seconds();

        score_.text.set(fmt::format("{}/{}", buried_gems.size() - gems_.size(), buried_gems.size()));
        if (found > 0) message_.text.set("");
        if (is_over())
            message_.text.set(gems_.empty() ? "You found them all!\nEnter: play again"
                                            : "Your lantern has gone out.\nEnter: try again");
    }

    void draw(tw::DrawList& list, const tw::Clock& clock) override {
        const auto beat = static_cast<int>(clock.now() / 110ms);
        const int pose = !miner_.on_ground() ? miner_jumping
                                             : (miner_.velocity().x != 0 ? miner_striding + beat % 2 : miner_standing);
        sprites_.assign({standing(art_.stamp({.index = pose, .flip_x = miner_.faces_left()}), miner_.feet(), front)});
        if (swing_.is_running()) {
            const double facing = miner_.faces_left() ? -1 : 1;
            const tw::Pose held{miner_.center(), {2, 8}, {facing, 1}, facing * pickaxe_angle_};
            sprites_.push_back({.stamp = &art_.stamp({pickaxe}), .pose = held, .pass = front});
        }

        // The picture is baked again only when the radius is new, so the radius moves in steps.
        darkness_.set("radius", gems_.empty() ? 1 : std::ceil(oil_ * 2) / (2 * full_lantern) * 0.33);
        const tw::Pose around_miner{miner_.center(), {80, 80}, {4, 4}};
        sprites_.push_back({.stamp = &night_.stamp({}, darkness_), .pose = around_miner, .pass = front});
        for (const tw::Cell cell : gems_)
            sprites_.push_back(
                standing(art_.stamp({gem + beat / 3 % 2}), map_.grid.center(cell) + tw::Vec2{0, 6}, front));
        scene_.list(camera_.view(clock.now()), list, sprites_);

        for (const auto& [place, broken] : rubble_) draw_rubble(list, camera_.to_screen(place), clock.now() - broken);
        tw::Box{}.draw(list, {16, 6, 62, 6});
        list.add_fill({17, 7, static_cast<int>(60 * oil_ / full_lantern), 4},
                      tw::Color::rgb(oil_ > 8 ? 0xffd84d : 0xd63a4a));
        ui_.draw(list);
    }

    std::string status() const override {
        const tw::Cell cell = map_.grid.cell_at(miner_.center());
        return fmt::format("{} at {},{} with {} gems", gems_.empty() ? "won" : (is_over() ? "lost" : "digging"), cell.x,
                           cell.y, buried_gems.size() - gems_.size());
    }

private:
    static constexpr int front = 100;  // A pass after all of the map's.

    bool is_over() const { return gems_.empty() || oil_ <= 0; }

    void restart() {
        while (history_.can_undo()) history_.undo();
        follow_edits();
        const tw::Cell start = starting_cell(map_, walls_.passage()).value_or(tw::Cell{});
        miner_.place(map_.grid.center(start) + tw::Vec2{0, 4});
        camera_.look_at(miner_.center() - tw::Vec2{0, 16});
        gems_.assign_range(buried_gems);
        oil_ = full_lantern;
        message_.text.set(
            "Dig up the gems before your lantern burns out.\nArrows: move and aim    Space: jump    X: dig");
    }

    /// `aim` is -1 for up, 1 for down and 0 for straight ahead.
    tw::Script<> swing(int aim) {
        co_await tw::tween(130ms, [this, aim](double t) { pickaxe_angle_ = -60 + 60 * aim + 110 * t * t; });
        const tw::RectF box = miner_.box();
        const tw::RectF ahead{box.x + (miner_.faces_left() ? -5 : 5), box.y - 4, box.width, box.height + 4};
        dig(aim == 0 ? ahead : box.moved({0, aim < 0 ? -12.0 : 4.0}));
        co_await tw::wait(70ms);
    }

    void dig(tw::RectF stroke) {
        // The outermost cells stay, so that nobody falls out of the world.
        const tw::CellRect area =
            map_.grid.cells_near(tw::enclosing(stroke.grown(-0.1))).intersected(map_.cells.grown(-1));
        std::erase_if(rubble_, [&](const auto& old) { return scheduler_.now() > old.second + 1s; });
        tw::Edit edit = history_.begin("Dig");
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (walls_.passage().at({x, y}).solid && edit.paint(rock_, tw::Cell{x, y}, tw::Ink::eraser()))
                    rubble_.emplace_back(map_.grid.center({x, y}), scheduler_.now());
        edit.commit();
        follow_edits();
    }

    /// The scene shows changed cells by itself; collision has to be told.
    void follow_edits() {
        const tw::Damage damage = history_.take_damage();
        for (const tw::Damage::Area& area : damage.areas) walls_.passage().update(map_, area.cells);
        if (damage.everything) scene_ = make_scene();
    }

    tw::Scene make_scene() const { return tw::Scene(map_, {.smoothing = false}); }

    static void draw_rubble(tw::DrawList& list, tw::Vec2 from, tw::Time age) {
        const double t = std::chrono::duration<double>(age).count();
        for (int i = 0; i < 5 && t < 0.35; ++i) {
            const tw::Vec2 flight{(i - 2) * (2 + 16 * t), (300 * t - 40 - 25 * (i % 2)) * t};
            list.add_fill(tw::Rect::at(tw::floored(from + flight), {2, 2}),
                          tw::Color::rgb(i % 2 ? 0xcf9a6c : 0x7d4c44));
        }
    }

    tw::Map map_ = tw::require(tw::load_map(EXAMPLES_FOLDER "/cave/Maps/cave.bin"));
    tw::LayerId rock_ = tw::require(map_.find_layer("fg"));
    tw::History history_{map_};
    tw::Collision walls_ = tw::require(tw::Collision::make(map_, {}, tw::Outside::solid));
    tw::Scene scene_ = make_scene();
    tw::Camera camera_{.size = {320, 180}, .bounds = map_.canvas, .slack = {12, 6}};

    tw::SpriteSheet art_{
        tw::require(tw::load_image(tw::require(tw::File::open(EXAMPLES_FOLDER "/cavern/sprites.png")))), {12, 12}};
    tw::SpriteSheet night_{tw::Image({160, 160}, tw::Color::rgb(0x08060f)), {160, 160}};
    tw::Effect darkness_ = tw::Effect::custom(darken, {{"radius", 1.0}});
    std::vector<tw::Sprite> sprites_;

    tw::Interface ui_;
    tw::Label& score_ =
        ui_.add<tw::Label>(tw::Layout::preset(tw::Preset::top_right, {}, 3), "", tw::Lettering{.outline = tw::black});
    tw::Label& message_ =
        ui_.add<tw::Label>(tw::Layout::preset(tw::Preset::center_bottom, {}, 8), "",
                           tw::Lettering{.style = {.align = tw::Align::center}, .outline = tw::black});

    tw::Jumper miner_{{}};
    double pickaxe_angle_ = 0;
    double oil_ = 0;
    std::vector<tw::Cell> gems_;
    std::vector<std::pair<tw::Vec2, tw::Time>> rubble_;  // Where and when a cell broke.
    tw::Scheduler scheduler_;
    tw::Scripts scripts_{scheduler_};
    tw::Running<> swing_;
};

}  // namespace

int main(int argc, char** argv) {
    return tw::launch<Cavern>(argc, argv, {.title = "Cavern", .screen = {320, 180}},
                              "Dig up five gems. Arrows move and aim, Space jumps and X digs.");
}
