#pragma once

#include <tilewright/formats/loader.hpp>

namespace tw {

/// The maps of a folder or a zip, or else the one file. A map that has no title goes by its file's stem. Refuses a
/// folder without maps.
Project titled_project(const File& input, Loader& loader);

}  // namespace tw
