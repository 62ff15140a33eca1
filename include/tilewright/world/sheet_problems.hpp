#pragma once

#include <vector>

#include <tilewright/world/sheet.hpp>

namespace tw {

/// Why any of these sheets is not real art. Equal problems become one finding that ends with the sheets' names.
Findings sheet_problems(const std::vector<SheetPtr>& sheets);

}  // namespace tw
