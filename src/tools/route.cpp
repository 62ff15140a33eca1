#include <tilewright/tools/route.hpp>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>

namespace tw {

namespace {

/// With fewer queries than this, preparing takes longer than it saves.
constexpr std::size_t queries_worth_preparing = 2500;

Route route_between(const Map& map, const Pathfinder& finder, Cell from, Cell to, bool to_doors) {
    const Passage& passage = finder.passage();
    const Object* door = to_doors ? door_at(map, passage, to) : nullptr;
    for (const auto& [cell, what] : {std::pair(from, "the start"), std::pair(to, "the goal")}) {
        Result<> standing = passage.check_standing(cell, what);
        if (standing || (door && cell != from)) continue;
        // A cell that the map does not have is a wrong call; a wall is an route.
        if (!passage.bounds().contains(cell)) require(standing);
        Route route{.obstacle = obstacle_at(map, passage, cell), .failure = std::move(standing.error())};
        if (route.obstacle) route.failure.message += ": " + route.obstacle->what;
        return route;
    }
    if (auto path = finder.find(from, to)) return {std::move(path)};
    if (auto path = door ? path_to_face(finder, from, to) : std::nullopt) return {std::move(path), door};

    const Cell origin = passage.origin();
    Route route{.obstacle = obstacle_between(map, passage, from, to)};
    route.failure = {.code = "no-path",
                     .message = fmt::format("there is no path from {},{} to {},{}", from.x - origin.x,
                                            from.y - origin.y, to.x - origin.x, to.y - origin.y)};
    if (const auto& found = route.obstacle)
        route.failure.message += fmt::format(": the way is shut at {},{} by {}", found->cell.x - origin.x,
                                             found->cell.y - origin.y, found->what);
    return route;
}

}  // namespace

Result<Route> find_route(const Map& map, const Pathfinder& finder, Cell from, Cell to, bool to_doors) {
    return attempt([&] { return route_between(map, finder, from, to, to_doors); });
}

Result<std::vector<std::optional<double>>> solve_scenarios(Pathfinder& finder, std::span<const Scenario> scenarios,
                                                           const File& file) {
    const Cell origin = finder.passage().origin();
    const Size size = finder.passage().bounds().size();
    for (const Scenario& scenario : scenarios)
        if (scenario.map_size != size)
            return fail("bad-scenario", {file.display(), scenario.line},
                        fmt::format("this scenario is for a map of {}x{} cells, but the map has {}x{}",
                                    scenario.map_size.width, scenario.map_size.height, size.width, size.height));
    if (scenarios.size() >= queries_worth_preparing) finder.prepare();
    std::vector<std::optional<double>> lengths(scenarios.size());
    parallel_for(scenarios.size(), [&](std::size_t i) {
        if (const auto path = finder.find(origin + scenarios[i].from, origin + scenarios[i].to))
            lengths[i] = path->length;
    });
    return lengths;
}

}  // namespace tw
