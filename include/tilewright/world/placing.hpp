// Changing an object so that its shape and its pictures stay together.
#pragma once

#include <tilewright/world/map.hpp>

namespace tw {

/// Gives its shape this position, and takes its picture and its figure along.
void move_object(Object& object, Vec2 position);
/// Makes a tile of the map its picture, standing on the middle of its shape's bottom edge. An empty tile shows nothing.
void show_tile(Object& object, const Map& map, Tile tile);

}  // namespace tw
