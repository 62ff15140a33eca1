// Objects as Tiled stores them, and as they are seen.
#pragma once

#include "damage.hpp"
#include "tileset_reader.hpp"

namespace tw::tiled {

/// In Tiled's own terms: not yet projected, and a tile's position is that of its anchor.
struct StoredObject {
    Object object;
    Tile tile;
    double opacity = 1;
};

/// Of `<polygon>` or `<polyline>`, or of the JSON member of that name.
std::vector<Vec2> read_points(const Element& list, Damage& damage);

/// `base` is the object's template, and supplies whatever the element leaves out.
StoredObject read_object(const Element& element, StoredObject base, Damage& damage);
inline StoredObject read_object(const Element& element, StoredObject base = {}) {
    Damage ignored;
    return read_object(element, std::move(base), ignored);
}

/// Appends the template of which the last one's object is an instance, and so on. Fails at a ring, and names its files.
Result<> follow_templates(std::vector<SourcePtr>& chain, const LoadOptions& options);

/// The grid on which a tile's collision shapes are stored.
Grid collision_grid(const Tileset& tileset, std::uint32_t tile);
/// A stored shape as it is seen on that grid.
Shape projected(Shape shape, const Grid& grid);

/// Where the position of this tileset's objects lies, as shares of their size.
Vec2 object_anchor(const Tileset& tileset, GridKind grid);

/// The object in the map's pixels, with its picture posed. The map has its grid and tilesets.
Object placed_object(StoredObject stored, const Map& map);

}  // namespace tw::tiled
