// Giving an object a picture that suits its shape.
#pragma once

#include <tilewright/world/map.hpp>

namespace tw {

/// Makes a tile of the map its picture, standing on the middle of its shape's bottom edge. An empty tile shows nothing.
void show_tile(Object& object, const Map& map, Tile tile);

}  // namespace tw
