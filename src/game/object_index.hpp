// Finds a map's objects by id and by area, without looking at the others.
#pragma once

#include <compare>
#include <optional>
#include <unordered_map>
#include <vector>

#include <tilewright/world/map.hpp>

namespace tw::play {

/// Where an object is in its map's lists. Spots are in order from the back layer to the front.
struct Spot {
    std::size_t layer = 0;
    std::size_t index = 0;

    const Object& object(const Map& map) const { return map.layers[layer].objects()->objects[index]; }
    /// In the map's pixels, with the offsets of its layer and groups.
    RectF box(const Map& map) const;

    friend auto operator<=>(const Spot&, const Spot&) = default;
};

class ObjectIndex {
public:
    ObjectIndex() = default;
    /// Throws a Refusal if two objects have one id.
    explicit ObjectIndex(const Map& map);

    std::optional<Spot> find(std::int64_t id) const;
    /// In order, all whose boxes touch the area, and some more.
    std::vector<Spot> around(RectF area) const;

    /// After an object was put last in its layer.
    void add(const Map& map, Spot spot);
    /// After an object was changed or removed.
    void update(const Map& map, std::int64_t id);

private:
    struct Entry {
        Spot spot;
        CellRect squares;
    };

    CellRect squares_under(RectF box) const;
    template <class Visit>
    void for_each_list(CellRect squares, Visit visit);

    double square_side_ = 1;
    std::unordered_map<std::int64_t, Entry> entries_;
    /// The ids of those that touch each square of the map, and of those that touch too many to be listed in each.
    std::unordered_map<std::uint64_t, std::vector<std::int64_t>> by_square_;
    std::vector<std::int64_t> large_;
};

}  // namespace tw::play
