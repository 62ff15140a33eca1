#include <tilewright/world/placing.hpp>

namespace tw {

void show_tile(Object& object, const Map& map, Tile tile) {
    object.figure.clear();
    object.picture.reset();
    if (tile.empty()) return;
    const std::optional<TileRef> found = map.find_tile(tile);
    const std::optional<TileArt> art = found ? found->tileset->art(found->number) : std::nullopt;
    const Size size = art ? art->size : map.grid.cell;
    const RectF box = object.shape.bounds().moved(-object.shape.position);
    object.picture = {tile,
                      {.position = {box.center().x, box.bottom()}, .pivot = to_vec2({size.width / 2, size.height})}};
}

}  // namespace tw
