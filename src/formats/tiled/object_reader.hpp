// Objects as Tiled stores them, and as they are seen.
#pragma once

#include "element.hpp"

namespace tw::tiled {

/// In Tiled's own terms: not yet projected, and a tile's position is that of its anchor.
struct StoredObject {
    Object object;
    Tile tile;
    double opacity = 1;
};

/// `base` is the object's template, and supplies whatever the element leaves out.
StoredObject read_object(const Element& element, StoredObject base = {});

/// Where the position of this tileset's objects lies, as shares of their size.
Vec2 object_anchor(const Tileset& tileset, GridKind grid);

/// The object in the map's pixels, with its picture posed. The map has its grid and tilesets.
Object placed_object(StoredObject stored, const Map& map);

}  // namespace tw::tiled
