// Selecting, picking, copying and pasting.
#include <algorithm>

#include <tilewright/world/shapes.hpp>

#include "toolbox.hpp"

namespace tw::editor {

/// Far out on an endless map a drag spans billions of empty cells. Then only the part where there is anything counts.
CellRect Toolbox::workable(CellRect area) const {
    const Layer* layer = session_->layer();
    if (!layer || !is_paintable(*layer)) return {};
    return area.intersected(area.size().area() > most_dragged_cells ? fillable_area(session_->map(), *layer->cells())
                                                                    : writable_area(*layer->cells()));
}

void Toolbox::select(std::optional<CellRect> area) {
    if (area) area = workable(*area);
    without_preview([&] { selection_ = area && !area->empty() ? area : std::nullopt; });
    session_->note(&Changes::choice);
}

void Toolbox::select_all() {
    const Layer* layer = session_->layer();
    const auto room = session_->room();
    if (record_tool()) {
        choose_tool(Tool::objects);
        objects_.choose_all();
    } else if (layer && is_paintable(*layer)) {
        select(room ? room_cells(session_->map(), *layer, *room) : fillable_area(session_->map(), *layer->cells()));
    }
}

std::optional<Clipping> Toolbox::copy(Clipping::Depth depth) {
    session_->drop_draft();
    if (!record_tool() && (!selection_ || workable(*selection_).empty())) return std::nullopt;
    Clipping clipping =
        record_tool() ? Clipping(*session_, session_->chosen_things()) : Clipping(*session_, *selection_, depth);
    return clipping.has_cells() || clipping.has_objects() ? std::optional(std::move(clipping)) : std::nullopt;
}

void Toolbox::take_up(const Clipping& clipping) {
    Clipping::Planes planes = clipping.planes_for(*session_);
    if (!clipping.is_deep()) {
        choose_tiles(std::move(planes.front().second));
        return;
    }
    Patch shape = planes.front().second;
    choose_brush({.patch = std::move(shape), .stack = std::make_shared<const Stack>(std::move(planes), clipping)});
}

Result<std::string> Toolbox::paste(const Clipping& clipping, const Aim& aim) {
    return attempt([&] {
        const std::vector<std::string> brought = clipping.bring_tilesets(*session_);
        const std::string news = brought.empty() ? "" : "Added the tileset " + listed(brought) + ". ";
        if (clipping.has_cells()) {
            select(std::nullopt);
            choose_tool(Tool::brush);
            take_up(clipping);
            return news + "Click to place the copied cells." +
                   (clipping.is_deep() ? "" : " X and Y flip them, and Z turns them.");
        }
        if (const auto room = session_->map().room_at(floored(aim.point))) session_->choose_room(*room);
        const Grid& cells = session_->map().grid;
        const Vec2 way = cells.center(cells.cell_at(aim.point)) - cells.center(cells.cell_at(clipping.box().center()));
        require(session_->edit("Paste", [&](Edit& edit) {
            return attempt([&] { session_->choose(clipping.add_objects(*session_, edit, way)); });
        }));
        choose_tool(Tool::objects);
        return news + "Pasted " + clipping.summary() + ".";
    });
}

Result<> Toolbox::duplicate_objects() {
    const Clipping clipping(*session_, session_->chosen_things());
    const Size cell = session_->map().grid.cell;
    const double across = std::max(1.0, std::ceil((clipping.box().width - 1) / cell.width)) * cell.width;
    return session_->edit("Duplicate", [&](Edit& edit) {
        return attempt([&] { session_->choose(clipping.add_objects(*session_, edit, {across, 0})); });
    });
}

void Toolbox::erase_selection() {
    if (is_dragging() || !has_selection()) return;
    if (record_tool()) {
        report(objects_.remove());
        return;
    }
    if (const std::string obstacle = session_->obstacle(); !obstacle.empty()) {
        say(obstacle);
        return;
    }
    session_->drop_draft();
    report(cover(rectangle_cells(*selection_), Tool::eraser, {}));
    session_->keep_draft();
}

bool Toolbox::nudge(Cell way, bool far) {
    if (!record_tool() || is_dragging()) return false;
    if (tool_ == Tool::rooms ? !rooms_.is_room_chosen() : session_->chosen_things().empty()) return false;
    report(tool_ == Tool::rooms ? rooms_.nudge(way) : objects_.nudge(way, far));
    return true;
}

void Toolbox::pick(CellRect area, const Aim& aim) {
    if (workable(area).empty()) return;
    const Map& map = session_->map();
    const bool is_single = area.size().area() == 1;
    if (aim.control || (chooses_layers() && !is_single)) {
        report(attempt([&] { take_up(Clipping(*session_, workable(area), Clipping::Depth::all_layers)); }));
        return;
    }
    // Where layers choose themselves, the author means the tile that is seen.
    for (const Layer* layer : chooses_layers() ? session_->listed_layers() : std::vector<const Layer*>{})
        if (const CellLayer* cells = layer->cells(); cells && cells->authored == Authored::tiles &&
                                                     !cells->tiles.at(area.origin()).empty() &&
                                                     !session_->barring(*layer))
            session_->choose_layer(layer->id);
    const Layer& layer = *session_->layer();
    const CellLayer& cells = *layer.cells();
    if (is_single && !aim.shift) {
        // Tiles of a Wang set are also painted one by one, so there the picker keeps to the kind of brush in use.
        const auto tile = map.find_tile(cells.tiles.at(area.origin()));
        const bool wants_terrain = brush_.terrain || !tile || tile->tileset->wang_sets.empty();
        if (const auto terrain = rules_of(cells).terrain_at(map, layer, area.origin()); terrain && wants_terrain) {
            choose_brush({terrain});
            return;
        }
    }
    if (Patch patch = Patch::copy(cells, workable(area)); patch.entries.empty())
        choose_tool(Tool::eraser);
    else
        choose_tiles(std::move(patch));
}

}  // namespace tw::editor
