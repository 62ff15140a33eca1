// The kinds of RPG Maker file. Each throws a Refusal for one that it cannot read.
#pragma once

#include <memory>

#include "game.hpp"

namespace tw::rpg {

DocumentPtr open_map(std::unique_ptr<const DataFile> data, Loader& loader);
/// Tilesets, or VX's System.
DocumentPtr open_tilesets(std::unique_ptr<const DataFile> data, Loader& loader);

}  // namespace tw::rpg
