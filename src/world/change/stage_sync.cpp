// Showing changed records in the map: objects and layers one by one, and anything else by deriving it all again.
#include <algorithm>
#include <unordered_set>

#include "stage.hpp"

namespace tw {

namespace {

/// The indexes from the layer to the end of its descendants.
std::pair<std::size_t, std::size_t> family_of(const Map& map, LayerId id) {
    const auto start = static_cast<std::size_t>(map.layer(id) - map.layers.data());
    std::unordered_set<LayerId> members{id};
    std::size_t end = start + 1;
    for (; end < map.layers.size() && members.contains(map.layers[end].parent); ++end)
        members.insert(map.layers[end].id);
    return {start, end};
}

template <class T>
auto iterator_at(std::vector<T>& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
}

/// Calls `work` with the layer's objects or placed tiles.
template <class Work>
void with_items(Layer& layer, Work work) {
    if (ObjectLayer* objects = layer.objects())
        work(objects->objects);
    else
        work(std::get<PlacedLayer>(layer.content).tiles);
}

bool is_setting(const Kind::Roles& roles, std::string_view name) {
    return name == roles.name || name == roles.visible || name == roles.locked || name == roles.opacity;
}

}  // namespace

/// Works from what the records are now, not from each change in turn. Whatever gives false has given up.
struct Stage::Sync {
    struct Item {
        bool is_displaced = false;
        const Record* removed = nullptr;
    };

    Stage& stage;
    const Draft& draft = stage.draft();
    std::unordered_map<Address, Item> items;
    std::vector<Address> removed_layers;
    std::optional<Address> displaced_layer;
    std::vector<Address> set_layers;
    std::vector<const Change*> cell_writes;

    bool note(const Change& change) {
        const Address& address = change.address;
        const auto* set = std::get_if<Change::SetField>(&change.what);
        const auto* removal = std::get_if<Change::Remove>(&change.what);
        const Kind& kind = address.is_root() ? draft.at(address).kind() : *address.steps.back().kind;
        if (set && (names_include(kind.counters, set->name()) || names_include(kind.view_state, set->name())))
            return true;
        if (set && !set->new_key.empty()) return false;
        if (std::holds_alternative<Change::WriteCells>(change.what)) {
            cell_writes.push_back(&change);
            return stage.planes_.contains(address) || !draft.find(address);
        }
        if (const std::optional<Address> object = address.enclosing(Part::object)) {
            Item& item = items[*object];
            item.is_displaced = item.is_displaced || (*object == address && !set);
            if (removal && *object == address) item.removed = &removal->record;
            return true;
        }
        if (kind.part != Part::layer || address.is_root()) return false;
        if (set || removal) {
            (set ? set_layers : removed_layers).push_back(address);
            return !set || is_setting(kind.roles, set->name());
        }
        if (std::holds_alternative<Change::Insert>(change.what) && address != stage.blank_layer_) return false;
        return std::exchange(displaced_layer, address).value_or(address) == address;
    }

    bool run() {
        for (const Address& address : removed_layers)
            if (const auto id = stage.find_layer(address)) remove_layer(*id);
        if (displaced_layer && draft.find(*displaced_layer) && !place_layer(*displaced_layer)) return false;
        for (const Address& address : set_layers) {
            const Record* record = draft.find(address);
            const auto id = stage.find_layer(address);
            if (record && !id) return false;
            if (record) stage.on_both([&](Map& map) { apply_settings(*record, *map.layer(*id)); });
        }
        for (const auto& [address, item] : items)
            if (item.is_displaced && !take_out(address, item)) return false;
        for (const auto& [address, item] : items)
            if (const Record* record = draft.find(address); record && !put(address, *record, item)) return false;
        if (!items.empty()) stage.derived_->tilesets = stage.map_->tilesets;
        if (!items.empty() || !removed_layers.empty() || displaced_layer || !set_layers.empty())
            stage.damage.everything = true;
        for (const Change* change : cell_writes) stage.show_cells(*change);
        return true;
    }

    void remove_layer(LayerId id) {
        std::unordered_set<LayerId> family{id};
        for (const Layer& layer : stage.map_->layers)
            if (family.contains(layer.parent)) family.insert(layer.id);
        stage.on_both([&](Map& map) {
            std::erase_if(map.layers, [&](const Layer& layer) { return family.contains(layer.id); });
        });
        for (const LayerId member : family) stage.binding_->layers.erase(member);
    }

    /// The nearest sibling of which `find` knows, and whether it comes before the record.
    template <class Find>
    auto nearest_sibling(const Address& address, Find find) const {
        const Address parent = address.parent();
        const Record& holder = draft.at(parent);
        const std::size_t index = *holder.index_of(*address.steps.back().kind, address.steps.back().key);
        for (std::size_t i = index; i-- > 0;)
            if (auto found = find(parent / holder.children()[i])) return std::pair(found, true);
        for (std::size_t i = index + 1; i < holder.children().size(); ++i)
            if (auto found = find(parent / holder.children()[i])) return std::pair(found, false);
        return std::pair(decltype(find(parent)){}, false);
    }

