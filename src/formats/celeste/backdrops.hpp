// A map's `Style`: the pictures that scroll behind and before its rooms.
#pragma once

#include <span>

#include "rooms.hpp"

namespace tw::celeste {

/// Whether an `only` or an `exclude` names the room.
bool lists_room(std::string_view list, std::string_view name);

/// Adds a layer for each `parallax` in `Backgrounds` or `Foregrounds`, under a group of that name.
/// Effects that the game draws by code are left out.
void add_backdrops(const Element& root, std::string_view group, std::span<const Level> levels, Assets& assets,
                   Map& map);

}  // namespace tw::celeste
