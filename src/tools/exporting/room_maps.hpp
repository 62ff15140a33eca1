// A map whose rooms have layers of their own, such as an LDtk project, as one map for each.
#pragma once

#include <cstddef>

#include <tilewright/world/map.hpp>

namespace tw::converting {

/// It keeps its place in the world. A layer that is made of several becomes a group.
Map map_of_room(const Map& world, std::size_t room);

}  // namespace tw::converting
