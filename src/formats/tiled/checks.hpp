// Faults that Tiled itself passes over in silence.
#pragma once

#include "map_reader.hpp"

namespace tw::tiled {

/// The map as it was read, with its tilesets.
Findings check_map(const MapSource& read);
Findings check_tileset(const TilesetSource& read);
/// `tileset` is null if the template names none, or one that could not be read.
Findings check_template(const SourcePtr& source, const Tileset* tileset);

}  // namespace tw::tiled
