// The pictures that repeat behind a map, and XP's fog in front of it.
#pragma once

#include "game.hpp"

namespace tw::rpg {

/// `source` is the map, or for XP its tileset. `pixels` is the size of the map.
std::optional<Layer> read_parallax(const Game& game, Datum source, Size pixels, Loader& loader);
std::optional<Layer> read_fog(const Game& game, Datum tileset, Loader& loader);

}  // namespace tw::rpg
