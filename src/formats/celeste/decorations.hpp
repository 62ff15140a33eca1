// What is drawn in a room besides its autotiled cells: scenery tiles, decals, and entities that are made of tiles.
#pragma once

#include <map>
#include <span>

#include "rooms.hpp"

namespace tw::celeste {

/// Adds the tilesets that it needs to the map.
class Decorator {
public:
    Decorator(std::span<const Level> levels, Assets& assets, Map& map)
        : levels_(levels), assets_(&assets), map_(&map) {}

    /// The cells of `fgtiles`, `bgtiles` or `objtiles`. Without their sheet there are none, and `specks` marks them.
    CellStore<Tile> scenery(std::string_view group, PlacedLayer& specks);
    void add_decals(std::string_view group, PlacedLayer& layer);
    /// Falling blocks, fake walls and their kin, in the foreground's terrains.
    PlacedLayer tile_entities(const TerrainLayer& foreground, const Characters& written);

    const std::vector<std::string>& missing_decals() const { return missing_decals_; }

private:
    struct Art {
        Tile first;
        Size size;
        bool is_missing = false;
    };

    Art decal_art(std::string_view texture);
    Art scenery_art();
    Art speck(std::string name);

    std::span<const Level> levels_;
    Assets* assets_;
    Map* map_;
    std::map<std::string, Art, std::less<>> decals_;
    std::vector<std::string> missing_decals_;
    Art decal_speck_;
    std::optional<Art> scenery_;
    std::int64_t cells_ = 0;
};

}  // namespace tw::celeste
