// An RPG Maker tileset as a Tileset whose tile numbers are the format's own ids.
#pragma once

#include <map>

#include "game.hpp"
#include "tileset_record.hpp"

namespace tw::rpg {

/// After the format's ids come tiles that no map stores: shadows, table legs and the later frames of water.
struct MapTiles {
    TilesetRecord record;
    bool is_listed = true;  ///< False if the project lacks the tileset, so that the record is made up.
    TilesetPtr tileset;
    std::uint32_t id_count = 0;
    std::map<std::uint32_t, std::uint32_t> legs;  ///< By the id of the table that they hang from.
    Findings faults;                              ///< For `check`.

    /// Made once for all the maps that use it.
    static std::shared_ptr<const MapTiles> of(const Game& game, int id, Loader& loader);

    /// The tile that darkens these quarters.
    Tile shadow(std::uint32_t quarters) const { return {quarters == 0 ? 0 : id_count + quarters - 1}; }
};

/// The name, the file and the traits, without any art.
Tileset bare_tileset(const Game& game, const TilesetRecord& record);
std::string_view sheet_folder(Engine engine, std::size_t slot);
/// How many ids an XP tileset has whose plain tiles are on a sheet of this size.
std::uint32_t ids_with_xp_sheet(Size sheet);

}  // namespace tw::rpg
