#include <tilewright/game/jumper.hpp>

namespace tw {

namespace {

double approached(double value, double goal, double most) { return value + std::clamp(goal - value, -most, most); }

}  // namespace

JumpTuning JumpTuning::scaled(double factor) const {
    JumpTuning result = *this;
    result.size = size * factor;
    for (double* length : {&result.run_speed, &result.acceleration, &result.gravity, &result.jump_speed,
                           &result.fall_speed, &result.climb_speed})
        *length *= factor;
    return result;
}

void Jumper::place(Vec2 at) {
    box_ = {at.x - tuning_.size.x / 2, at.y - tuning_.size.y, tuning_.size.x, tuning_.size.y};
    velocity_ = {};
    on_ground_ = climbing_ = false;
    footing_left_ = push_left_ = 0;
}

void Jumper::try_jump(const Collision& walls) {
    if (footing_left_ <= 0) {
        const double reach = tuning_.size.x / 4;
        const bool wall_on_left = walls.overlaps(box_.moved({-reach, 0}));
        const bool wall_on_right = walls.overlaps(box_.moved({reach, 0}));
        if (!tuning_.wall_jumps || (!wall_on_left && !wall_on_right)) return;
        velocity_.x = wall_on_left == wall_on_right ? 0 : (wall_on_left ? tuning_.run_speed : -tuning_.run_speed);
        push_left_ = tuning_.grace;
    }
    velocity_.y = -tuning_.jump_speed;
    footing_left_ = wish_left_ = 0;
    climbing_ = false;
}

void Jumper::update(const Collision& walls, Point direction, bool jump, double seconds) {
    const Passage& passage = walls.passage();
    const bool at_ladder = passage.at(passage.grid().cell_at(feet() - Vec2{0, 0.5})).ladder;
    climbing_ = at_ladder && (climbing_ || (direction.y != 0 && velocity_.y >= 0));
    footing_left_ = on_ground_ || climbing_ ? tuning_.grace + seconds / 2 : footing_left_ - seconds;
    wish_left_ = jump && !jump_was_down_ ? tuning_.grace + seconds / 2 : wish_left_ - seconds;
    push_left_ -= seconds;
    jump_was_down_ = jump;

    if (direction.x != 0) faces_left_ = direction.x < 0;
    if (push_left_ <= 0)
        velocity_.x = approached(velocity_.x, direction.x * tuning_.run_speed, tuning_.acceleration * seconds);
    const double gravity = tuning_.gravity * (velocity_.y < 0 && !jump ? 2.5 : 1);
    velocity_.y =
        climbing_ ? direction.y * tuning_.climb_speed : std::min(velocity_.y + gravity * seconds, tuning_.fall_speed);
    if (wish_left_ > 0) try_jump(walls);

    // One axis at a time, so that it stands still on a slope instead of sliding down it.
    const Platforms platforms = direction.y > 0 ? Platforms::drop_through : Platforms::hold;
    const Slide across = walls.move(box_, {velocity_.x * seconds, 0}, platforms);
    if (across.touched & (side::left | side::right)) velocity_.x = 0;
    const Vec2 drop{0, velocity_.y * seconds};
    const std::optional<Hit> hit = walls.sweep(across.box, drop, platforms);
    on_ground_ = hit && hit->normal.y < -0.7;
    box_ = on_ground_ ? RectF{hit->position.x, hit->position.y, box_.width, box_.height}
                      : walls.move(across.box, drop, platforms).box;
    if (on_ground_ || (hit && hit->normal.y > 0.7)) velocity_.y = 0;
}

std::optional<std::size_t> Jumper::keep_in_rooms(const Map& map, std::size_t room) {
    const RectF area = to_rectf(map.rooms.empty() ? map.canvas : map.rooms[room].area);
    if (!area.contains(center()))
        if (const auto next = map.room_at(floored(center()))) return next;

    for (const double edge : {box_.x, box_.right()}) {
        const bool is_out = edge < area.x || edge > area.right();
        if (!is_out || map.room_at(floored({edge, center().y}))) continue;
        box_.x = edge < area.x ? area.x : area.right() - box_.width;
        velocity_.x = 0;
    }
    if (box_.y > area.bottom()) return std::nullopt;
    return room;
}

}  // namespace tw
