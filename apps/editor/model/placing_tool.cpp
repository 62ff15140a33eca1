#include "placing_tool.hpp"

#include <fmt/format.h>

#include <tilewright/world/moving.hpp>

namespace tw::editor {

Vec2 PlacingTool::corner_near(Vec2 point, bool on_grid) const {
    const Grid& grid = session().map().grid;
    if (!on_grid) return to_vec2(rounded(point));
    if (grid.is_staggered()) return grid.center(grid.cell_at(point));
    // A room's cells need not line up with those of the map.
    const bool counts_from_room = session().room() && grid.kind == GridKind::square;
    const Vec2 origin =
        counts_from_room ? to_vec2(session().map().rooms[*session().room()].area.origin()) : grid.outline({})[0];
    return origin + stepped(point - origin, true);
}

Vec2 PlacingTool::anchor_for(const Aim& aim) const {
    const Size cell = session().map().grid.cell;
    const RectF shape = article->specimen ? article->specimen->shape : RectF{};
    // What fills whole cells is lined up by its box, and all else by its position.
    const bool fills_cells =
        !shape.empty() && std::fmod(shape.width, cell.width) == 0 && std::fmod(shape.height, cell.height) == 0;
    if (!fills_cells) return corner_near(aim.point, is_snapping(aim));
    return corner_near(aim.point - Vec2{shape.width / 2, shape.height / 2}, is_snapping(aim)) - shape.origin();
}

RectF PlacingTool::dragged_box(const Aim& aim) const {
    return bounds_of(
        std::array{corner_near(start().point, is_snapping(aim)), corner_near(aim.point, is_snapping(aim))});
}

Vec2 PlacingTool::size_for(const Address& added) const {
    if (!article->tile.empty()) return {article->specimen->shape.width, article->specimen->shape.height};
    const Thing* thing = session().things().find(added);
    const Size cell = session().map().grid.cell;
    const bool is_unseen =
        thing && thing->object && thing->object->shape.kind != ShapeKind::point && thing->box.empty();
    return is_unseen ? to_vec2({cell.width, cell.height}) : Vec2{};
}

/// After its size, which a polygon takes for its corners and then needs no more.
void PlacingTool::give_shape(Edit& edit, const Address& added) const {
    const std::string shape = article->name();
    if (shape == "rectangle") return;
    require(edit.set(added, article->shape->name, article->shape->value));
    if (!names_include("point polygon polyline", shape)) return;
    const Kind::Roles& roles = article->offer.kind->roles;
    require(edit.change([&](Draft& draft) { draft.unset(draft.unset(added, roles.width), roles.height); }));
}

Result<> PlacingTool::finish(const Aim& aim) {
    if (!article) return fail("usage", {}, "Choose what to place in the Objects panel");
    const Offer& offer = article->offer;
    const RectF box = has_moved() ? dragged_box(aim) : RectF{};
    return session().edit("Add " + article->name(), [&](Edit& edit) {
        return attempt([&] {
            const Source& source = edit.source();
            const auto [parent, offset] = home_for(session(), *offer.kind, offer.layer, offer.type);
            const Affine placement = placement_in(source, parent, *offer.kind);
            const double unit = std::hypot(placement.x_axis.x, placement.x_axis.y);
            const Vec2 anchor = box.width + box.height > 0 ? box.origin() : anchor_for(start());
            const Vec2 position = unit > 2 ? to_vec2(floored(placement.inverse()(start().point - offset)))
                                           : to_vec2(rounded(placement.inverse()(anchor - offset)));
            const Address added = require(edit.add(parent, {offer.kind, offer.type, {}, position}));
            if (!article->tile.empty()) require(edit.set(added, offer.kind->roles.tile, article->tile.bits));

            const Vec2 size = box.width + box.height > 0 ? Vec2{box.width, box.height} : size_for(added);
            bool is_sized = false;
            for (const auto& [role, side] : {std::pair{&Kind::Roles::width, size.x}, {&Kind::Roles::height, size.y}})
                if (const auto field = side > 0 ? role_field(source, added, role) : std::nullopt) {
                    require(edit.set(added, field->name, plain_number(std::max(1.0, std::round(side / unit)))));
                    is_sized = true;
                }
            const Thing* thing = session().things().find(added);
            if (thing) session().choose_layer(thing->layer->id);
            if (thing && is_sized && !box.empty())
                require(shift_record(edit, added, box.origin() - thing->box.origin()));
            if (article->shape) give_shape(edit, added);
            session().choose({added});
        });
    });
}

Sketch PlacingTool::sketch(const std::optional<Aim>& aim, RectF /*view*/, double /*reach*/) const {
    Sketch sketch;
    if (!aim || !article) return sketch;
    if (has_moved()) {
        const RectF box = dragged_box(*aim);
        sketch.lines.push_back({corners_of(box), Sketch::Line::Style::dragged});
        sketch.note = fmt::format("{:g} × {:g} px", box.width, box.height);
        return sketch;
    }
    const Vec2 anchor = anchor_for(*aim);
    Specimen specimen = article->specimen.value_or(Specimen{.outline = {Vec2{}}});
    for (Cutout& cutout : specimen.cutouts) cutout.place.shift += anchor;
    for (Vec2& corner : specimen.outline) corner += anchor;
    sketch.ghosts = std::move(specimen.cutouts);
    sketch.lines.push_back({std::move(specimen.outline), Sketch::Line::Style::hovered});
    return sketch;
}

}  // namespace tw::editor
