// Where a map's objects lie for someone who walks it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <tilewright/nav/passage.hpp>

namespace tw {

/// Borrows the map.
struct FoundObject {
    const Object* object = nullptr;
    RectF box;  ///< In the map's pixels, with the offsets of its layer and groups.
    Cell cell;  ///< The one that holds the middle of that box.
};

/// Those that `wanted` accepts, or else all, from the back layer to the front.
std::vector<FoundObject> find_objects(const Map& map, const Grid& grid,
                                      const std::function<bool(const Object&)>& wanted = {});

/// Whether the object's own shape, and not only its box, shares some of the area, which may be a point.
bool touches(const FoundObject& found, RectF area);

/// The open cell at each spawn point that has one, with those that name the player first.
std::vector<Cell> spawn_cells(const Map& map, const Passage& passage, std::optional<std::size_t> room = {});

}  // namespace tw
