// Tiled's automapping as an edit of a map.
#pragma once

#include <tilewright/formats/loader.hpp>

namespace tw::tiled {

/// For `Document::run_rules`. `file` is that of the edit's map.
bool run_automapping(Edit& edit, const RuleRun& settings, const File& file, Loader& loader);

}  // namespace tw::tiled
