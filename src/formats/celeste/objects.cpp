#include "objects.hpp"

#include <algorithm>
#include <numeric>

namespace tw::celeste {

namespace {

Vec2 position_in(const Level& level, const Element& placed) {
    return to_vec2(level.area.origin()) + Vec2{pixels_of(placed, "x"), pixels_of(placed, "y")};
}

}  // namespace

Object trigger_object(const Element& trigger, const Level& level, std::size_t room) {
    Object object{.id = static_cast<std::int64_t>(std::clamp(trigger.number("id").value_or(0), -1e15, 1e15)),
                  .type = trigger.name,
                  .shape = plain_shape(trigger, position_in(level, trigger)),
                  .properties = attributes_of(trigger, {"id", "x", "y", "width", "height"}),
                  .room = room};
    List nodes;
    for (const Element& node : trigger.children)
        nodes.emplace_back(List{position_in(level, node).x, position_in(level, node).y});
    if (!nodes.empty()) set(object.properties, "nodes", std::move(nodes));
    return object;
}

Object entity_object(const Element& entity, const Level& level, std::size_t room, const RuleFile& rules,
                     FigureMaker& figures) {
    Object object = trigger_object(entity, level, room);
    object.is_spawn = entity.name == "player";
    object.shape = figures.shape_of(entity, object.shape.position);
    if (object.shape.kind != ShapeKind::point && rules.find(tile_type(entity))) return object;
    std::vector<Vec2> nodes;
    nodes.reserve(entity.children.size());
    for (const Element& node : entity.children) nodes.push_back(position_in(level, node));
    object.figure = figures.figure_of(entity, object.shape, nodes);
    for (PlacedTile& part : object.figure) part.pose.position -= object.shape.position;
    return object;
}

Object filler_object(CellRect cells) {
    const RectF area = to_rectf(tile_grid.canvas(cells));
    return {.type = "filler", .shape = {.position = {area.x, area.y}, .size = {area.width, area.height}}};
}

std::vector<std::size_t> object_order(const Element& root, std::span<const Level> levels) {
    std::vector<std::size_t> order(levels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order,
                                  [start = start_room(root, levels)](std::size_t room) { return room == start; });
    return order;
}

}  // namespace tw::celeste
