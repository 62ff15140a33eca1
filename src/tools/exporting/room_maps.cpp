#include "room_maps.hpp"

#include <algorithm>
#include <set>

#include <tilewright/tools/convert.hpp>

namespace tw {

bool is_world_of_maps(const Map& map) {
    return !map.rooms.empty() && !map.layers.empty() &&
           std::ranges::all_of(map.layers, [](const Layer& layer) { return layer.rooms.size() == 1; });
}

Map converting::map_of_room(const Map& world, std::size_t room) {
    const Room& own = world.rooms[room];
    Map map{.name = own.name,
            .grid = world.grid,
            .cells = own.cells,
            .canvas = own.area,
            .screen = world.screen,
            .sorted_pass = world.sorted_pass,
            .movement = world.movement,
            .tilesets = world.tilesets,
            .properties = own.properties,
            .next_layer_id = world.next_layer_id};
    std::set<LayerId> parents;
    for (const Layer& layer : world.layers) parents.insert(layer.parent);
    for (const Layer& shared : world.layers) {
        if (shared.rooms.front() != room) continue;
        Layer layer = shared;
        layer.rooms.clear();
        if (layer.cells() && layer.cells()->grid.kind != GridKind::square) map.grid = layer.cells()->grid;
        if (layer.cells() && layer.parent == 0 && (parents.contains(layer.id) || layer.cells()->piles))
            layer.parent = map.add_layer({.name = layer.name, .content = GroupLayer{}, .pass = layer.pass}).id;
        map.add_layer(std::move(layer));
    }
    if (map.grid.kind == GridKind::square) {
        map.grid.origin = own.area.origin();
        map.cells = map.grid.cells_near(own.area);
    }
    return map;
}

}  // namespace tw
