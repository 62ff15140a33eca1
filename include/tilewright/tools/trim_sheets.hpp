#pragma once

#include <tilewright/world/map.hpp>

namespace tw {

/// Makes each sheet decode only down to the last row that the map's tiles use, which is most of the time that drawing
/// a small map takes. For a map that is drawn once and not edited: the sheets are no longer shared, and other tiles are
/// clear.
void trim_sheets(Map& map);

}  // namespace tw
