// Asking for a path as a person would: with a reason where there is none, or for a whole file of queries.
#pragma once

#include <span>

#include <tilewright/formats/scenarios.hpp>
#include <tilewright/nav/obstacles.hpp>

namespace tw {

/// Borrows the map.
struct Route {
    std::optional<Path> path;
    const Object* door = nullptr;  ///< The path ends in front of it.
    std::optional<Hindrance> obstacle;
    Finding failure;  ///< If there is no path. Its code is `no-path` if both ends were open.
};

/// The finder was made from the map. With `to_doors`, the goal may be a door in a wall. A cell that the map does not
/// have is an error; a wall is an answer.
[[nodiscard]] Result<Route> find_route(const Map& map, const Pathfinder& finder, Cell from, Cell to,
                                       bool to_doors = true);

/// The length of each one's path, if it has any, found on all cores. `file` is for messages.
[[nodiscard]] Result<std::vector<std::optional<double>>> solve_scenarios(Pathfinder& finder,
                                                                         std::span<const Scenario> scenarios,
                                                                         const File& file);

}  // namespace tw
