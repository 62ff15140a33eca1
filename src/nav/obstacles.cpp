#include <tilewright/nav/obstacles.hpp>

#include <algorithm>
#include <queue>

#include <fmt/format.h>

#include <tilewright/world/cell_rules.hpp>

#include "board.hpp"

namespace tw {

namespace nav {

namespace {

std::string blocker_in_words(const Layer& layer, const Blocker& blocker) {
    const std::string where = fmt::format("on layer \"{}\"", layer.name);
    if (blocker.object) {
        const Object& object = layer.objects()->objects[*blocker.object];
        return fmt::format("{} {}{} {}", object.type.empty() ? "object" : object.type, object.id,
                           object.name.empty() ? "" : fmt::format(" \"{}\"", object.name), where);
    }
    if (!blocker.cell) return "a tile " + where;
    const CellLayer& cells = *layer.cells();
    const std::uint32_t number = cells.authored_at(*blocker.cell);
    const ValueKind* kind = cells.authored == Authored::values ? cells.kind_of(number) : nullptr;
    const bool is_named = kind && !kind->name.empty();
    return fmt::format("tile {}{} {}", rules_of(cells).spell(number), is_named ? " (" + kind->name + ")" : "", where);
}

/// A tile is named before an object that stands on it, since the way stays shut without the object.
Hindrance obstacle_among(const Map& map, Cell cell, const std::vector<Blocker>& blockers) {
    if (blockers.empty()) return {cell, 0, "a cell without ground"};
    const auto tile = std::ranges::find_if(blockers, [](const Blocker& blocker) { return !blocker.object; });
    const Blocker& named = tile == blockers.end() ? blockers.front() : *tile;
    return {cell, named.layer, blocker_in_words(*map.layer(named.layer), named)};
}

/// What stops one step across a side.
struct Stoppage {
    Cell cell;
    std::vector<Blocker> blockers;
};

Stoppage stoppage_of(const Passage::Board& board, Cell from, int way) {
    const Layout& layout = board.layout();
    const Survey& survey = board.survey();
    const Cell next = layout.neighbour(from, way);
    if ((board.at(from).leave & layout.side_of(way)) == 0)
        return {from,
                survey.blockers(from, board.at(from).solid ? side::all : layout.side_of(way), !board.at(from).solid)};
    const std::uint8_t entry = layout.side_of(layout.opposite(way));
    if ((board.at(next).enter & entry) == 0) return {next, survey.blockers(next, entry, false)};
    return {next, survey.shapes_between(from, from + layout.offset(from, way))};
}

/// The cheapest route if anything could be walked through at a price, as the way by which each of its cells is
/// entered, plus one.
ZeroArray<std::uint8_t> force_a_way(const Passage::Board& board, Cell from, Cell to) {
    constexpr std::uint64_t object_price = std::uint64_t{1} << 27;
    constexpr std::uint64_t wall_price = object_price << 9;
    const Layout& layout = board.layout();
    const auto price_of = [&](Cell cell, int way) {
        const std::vector<Blocker> blockers = stoppage_of(board, cell, way).blockers;
        const auto is_object = [](const Blocker& blocker) { return blocker.object.has_value(); };
        return !blockers.empty() && std::ranges::all_of(blockers, is_object) ? object_price : wall_price;
    };
    ZeroArray<std::uint8_t> entered(layout.size());
    ZeroArray<std::uint64_t> costs(layout.size());  // 0 where it has not been.
    using Entry = std::pair<std::uint64_t, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    open.emplace(costs[layout.index(from)] = 1, layout.index(from));
    const int ways = layout.touching() == Touching::sides || layout.is_hexagonal() ? layout.side_count() : 8;
    while (!open.empty() && open.top().second != layout.index(to)) {
        const auto [cost, index] = open.top();
        open.pop();
        if (cost != costs[index]) continue;
        const Cell cell = layout.cell(index);
        for (int way = 0; way < ways; ++way) {
            const Cell next = layout.neighbour(cell, way);
            const bool is_free = (board.steps(index) & bit(way)) != 0;
            if (!board.at(next).inside || (!is_free && way >= layout.side_count())) continue;
            std::uint64_t& known = costs[layout.index(next)];
            if (known != 0 && known <= cost + (is_free ? 1 : object_price)) continue;
            const std::uint64_t total = cost + (is_free ? 1 : price_of(cell, way));
            if (known != 0 && known <= total) continue;
            entered[layout.index(next)] = static_cast<std::uint8_t>(way + 1);
            open.emplace(known = total, layout.index(next));
        }
    }
    return entered;
}

}  // namespace

}  // namespace nav

std::optional<Hindrance> obstacle_at(const Map& map, const Passage& passage, Cell cell) {
    cell = passage.wrapped(cell);
    const Ground& ground = passage.at(cell);
    if (!ground.inside || ground.is_open()) return std::nullopt;
    const nav::Survey& survey = passage.board().survey();
    return nav::obstacle_among(
        map, cell, ground.covered ? survey.shapes_between(cell, cell) : survey.blockers(cell, side::all, false));
}

std::optional<Hindrance> obstacle_between(const Map& map, const Passage& passage, Cell from, Cell to) {
    const Passage::Board& board = passage.board();
    const nav::Layout& layout = board.layout();
    from = layout.wrapped(from);
    to = layout.wrapped(to);
    if (!board.at(from).inside || !board.at(to).inside) return std::nullopt;
    const nav::ZeroArray<std::uint8_t> entered = nav::force_a_way(board, from, to);
    std::optional<std::pair<Cell, int>> first;
    for (Cell cell = to; entered[layout.index(cell)] != 0;) {
        const int way = entered[layout.index(cell)] - 1;
        cell = layout.neighbour(cell, layout.opposite(way));
        if ((board.steps(layout.index(cell)) & nav::bit(way)) == 0) first = {cell, way};
    }
    if (!first) return std::nullopt;
    const nav::Stoppage stoppage = nav::stoppage_of(board, first->first, first->second);
    return nav::obstacle_among(map, stoppage.cell, stoppage.blockers);
}

const Object* door_at(const Map& map, const Passage& passage, Cell cell) {
    const auto is_door = [](const Object& object) {
        return std::ranges::any_of(object.links, [](const Link& link) { return link.active && link.from_beside; });
    };
    const std::vector<FoundObject> doors = find_objects(map, passage.grid(), is_door);
    const auto found = std::ranges::find(doors, passage.wrapped(cell), &FoundObject::cell);
    return found == doors.end() ? nullptr : found->object;
}

std::optional<Path> path_to_face(const Pathfinder& finder, Cell from, Cell faced) {
    const nav::Layout& layout = finder.passage().board().layout();
    std::optional<Path> best;
    for (int way = 0; way < layout.side_count(); ++way)
        if (auto path = finder.find(from, layout.neighbour(faced, way)); path && (!best || path->length < best->length))
            best = std::move(path);
    return best;
}

}  // namespace tw
