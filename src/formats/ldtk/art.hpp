// A project's tilesets, and the other pictures that its levels show.
#pragma once

#include <map>
#include <tuple>

#include "definitions.hpp"

namespace tw::ldtk {

class Art {
public:
    /// One of the project's own tilesets.
    struct Atlas {
        std::uint32_t first_id = 0;
        TilesetPtr tileset;
        bool is_built_in = false;  ///< LDtk's icons. They have no file, so the map gets only those that layers show.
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
