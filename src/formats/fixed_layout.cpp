#include "fixed_layout.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tw {

namespace {

bool is_same_layer(const Layer& a, const Layer& b) { return a.id == b.id && a.content.index() == b.content.index(); }

bool has_same_settings(const Layer& a, const Layer& b) {
    return a.name == b.name && a.visible == b.visible && a.opacity == b.opacity && a.tint == b.tint &&
           a.offset == b.offset && a.blend == b.blend && a.scroll == b.scroll;
}

bool has_same_placed_tiles(const Layer& a, const Layer& b) {
    const auto* placed = std::get_if<PlacedLayer>(&a.content);
    return !placed || placed->tiles == std::get<PlacedLayer>(b.content).tiles;
}

bool has_same_traits(const TilesetSlot& a, const TilesetSlot& b) {
    for (std::uint32_t tile = 0; tile < std::max(a.tileset->traits.size(), b.tileset->traits.size()); ++tile)
        if (a.tileset->traits_of(tile) != b.tileset->traits_of(tile)) return false;
    return true;
}

}  // namespace

void require_same_layout(const Map& as_read, const Document& document) {
    const auto require_same = [&](bool same, std::string_view what) {
        if (!same)
            refuse("cannot-save", {document.file().display()}, fmt::format("this {} {}", document.kind(), what),
                   "Undo the change, or convert the map to TMX.");
    };
    const Map& now = document.map();
    const Abilities can = document.abilities();
    require_same(as_read.grid == now.grid, "cannot have another grid");
    require_same(can.resize || as_read.cells == now.cells, "cannot be resized");
    require_same(as_read.rooms == now.rooms, "cannot have its rooms changed");
    require_same(as_read.properties == now.properties && as_read.movement == now.movement,
                 "cannot have its settings changed");
    require_same(as_read.tilesets.size() == now.tilesets.size(), "has a fixed set of tilesets");
    require_same(can.tile_traits || std::ranges::equal(as_read.tilesets, now.tilesets, has_same_traits),
                 "cannot have the flags of its tiles changed");
    require_same(std::ranges::equal(as_read.layers, now.layers, is_same_layer), "has a fixed set of layers");
    require_same(std::ranges::equal(as_read.layers, now.layers, has_same_settings),
                 "cannot have a layer's name, visibility, opacity, tint, offset, scrolling or blend mode changed");
    require_same(std::ranges::equal(as_read.layers, now.layers, has_same_placed_tiles),
                 "cannot have its decorations changed");
}

Map without_objects(const Map& map) {
    Map copy{.grid = map.grid,
             .cells = map.cells,
             .movement = map.movement,
             .tilesets = map.tilesets,
             .rooms = map.rooms,
             .properties = map.properties};
    for (const Layer& layer : map.layers)
        copy.layers.push_back(layer.objects() ? Layer{layer.id, layer.name, ObjectLayer{}} : layer);
    return copy;
}

}  // namespace tw
