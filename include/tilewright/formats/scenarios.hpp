// Moving AI's .scen files: lists of path queries, each with its best length.
#pragma once

#include <vector>

#include <tilewright/core/file.hpp>

namespace tw {

struct Scenario {
    Cell from;
    Cell to;
    double length = 0;  ///< As the file has it, which may be to only two decimals.
    Size map_size;
    int line = 0;
};

[[nodiscard]] Result<std::vector<Scenario>> load_scenarios(const File& file);

}  // namespace tw
