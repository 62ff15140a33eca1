// A project's tilesets, and the other pictures that its levels show.
#pragma once

#include <map>
#include <tuple>

#include "definitions.hpp"

namespace tw::ldtk {

/// With LDtk's flip bits: 1 for x and 2 for y.
constexpr Tile flipped(Tile tile, int flips) {
    if (tile.empty()) return tile;
    return {tile.bits | ((flips & 1) != 0 ? Tile::flip_x : 0) | ((flips & 2) != 0 ? Tile::flip_y : 0)};
}
constexpr int flips_of(Tile tile) {
    return ((tile.bits & Tile::flip_x) != 0 ? 1 : 0) | ((tile.bits & Tile::flip_y) != 0 ? 2 : 0);
}
/// By its id in the tileset that starts at `first_id`: `12`, flipped `12x`, `12y` or `12xy`, and `-` for none.
std::string spell_tile(Tile tile, std::uint32_t first_id);

class Art {
public:
    /// One of the project's own tilesets.
    struct Atlas {
        std::uint32_t first_id = 0;
        TilesetPtr tileset;
        bool is_built_in = false;  ///< LDtk's icons. They have no file, so the map gets them only if a layer uses them.
        std::shared_ptr<const std::string> opaque_tiles;  ///< As LDtk last saw them; null if the project does not say.

        /// Empty if there is no such tile.
        Tile tile(int id) const;
        bool knows_opacity() const { return opaque_tiles || !tileset->sheets.front()->is_stand_in(); }
        bool is_opaque(int id) const;
    };

    /// Adds the project's tilesets to the map.
    Art(Json project, const File& file, Loader& loader, Map& map);

    /// Null if the project has none of that uid.
    const Atlas* atlas(int uid) const;
    /// The tile whose top left is this pixel of the sheet.
    Tile tile_at(const Atlas& atlas, Point source);
    /// An entity's picture, fitted to `box` as its definition says.
    std::optional<PlacedTile> entity_picture(const Atlas& atlas, Rect source, RectF box, Vec2 pivot,
                                             const EntityDefinition& definition);
    /// A square of one colour.
    Tile swatch(Color color, int side);
    /// `path` is a member that names a picture. If that cannot be had, a stand-in of the size says why.
    SheetPtr sheet(Json path, Size size, std::string_view title);

    /// Adds the tileset that holds all other tiles that were asked for.
    void finish(Map& map);

private:
    Tileset read_tileset(Json definition, Json enums);
    Tile add_extra(std::string key, const std::function<TileArt()>& make);
    Tile part_of(const Atlas& atlas, Rect source, Size size, const std::array<int, 4>& borders);

    File folder_;
    std::string project_name_;
    Loader* loader_;
    std::map<int, Atlas> atlases_;
    std::map<std::tuple<std::string, int, int>, SheetPtr> stand_ins_;  ///< By name, width and height.
    std::uint32_t first_extra_ = 0;
    Tileset extras_;
    std::map<std::string, Tile> extra_by_key_;
    std::int64_t extra_pieces_ = 0;
};

}  // namespace tw::ldtk
