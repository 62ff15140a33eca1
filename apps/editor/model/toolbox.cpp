// The toolbox's state, and its gestures.
#include "toolbox.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>

#include "inspection.hpp"
#include "palette.hpp"

namespace tw::editor {

namespace {

bool uses_brush(Tool tool) { return tool <= Tool::fill; }
bool paints(Tool tool) { return tool <= Tool::eraser; }

}  // namespace

void Toolbox::say(const std::string& message) const {
    if (on_message) on_message(message);
}

void Toolbox::report(const Result<>& outcome) const {
    if (!outcome) say(sentences_of(outcome.error()));
}

RecordTool* Toolbox::record_tool() {
    if (tool_ < Tool::objects) return nullptr;
    return std::array<RecordTool*, 3>{&objects_, &placing_, &rooms_}.at(std::to_underlying(tool_) -
                                                                        std::to_underlying(Tool::objects));
}

void Toolbox::choose_article(Article article) {
    const std::optional<std::size_t> room = session_->room();
    if (!session_->layer() || session_->layer()->name != article.offer.layer)
        if (const auto layer = session_->map().find_layer(article.offer.layer, room)) session_->choose_layer(*layer);
    placing_.article = std::move(article);
    choose_tool(Tool::place);
}

void Toolbox::choose_layer(const Layer& layer) {
    session_->choose_layer(layer.id);
    const bool has_things = layer.objects() || std::holds_alternative<PlacedLayer>(layer.content);
    if (is_paintable(layer) && tool_ >= Tool::objects) choose_tool(Tool::brush);
    if (has_things && tool_ != Tool::objects && tool_ != Tool::place) choose_tool(Tool::objects);
}

const Grid& Toolbox::grid() const {
    const Layer* layer = session_->layer();
    return layer && layer->cells() ? layer->cells()->grid : session_->map().grid;
}

void Toolbox::choose_tool(Tool tool) {
    if (is_dragging()) cancel();
    objects_.on_pick = nullptr;
    if (tool == Tool::place && !placing_.article)
        if (const auto all = catalogue_of(session_->document(), session_->room()); all.size() == 1)
            placing_.article = all.front();
    if (tool < Tool::objects) {
        session_->choose({});
        session_->return_to_cells();
    }
    without_preview([&] { tool_ = tool; });
    measurement_.reset();
    session_->note(&Changes::choice);
}

void Toolbox::choose_brush(Brush brush) {
    if (!uses_brush(tool_)) choose_tool(Tool::brush);
    without_preview([&] {
        brush_ = std::move(brush);
        session_->choose_layer(brush_layer());
    });
    measurement_.reset();
    session_->note(&Changes::choice);
}

bool Toolbox::can_choose_layers() const {
    const Layer* layer = session_->layer();
    return layer && layer->cells() && rules_of(*layer->cells()).layer_for(layer->id, std::nullopt);
}

void Toolbox::set_chooses_layers(bool wanted) {
    without_preview([&] { wants_layers_chosen_ = wanted; });
    session_->note(&Changes::choice);
}

LayerId Toolbox::brush_layer() const {
    const Layer* layer = session_->layer();
    if (!layer || !can_choose_layers() || brush_.stack) return layer ? layer->id : 0;
    const CellRules& rules = rules_of(*layer->cells());
    const bool is_suited = !brush_.terrain || !rules.terrains(session_->map(), *layer).empty();
    if ((!chooses_layers() && is_suited) || (!brush_.terrain && brush_.patch.entries.empty())) return layer->id;
    return *rules.layer_for(layer->id,
                            brush_.terrain ? std::nullopt : std::optional(Tile{brush_.patch.entries.front().authored}));
}

void Toolbox::choose_tiles(Patch patch) {
    const CellRect bounds = patch.bounds();
    patch.anchor = bounds.origin() + Cell{bounds.width / 2, bounds.height / 2};
    choose_brush({.patch = std::move(patch)});
}

void Toolbox::suit_brush() {
    const Layer* layer = session_->layer();
    if (!layer || !is_paintable(*layer)) return;
    const Map& map = session_->map();
    const CellLayer& cells = *layer->cells();
    const bool of_tiles = cells.authored == Authored::tiles;
    if (brush_.stack) return;
    if (layer->name != brush_layer_) {
        // Layers of tiles share a brush, as in other editors; a layer of values has terrains of its own.
        brush_of_layer_[brush_is_of_tiles_ ? "" : brush_layer_] = brush_;
        brush_ = brush_of_layer_[of_tiles ? "" : layer->name];
        brush_layer_ = layer->name;
        brush_is_of_tiles_ = of_tiles;
    }
    const std::vector<Terrain> terrains = rules_of(cells).terrains(map, *map.layer(brush_layer()));
    if (brush_.terrain ? std::ranges::contains(terrains, *brush_.terrain, &Terrain::id) : !brush_.patch.entries.empty())
        return;
    const Ink ink = first_ink(map, *layer, session_->room() ? room_cells(map, *layer, *session_->room()) : map.cells);
    if (ink.kind == Ink::Kind::terrain)
        brush_ = {ink.value};
    else
        brush_ = {.patch = {.grid = cells.grid, .entries = {{{}, ink.value}}}};
}

void Toolbox::turn_brush(Patch::Turn turn) {
    const bool tiles_too = brush_is_of_tiles_ && session_->abilities().flips;
    if (tool_ >= Tool::objects && turn >= Patch::Turn::clockwise)
        report(objects_.turn_by(turn == Patch::Turn::clockwise ? 90 : -90));
    else if (tool_ >= Tool::objects)
        report(objects_.flip(turn == Patch::Turn::flip_x ? Mirroring::left_right : Mirroring::top_bottom));
    else if (brush_.stack)
        say("Only the cells of one layer can be flipped.");
    else if (brush_.terrain)
        say("A terrain fits itself to its neighbours. Flipping and turning are for tiles and copied cells.");
    else if (!tiles_too && brush_.patch.entries.size() == 1)
        say("This kind of map cannot hold a flipped tile.");
    else
        choose_tiles(brush_.patch.turned(turn, tiles_too));
}

void Toolbox::set_size(int size) {
    without_preview([&] { size_ = std::clamp(size, 1, 32); });
    session_->note(&Changes::choice);
}

void Toolbox::without_preview(const std::function<void()>& work) {
    if (gesture_) {
        work();
        return;
    }
    const bool had_preview = session_->has_draft();
    const Tool tool = tool_;
    const Brush brush = brush_;
    session_->drop_draft();
    work();
    if (aim_ && (had_preview || tool != tool_ || brush != brush_)) hover(*std::exchange(aim_, std::nullopt));
}

void Toolbox::inspect() { inspection_ = aim_ ? describe_cell(*session_, aim_->cell, aim_->point, !record_tool()) : ""; }

void Toolbox::hover(const Aim& aim) {
    const bool same = aim_ && aim_->cell == aim.cell && aim_->shift == aim.shift;
    aim_ = aim;
    if (same && !record_tool()) return;
    session_->drop_draft();
    inspect();
    if (!paints(tool_) || tool_ == Tool::fill || !session_->obstacle().empty()) return;
    const Result<> shown =
        tool_ == Tool::rectangle
            ? cover({aim.cell}, tool_, aim.cell)
            : stroke(line(grid(), tool_ == Tool::line ? aim.cell : line_start(aim), aim.cell), tool_);
    if (!shown) session_->drop_draft();
}

void Toolbox::leave() {
    if (is_dragging()) return;
    aim_.reset();
    session_->drop_draft();
    inspect();
}

void Toolbox::press(const Aim& aim, bool picks) {
    if (is_dragging()) {
        cancel();
        return;
    }
    session_->drop_draft();
    aim_ = aim;
    if (record_tool()) {
        if (picks) choose_tool(Tool::objects);
        record_tool()->press(aim);
        return;
    }
    suit_brush();
    const Tool tool = picks ? Tool::picker : tool_;
    if (uses_brush(tool)) session_->choose_layer(brush_layer());
    if (const std::string obstacle = session_->obstacle(); paints(tool) && !obstacle.empty()) {
        say(obstacle);
        return;
    }
    gesture_ = {tool, aim};
    if (tool == Tool::select) selection_.reset();
    report(continue_gesture(paints(tool) ? line_start(aim) : aim.cell));
}

Cell Toolbox::line_start(const Aim& aim) const {
    return aim.shift && last_painted_ ? grid().cell_at(*last_painted_ - offset_of(*session_->layer())) : aim.cell;
}

void Toolbox::drag(const Aim& aim) {
    if (!is_dragging()) {
        hover(aim);
        return;
    }
    const Aim last = *std::exchange(aim_, aim);
    if (!gesture_) {
        record_tool()->drag(aim);
        return;
    }
    if ((last.cell == aim.cell && last.shift == aim.shift) || gesture_->tool == Tool::fill) return;
    report(continue_gesture(last.cell));
    inspect();
}

Result<> Toolbox::continue_gesture(Cell from) {
    const auto& [tool, start] = *gesture_;
    const Map& map = session_->map();
    if (tool == Tool::brush || tool == Tool::eraser) return stroke(line(grid(), from, aim_->cell), tool);
    session_->drop_draft();
    if (tool == Tool::line) return stroke(line(grid(), start.cell, aim_->cell), tool);
    if (tool == Tool::measure) measure();
    if (!paints(tool)) return {};

    const Layer& layer = *session_->layer();
    if (tool == Tool::rectangle) {
        // It may reach into rooms that have layers of their own.
        const CellRect area = dragged_area()->intersected(
            writable_area(*layer.cells()).united(map.rooms.empty() ? CellRect{} : cells_seen(layer, map.canvas)));
        if (area.size().area() > most_dragged_cells)
            return fail("too-large", {}, "That rectangle is too large to paint at once.");
        return cover(aim_->shift ? frame_cells(area) : rectangle_cells(area), tool, area.origin());
    }
    std::optional<CellRect> within = selection_;
    if (const auto room = session_->room())
        within = room_cells(map, layer, *room).intersected(selection_.value_or(writable_area(*layer.cells())));
    const Likeness likeness = brush_.terrain ? Likeness::terrain : Likeness::exact;
    return cover(flood_cells(map, layer, start.cell, likeness, within), tool, start.cell);
}

void Toolbox::release() {
    if (record_tool() && record_tool()->is_dragging()) report(record_tool()->release(*aim_));
    if (!gesture_) return;
    const std::optional<CellRect> area = dragged_area();
    const auto [tool, start] = *std::exchange(gesture_, std::nullopt);
    finder_.reset();
    if (paints(tool)) last_painted_ = grid().center(aim_->cell) + offset_of(*session_->layer());
    if (tool == Tool::brush && brush_.stack && brush_.stack->source.has_objects() && session_->has_draft()) {
        const Clipping& source = brush_.stack->source;
        const Rect landed = grid().canvas(brush_.patch.bounds().moved(start.cell - brush_.patch.anchor));
        report(attempt([&] {
            source.add_objects(*session_, session_->draft({}), to_vec2(landed.origin()) - source.box().origin());
        }));
    }
    session_->keep_draft();
    if (tool == Tool::picker) pick(*area, *aim_);
    if (tool == Tool::select) select(area->size().area() > 1 ? area : std::nullopt);
    if (!session_->has_draft()) inspect();
}

void Toolbox::cancel() {
    if (RecordTool* tool = record_tool()) {
        if (tool->is_dragging())
            tool->cancel();
        else if (tool_ == Tool::place)
            choose_tool(Tool::objects);
        else if (!std::exchange(objects_.on_pick, nullptr))
            session_->choose({});
        return;
    }
    if (!std::exchange(gesture_, std::nullopt)) select(std::nullopt);
    session_->drop_draft();
    finder_.reset();
    measurement_.reset();
}

std::optional<CellRect> Toolbox::dragged_area() const {
    if (!gesture_ ||
        (gesture_->tool != Tool::rectangle && gesture_->tool != Tool::picker && gesture_->tool != Tool::select))
        return std::nullopt;
    return spanning(gesture_->start.cell, aim_->cell);
}

void Toolbox::measure() {
    const Vec2 from = grid().center(gesture_->start.cell);
    const Vec2 to = grid().center(aim_->cell);
    const Cell apart = aim_->cell - gesture_->start.cell;
    measurement_ = {{from, to},
                    {},
                    fmt::format("{} across, {} {}, {:.0f} px", std::abs(apart.x), std::abs(apart.y),
                                apart.y < 0 ? "up" : "down", std::hypot(to.x - from.x, to.y - from.y))};
    if (!finder_) {
        Result<Pathfinder> made = Pathfinder::make(session_->map(), {.room = session_->room()});
        if (!made) {
            say(made.error().message);
            return;
        }
        finder_ = std::move(*made);
    }
    const Passage& passage = finder_->passage();
    const Cell start = passage.grid().cell_at(from);
    const Cell goal = passage.grid().cell_at(to);
    std::string& summary = measurement_->summary;
    summary += "\nDistance: " +
               counted(static_cast<std::size_t>(distance(passage.grid(), start, goal, passage.touching())), "step");
    const std::optional<Path> path = finder_->find(start, goal);
    if (!path) {
        summary += !passage.at(goal).inside                                    ? "\nNo path: the end lies outside"
                   : passage.at(start).is_open() && passage.at(goal).is_open() ? "\nNo path"
                                                                               : "\nNo path: one end is blocked";
        return;
    }
    for (const Cell cell : path->cells) measurement_->path.push_back(passage.grid().center(cell));
    summary += "\nShortest path: " + counted(path->cells.size() - 1, "step");
    if (std::abs(path->length - static_cast<double>(path->cells.size() - 1)) > 0.05)
        summary += fmt::format(", length {:.1f}", path->length);
}

}  // namespace tw::editor
