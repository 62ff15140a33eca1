// Writing records as a whole new file.
#pragma once

#include <tilewright/formats/tiled.hpp>

#include "tiled_document.hpp"

namespace tw::tiled {

/// JSON for `.tmj`, `.tsj`, `.tj` and `.json`.
Syntax syntax_for(const std::string& path);

/// The records of a tileset file as they stand inside the map at `path`.
Record embedded_tileset(const Record& root, const File& file, const std::string& path);

/// The text of a Tiled document in the syntax that `path` asks for, with its paths leading from there.
std::string respell(const TiledDocument& document, const std::string& path, bool embed, Losses& losses,
                    std::vector<Companion>& pictures);

}  // namespace tw::tiled
