// A map's events, its start position and its parked vehicles, as they stand in a new game.
#pragma once

#include <map>
#include <set>

#include "tile_art.hpp"

namespace tw::rpg {

/// What an event's commands do to the rest of the game.
struct Effects {
    std::set<int> moved;         ///< Other events.
    std::set<int> vehicle_maps;  ///< Where it puts a vehicle.
    bool has_vehicle = false;    ///< One is placed or boarded here.
    /// By a jump or a walk through walls. Then walking says little about what can be reached.
    bool lifts_player = false;

    void add(const Effects& more);
    friend bool operator==(const Effects&, const Effects&) = default;
};

struct MapObjects {
    std::vector<Object> objects;  ///< The events by id, and then what System puts on the map.
    Tileset characters;           ///< The frames that are shown. Its tile 0 has the id that follows the map's tileset.
    std::map<int, Effects> effects;  ///< Of the events that have any.
    Effects all_effects;
};

/// `map_id` is unknown for a file that was renamed, which then has no start position or vehicles.
MapObjects read_objects(const Game& game, const MapTiles& tiles, Datum map, std::optional<int> map_id, Loader& loader);
/// One event of a map that has these `characters` so far, and whose events have these `effects`.
MapObjects read_event(const Game& game, const MapTiles& tiles, Datum event, Tileset characters, const Effects& effects,
                      Loader& loader);

/// What the commands in a file of common events or of troops move.
Traffic read_traffic(const DataFile& data);

}  // namespace tw::rpg
