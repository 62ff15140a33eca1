#include <tilewright/game/jumper.hpp>
#include <tilewright/nav/pathfinder.hpp>

#include "pilot.hpp"

namespace tw::player {

namespace {

class SideViewPilot final : public Pilot {
public:
    SideViewPilot(const Map& map, Passage ground, PassageOptions options, Vec2 start)
        : map_(&map),
          options_(std::move(options)),
          walls_(std::move(ground), Outside::open),
          tuning_(JumpTuning{}.scaled(std::min(grid().cell.width, grid().cell.height) / 8.0)),
          checkpoint_(feet_in(grid().cell_at(start))),
          jumper_(checkpoint_, tuning_),
          room_(map.room_at(floored(start)).value_or(0)),
          checkpoint_room_(room_) {}

    const Link* update(const Input& input, double seconds) override {
        const bool jump = input.held(Key::space, Key::z, Key::pad_a);
        if (jump || input.direction() != Point{}) route_.clear();
        if (route_.empty())
            jumper_.update(walls_, input.direction(), jump, seconds);
        else
            float_along(2 * tuning_.run_speed * seconds);

        hurt_for_ -= seconds;
        const auto room = jumper_.keep_in_rooms(*map_, room_);
        const bool is_hurt = route_.empty() && passage().at(grid().cell_at(jumper_.center())).damage;
        room_ = room.value_or(room_);
        if (!room || is_hurt || input.pressed(Key::r)) {
            jumper_.place(checkpoint_);
            route_.clear();
            room_ = checkpoint_room_;
            hurt_for_ = 0.2;
        } else if (room_ != checkpoint_room_ && jumper_.on_ground()) {
            checkpoint_ = jumper_.feet();
            checkpoint_room_ = room_;
        }
        return nullptr;
    }

    /// The path leads through the air too, so that one can get anywhere without the game's own moves.
    bool go_to(Vec2 point) override {
        if (!finder_) finder_ = require(Pathfinder::make(*map_, options_));
        const auto path = finder_->find(grid().cell_at(jumper_.center()), grid().cell_at(point));
        if (path) route_.assign(path->cells.rbegin(), path->cells.rend());
        return path.has_value();
    }

    Stance stance() const override {
        const std::uint8_t sideways = jumper_.faces_left() ? side::left : side::right;
        return {.feet = jumper_.feet(),
                .facing = jumper_.is_climbing() ? side::up : (route_.empty() ? sideways : side::down),
                .moving = jumper_.velocity() != Vec2{},
                .hurt = hurt_for_ > 0};
    }

    RectF box() const override { return jumper_.box(); }

    std::vector<Vec2> route() const override {
        std::vector<Vec2> points;
        points.reserve(route_.size());
        for (const Cell cell : route_) points.push_back(grid().center(cell));
        return points;
    }

    const Passage& passage() const override { return walls_.passage(); }
    std::string_view keys() const override { return "Arrows: run\nSpace: jump\nR: retry"; }

private:
    const Grid& grid() const { return walls_.passage().grid(); }
    Vec2 feet_in(Cell cell) const { return grid().center(cell) + Vec2{0, grid().cell.height / 2.0}; }

    void float_along(double pixels) {
        while (!route_.empty() && pixels > 0) {
            const Vec2 way = feet_in(route_.back()) - jumper_.feet();
            const double length = std::hypot(way.x, way.y);
            jumper_.place(length <= pixels ? feet_in(route_.back()) : jumper_.feet() + way * (pixels / length));
            if (length <= pixels) route_.pop_back();
            pixels -= length;
        }
    }

    const Map* map_;
    PassageOptions options_;
    Collision walls_;
    std::optional<Pathfinder> finder_;
    JumpTuning tuning_;
    Vec2 checkpoint_;  ///< The first ground that was trodden in the latest room.
    Jumper jumper_;
    std::size_t room_;
    std::size_t checkpoint_room_;
    std::vector<Cell> route_;  ///< Last one first.
    double hurt_for_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> side_view_pilot(const Map& map, Passage passage, const PassageOptions& options, Vec2 start) {
    return std::make_unique<SideViewPilot>(map, std::move(passage), options, start);
}

}  // namespace tw::player
