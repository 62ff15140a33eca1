// An edit's life, and its changes to cells.
#include <tilewright/world/history.hpp>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>

#include "stage.hpp"

namespace tw {

namespace {

const Layer& paintable_layer(const Map& map, LayerId id) {
    const Layer* layer = map.layer(id);
    if (!layer) refuse("unknown-layer", {}, "the map has no such layer");
    if (!is_paintable(*layer))
        refuse("not-paintable", {},
               fmt::format("layer \"{}\" {}", layer->name,
                           layer->cells() ? "is derived from other layers" : "is not made of cells"));
    return *layer;
}

void write_exactly(MapWriter& writer, LayerId layer, std::span<const Patch::Entry> entries) {
    const Layer& target = paintable_layer(writer.map(), layer);
    const CellLayer& cells = *target.cells();
    const CellRules& rules = rules_of(cells);
    const CellRect area = writable_area(cells);
    std::vector<Cell> changed;
    for (const auto& [cell, authored] : entries) {
        if (!area.contains(cell) || cells.authored_at(cell) == authored) continue;
        require(rules.admit(writer.map(), target, cell, authored));
        if (cells.authored == Authored::values)
            writer.set_value(layer, cell, authored);
        else
            writer.set_tile(layer, cell, {authored});
        changed.push_back(cell);
    }
    if (!changed.empty()) rules.derive(writer, layer, changed);
}

void paint_cells(MapWriter& writer, LayerId layer, std::span<const Cell> cells, Ink ink) {
    const Layer& target = paintable_layer(writer.map(), layer);
    const CellRules& rules = rules_of(*target.cells());
    const bool erases = ink.kind == Ink::Kind::eraser;
    if (ink.kind == Ink::Kind::exact || (erases && rules.terrains(writer.map(), target).empty())) {
        std::vector<Patch::Entry> entries;
        entries.reserve(cells.size());
        for (const Cell cell : cells) entries.push_back({cell, erases ? 0 : ink.value});
        write_exactly(writer, layer, entries);
        return;
    }
    const CellRect area = writable_area(*target.cells());
    std::vector<Cell> inside(cells.begin(), cells.end());
    std::erase_if(inside, [&](Cell cell) { return !area.contains(cell); });
    if (!inside.empty())
        require(rules.paint_terrain(writer, layer, inside, erases ? std::nullopt : std::optional(ink.value)));
}

}  // namespace

Edit::Edit(History& history, std::string name)
    : history_(&history), step_(std::make_unique<UndoStep>(UndoStep{.name = std::move(name)})) {}

Edit::Edit(Edit&& other) noexcept = default;

Edit::~Edit() {
    if (!step_ || !step_->is_begun) return;
    stage().take_painted(step_->trace);
    // Going back leads to a map that was derived before, so it does not fail.
    if (step_->start)
        std::ignore = attempt([&] { stage().adopt(*step_->start); });
    else
        std::ignore = stage().replay(step_->trace.inverse());
}

Stage& Edit::stage() const {
    Stage& stage = history_->stage();
    if (!std::exchange(step_->is_begun, true) && history_->budget_ == 0) step_->start = stage.draft();
    return stage;
}

void Edit::commit(std::string_view gesture) {
    if (step_ && step_->is_begun) stage().take_painted(step_->trace);
    std::unique_ptr<UndoStep> step = std::move(step_);
    if (!step) return;
    notes_ = std::move(step->notes);
    if (step->trace.delta.empty() && !step->has_dropped_changes) return;
    step->gesture = gesture;
    step->start.reset();
    history_->keep(std::move(step));
}

const Map& Edit::map() const { return *history_->map_; }

const Source& Edit::source() const { return history_->source(); }

const Findings& Edit::notes() const { return step_ ? step_->notes : notes_; }

Result<> Edit::all_or_nothing(const std::function<void()>& work) {
    if (Result<> ready = attempt([&] { stage(); }); !ready) return ready;
    Stage& shown = stage();
    Draft& draft = shown.draft();
    if (depth_ == 0) shown.take_painted(step_->trace);
    const std::size_t start = draft.log().size();
    ++depth_;
    Result<> result = attempt(work);
    --depth_;
    if (!result)
        for (Change& change : inverse(std::span(draft.log()).subspan(start))) draft.apply(std::move(change));
    if (depth_ > 0) return result;

    Trace made{draft.take_log()};
    Findings notes = draft.take_notes();
    if (!result) made.delta.clear();
    const std::size_t unshown = made.delta.size();
    if (!shown.take_painted(made) && result) result = std::unexpected(shown.why_unheld(made));
    if (result && unshown > 0) result = attempt([&] { shown.show(std::span(made.delta).first(unshown)); });
    if (!result) {
        if (!made.delta.empty() || !made.redrawn.empty()) std::ignore = shown.replay(made.inverse());
        return result;
    }
    step_->notes.append_range(notes);
    if (step_->start)
        step_->has_dropped_changes = step_->has_dropped_changes || !made.delta.empty();
    else
        step_->trace.append(std::move(made));
    return {};
}

Result<> Edit::change(const std::function<void(Draft&)>& work) {
    return all_or_nothing([&] { work(stage().draft()); });
}

void Edit::set_tile(LayerId layer, Cell cell, Tile tile) { stage().set_tile(layer, cell, tile); }

void Edit::set_value(LayerId layer, Cell cell, std::uint32_t value) { stage().set_value(layer, cell, value); }

void Edit::set_tileset(std::size_t index, TilesetPtr tileset) { stage().set_tileset(index, std::move(tileset)); }

Result<> Edit::paint(LayerId layer, std::span<const Cell> cells, Ink ink) {
    return all_or_nothing([&] { paint_cells(stage(), layer, cells, ink); });
}

Result<> Edit::stamp(LayerId layer, const Patch& patch, Cell at) {
    return all_or_nothing([&] { write_exactly(stage(), layer, patch.placed(at)); });
}

Result<> paint(Map& map, LayerId layer, Cell cell, Ink ink) {
    if (!map.source.get()) {
        DirectWriter writer(map);
        return attempt([&] { paint_cells(writer, layer, {&cell, 1}, ink); });
    }
    History history(map);
    Edit edit = history.begin({});
    return edit.paint(layer, cell, ink).transform([&] { edit.commit(); });
}

}  // namespace tw
