#include "object_index.hpp"

#include <algorithm>

namespace tw::play {

namespace {

constexpr int cells_across_a_square = 4;
constexpr std::int64_t most_listed_squares = 64;

template <class Visit>
void for_each_square(CellRect squares, Visit visit) {
    for (int y = squares.y; y < squares.bottom(); ++y)
        for (int x = squares.x; x < squares.right(); ++x)
            visit(std::uint64_t{static_cast<std::uint32_t>(y)} << 32 | static_cast<std::uint32_t>(x));
}

}  // namespace

RectF Spot::box(const Map& map) const {
    return object(map).shape.bounds().moved(appearance_of(map, map.layers[layer]).offset);
}

ObjectIndex::ObjectIndex(const Map& map)
    : square_side_(1.0 * cells_across_a_square * std::max({map.grid.cell.width, map.grid.cell.height, 1})) {
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer)
        if (const ObjectLayer* own = map.layers[layer].objects())
            for (std::size_t index = 0; index < own->objects.size(); ++index) add(map, {layer, index});
}

CellRect ObjectIndex::squares_under(RectF box) const {
    const auto square = [&](double pixel) { return floor_to_int(pixel / square_side_); };
    const Cell first{square(box.x), square(box.y)};
    return CellRect::from_edges(first.x, first.y, std::max(first.x, square(box.right())) + 1,
                                std::max(first.y, square(box.bottom())) + 1);
}

template <class Visit>
void ObjectIndex::for_each_list(CellRect squares, Visit visit) {
    if (squares.size().area() > most_listed_squares) {
        visit(large_);
        return;
    }
    for_each_square(squares, [&](std::uint64_t square) {
        visit(by_square_[square]);
        if (by_square_[square].empty()) by_square_.erase(square);
    });
}

std::optional<Spot> ObjectIndex::find(std::int64_t id) const {
    const auto found = entries_.find(id);
    return found == entries_.end() ? std::nullopt : std::optional(found->second.spot);
}

std::vector<Spot> ObjectIndex::around(RectF area) const {
    std::vector<Spot> spots;
    const auto take = [&](const std::vector<std::int64_t>& ids) {
        for (const std::int64_t id : ids) spots.push_back(entries_.at(id).spot);
    };
    if (const CellRect squares = squares_under(area); squares.size().area() > std::ssize(entries_)) {
        for (const auto& [id, entry] : entries_) spots.push_back(entry.spot);
    } else {
        take(large_);
        for_each_square(squares, [&](std::uint64_t square) {
            if (const auto found = by_square_.find(square); found != by_square_.end()) take(found->second);
        });
    }
    std::ranges::sort(spots);
    spots.erase(std::ranges::unique(spots).begin(), spots.end());
    return spots;
}

void ObjectIndex::add(const Map& map, Spot spot) {
    const std::int64_t id = spot.object(map).id;
    if (entries_.contains(id)) refuse("duplicate-id", {}, "two objects have the id " + std::to_string(id));
    const Entry& entry = entries_[id] = {spot, squares_under(spot.box(map))};
    for_each_list(entry.squares, [&](std::vector<std::int64_t>& ids) { ids.push_back(id); });
}

void ObjectIndex::update(const Map& map, std::int64_t id) {
    const Entry old = entries_.extract(id).mapped();
    for_each_list(old.squares, [&](std::vector<std::int64_t>& ids) { std::erase(ids, id); });
    const std::vector<Object>& objects = map.layers[old.spot.layer].objects()->objects;
    if (old.spot.index < objects.size() && objects[old.spot.index].id == id) {
        add(map, old.spot);
        return;
    }
    for (std::size_t index = old.spot.index; index < objects.size(); ++index)
        entries_.at(objects[index].id).spot.index = index;
}

}  // namespace tw::play
