#include <tilewright/world/history.hpp>

#include <utility>

#include "undo_step.hpp"

namespace tw {

History::History(Map& map) : map_(&map) {}

History::~History() = default;

Edit History::begin(std::string name) { return {*this, std::move(name)}; }

bool History::undo() {
    if (!can_undo()) return false;
    std::vector<undo::Change>& changes = steps_[--done_]->changes;
    for (std::size_t i = changes.size(); i-- > 0;) undo::apply(changes[i], undo::Direction::backward, *map_, damage_);
    return true;
}

bool History::redo() {
    if (!can_redo()) return false;
    for (undo::Change& change : steps_[done_++]->changes) undo::apply(change, undo::Direction::forward, *map_, damage_);
    return true;
}

std::string History::undo_name() const { return can_undo() ? steps_[done_ - 1]->name : ""; }

std::string History::redo_name() const { return can_redo() ? steps_[done_]->name : ""; }

std::uint64_t History::revision() const { return can_undo() ? steps_[done_ - 1]->revision : 0; }

Damage History::take_damage() { return std::exchange(damage_, {}); }

void History::move_to(Map& fresh) {
    const std::size_t done = done_;
    while (can_undo()) undo();
    // Other rules may bring derived layers of their own, which shifts the ids of those above.
    std::map<LayerId, LayerId> moved;
    for (const Layer& layer : map_->layers)
        if (const Layer* twin = fresh.layer(layer.id); !twin || twin->name != layer.name)
            moved.emplace(layer.id, fresh.find_layer(layer.name).value_or(0));
    map_ = &fresh;
    for (const std::unique_ptr<UndoStep>& step : steps_) {
        for (undo::Change& change : step->changes)
            if (auto* list = std::get_if<undo::CellWrites>(&change); list && moved.contains(list->layer))
                list->layer = moved[list->layer];
        Edit again = begin({});
        again.replay(*step);
        step->changes = std::exchange(again.step_->changes, {});
    }
    done_ = steps_.size();
    while (done_ > done) undo();
    damage_.everything = true;
}

Result<> paint(Map& map, LayerId layer, Cell cell, Ink ink) {
    History history(map);
    Edit edit = history.begin({});
    return edit.paint(layer, cell, ink).transform([&] { edit.commit(); });
}

}  // namespace tw
