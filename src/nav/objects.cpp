#include <tilewright/nav/objects.hpp>

#include <algorithm>
#include <array>

#include <tilewright/world/trait_words.hpp>

#include "outline.hpp"

namespace tw {

std::vector<FoundObject> find_objects(const Map& map, const Grid& grid,
                                      const std::function<bool(const Object&)>& wanted) {
    std::vector<FoundObject> found;
    for (const Layer& layer : map.layers) {
        if (!layer.objects()) continue;
        const Vec2 offset = appearance_of(map, layer).offset;
        for (const Object& object : layer.objects()->objects) {
            if (wanted && !wanted(object)) continue;
            const RectF box = object.shape.bounds().moved(offset);
            found.push_back({&object, box, grid.cell_at(box.center())});
        }
    }
    return found;
}

bool touches(const FoundObject& found, RectF area) {
    // As with rectangles, what has no length counts on the other's first edge but not on its last.
    const auto share = [](double a, double a_end, double b, double b_end) {
        return a == b || (a < b ? b < a_end : a < b_end);
    };
    const RectF box = found.box;
    if (!share(box.x, box.right(), area.x, area.right()) || !share(box.y, box.bottom(), area.y, area.bottom()))
        return false;
    const Shape& shape = found.object->shape;
    const auto outline = nav::Outline::of(shape, Affine{.shift = box.origin() - shape.bounds().origin()});
    if (!outline || outline->is_box() || outline->contains(area.center()) || area.contains(outline->points().front()))
        return true;
    const std::array<Vec2, 4> corners{
        {area.origin(), {area.right(), area.y}, {area.right(), area.bottom()}, {area.x, area.bottom()}}};
    for (std::size_t i = 0; !area.empty() && i < corners.size(); ++i)
        if (outline->crosses(corners[i], corners[(i + 1) % corners.size()])) return true;
    return false;
}

std::vector<Cell> spawn_cells(const Map& map, const Passage& passage, std::optional<std::size_t> room) {
    const auto is_spawn = [&](const Object& object) {
        return object.is_spawn && (!room || !object.room || object.room == room);
    };
    const auto is_players = [](const std::string& word) { return names_a_spawn(word) && !names_any_spawn(word); };
    std::vector<FoundObject> spawns = find_objects(map, passage.grid(), is_spawn);
    std::ranges::stable_partition(spawns, [&](const FoundObject& spawn) {
        return is_players(spawn.object->name) || is_players(spawn.object->type);
    });
    std::vector<Cell> cells;
    for (const FoundObject& spawn : spawns) {
        // A point marks the feet, so it may lie on the very edge of the floor's cell, which a platform leaves open.
        const Cell cell =
            map.movement.side_view ? passage.grid().cell_at(spawn.box.center() - Vec2{0, 0.25}) : spawn.cell;
        if (passage.at(cell).is_open())
            cells.push_back(cell);
        else if (passage.at(cell - Cell{0, 1}).is_open())
            cells.push_back(cell - Cell{0, 1});
    }
    return cells;
}

}  // namespace tw
