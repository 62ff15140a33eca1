// Writing what has changed in a map back into the files that it was read from.
#pragma once

#include <set>

#include "map_reader.hpp"
#include "source_editor.hpp"

namespace tw::tiled {

/// `rewritten` holds the slots whose tileset files were ever given out changed. They are given out from then on, since
/// the disk may hold an edit that has been undone.
std::vector<EncodedFile> encode_map(const MapSource& read, const Map& now, std::set<std::size_t>& rewritten);

/// Says whether the traits differ. Any other change is refused.
bool save_tileset(SourceEditor& editor, const TilesetSource& read, const Tileset& now);

/// The size and cells of one tile layer.
void save_cells(SourceEditor& editor, const Element& layer, const CellLayer& before, const CellLayer& now);

[[noreturn]] void refuse_edit(const Place& place, std::string_view what);

}  // namespace tw::tiled
