#include "world_layout.hpp"

#include <tilewright/core/limits.hpp>

namespace tw::ldtk {

namespace {

/// A world's index, then a depth, in the order in which they are laid out.
struct Plane {
    int world;
    bool is_off_ground;
    int depth;

    friend auto operator<=>(const Plane&, const Plane&) = default;
};

using Planes = std::map<Plane, std::vector<std::size_t>>;

/// The first multiple of the grid that leaves a gap after `end`.
int after_gap(int end, int grid_size) { return (ceil_div(end, grid_size) + 2) * grid_size; }

void require_in_reach(Json level, Rect area, int grid_size) {
    const int reach = static_cast<int>(
        std::min<std::int64_t>(2 * most_pixels, std::int64_t{limits::cell_coordinate} / 2 * grid_size));
    if (!Rect{-reach, -reach, 2 * reach, 2 * reach}.contains(area))
        refuse("too-large", level.place(), "the level lies too far from the world's origin");
}

void add_world(Json world, int index, int grid_size, std::vector<LevelEntry>& entries, Planes& planes) {
    const std::string_view layout = world["worldLayout"].string_or("LinearHorizontal");
    Point next;
    for (const Json level : world["levels"]) {
        const auto coordinate = [&](std::string_view name) {
            return level[name] ? level[name].integer(-most_pixels, most_pixels) : 0;
        };
        const Point stored{coordinate("worldX"), coordinate("worldY")};
        const bool is_linear = layout.starts_with("Linear");
        Room room = lone_room(level, grid_size);
        room.area = room.area.moved(is_linear ? next : stored);
        require_in_reach(level, room.area, grid_size);
        if (layout == "LinearVertical") next.y = after_gap(room.area.bottom(), grid_size);
        if (layout == "LinearHorizontal") next.x = after_gap(room.area.right(), grid_size);

        const int depth = level["worldDepth"].integer_or(0);
        if (world["identifier"]) set(room.properties, "world", world["identifier"].string());
        if (!is_linear) set(room.properties, "world_position", List{stored.x, stored.y});
        if (depth != 0) set(room.properties, "world_depth", depth);
        planes[{index, depth != 0, depth}].push_back(entries.size());
        entries.push_back({level, std::move(room)});
    }
}

/// Levels of different worlds may share a name; those get their world's as well.
void tell_names_apart(std::vector<LevelEntry>& entries) {
    std::map<std::string, int> uses;
    for (const LevelEntry& entry : entries) ++uses[entry.room.name];
    for (auto& [level, room] : entries)
        if (const Value* world = find(room.properties, "world"); world && uses[room.name] > 1)
            room.name = *world->get<std::string>() + "/" + room.name;
}

}  // namespace

Room lone_room(Json level, int grid_size) {
    const Size size{level["pxWid"].integer(1, most_pixels), level["pxHei"].integer(1, most_pixels)};
    Room room{std::string(level["identifier"].string()),
              Rect::at({}, size),
              {0, 0, ceil_div(size.width, grid_size), ceil_div(size.height, grid_size)}};
    require_in_reach(level, room.area, grid_size);
    if (level["iid"]) set(room.properties, "iid", level["iid"].string());
    return room;
}

std::vector<LevelEntry> lay_out_levels(Json project, int grid_size) {
    std::vector<LevelEntry> entries;
    Planes planes;
    int worlds = 0;
    add_world(project, worlds++, grid_size, entries, planes);
    for (const Json world : project["worlds"]) add_world(world, worlds++, grid_size, entries, planes);

    Rect taken;
    for (const auto& [plane, members] : planes) {
        Rect box;
        for (const std::size_t index : members) box = box.united(entries[index].room.area);
        const int shift = taken.empty() ? 0 : after_gap(taken.bottom() - box.y, grid_size) + 2 * grid_size;
        for (const std::size_t index : members) {
            auto& [level, room] = entries[index];
            room.area.y += shift;
            require_in_reach(level, room.area, grid_size);
            room.cells = room.cells.moved({floor_div(room.area.x, grid_size), floor_div(room.area.y, grid_size)});
        }
        taken = taken.united(box.moved({0, shift}));
    }
    tell_names_apart(entries);
    return entries;
}

}  // namespace tw::ldtk
