// A view as square pictures at full size, half size and so on down to a single one.
#pragma once

#include <cstddef>
#include <string>

#include <tilewright/core/output_file.hpp>
#include <tilewright/core/parallel.hpp>
#include <tilewright/render/scene.hpp>

namespace tw::site {

/// The level that is full size, if level 0 is one tile.
int deepest_level(Size picture);

/// Whether tiles that show only the map's background are left out: it is then the void between rooms.
bool omits_background(const Map& map);

/// Gives the map's canvas to `sink` as `prefix` + `Z/X/Y.png`, without the empty tiles, and counts them.
std::size_t write_pyramid(Scene& scene, const std::string& prefix, const FolderSink& sink, const Progress& progress);

}  // namespace tw::site
