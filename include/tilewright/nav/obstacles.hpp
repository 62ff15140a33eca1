// Why a walker cannot get somewhere, and how to get to a door that lies in a wall.
//
//     if (const auto found = tw::obstacle_between(map, finder.passage(), hero, chest)) say(found->what);
#pragma once

#include <optional>
#include <string>

#include <tilewright/nav/objects.hpp>
#include <tilewright/nav/pathfinder.hpp>

namespace tw {

/// In all of these, the passage was made from the map, which has not changed since.
struct Hindrance {
    Cell cell;
    LayerId layer = 0;  ///< 0 if the cell blocks for lack of any ground.
    std::string what;   ///< For people, such as `tile 7 on layer "walls"` or `event 3 "Guard"`.
};

/// What keeps everyone out of a cell. Nothing if it is open or off the map.
std::optional<Hindrance> obstacle_at(const Map& map, const Passage& passage, Cell cell);

/// The first thing in the way on the route that has the fewest, where an object counts for less than a wall.
/// Nothing if there is a path, or if the two lie in rooms that do not touch.
std::optional<Hindrance> obstacle_between(const Map& map, const Passage& passage, Cell from, Cell to);

/// The object in that cell, if it has a link that a walker can use from beside it.
const Object* door_at(const Map& map, const Passage& passage, Cell cell);
/// The cheapest path to a cell from which a walker faces this one.
std::optional<Path> path_to_face(const Pathfinder& finder, Cell from, Cell faced);

}  // namespace tw
