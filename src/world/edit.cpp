// An edit's life, and its changes to cells.
#include <tilewright/world/history.hpp>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>

#include "undo_step.hpp"

namespace tw {

namespace {

const Layer& paintable_layer(const Map& map, LayerId id) {
    const Layer& layer = existing_layer(map, id);
    if (!is_paintable(layer))
        refuse("not-paintable", {},
               fmt::format("layer \"{}\" {}", layer.name,
                           layer.cells() ? "is derived from other layers" : "is not made of cells"));
    return layer;
}

}  // namespace

Edit::Edit(History& history, std::string name)
    : history_(&history), step_(std::make_unique<UndoStep>(UndoStep{.name = std::move(name)})) {}

Edit::Edit(Edit&& other) noexcept = default;

Edit::~Edit() {  // NOLINT(bugprone-exception-escape): no change is ever a valueless variant
    if (step_) revert_to(0);
}

void Edit::commit() {
    std::unique_ptr<UndoStep> step = std::move(step_);
    if (!step || step->changes.empty()) return;
    step->revision = ++history_->last_revision_;
    history_->steps_.resize(history_->done_++);
    history_->steps_.push_back(std::move(step));
}

const Map& Edit::map() const { return *history_->map_; }

void Edit::revert_to(std::size_t change_count) {
    for (auto& changes = step_->changes; changes.size() > change_count; changes.pop_back())
        undo::apply(changes.back(), undo::Direction::backward, *history_->map_, history_->damage_);
}

Result<> Edit::all_or_nothing(const std::function<void()>& work) {
    const std::size_t start = sealed_ = step_->changes.size();
    Result<> result = attempt(work);
    if (!result) revert_to(start);
    return result;
}

void Edit::write_cell(LayerId layer, Authored store, Cell cell, std::uint32_t number) {
    CellLayer& cells = *history_->map_->layer(layer)->cells();
    const std::uint32_t before = store == Authored::values ? cells.values.at(cell) : cells.tiles.at(cell).bits;
    if (before == number) return;
    undo::store_number(cells, store, cell, number);
    undo::add_damage(history_->damage_, layer, cell);

    // Writes to different stores do not depend on each other's order, so each store keeps one list.
    std::vector<undo::Change>& changes = step_->changes;
    for (std::size_t i = changes.size(); i-- > sealed_;) {
        auto* list = std::get_if<undo::CellWrites>(&changes[i]);
        if (!list) break;
        if (list->layer != layer || list->store != store) continue;
        list->writes.push_back({cell, {before, number}});
        return;
    }
    changes.emplace_back(undo::CellWrites{layer, store, {{cell, {before, number}}}});
}

void Edit::set_tile(LayerId layer, Cell cell, Tile tile) { write_cell(layer, Authored::tiles, cell, tile.bits); }

void Edit::set_value(LayerId layer, Cell cell, std::uint32_t value) {
    write_cell(layer, Authored::values, cell, value);
}

void Edit::set_tileset(std::size_t index, TilesetPtr tileset) {
    make(undo::TilesetChange{index, {map().tilesets[index].tileset, std::move(tileset)}});
}

void Edit::write_exactly(LayerId layer, std::span<const Patch::Entry> entries) {
    const Layer& target = paintable_layer(map(), layer);
    const CellLayer& cells = *target.cells();
    const CellRules& rules = rules_of(cells);
    const CellRect area = writable_area(cells);
    std::vector<Cell> changed;
    for (const auto& [cell, authored] : entries) {
        if (!area.contains(cell) || cells.authored_at(cell) == authored) continue;
        require(rules.admit(map(), target, cell, authored));
        write_cell(layer, cells.authored, cell, authored);
        changed.push_back(cell);
    }
    if (!changed.empty()) rules.derive(*this, layer, changed);
}

Result<> Edit::paint(LayerId layer, std::span<const Cell> cells, Ink ink) {
    return all_or_nothing([&] {
        const Layer& target = paintable_layer(map(), layer);
        const CellRules& rules = rules_of(*target.cells());
        const bool erases = ink.kind == Ink::Kind::eraser;
        if (ink.kind == Ink::Kind::exact || (erases && rules.terrains(map(), target).empty())) {
            std::vector<Patch::Entry> entries;
            entries.reserve(cells.size());
            for (const Cell cell : cells) entries.push_back({cell, erases ? 0 : ink.value});
            write_exactly(layer, entries);
            return;
        }
        const CellRect area = writable_area(*target.cells());
        std::vector<Cell> inside(cells.begin(), cells.end());
        std::erase_if(inside, [&](Cell cell) { return !area.contains(cell); });
        if (!inside.empty())
            require(rules.paint_terrain(*this, layer, inside, erases ? std::nullopt : std::optional(ink.value)));
    });
}

Result<> Edit::stamp(LayerId layer, const Patch& patch, Cell at) {
    return all_or_nothing([&] { write_exactly(layer, patch.placed(at)); });
}

Result<> Edit::set_traits(std::span<const Tile> tiles, const Traits& traits) {
    return all_or_nothing([&] {
        undo::TraitChanges change;
        for (const Tile tile : tiles) {
            const auto found = map().find_tile(tile);
            if (!found ||
                found->number >= std::max<std::size_t>(found->tileset->count(), found->tileset->traits.size()))
                refuse("unknown-tile", {}, fmt::format("none of the map's tilesets has tile {}", tile.id()));
            if (const Traits before = map().traits_of(tile); before != traits)
                change.tiles.push_back({tile, {before, traits}});
        }
        if (!change.tiles.empty()) make(std::move(change));
    });
}

void Edit::replay(UndoStep& step) {
    std::map<LayerId, std::vector<Cell>> changed;
    bool resized = false;
    for (undo::Change& change : step.changes) {
        if (const auto* list = std::get_if<undo::CellWrites>(&change)) {
            const Layer* layer = map().layer(list->layer);
            if (!layer || !layer->cells() || layer->cells()->authored != list->store) continue;
            for (const auto& write : list->writes) {
                write_cell(list->layer, list->store, write.cell, write.number.after);
                changed[list->layer].push_back(write.cell);
            }
        } else if (!std::holds_alternative<undo::TilesetChange>(change)) {
            resized = resized || std::holds_alternative<undo::LayoutChange>(change);
            make(std::move(change));
        }
    }
    for (const auto& [id, cells] : changed)
        if (const Layer* layer = map().layer(id)) rules_of(*layer->cells()).derive(*this, id, cells);
    if (resized)
        for (const Layer& layer : map().layers) derive_border(layer.id);
}

}  // namespace tw
