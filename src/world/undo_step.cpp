#include "undo_step.hpp"

#include <algorithm>

namespace tw::undo {

namespace {

template <class Visit>
void for_each_position(Layer& layer, Visit visit) {
    if (auto* placed = std::get_if<PlacedLayer>(&layer.content))
        for (PlacedTile& tile : placed->tiles) visit(tile.pose.position);
    if (!layer.objects()) return;
    for (Object& object : layer.objects()->objects) {
        visit(object.shape.position);
        if (object.picture) visit(object.picture->pose.position);
    }
}

struct Applier {
    Direction direction;
    Map* map;
    Damage* damage;

    void operator()(const CellWrites& change) const {
        CellLayer& layer = *map->layer(change.layer)->cells();
        const std::size_t count = change.writes.size();
        for (std::size_t i = 0; i < count; ++i) {
            const CellWrites::Write& write = change.writes[direction == Direction::forward ? i : count - 1 - i];
            store_number(layer, change.store, write.cell, write.number.toward(direction));
            add_damage(*damage, change.layer, write.cell);
        }
    }

    void operator()(const TilesetChange& change) const {
        map->tilesets[change.index].tileset = change.tileset.toward(direction);
    }

    void operator()(const TraitChanges& change) const {
        for (TilesetSlot& slot : map->tilesets) {
            std::shared_ptr<Tileset> copy;
            for (const auto& [tile, traits] : change.tiles) {
                const auto found = map->find_tile(tile);
                if (!found || found->tileset != slot.tileset.get()) continue;
                if (!copy) copy = std::make_shared<Tileset>(*slot.tileset);
                if (copy->traits.size() <= found->number) copy->traits.resize(found->number + 1);
                copy->traits[found->number] = traits.toward(direction);
            }
            if (copy) slot.tileset = std::move(copy);
        }
    }

    void operator()(LayerPresence& change) const {
        const auto place = map->layers.begin() + static_cast<std::ptrdiff_t>(change.index);
        if (change.held) {
            map->next_layer_id = std::max(map->next_layer_id, change.held->id + 1);
            map->layers.insert(place, std::move(*change.held));
            change.held.reset();
        } else {
            change.held = std::move(*place);
            map->layers.erase(place);
        }
    }

    void operator()(const LayerOrder& change) const {
        std::vector<Layer> ordered;
        ordered.reserve(map->layers.size());
        for (const LayerId id : change.order.toward(direction)) ordered.push_back(std::move(*map->layer(id)));
        map->layers = std::move(ordered);
    }

    void operator()(const SettingsChange& change) const {
        const LayerSettings& settings = change.settings.toward(direction);
        Layer& layer = *map->layer(change.layer);
        layer.name = settings.name;
        layer.visible = settings.visible;
        layer.locked = settings.locked;
        layer.opacity = settings.opacity;
    }

    void operator()(const LayoutChange& change) const {
        const Layout& layout = change.layout.toward(direction);
        map->grid = layout.grid;
        map->cells = layout.cells;
        map->canvas = layout.canvas;
        for (std::size_t i = 0; i < layout.layers.size(); ++i) {
            const Layout::Part& part = layout.layers[i];
            Layer& layer = map->layers[i];
            layer.offset = part.offset;
            if (CellLayer* cells = layer.cells()) {
                cells->grid = part.grid;
                cells->bounds = part.bounds;
            }
            std::size_t next = 0;
            for_each_position(layer, [&](Vec2& position) {
                if (next < part.positions.size()) position = part.positions[next++];
            });
        }
    }
};

}  // namespace

Layout Layout::of(Map& map) {
    Layout layout{map.grid, map.cells, map.canvas};
    for (Layer& layer : map.layers) {
        Part& part = layout.layers.emplace_back(Part{.offset = layer.offset});
        if (const CellLayer* content = layer.cells()) {
            part.grid = content->grid;
            part.bounds = content->bounds;
        }
        for_each_position(layer, [&](Vec2 position) { part.positions.push_back(position); });
    }
    return layout;
}

void apply(Change& change, Direction direction, Map& map, Damage& damage) {
    if (!std::holds_alternative<CellWrites>(change)) damage.everything = true;
    std::visit(Applier{direction, &map, &damage}, change);
}

void store_number(CellLayer& layer, Authored store, Cell cell, std::uint32_t number) {
    if (store == Authored::values)
        layer.values.set(cell, number);
    else
        layer.tiles.set(cell, {number});
}

void add_damage(Damage& damage, LayerId layer, Cell cell) {
    const CellRect one = CellRect::at(cell, {1, 1});
    const auto known = std::ranges::find(damage.areas, layer, &Damage::Area::layer);
    if (known == damage.areas.end())
        damage.areas.push_back({layer, one});
    else
        known->cells = known->cells.united(one);
}

}  // namespace tw::undo
