// A project's tilesets, and the other pictures that its levels show.
#pragma once

#include <map>
#include <tuple>

#include "definitions.hpp"
#include "tile_numbers.hpp"

namespace tw::ldtk {

/// LDtk counts a last column or row that the sheet only partly fills.
Tileset::Cutting cut_as_ldtk(Size sheet, int side, int padding, int spacing);

/// A picture as LDtk sees it. `stated` is the size that the project gives it, if any.
Result<SheetPtr> open_picture(const File& file, Size stated, Loader& loader);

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
        /// The id of the tile whose top left is this pixel of the sheet.
        std::optional<int> id_at(Point source) const;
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

    /// Gives the map, or brings up to date, the tileset of all other tiles that were asked for.
    void add_extras_to(Map& map) const;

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
