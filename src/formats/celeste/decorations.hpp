// What is drawn in a room besides its autotiled cells: scenery tiles, decals, and entities that are made of tiles.
#pragma once

#include <map>
#include <span>

#include "rooms.hpp"

namespace tw::celeste {

/// A decal's `texture` without its extension and frame number.
std::string decal_path(std::string_view texture);

/// The paths of all that a mod has.
std::vector<std::string> decals_in(const File& mod);

struct ShownDecal {
    PlacedTile placed;
    std::optional<double> depth;  ///< If it is not that of its group.
};

struct MissingDecal {
    std::string path;
    std::string room;  ///< Where it is first used.
    Cell cell;
};

/// Adds the tilesets that it needs to the map.
class Decorator {
public:
    Decorator(std::span<const Level> levels, Assets& assets, Map& map)
        : levels_(levels), assets_(&assets), map_(&map) {}

    /// For further decals, in a map that has the tilesets of the earlier ones.
    void start_on(Map& map) { map_ = &map; }

    /// The cells of `fgtiles`, `bgtiles` or `objtiles`. Without their sheet there are none, and `specks` marks them.
    CellStore<Tile> scenery(std::string_view group, PlacedLayer& specks);
    ShownDecal decal(const Element& element, const Level& level);
    /// Falling blocks, fake walls and their kin, in the foreground's terrains.
    PlacedLayer tile_entities(const TerrainLayer& foreground, const Characters& written);

    const std::vector<MissingDecal>& missing_decals() const { return missing_decals_; }

private:
    struct Art {
        Tile first;
        Size size;
        bool is_missing = false;
        const DecalSettings* settings = nullptr;
    };

    Art decal_art(const Element& element, const Level& level);
    Art scenery_art();
    Art speck(std::string name);

    std::span<const Level> levels_;
    Assets* assets_;
    Map* map_;
    std::map<std::string, Art, std::less<>> decals_;
    std::vector<MissingDecal> missing_decals_;
    Art decal_speck_;
    std::optional<Art> scenery_;
    std::int64_t cells_ = 0;
};

}  // namespace tw::celeste
