// Faults in a Godot 4 TileSet: what it refers to, and its terrains.
#pragma once

#include <tilewright/formats/loader.hpp>

#include "resource.hpp"

namespace tw::godot {

/// Resources and textures that are not there, and tiles that lie outside their textures.
Findings check_references(const Resource& resource, const File& file, Loader& loader);
Findings check_terrains(const Resource& resource);

inline bool is_atlas(const Section& section) { return section.attribute("type") == "TileSetAtlasSource"; }

}  // namespace tw::godot
