#include "session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>

namespace tw::editor {

namespace {

Abilities abilities_of(const Document& document) {
    const Draft& records = document.records();
    const Binding& binding = document.binding();
    Abilities found{.save = !binding.layers.empty() || !binding.rooms.empty()};
    if (!found.save) return found;
    found.resize = document.map().rooms.empty() && document.size_of(records.at({}));
    found.arrange_layers = std::ranges::any_of(document.offers(records, {}), [](const Offer& offer) {
        return offer.kind->part == Part::layer && offer.kind->has_cells;
    });
    for (const auto& [id, layer] : binding.layers) {
        if (layer.record && !records.at(*layer.record).kind().roles.locked.empty()) found.layer_settings = true;
        if (!layer.planes.empty() && records.at(layer.planes.front().record).kind().has_flips) found.flips = true;
    }
    return found;
}

}  // namespace

Result<> Session::edit(std::string name, const std::function<Result<>(Edit&)>& work, std::string_view gesture) {
    drop_draft();
    Result<> done = work(draft(std::move(name)));
    if (done) keep_draft(gesture);
    drop_draft();
    return done;
}

Result<> Session::revise(std::string name, const std::function<void(Edit&, Draft&)>& work, std::string_view gesture) {
    return edit(
        std::move(name), [&](Edit& edit) { return edit.change([&](Draft& draft) { work(edit, draft); }); }, gesture);
}

Edit& Session::draft(std::string name) { return draft_ ? *draft_ : draft_.emplace(history_->begin(std::move(name))); }

void Session::keep_draft(std::string_view gesture) {
    if (!draft_) return;
    notes_.append_range(draft_->notes());
    draft_->commit(gesture);
    drop_draft();
    after_step();
}

void Session::undo() {
    drop_draft();
    if (history_->undo()) after_step();
}

void Session::redo() {
    drop_draft();
    if (history_->redo()) after_step();
}

void Session::after_step() {
    collect_damage();
    if (changes_.structure) {
        abilities_ = abilities_of(*document_);
        if (std::erase_if(chosen_, [&](const Address& address) { return !records().find(address); }) > 0)
            changes_.choice = true;
        if (room_.value_or(map().rooms.size()) >= map().rooms.size())
            room_ = map().rooms.empty() ? std::nullopt : std::optional(0UZ);
    }
    ensure_layer();
    note(&Changes::steps);
}

void Session::choose(std::vector<Address> records) {
    if (records == chosen_) return;
    chosen_ = std::move(records);
    chosen_things_.reset();
    note(&Changes::choice);
}

void Session::choose_layer(LayerId id) {
    if (layer() && is_paintable(*layer())) cell_layer_name_ = layer()->name;
    if (std::exchange(layer_, id) == id) return;
    if (layer()) layer_name_ = layer()->name;
    note(&Changes::choice);
}

void Session::return_to_cells() {
    if (layer() && is_paintable(*layer())) return;
    if (const Result<LayerId> last = map().find_layer(cell_layer_name_, room_)) choose_layer(*last);
}

void Session::choose_room(std::size_t room) {
    if (std::exchange(room_, room) == room) return;
    ensure_layer();
    note(&Changes::choice);
}

void Session::ensure_layer() {
    // Where each room has layers of its own, their ids change as rooms come and go.
    if (!layer() || (room_ && !belongs_to(*layer(), *room_))) layer_ = map().find_layer(layer_name_, room_).value_or(0);
    if (layer()) {
        layer_name_ = layer()->name;
        return;
    }
    // Ground is the first of a stack of tile layers, and solid terrain the last of those that have any.
    for (const Layer* candidate : listed_layers()) {
        if (!is_paintable(*candidate)) continue;
        const bool is_terrain = map().movement.side_view && candidate->cells()->authored == Authored::values;
        if (!layer() || is_terrain) layer_ = candidate->id;
    }
    if (layer()) layer_name_ = layer()->name;
    changes_.choice = true;
}

std::vector<const Layer*> Session::listed_layers() const {
    std::vector<const Layer*> layers;
    std::set<std::string_view> names;
    const bool one_by_one = abilities().layer_settings;
    for (const Layer& layer : map().layers) {
        const Layer* parent = map().layer(layer.parent);
        if ((room_ && !belongs_to(layer, *room_)) || (parent && !std::holds_alternative<GroupLayer>(parent->content)))
            continue;
        if (names.insert(layer.name).second || one_by_one) layers.push_back(&layer);
    }
    return layers;
}

LayerSettings Session::settings_of(const Layer& layer) const {
    if (abilities().layer_settings) return LayerSettings::of(layer);
    return {layer.name, !hidden_.contains(layer.name), locked_.contains(layer.name), layer.opacity};
}

Result<> Session::set_settings(const Layer& layer, const LayerSettings& settings) {
    if (abilities().layer_settings)
        return edit("Change Layer", [&](Edit& edit) { return edit.set_settings(layer.id, settings); });
    hidden_.erase(layer.name);
    locked_.erase(layer.name);
    if (!settings.visible) hidden_.insert(layer.name);
    if (settings.locked) locked_.insert(layer.name);
    forget_picture();
    note(&Changes::steps);
    return {};
}

std::string Session::obstacle(const Layer* target) const {
    if (!target) target = layer();
    if (!abilities().save) return "This kind of map is read-only. Export it as TMX to edit it.";
    if (!target || !is_paintable(*target)) return "Choose a layer of tiles to paint on.";
    const auto& layers = document_->binding().layers;
    if (const auto bound = layers.find(target->id); bound == layers.end() || bound->second.planes.empty())
        return "This room has no file of its own yet. Save, and it can be painted.";
    const Layer* bar = barring(*target);
    return bar ? fmt::format("Layer \"{}\" is {}.", bar->name, settings_of(*bar).locked ? "locked" : "hidden") : "";
}

const Layer* Session::barring(const Layer& layer) const {
    for (const Layer* above = &layer; above; above = map().layer(above->parent))
        if (const LayerSettings settings = settings_of(*above); settings.locked || !settings.visible) return above;
    return nullptr;
}

SceneOptions Session::scene_options() const {
    return {.hide_layers = {hidden_.begin(), hidden_.end()}, .hidden_layers = !abilities().layer_settings};
}

void Session::collect_damage() {
    const Damage fresh = history_->take_damage();
    damage_.areas.append_range(fresh.areas);
    if (fresh.everything) forget_picture();
}

void Session::forget_picture() {
    scene_.reset();
    things_.reset();
    chosen_things_.reset();
    damage_.everything = changes_.structure = true;
}

const Scene& Session::scene() {
    collect_damage();
    return scene_ ? *scene_ : scene_.emplace(map(), scene_options());
}

const Things& Session::things() {
    collect_damage();
    if (!things_) things_.emplace(*document_, [this](const Layer& layer) { return !barring(layer); });
    return *things_;
}

const std::vector<const Thing*>& Session::chosen_things() {
    const Things& all = things();
    if (chosen_things_) return *chosen_things_;
    chosen_things_.emplace();
    for (const Address& address : chosen_)
        if (const Thing* thing = all.find(address)) chosen_things_->push_back(thing);
    return *chosen_things_;
}

Findings Session::take_notes() { return std::exchange(notes_, {}); }

Damage Session::take_damage() {
    collect_damage();
    return std::exchange(damage_, {});
}

Changes Session::take_changes() { return std::exchange(changes_, {}); }

void Session::note(bool Changes::* change) {
    changes_.*change = true;
    if (on_change) on_change();
}

}  // namespace tw::editor
