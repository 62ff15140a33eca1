// Reading a map, and remembering which element each of its parts came from.
#pragma once

#include <cstdint>
#include <vector>

#include "object_reader.hpp"

namespace tw::tiled {

struct SlotSource {
    Element reference;         ///< In the map. None for a tileset that only a template names.
    TilesetSource definition;  ///< It has no source, and no tiles, if its file could not be read.
};

struct MapSource {
    SourcePtr source;
    Map map;                        ///< Its layers have the ids 1, 2, 3 and so on, whatever the file says.
    std::vector<Element> layers;    ///< In step with `map.layers`.
    std::vector<SlotSource> slots;  ///< In step with `map.tilesets`.
    Findings findings;              ///< Tilesets and templates that could not be read.
    std::map<std::string, StoredObject, std::less<>> templates;  ///< By their paths as they are written.
    std::vector<File> dependencies;
    std::int64_t stored_cells = 0;  ///< What its layers count for against the limit.
};

MapSource read_map(const SourcePtr& source, Loader& loader);

/// `base` is its template, and `map` has the grid and the tilesets.
Object read_map_object(const Element& element, const StoredObject& base, const Map& map, const File& file,
                       ClassDefaults& defaults, Damage& damage);

/// Refuses a count of cells, layers or tile ids that is beyond the limits.
void check_totals(const Place& place, std::int64_t cells, std::size_t layers, std::uint64_t tile_ids);

}  // namespace tw::tiled
