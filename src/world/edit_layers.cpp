// An edit's changes to the map's size and to its list of layers.
#include <tilewright/world/history.hpp>

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/shapes.hpp>

#include "undo_step.hpp"

namespace tw {

namespace {

/// The indexes of the layer and of all its descendants, rising.
std::vector<std::size_t> family_of(const Map& map, LayerId id) {
    std::set<LayerId> members;
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const Layer& layer = map.layers[i];
        if (layer.id != id && !members.contains(layer.parent)) continue;
        members.insert(layer.id);
        indexes.push_back(i);
    }
    return indexes;
}

void check_resize(const Map& map, CellRect keep) {
    const auto cannot = [](std::string message, std::string remedy = {}) {
        refuse("cannot-resize", {}, std::move(message), std::move(remedy));
    };
    if (!map.rooms.empty()) cannot("a map that is made of rooms has no one size to change");
    if (keep.empty()) cannot("a map needs at least one cell");
    std::int64_t layers = 0;
    for (const Layer& layer : map.layers) {
        if (!layer.cells()) continue;
        if (layer.cells()->endless) cannot("an endless map grows as it is painted, and has no size to change");
        ++layers;
    }
    const std::int64_t reach =
        std::int64_t{std::max(keep.width, keep.height)} * (map.grid.cell.width + map.grid.cell.height);
    if (!CellRect{}.grown(limits::cell_coordinate).contains(keep) || reach > limits::pixel_coordinate ||
        keep.size().area() * std::max<std::int64_t>(layers, 1) > limits::map_cells)
        cannot(fmt::format("{}x{} cells is more than a map may have", keep.width, keep.height));
    const Cell shift = map.cells.origin() - keep.origin();
    if (const bool rows = map.grid.stagger == Stagger::rows; map.grid.is_staggered() && (rows ? shift.y : shift.x) % 2)
        cannot("moving a staggered map by an odd number of lines would change its shape",
               rows ? "Add or remove an even number of rows at the top."
                    : "Add or remove an even number of columns on the left.");
}

undo::Layout resized_layout(const Map& map, undo::Layout layout, CellRect keep) {
    layout.cells = CellRect::at(map.cells.origin(), keep.size());
    // The picture keeps its top left, which on an isometric grid moves cell 0,0.
    const Point nudge = map.grid.canvas(map.cells).origin() - map.grid.canvas(layout.cells).origin();
    layout.grid.origin += nudge;
    layout.canvas = layout.grid.canvas(layout.cells);
    const Vec2 moved = to_vec2(layout.grid.box(layout.cells.origin()).origin() - map.grid.box(keep.origin()).origin());
    for (std::size_t i = 0; i < layout.layers.size(); ++i) {
        undo::Layout::Part& part = layout.layers[i];
        part.grid.origin += nudge;
        part.bounds = layout.cells;
        for (Vec2& position : part.positions) position += moved;
        if (std::holds_alternative<ImageLayer>(map.layers[i].content) && map.layers[i].scroll == Scroll{})
            part.offset += moved;
    }
    return layout;
}

}  // namespace

void Edit::move_cells(LayerId layer, CellRect keep, CellRect bounds) {
    const CellLayer old = *map().layer(layer)->cells();
    const Cell shift = bounds.origin() - keep.origin();
    const auto move = [&](const auto& store, auto write) {
        store.for_each([&](Cell cell, auto /*number*/) {
            if (!bounds.contains(cell) || store.at(cell - shift) == decltype(store.at(cell)){}) write(cell, {});
        });
        store.for_each([&](Cell cell, auto number) {
            if (keep.contains(cell)) write(cell + shift, number);
        });
    };
    move(old.tiles, [&](Cell cell, Tile tile) { set_tile(layer, cell, tile); });
    move(old.values, [&](Cell cell, std::uint32_t value) { set_value(layer, cell, value); });
}

void Edit::derive_border(LayerId layer) {
    const CellLayer* cells = map().layer(layer)->cells();
    if (cells && cells->rules && cells->authored != Authored::nothing)
        cells->rules->derive(*this, layer, frame_cells(cells->bounds));
}

