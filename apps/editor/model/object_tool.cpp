#include "object_tool.hpp"

#include <algorithm>
#include <numbers>
#include <ranges>
#include <unordered_set>
#include <utility>

namespace tw::editor {

namespace {

using GripStyle = Sketch::Grip::Style;

Vec2 middle_of(const std::vector<const Thing*>& things) {
    std::vector<Vec2> corners;
    for (const Thing* thing : things) corners.append_range(corners_of(thing->box));
    return bounds_of(corners).center();
}

Affine frame_of(const Thing& thing) {
    return Pose{.position = thing.object->shape.position + thing.offset, .rotation = thing.object->shape.rotation}
        .transform();
}

double length_of(Vec2 way) { return std::hypot(way.x, way.y); }

}  // namespace

const Thing* ObjectTool::only_thing() const {
    return session().chosen().size() == 1 ? session().things().find(session().chosen().front()) : nullptr;
}

std::optional<std::size_t> ObjectTool::chosen_point() const {
    const Thing* thing = only_thing();
    if (!thing || !point_ || point_->first != *thing->address) return std::nullopt;
    return point_->second < points_of(session().document(), point_->first).size() ? std::optional(point_->second)
                                                                                  : std::nullopt;
}

std::vector<ObjectTool::Handle> ObjectTool::handles(double reach) const {
    const Thing* thing = only_thing();
    if (!thing) return {};
    const Source& source = session().document();
    std::vector<Handle> found;
    const std::optional<std::size_t> chosen = chosen_point();
    for (const Vec2 point : points_of(source, *thing->address))
        found.push_back({{point + thing->offset, found.size() == chosen ? GripStyle::chosen_point : GripStyle::point},
                         {},
                         found.size()});
    const Shape* shape = thing->object ? &thing->object->shape : nullptr;
    if (shape && shape->kind <= ShapeKind::capsule) {
        const int across = role_field(source, *thing->address, &Kind::Roles::width) ? 1 : 0;
        const int down = role_field(source, *thing->address, &Kind::Roles::height) ? 1 : 0;
        // They lie just outside, so that a small object can still be taken by its middle.
        const RectF box = RectF{0, 0, shape->size.x, shape->size.y}.grown(reach * 0.8);
        for (int y = -down; y <= down; ++y)
            for (int x = -across; x <= across; ++x)
                if (x != 0 || y != 0) found.push_back({{frame_of(*thing)(Sides{x, y}.on(box))}, {x, y}});
    }
    if (!thing->box.empty() && role_field(source, *thing->address, &Kind::Roles::rotation))
        found.push_back({{{thing->box.center().x, thing->box.y - 4 * reach}, GripStyle::turn}});
    return found;
}

void ObjectTool::begin(const Aim& aim) {
    const Thing* hit = session().things().at(aim.point, aim.reach);
    drag_ = Drag::nothing;
    if (on_pick) return;
    const std::vector<Handle> grips = handles(aim.reach);
    const auto gap = [&](const Handle& handle) { return length_of(handle.grip.at - aim.point); };
    if (const auto near = std::ranges::min_element(grips, {}, gap); near != grips.end() && gap(*near) <= aim.reach) {
        drag_ = Drag::handle;
        held_ = *near;
        if (held_.grip.style >= GripStyle::point) point_.emplace(*only_thing()->address, held_.point);
        return;
    }
    point_.reset();
    drag_ = hit && !aim.shift ? Drag::things : Drag::box;
    if (drag_ == Drag::box || std::ranges::contains(session().chosen_things(), hit)) return;
    session().choose({*hit->address});
    if (!session().map().layer(hit->layer->parent) || hit->layer->objects()) session().choose_layer(hit->layer->id);
}

Vec2 ObjectTool::way(const Aim& aim) const {
    // What counts in cells has no place between them.
    const Thing* first = session().chosen().empty() ? nullptr : session().things().find(session().chosen().front());
    const bool is_coarse = first && length_of(session().document().placement_of(*first->address).x_axis) > 2;
    return has_moved() ? stepped(aim.point - start().point, is_coarse || is_snapping(aim)) : Vec2{};
}

double ObjectTool::angle(const Aim& aim) const {
    const Vec2 middle = only_thing()->box.center();
    const auto bearing = [&](Vec2 point) { return std::atan2(point.y - middle.y, point.x - middle.x); };
    const double step = is_snapping(aim) ? 15 : 1;
    return std::round(std::remainder((bearing(aim.point) - bearing(start().point)) * 180 / std::numbers::pi, 360) /
                      step) *
           step;
}

Shape ObjectTool::resized(const Aim& aim) const {
    const Thing& thing = *only_thing();
    Shape shape = thing.object->shape;
    const Affine frame = frame_of(thing);
    const Vec2 pulled = frame.inverse()(aim.point) - frame.inverse()(start().point);
    const Size cell = session().map().grid.cell;
    const Vec2 unit = is_snapping(aim) ? to_vec2({cell.width, cell.height}) : Vec2{1, 1};
    const RectF box =
        held_.sides.dragged({0, 0, shape.size.x, shape.size.y},
                            {std::round(pulled.x / unit.x) * unit.x, std::round(pulled.y / unit.y) * unit.y}, unit);
    shape.position = frame(box.origin());
    shape.size = {box.width, box.height};
    return shape;
}

Result<> ObjectTool::resize(const Aim& aim) {
    const Thing thing = *only_thing();
    const Address address = *thing.address;
    const Vec2 old = thing.object->shape.size;
    const Shape wanted = resized(aim);
    return session().edit("Resize", [&](Edit& edit) {
        return attempt([&] {
            const Source& source = edit.source();
            const double unit = length_of(source.placement_of(address).x_axis);
            const auto stretch = [&](std::string_view Kind::Roles::* role, double from, double to) {
                const std::optional<FieldSpec> field = role_field(source, address, role);
                if (!field) return;
                const double stored = value_or_inherited(source.records().at(address), *field).number().value_or(0);
                require(edit.set(address, field->name, (stored > 0 ? stored : from / unit) + (to - from) / unit));
            };
            require(edit.change([&](Draft& /*draft*/) {
                stretch(&Kind::Roles::width, old.x, wanted.size.x);
                stretch(&Kind::Roles::height, old.y, wanted.size.y);
            }));
            // Each format holds an object by a point of its own, about which it has just grown.
            if (const Thing* grown = session().things().find(address))
                require(shift_alone(edit, address, wanted.position - thing.offset - grown->object->shape.position));
        });
    });
}

void ObjectTool::choose_box(const Aim& aim) {
    const Things& things = session().things();
    std::vector<const Thing*> caught;
    if (has_moved())
        caught = things.touching(bounds_of(std::array{start().point, aim.point}));
    else if (const Thing* hit = things.at(aim.point, aim.reach))
        caught = {hit};
    std::vector<const Thing*> all = start().shift ? session().chosen_things() : std::vector<const Thing*>{};
    const std::unordered_set<const Thing*> known(all.begin(), all.end());
    for (const Thing* thing : caught)
        if (!known.contains(thing))
            all.push_back(thing);
        else if (!has_moved())
            std::erase(all, thing);
    std::vector<Address> addresses;
    addresses.reserve(all.size());
    for (const Thing* thing : all) addresses.push_back(*thing->address);
    session().choose(std::move(addresses));
}

Result<> ObjectTool::finish(const Aim& aim) {
    if (const Thing* hit = on_pick ? session().things().at(aim.point, aim.reach) : nullptr)
        std::exchange(on_pick, nullptr)(Address(*hit->address));
    if (drag_ == Drag::box || (drag_ == Drag::things && !has_moved())) choose_box(aim);
    if (!has_moved() || drag_ < Drag::things || (drag_ == Drag::handle && !only_thing())) return {};
    if (drag_ == Drag::things || held_.grip.style >= GripStyle::point) return move_by(way(aim));
    return held_.grip.style == GripStyle::turn ? turn_by(angle(aim)) : resize(aim);
}

Result<> ObjectTool::move_by(Vec2 by, std::string_view gesture) {
    if (const auto point = chosen_point())
        return session().edit(
            "Move Point", [&](Edit& edit) { return shift_point(edit, point_->first, *point, by); }, gesture);
    // The foremost go first, since a format may not let one step onto another.
    std::vector<const Thing*> things = session().chosen_things();
    std::ranges::sort(things, std::greater{},
                      [&](const Thing* thing) { return thing->box.x * by.x + thing->box.y * by.y; });
    return session().revise(
        "Move",
        [&](Edit& edit, Draft& /*draft*/) {
            for (const Thing* thing : things) require(shift_record(edit, *thing->address, by));
        },
        gesture);
}

Result<> ObjectTool::nudge(Cell way, bool by_cells) {
    const std::vector<const Thing*> things = session().chosen_things();
    if (things.empty()) return {};
    const Address& first = *things.front()->address;
    const double unit = length_of(session().document().placement_of(first).x_axis);
    const Size cell = session().map().grid.cell;
    const Vec2 step = by_cells ? to_vec2({cell.width, cell.height}) : Vec2{1, 1} * (unit > 2 ? unit : 1);
    return move_by({way.x * step.x, way.y * step.y}, "nudge " + std::to_string(first.hash() + things.size()));
}

Result<> ObjectTool::turn_by(double degrees) {
    const std::vector<const Thing*> things = session().chosen_things();
    if (things.empty()) return {};
    const Vec2 middle = middle_of(things);
    return session().revise("Turn", [&](Edit& edit, Draft& /*draft*/) {
        for (const Thing* thing : things) require(turn_record(edit, *thing->address, degrees, middle - thing->offset));
    });
}

Result<> ObjectTool::flip(Mirroring way) {
    const std::vector<const Thing*> things = session().chosen_things();
    if (things.empty()) return {};
    const Vec2 middle = middle_of(things);
    std::vector<std::pair<Address, Vec2>> goals;  // Where the middle of each is to be, and then its way there.
    for (const Thing* thing : things) {
        const Vec2 from = thing->box.center();
        goals.emplace_back(*thing->address, way == Mirroring::left_right ? Vec2{2 * middle.x - from.x, from.y}
                                                                         : Vec2{from.x, 2 * middle.y - from.y});
    }
    return session().edit("Flip", [&](Edit& edit) {
        return attempt([&] {
            require(edit.change([&](Draft& /*draft*/) {
                for (const auto& [address, goal] : goals) require(mirror_record(edit, address, way));
            }));
            for (auto& [address, goal] : goals) {
                const Thing* mirrored = session().things().find(address);
                goal = mirrored ? goal - mirrored->box.center() : Vec2{};
            }
            require(edit.change([&](Draft& /*draft*/) {
                for (const auto& [address, step] : goals) require(shift_record(edit, address, step));
            }));
        });
    });
}

Result<> ObjectTool::add_point_at(const Aim& aim) {
    const Thing* thing = only_thing();
    if (!thing) return fail("usage", {}, "Choose one object to add a point to");
    const Address address = *thing->address;
    const Vec2 anchor = position_of(session().document(), address);
    const Vec2 position = anchor + stepped(aim.point - thing->offset - anchor, is_snapping(aim));
    const std::size_t index = chosen_point() ? *chosen_point() + 1 : points_of(session().document(), address).size();
    return session()
        .edit("Add Point", [&](Edit& edit) { return add_point(edit, address, index, position); })
        .transform([&] { point_.emplace(address, index); });
}

Result<> ObjectTool::remove() {
    if (const auto point = chosen_point())
        return session().edit("Remove Point", [&](Edit& edit) {
            return remove_point(edit, std::exchange(point_, std::nullopt)->first, *point);
        });
    return session().revise("Delete", [&](Edit& edit, Draft& draft) {
        for (const Address& address : session().chosen() | std::views::reverse)
            if (draft.find(address)) require(edit.remove(address));
    });
}

bool ObjectTool::enter() {
    const Thing* thing = only_thing();
    if (!thing) return false;
    const std::span<const Record> children = session().records().at(*thing->address).children();
    const auto first =
        std::ranges::find_if(children, [](const Record& child) { return child.kind().part != Part::point; });
    if (first != children.end()) session().choose({*thing->address / *first});
    return first != children.end();
}

void ObjectTool::choose_all() {
    constexpr double far = 1e9;
    const std::optional<std::size_t> room = session().room();
    std::vector<Address> all;
    for (const Thing* thing : session().things().touching(RectF{}.grown(far)))
        if (!room || session().document().binding().rooms.at(*room).holds(*thing->address))
            all.push_back(*thing->address);
    session().choose(std::move(all));
}

}  // namespace tw::editor
