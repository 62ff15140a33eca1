#pragma once

#include <tilewright/core/output_file.hpp>

namespace tw {

/// What any conversion gives.
struct Converted {
    WrittenFiles files;  ///< The main one first.
    Findings losses;     ///< What the target cannot hold, and art that had to be stood in for.
};

}  // namespace tw
