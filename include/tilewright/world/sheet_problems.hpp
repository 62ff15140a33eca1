#pragma once

#include <vector>

#include <tilewright/world/map.hpp>

namespace tw {

/// Those of the tilesets and of the image layers.
std::vector<SheetPtr> sheets_of(const Map& map);

/// Why any of these sheets is not real art. Equal problems become one finding that ends with the sheets' names.
Findings sheet_problems(const std::vector<SheetPtr>& sheets);

}  // namespace tw
