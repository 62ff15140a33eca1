// Making versions of a file use the same numbers for the same things. A merge gives base, ours and theirs, and a
// comparison two.
#pragma once

#include "../tiled_document.hpp"

namespace tw::tiled {

/// The gids of maps.
void align_tilesets(const TiledDocument& document, std::span<Draft> versions);
/// Puts back the tilesets of one side that the other removed while they were being painted with.
void restore_used_tilesets(Draft& merged, const Record& side);

/// The ids that Tiled gave to the objects and layers of an old map when a side saved it.
void align_new_ids(std::span<Draft> versions);
/// The labels of Wang tiles, which count their set's colours.
void align_wang_colors(std::span<Draft> versions);

}  // namespace tw::tiled
