#include <tilewright/game/walker.hpp>
#include <tilewright/nav/pathfinder.hpp>

#include "pilot.hpp"

namespace tw::player {

namespace {

class TopDownPilot final : public Pilot {
public:
    TopDownPilot(const Map& map, Passage ground, Vec2 start)
        : map_(&map), finder_(std::move(ground)), walker_(finder_.passage(), finder_.passage().grid().cell_at(start)) {}

    const Link* update(const Input& input, double seconds) override {
        walker_.speed = input.held(Key::shift, Key::pad_b) ? 12 : 5;
        const Stride stride = walker_.update(input.direction(), seconds);
        moving_ = walker_.is_moving() || stride.arrived;
        hurt_for_ = stride.arrived && walker_.ground().damage ? 0.12 : hurt_for_ - seconds;
        const bool action = input.pressed(Key::space, Key::enter, Key::pad_a);
        if (const Link* link = walker_.link(*map_, stride, action)) return link;
        // A click on a closed door leads up to it, and then knocks.
        if (!knock_ || walker_.is_moving() || !walker_.route().empty()) return nullptr;
        const Stride knock{.bumped = std::exchange(knock_, std::nullopt)};
        const bool is_beside = distance(passage().grid(), walker_.cell(), *knock.bumped) == 1;
        return is_beside ? walker_.link(*map_, knock, false) : nullptr;
    }

    bool go_to(Vec2 point) override {
        const Cell goal = passage().wrapped(passage().grid().cell_at(point));
        std::optional<Path> best = finder_.find(walker_.cell(), goal);
        knock_ = best ? std::nullopt : std::optional(goal);
        if (!passage().at(goal).is_open())
            for (const Cell beside : neighbours(passage().grid(), goal))
                if (auto path = finder_.find(walker_.cell(), beside); path && (!best || path->length < best->length))
                    best = std::move(path);
        if (best) walker_.follow(best->cells);
        return best.has_value();
    }

    Stance stance() const override {
        return {.feet = walker_.feet(),
                .facing = walker_.facing(),
                .moving = moving_,
                .in_bush = walker_.ground().bush,
                .hurt = hurt_for_ > 0};
    }

    RectF box() const override {
        const Size cell = passage().grid().cell;
        return RectF::at(walker_.position() - Vec2{cell.width / 2.0, cell.height / 2.0}, cell);
    }

    std::vector<Vec2> route() const override {
        std::vector<Vec2> points;
        for (const Cell cell : walker_.route()) points.push_back(passage().grid().center(cell));
        return points;
    }

    const Passage& passage() const override { return finder_.passage(); }
    std::string_view keys() const override { return "Arrows: walk\nShift: run\nSpace: use"; }

private:
    const Map* map_;
    Pathfinder finder_;
    Walker walker_;
    std::optional<Cell> knock_;
    bool moving_ = false;
    double hurt_for_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> top_down_pilot(const Map& map, Passage passage, Vec2 start) {
    return std::make_unique<TopDownPilot>(map, std::move(passage), start);
}

}  // namespace tw::player
