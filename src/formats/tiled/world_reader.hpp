// A `.world` file: many maps put together as one, with a room for each.
#pragma once

#include "map_reader.hpp"

namespace tw::tiled {

struct WorldSource {
    Map map;
    std::vector<MapSource> members;
    std::map<std::string, std::size_t, std::less<>> member_indexes;  ///< By the paths that the world lists.
    Findings findings;                                               ///< Its own and its members'.
    std::vector<File> dependencies;
};

WorldSource read_world(const SourceFile& source, Loader& loader);

}  // namespace tw::tiled