    bool place_layer(const Address& address) {
        const auto nearest = nearest_sibling(address, [&](const Address& other) { return stage.find_layer(other); });
        if (!nearest.first) return false;
        std::optional<LayerId> id = stage.find_layer(address);
        if (!id) {
            std::optional<Layer> layer = blank_tile_layer(*stage.map_);
            if (!layer || !stage.map_->rooms.empty() || address != stage.blank_layer_) return false;
            apply_settings(draft.at(address), *layer);
            layer->parent = stage.map_->layer(*nearest.first)->parent;
            id = layer->id = stage.map_->next_layer_id;
            stage.on_both([&](Map& map) { map.add_layer(*layer); });
            stage.bind_layer(*id, stage.binding_->layers[*id] = {address});
        }
        stage.on_both([&](Map& map) {
            const auto [start, end] = family_of(map, *id);
            const auto [before, after] = family_of(map, *nearest.first);
            const std::size_t landing = nearest.second ? after : before;
            const auto at = [&](std::size_t index) { return iterator_at(map.layers, index); };
            if (landing < start)
                std::rotate(at(landing), at(start), at(end));
            else if (landing > end)
                std::rotate(at(start), at(end), at(landing));
        });
        return true;
    }

    std::optional<Look> look_of(const Address& address, const Record& record) const {
        return stage.source_->deriver().look_of(draft, address, record, *stage.map_);
    }

    bool take_out(const Address& address, const Item& item) {
        if (item.removed && draft.find(address.parent()) && !look_of(address, *item.removed)) return false;
        const auto place = stage.find_item(address);
        if (!place) return true;
        stage.on_both([&](Map& map) {
            with_items(*map.layer(place->first), [&](auto& shown) { shown.erase(iterator_at(shown, place->second)); });
        });
        std::vector<Address>& bound = stage.binding_->layers[place->first].items;
        bound.erase(iterator_at(bound, place->second));
        stage.item_hints_.erase(address.hash());
        return true;
    }

    bool put(const Address& address, const Record& record, const Item& item) {
        const std::optional<Look> look = look_of(address, record);
        if (!look) return false;
        const LayerId id = look->layer != 0 ? look->layer : stage.find_layer(address.parent()).value_or(0);
        if (!stage.map_->layer(id)) return false;
        const auto in_layer = [&](const Address& other) {
            const auto place = stage.find_item(other);
            return place && place->first == id ? std::optional(place->second) : std::nullopt;
        };
        std::vector<Address>& bound = stage.binding_->layers[id].items;
        std::optional<std::size_t> index = in_layer(address);
        if (item.is_displaced) {
            const auto [sibling, is_before] = nearest_sibling(address, in_layer);
            if (!sibling && !bound.empty()) return false;
            index = sibling.value_or(0) + (is_before ? 1 : 0);
            bound.insert(iterator_at(bound, *index), address);
            stage.item_hints_[address.hash()] = {id, *index};
        }
        if (!index) return false;
        stage.on_both([&](Map& map) {
            with_items(*map.layer(id), [&]<class T>(std::vector<T>& shown) {
                if (item.is_displaced)
                    shown.insert(iterator_at(shown, *index), std::get<T>(look->item));
                else
                    shown[*index] = std::get<T>(look->item);
            });
        });
        return true;
    }
};

Trace Stage::show(std::span<const Change> changes) {
    Sync sync{*this};
    const bool is_simple = std::ranges::all_of(
        changes, [&](const Change& change) { return !source_->shows(change) || sync.note(change); });
    // Each object that comes or goes moves the rest of its layer.
    constexpr std::ptrdiff_t most_displaced = 256;
    const auto is_displaced = [](const auto& entry) { return entry.second.is_displaced; };
    const bool is_shown = is_simple && std::ranges::count_if(sync.items, is_displaced) <= most_displaced && sync.run();
    blank_layer_.reset();
    Trace derived;
    if (is_shown)
        take_painted(derived);
    else
        derive_again();
    return derived;
}

std::optional<Layer> blank_tile_layer(const Map& map) {
    for (std::size_t i = map.layers.size(); i-- > 0;)
        if (const CellLayer* model = map.layers[i].cells(); model && model->authored == Authored::tiles)
            return Layer{.content = CellLayer{
                             .grid = map.grid, .bounds = map.cells, .endless = model->endless, .rules = model->rules}};
    return std::nullopt;
}

void apply_settings(const Record& record, Layer& layer) {
    const Kind::Roles& roles = record.kind().roles;
    if (!roles.name.empty()) layer.name = record.text(roles.name);
    if (!roles.visible.empty()) layer.visible = record.flag(roles.visible, true);
    if (!roles.locked.empty()) layer.locked = record.flag(roles.locked);
    if (!roles.opacity.empty()) layer.opacity = record.number(roles.opacity, 1);
}

}  // namespace tw
