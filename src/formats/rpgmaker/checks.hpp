// Faults in a project's tilesets.
#pragma once

#include "game.hpp"
#include "tileset_record.hpp"

namespace tw::rpg {

struct TilesetFaults {
    /// Wrongly sized sheets, and a tile 0 that is not see-through. They are the same whichever file asks,
    /// so that each is shown once for a project.
    Findings findings;
    Findings damaged;  ///< A map has stand-ins for these three kinds of sheet, which speak for themselves.
    std::vector<std::string> missing;
    std::vector<std::string> stock;
};

TilesetFaults check_tileset(const Game& game, const TilesetRecord& record, Loader& loader);

}  // namespace tw::rpg