Result<> Edit::resize(CellRect keep) {
    return all_or_nothing([&] {
        check_resize(map(), keep);
        if (keep == map().cells) return;
        const CellRect old_cells = map().cells.moved(map().cells.origin() - keep.origin());
        const undo::Layout before = undo::Layout::of(*history_->map_);
        make(undo::LayoutChange{{before, resized_layout(map(), before, keep)}});
        for (const Layer& layer : map().layers)
            if (layer.cells()) move_cells(layer.id, keep, map().cells);
        // Rules treat the map's edge specially, and an empty cell may show a tile, so the new cells are derived too.
        std::vector<Cell> fresh;
        for (const Layer& layer : map().layers) {
            const CellLayer* cells = layer.cells();
            if (!cells || !cells->rules || cells->authored == Authored::nothing) continue;
            if (fresh.empty()) {
                fresh = rectangle_cells(map().cells);
                std::erase_if(fresh, [&](Cell cell) { return old_cells.grown(-1).contains(cell); });
            }
            cells->rules->derive(*this, layer.id, fresh);
            derive_border(layer.id);
        }
    });
}

Result<LayerId> Edit::add_tile_layer(std::string name, LayerId above) {
    const LayerId id = map().next_layer_id;
    return all_or_nothing([&] {
               if (map().layers.size() >= limits::layers)
                   refuse("too-large", {}, fmt::format("a map may have at most {} layers", limits::layers));
               CellLayer content{.grid = map().grid, .bounds = map().cells};
               for (const Layer& layer : map().layers) {
                   if (!layer.cells() || layer.cells()->authored != Authored::tiles) continue;
                   content.endless = layer.cells()->endless;
                   content.rules = layer.cells()->rules;
               }
               const LayerId parent = above ? existing_layer(map(), above).parent : 0;
               const std::size_t index = above ? family_of(map(), above).back() + 1 : map().layers.size();
               make(undo::LayerPresence{
                   index, Layer{.id = id, .name = std::move(name), .content = std::move(content), .parent = parent}});
           })
        .transform([&] { return id; });
}

Result<> Edit::remove_layer(LayerId layer) {
    return all_or_nothing([&] {
        const std::vector<std::size_t> family = family_of(map(), existing_layer(map(), layer).id);
        for (std::size_t i = family.size(); i-- > 0;) make(undo::LayerPresence{family[i]});
    });
}

Result<> Edit::move_layer(LayerId layer, int steps) {
    return all_or_nothing([&] {
        const LayerId parent = existing_layer(map(), layer).parent;
        std::vector<LayerId> before;
        std::vector<LayerId> siblings;
        for (const Layer& other : map().layers) {
            before.push_back(other.id);
            if (other.parent == parent) siblings.push_back(other.id);
        }
        const std::ptrdiff_t place = std::ranges::find(siblings, layer) - siblings.begin();
        const LayerId passed = siblings[std::clamp<std::ptrdiff_t>(place + steps, 0, std::ssize(siblings) - 1)];
        if (passed == layer) return;

        std::vector<LayerId> moving;
        for (const std::size_t index : family_of(map(), layer)) moving.push_back(before[index]);
        std::vector<LayerId> after = before;
        std::erase_if(after, [&](LayerId id) { return std::ranges::contains(moving, id); });
        const auto landing = steps > 0 ? std::ranges::find(after, before[family_of(map(), passed).back()]) + 1
                                       : std::ranges::find(after, passed);
        after.insert(landing, moving.begin(), moving.end());
        make(undo::LayerOrder{{std::move(before), std::move(after)}});
    });
}

Result<> Edit::set_settings(LayerId layer, LayerSettings settings) {
    return all_or_nothing([&] {
        if (std::isnan(settings.opacity) || settings.opacity < 0 || settings.opacity > 1)
            refuse("bad-value", {}, "a layer's opacity lies between 0 and 1");
        if (LayerSettings before = LayerSettings::of(existing_layer(map(), layer)); before != settings)
            make(undo::SettingsChange{layer, {std::move(before), std::move(settings)}});
    });
}

}  // namespace tw
