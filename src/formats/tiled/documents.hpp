// The Documents for Tiled's maps, worlds, tilesets and templates.
#pragma once

#include <string>

#include <tilewright/formats/loader.hpp>

namespace tw::tiled {

DocumentPtr open_tiled(const File& file, std::string bytes, Loader& loader);

}  // namespace tw::tiled
