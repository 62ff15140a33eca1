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

std::vector<CellRect> Toolbox::rooms_near(CellRect area) const {
    const Map& map = session_->map();
    std::vector<CellRect> rooms;
    for (std::size_t room = 0; room < map.rooms.size(); ++room)
        if (const CellRect cells = room_cells(map, *session_->layer(), room); cells.overlaps(area))
            rooms.push_back(cells);
    return rooms;
}

bool Toolbox::may_write(Cell cell, const std::vector<CellRect>& rooms) const {
    if (selection_ && !selection_->contains(cell)) return false;
    return session_->map().rooms.empty() ||
           std::ranges::any_of(rooms, [&](CellRect room) { return room.contains(cell); });
}

Result<> Toolbox::write(std::vector<Patch::Entry> entries, Tool tool) {
    Patch patch{.entries = std::move(entries)};
    const std::vector<CellRect> rooms = rooms_near(patch.bounds());
    std::erase_if(patch.entries, [&](const Patch::Entry& entry) { return !may_write(entry.cell, rooms); });
    Edit& edit = session_->draft(step_name(tool));
    const LayerId layer = tool == Tool::eraser ? session_->layer()->id : brush_layer();
    const CellRules& rules = rules_of(*session_->layer()->cells());
    if (chooses_layers() && (writes_patch(tool) || (tool == Tool::eraser && rules.layer_for(layer, Tile{}) == layer)))
        return rules.place(edit, layer, patch.entries);
    if (writes_patch(tool)) return edit.stamp(layer, patch, {});

    auto cells = patch.entries | std::views::transform(&Patch::Entry::cell) | std::ranges::to<std::vector>();
    return edit.paint(layer, cells, tool == Tool::eraser ? Ink::eraser() : Ink::terrain(*brush_.terrain));
}

Result<> Toolbox::stroke(const std::vector<Cell>& path, Tool tool) {
    // Where tiles stack, stamps must not overlap: there the drag uncovers a pattern that starts at its first stamp.
    const bool overlaps = stamps(tool) && !chooses_layers();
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
    const bool repeats_patch = writes_patch(tool);
    const CellRect box = brush_.patch.bounds();
    if (repeats_patch && box.empty()) return {};
    CellStore<std::optional<std::uint32_t>> pattern;
    for (const Patch::Entry& entry : brush_.patch.entries) pattern.set(entry.cell - box.origin(), entry.authored);

    std::vector<Patch::Entry> entries;
    entries.reserve(cells.size());
    for (const Cell cell : cells) {
        const auto number =
            repeats_patch
                ? pattern.at({floor_mod(cell.x - origin.x, box.width), floor_mod(cell.y - origin.y, box.height)})
                : 0U;
        if (number) entries.push_back({cell, *number});
    }
    return write(std::move(entries), tool);
}

}  // namespace tw::editor
