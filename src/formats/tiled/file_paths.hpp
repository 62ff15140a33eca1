// The paths by which a Tiled file names other files.
#pragma once

#include <tilewright/formats/document.hpp>

#include "element.hpp"

namespace tw::tiled {

/// The file's bytes with the paths of its tilesets, pictures, templates, file properties, export target and maps
/// passed through `change`.
std::string with_paths_changed(const SourceFile& source, const PathChange& change);

}  // namespace tw::tiled
