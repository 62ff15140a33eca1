// Which cells the toolbox writes, and with what.
#include <algorithm>
#include <array>
#include <ranges>

#include <tilewright/world/shapes.hpp>

#include "toolbox.hpp"

namespace tw::editor {

namespace {

std::string step_name(Tool tool) {
    static constexpr std::array names{"Brush", "Line", "Rectangle", "Fill", "Erase"};
    return names.at(static_cast<std::size_t>(tool));
}

/// Those of the cells that the patch has a number for, when it is repeated from `origin` on.
std::vector<Patch::Entry> patterned(const Patch& patch, const std::vector<Cell>& cells, Cell origin) {
    const CellRect box = patch.bounds();
    if (box.empty()) return {};
    CellStore<std::optional<std::uint32_t>> pattern;
    for (const Patch::Entry& entry : patch.entries) pattern.set(entry.cell - box.origin(), entry.authored);
    std::vector<Patch::Entry> entries;
    entries.reserve(cells.size());
    for (const Cell cell : cells)
        if (const auto number =
                pattern.at({floor_mod(cell.x - origin.x, box.width), floor_mod(cell.y - origin.y, box.height)}))
            entries.push_back({cell, *number});
    return entries;
}

}  // namespace

std::vector<Cell> Toolbox::dab(Cell centre, Tool tool) const {
    if (stamps(tool)) {
        std::vector<Cell> cells;
        for (const Patch::Entry& entry : brush_.patch.placed(centre)) cells.push_back(entry.cell);
        return cells;
    }
    if (grid().is_staggered()) return range(grid(), centre, size_ - 1, Touching::sides);
    return rectangle_cells(CellRect::at(centre - Cell{size_ / 2, size_ / 2}, {size_, size_}));
}

std::vector<Cell> Toolbox::footprint() const {
    if (!aim_ || dragged_area()) return {};
    if (tool_ == Tool::brush || tool_ == Tool::line || tool_ == Tool::eraser) return dab(aim_->cell, tool_);
    return {aim_->cell};
}

CellRect Toolbox::cells_seen(const Layer& layer, Rect area) const {
    return layer.cells()->grid.cells_near(area.moved(-rounded(offset_of(layer))));
}

std::vector<std::pair<LayerId, Patch>> Toolbox::share_out(const Layer& layer, Patch patch) const {
    const Map& map = session_->map();
    std::erase_if(patch.entries,
                  [&](const Patch::Entry& entry) { return selection_ && !selection_->contains(entry.cell); });
    if (map.rooms.empty()) return {{layer.id, std::move(patch)}};

    const Grid& grid = layer.cells()->grid;
    const RectF reach = to_rectf(grid.canvas(patch.bounds())).moved(offset_of(layer));
    std::vector<std::pair<LayerId, Patch>> parts{{layer.id, {}}};
    const auto take = [&](const Layer& owner, std::size_t room) {
        const CellRect cells = room_cells(map, owner, room);
        const Vec2 way = offset_of(layer) - offset_of(owner);
        auto part = std::ranges::find(parts, owner.id, &std::pair<LayerId, Patch>::first);
        if (part == parts.end()) part = parts.insert(part, {owner.id, {}});
        std::erase_if(patch.entries, [&](const Patch::Entry& entry) {
            const Cell cell =
                &owner == &layer ? entry.cell : owner.cells()->grid.cell_at(grid.center(entry.cell) + way);
            if (cells.contains(cell)) part->second.entries.push_back({cell, entry.authored});
            return cells.contains(cell);
        });
    };
    const CellRect bounds = patch.bounds();
    for (std::size_t room = 0; room < map.rooms.size(); ++room)
        if (belongs_to(layer, room) && room_cells(map, layer, room).overlaps(bounds)) take(layer, room);
    for (std::size_t room = 0; room < map.rooms.size() && !patch.entries.empty(); ++room) {
        if (belongs_to(layer, room) || !to_rectf(map.rooms[room].area).overlaps(reach)) continue;
        const Layer* other = map.layer(map.find_layer(layer.name, room).value_or(0));
        if (other && session_->obstacle(other).empty() && other->cells()->authored == layer.cells()->authored &&
            other->cells()->grid.cell == grid.cell)
            take(*other, room);
    }
    return parts;
}

Result<> Toolbox::write(std::vector<Patch::Entry> entries, Tool tool) {
    Edit& edit = session_->draft(step_name(tool));
    const LayerId aimed = tool == Tool::eraser ? session_->layer()->id : brush_layer();
    return attempt([&] {
        for (const auto& [layer, patch] : share_out(*session_->map().layer(aimed), {.entries = std::move(entries)})) {
            require(paint(edit, layer, patch, tool));
            if (runs_rules_ && gesture_ && !patch.entries.empty())
                require(session_->document().run_rules(edit, {.region = patch.bounds(), .painted = layer}));
        }
    });
}

Result<> Toolbox::paint(Edit& edit, LayerId layer, const Patch& patch, Tool tool) const {
    const CellRules& rules = rules_of(*session_->layer()->cells());
    if (chooses_layers() && (writes_patch(tool) || (tool == Tool::eraser && rules.layer_for(layer, Tile{}) == layer)))
        return rules.place(edit, layer, patch.entries);
    if (writes_patch(tool)) return edit.stamp(layer, patch, {});

    auto cells = patch.entries | std::views::transform(&Patch::Entry::cell) | std::ranges::to<std::vector>();
    return edit.paint(layer, cells, tool == Tool::eraser ? Ink::eraser() : Ink::terrain(*brush_.terrain));
}

Result<> Toolbox::stroke(const std::vector<Cell>& path, Tool tool) {
    // Where tiles stack, stamps must not overlap: there the drag uncovers a pattern that starts at its first stamp.
    const bool overlaps = stamps(tool) && !chooses_layers() && !brush_.stack;
    std::vector<Cell> cells;
    std::vector<Patch::Entry> stamped;
    for (const Cell step : path) {
        if (overlaps)
            stamped.append_range(brush_.patch.placed(step));
        else
            cells.append_range(dab(step, tool));
    }
    if (overlaps) return write(std::move(stamped), tool);
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    const Cell start = gesture_ ? gesture_->start.cell : aim_->cell;
    return cover(cells, tool, start - brush_.patch.anchor + brush_.patch.bounds().origin());
}

Result<> Toolbox::cover(const std::vector<Cell>& cells, Tool tool, Cell origin) {
    if (writes_patch(tool) && brush_.stack) return cover_all_layers(cells, tool, origin);
    if (writes_patch(tool)) return write(patterned(brush_.patch, cells, origin), tool);
    std::vector<Patch::Entry> entries;
    entries.reserve(cells.size());
    for (const Cell cell : cells) entries.push_back({cell});
    return write(std::move(entries), tool);
}

Result<> Toolbox::cover_all_layers(const std::vector<Cell>& cells, Tool tool, Cell origin) {
    const Map& map = session_->map();
    for (const auto& [name, plane] : brush_.stack->planes) {
        const Layer* layer = map.layer(map.find_layer(name, session_->room()).value_or(0));
        if (!layer || !session_->obstacle(layer).empty()) continue;
        for (const auto& [id, patch] : share_out(*layer, {.entries = patterned(plane, cells, origin)}))
            if (Result<> done = session_->draft(step_name(tool)).stamp(id, patch, {}); !done) return done;
    }
    return {};
}

}  // namespace tw::editor
