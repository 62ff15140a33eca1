// A map's events, its start position and its parked vehicles, as they stand in a new game.
#pragma once

#include <set>

#include "tile_art.hpp"

namespace tw::rpg {

struct MapObjects {
    /// Where the file keeps an object's cell.
    struct Home {
        bool in_system = false;
        std::vector<Change::Step> path;  ///< To the record with `x` and `y`, or in System `start_x` and `start_y`.
    };

    std::vector<Object> objects;
    std::vector<Home> homes;     ///< One for each object.
    Tileset characters;          ///< The frames that are shown. Its tile 0 has the id that follows the map's tileset.
    std::set<int> vehicle_maps;  ///< Where its events put a vehicle.
    bool has_vehicle = false;    ///< One is parked, placed or boarded here.
};

/// `map_id` is unknown for a file that was renamed, which then has no start position or vehicles.
MapObjects read_objects(const Game& game, const MapTiles& tiles, Datum map, std::optional<int> map_id, Loader& loader);

/// What the commands in a file of common events or of troops move.
Traffic read_traffic(const DataFile& data);

}  // namespace tw::rpg
