// What the object tool shows: names, references, the chosen objects, and where a drag would take them.
#include <fmt/format.h>

#include <tilewright/world/moving.hpp>

#include "object_tool.hpp"

namespace tw::editor {

namespace {

using LineStyle = Sketch::Line::Style;

/// More than these could not be read, or drawn within a frame.
constexpr std::size_t most_named = 150;
constexpr std::size_t most_outlined = 1500;

std::string label_of(const Object& object) {
    if (!object.figure.empty() || object.caption) return {};
    return object.name.empty() && !object.picture ? object.type : object.name;
}

Sketch::Line line_around(const Thing& thing, const Things& things, LineStyle style, const Affine& moved = {}) {
    Sketch::Line line{things.outline(thing), style, !thing.object || thing.object->shape.kind != ShapeKind::polyline};
    std::ranges::transform(line.points, line.points.begin(), moved);
    return line;
}

}  // namespace

void ObjectTool::sketch_names(Sketch& sketch, RectF view) const {
    const Things& things = session().things();
    const std::vector<const Thing*> seen = things.touching(view);
    if (seen.size() > most_named) return;
    for (const Thing* thing : seen) {
        if (!thing->object) continue;
        if (std::string label = label_of(*thing->object); !label.empty())
            sketch.names.emplace_back(Vec2{thing->box.center().x, thing->box.y}, std::move(label));
        for (const Thing* target : things.targets(*thing))
            sketch.lines.push_back({{thing->box.center(), target->box.center()}, LineStyle::arrow, false});
    }
}

void ObjectTool::sketch_chosen(Sketch& sketch, const std::optional<Aim>& aim, RectF view) const {
    const Things& things = session().things();
    const std::vector<const Thing*> chosen = session().chosen_things();
    std::optional<Affine> moved;
    if (aim && has_moved() && drag_ == Drag::things) {
        moved = Affine{.shift = way(*aim)};
        sketch.note = fmt::format("{:+}, {:+} px", moved->shift.x, moved->shift.y);
    } else if (aim && has_moved() && drag_ == Drag::handle && held_.grip.style == Sketch::Grip::Style::turn &&
               only_thing()) {
        moved = Pose{only_thing()->box.center(), only_thing()->box.center(), {1, 1}, angle(*aim)}.transform();
        sketch.note = fmt::format("{:+}°", angle(*aim));
    }
    const Affine place = moved.value_or(Affine{});
    const LineStyle style = moved ? LineStyle::dragged : LineStyle::chosen;
    if (chosen.size() > most_outlined) {
        RectF all;
        for (const Thing* thing : chosen) all = all.united(thing->box.grown(1));
        sketch.lines.push_back({corners_of(place.bounds(all)), style});
        return;
    }
    for (const Thing* thing : chosen) {
        if (!place.bounds(thing->box).grown(1).overlaps(view)) continue;
        sketch.lines.push_back(line_around(*thing, things, style, place));
        if (!moved || chosen.size() > most_named) continue;
        for (Cutout& ghost : things.cutouts(*thing)) {
            ghost.place = place * ghost.place;
            sketch.ghosts.push_back(std::move(ghost));
        }
    }
}

void ObjectTool::sketch_handles(Sketch& sketch, const std::optional<Aim>& aim, double reach) const {
    const Thing* thing = only_thing();
    if (!thing || (has_moved() && drag_ != Drag::handle)) return;
    const bool is_held = aim && has_moved();
    if (is_held && held_.grip.style == Sketch::Grip::Style::size) {
        const Shape shape = resized(*aim);
        sketch.lines.push_back({shape.outline(), LineStyle::dragged});
        sketch.note = fmt::format("{:g} × {:g} px", shape.size.x, shape.size.y);
    }
    if (is_held && held_.grip.style < Sketch::Grip::Style::point) return;

    const ShapeKind kind = thing->object ? thing->object->shape.kind : ShapeKind::point;
    Sketch::Line path{.style = LineStyle::dragged, .is_closed = kind == ShapeKind::polygon};
    if (kind < ShapeKind::polygon)
        path.points.push_back(position_of(session().document(), *thing->address) + thing->offset);
    for (Handle& handle : handles(reach)) {
        if (is_held && handle.grip.style == Sketch::Grip::Style::chosen_point) handle.grip.at += way(*aim);
        if (handle.grip.style >= Sketch::Grip::Style::point) path.points.push_back(handle.grip.at);
        sketch.grips.push_back(handle.grip);
    }
    if (path.points.size() > 1 && (is_held || kind < ShapeKind::polygon)) sketch.lines.push_back(std::move(path));
}

Sketch ObjectTool::sketch(const std::optional<Aim>& aim, RectF view, double reach) const {
    Sketch sketch;
    const Things& things = session().things();
    sketch_names(sketch, view);
    if (const Thing* hit = aim && !is_dragging() ? things.at(aim->point, reach) : nullptr)
        sketch.lines.push_back(line_around(*hit, things, LineStyle::hovered));
    sketch_chosen(sketch, aim, view);
    sketch_handles(sketch, aim, reach);
    if (aim && has_moved() && drag_ == Drag::box)
        sketch.lines.push_back({corners_of(bounds_of(std::array{start().point, aim->point})), LineStyle::dragged});
    if (on_pick) sketch.note = "Click the object to refer to";
    return sketch;
}

}  // namespace tw::editor
