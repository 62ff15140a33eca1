// Tilesets, in a map or in a file of their own.
#pragma once

#include <memory>

#include <tilewright/formats/loader.hpp>

#include "element.hpp"
#include "project.hpp"

namespace tw::tiled {

using SourcePtr = std::shared_ptr<const SourceFile>;

/// A tileset, and where it is defined.
struct TilesetSource {
    TilesetPtr tileset;
    SourcePtr source;
    Element element;
    ProjectPtr project;  ///< Set if its classes were asked for defaults.
    Findings damage;     ///< Values that were ignored.
};

/// `element` is the root of a tileset file, or a tileset inside a map.
TilesetSource read_tileset(const SourcePtr& source, const Element& element, Loader& loader);

/// Reads each file once for a loader.
Result<TilesetSource> load_tileset(const File& file, Loader& loader);

/// The tile's number. Before 1.2, JSON gave it as the name of a member.
std::uint32_t tile_number(const Element& tile);

/// The eight labels of a Wang tile as they are written, also in the hex of before 1.5. None if they make no sense.
std::vector<int> read_wang_id(const Element& tile);
/// With the terrains of before 1.5 as one more corner set.
std::vector<WangSet> read_wang_sets(const Element& tileset);

}  // namespace tw::tiled
