#include <tilewright/world/shapes.hpp>

#include <tilewright/core/limits.hpp>
#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/cell_rules.hpp>

namespace tw {

CellRect spanning(Cell a, Cell b) { return CellRect::at(a, {1, 1}).united(CellRect::at(b, {1, 1})); }

std::vector<Cell> rectangle_cells(CellRect area) {
    std::vector<Cell> cells;
    cells.reserve(static_cast<std::size_t>(area.size().area()));
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x) cells.push_back({x, y});
    return cells;
}

std::vector<Cell> frame_cells(CellRect area) {
    std::vector<Cell> cells;
    for (int y = area.y; y < area.bottom(); ++y) {
        const int step = y == area.y || y == area.bottom() - 1 ? 1 : std::max(1, area.width - 1);
        for (int x = area.x; x < area.right(); x += step) cells.push_back({x, y});
    }
    return cells;
}

CellRect writable_area(const CellLayer& layer) {
    return layer.endless ? CellRect{}.grown(limits::cell_coordinate) : layer.bounds;
}

CellRect fillable_area(const Map& map, const CellLayer& layer) {
    return layer.endless ? map.cells.united(layer.tiles.used_bounds()) : layer.bounds;
}

CellRect room_cells(const Map& map, const Layer& layer, std::size_t room) {
    // A layer that is one room's own may have a finer or coarser grid than the room's other layers.
    const CellLayer* cells = layer.cells();
    return cells && !cells->endless && layer.rooms.size() == 1 ? cells->bounds : map.rooms[room].cells;
}

bool is_paintable(const Layer& layer) { return layer.cells() && layer.cells()->authored != Authored::nothing; }

Result<LayerId> find_paintable_layer(const Map& map, const std::optional<std::string>& name,
                                     std::optional<std::size_t> room) {
    Result<LayerId> found = name ? map.find_layer(*name, room) : Result<LayerId>(0);
    if (!found || (name && is_paintable(*map.layer(*found)))) return found;
    std::vector<std::string> names;
    for (const Layer& layer : map.layers) {
        if (!is_paintable(layer) || (room && !belongs_to(layer, *room))) continue;
        names.push_back(layer.name);
        found = layer.id;
    }
    if (names.empty()) return fail("not-paintable", {}, "this map has no layer of cells");
    const std::string choices = "The layers of cells are: " + listed(names, 60) + ".";
    if (name) return fail("not-paintable", {}, "layer \"" + *name + "\" has no cells of its own", choices);
    if (names.size() > 1)
        return fail("unknown-layer", {}, "this map has several layers, so one must be named", choices);
    return found;
}

std::optional<std::uint32_t> terrain_of(const Map& map, const Layer& layer, std::uint32_t authored) {
    const CellLayer& real = *layer.cells();
    CellLayer lone{.grid = real.grid, .bounds = real.bounds, .authored = real.authored, .rules = real.rules};
    if (real.authored == Authored::values)
        lone.values.set(real.bounds.origin(), authored);
    else
        lone.tiles.set(real.bounds.origin(), {authored});
    return rules_of(real).terrain_at(map, {.id = layer.id, .content = std::move(lone)}, real.bounds.origin());
}

std::vector<Cell> flood_cells(const Map& map, const Layer& layer, Cell start, Likeness likeness,
                              std::optional<CellRect> within) {
    const CellLayer* content = layer.cells();
    if (!content) return {};
    const CellRect area = within ? within->intersected(writable_area(*content)) : fillable_area(map, *content);
    if (!area.contains(start)) return {};

    const CellRules& rules = rules_of(*content);
    const auto terrain = likeness == Likeness::terrain ? rules.terrain_at(map, layer, start) : std::nullopt;
    const std::uint32_t authored = content->authored_at(start);
    const auto is_alike = [&](Cell cell) {
        if (likeness == Likeness::terrain && rules.terrain_at(map, layer, cell) != terrain) return false;
        return terrain || content->authored_at(cell) == authored;
    };

    std::vector<Cell> found{start};
    CellStore<std::uint8_t> seen;
    seen.set(start, 1);
    for (std::size_t next = 0; next < found.size() && std::ssize(found) < limits::map_cells; ++next) {
        for (const Cell cell : neighbours(content->grid, found[next])) {
            if (!area.contains(cell) || seen.at(cell)) continue;
            seen.set(cell, 1);
            if (is_alike(cell)) found.push_back(cell);
        }
    }
    return found;
}

}  // namespace tw
