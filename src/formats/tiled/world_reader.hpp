// A `.world` file: many maps put together as one, with a room for each.
#pragma once

#include "map_reader.hpp"

namespace tw::tiled {

/// Where one of its maps lies in a world.
struct WorldSeat {
    Point position;
    Cell shift;                            ///< From the map's cells to the world's.
    std::size_t first_layer = 0;           ///< Its layers follow each other from this index on.
    std::vector<std::uint32_t> first_ids;  ///< In the world, of each of its tilesets.
};

struct WorldSource {
    Map map;
    std::vector<MapSource> members;
    std::vector<WorldSeat> seats;                                    ///< One for each member.
    std::map<std::string, std::size_t, std::less<>> member_indexes;  ///< By the paths that the world lists.
    Findings findings;                                               ///< Its own and its members'.
    std::vector<File> dependencies;
};

WorldSource read_world(const SourceFile& source, Loader& loader);

}  // namespace tw::tiled
