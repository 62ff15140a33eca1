// The one model that every format is read into, and that everything else works on.
//
//     tw::Map map = tw::Map::blank({.cell = {16, 16}}, {3, 2});
//     map.add_tileset(tw::Tileset::cut("ground", sheet, {16, 16}));
//     map.add_tile_layer("ground", {{1, 1, 2},
//                                   {3, 0, 2}});
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/world/layer.hpp>
#include <tilewright/world/tileset.hpp>

namespace tw {

/// A named part of a map: a Celeste room, an LDtk level, one map of a Tiled world.
struct Room {
    std::string name;
    Rect area;       ///< In the map's pixels.
    CellRect cells;  ///< In the cells of the layers that it uses; the user's cell 0,0 is its top left.
    Properties properties;

    friend bool operator==(const Room&, const Room&) = default;
};

struct TilesetSlot {
    std::uint32_t first_id = 1;  ///< The id that the tileset's tile 0 has in this map.
    TilesetPtr tileset;

    friend bool operator==(const TilesetSlot&, const TilesetSlot&) = default;
};

/// A tile as its own tileset knows it.
struct TileRef {
    const Tileset* tileset = nullptr;
    std::uint32_t number = 0;
};

/// How the layers of a cell together decide whether a side can be crossed.
enum class PassageRule {
    any_blocks,       ///< It is blocked if any layer blocks it.
    topmost_decides,  ///< The topmost tile that is not see-through decides, empty ones included; with none it is
                      ///< blocked.
    down_to_ground,   ///< From the top: a tile that blocks it decides, and so does one of pass 0 that does not.
};

struct Movement {
    PassageRule rule = PassageRule::any_blocks;
    bool wraps_x = false;
    bool wraps_y = false;
    bool side_view = false;  ///< Seen from the side, with gravity.
    bool diagonals = false;  ///< Whether a walker on a square grid moves eight ways by default.

    friend bool operator==(const Movement&, const Movement&) = default;
};

class Source;

/// Leads from a document's own map to the document. A copy of the map is nobody's, so it is not passed on.
class SourceLink {
public:
    SourceLink() = default;
    SourceLink(const SourceLink& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it takes nothing from the other
    SourceLink& operator=(const SourceLink& /*other*/) noexcept { return *this; }
    ~SourceLink() = default;

    const Source* get() const { return source_; }
    void set(const Source* source) { source_ = source; }
    friend bool operator==(const SourceLink& /*a*/, const SourceLink& /*b*/) { return true; }

private:
    const Source* source_ = nullptr;
};

/// Copying is cheap: tilesets and chunks of cells are shared.
struct Map {
    std::string name;
    Grid grid;       ///< That of its main cell layers, and of new ones.
    CellRect cells;  ///< Its extent on that grid.
    Rect canvas;     ///< What a picture of the whole map shows, in pixels.
    Size screen;     ///< The size of its game's screen, where the format has one.
    Color background;
    bool background_needs_camera = false;
    /// In this pass, tiles, objects and sprites are drawn in order of their bottom edges instead of by layer.
    std::optional<int> sorted_pass;
    Movement movement;

    std::vector<TilesetSlot> tilesets;  ///< By rising `first_id`.
    std::vector<Layer> layers;          ///< Back to front. A parent comes before its children.
    std::vector<Room> rooms;
    Properties properties;
    LayerId next_layer_id = 1;
    SourceLink source;

    static Map blank(const Grid& grid, Size size_in_cells);

    /// Gives the tileset the next free ids, and returns the first of them.
    std::uint32_t add_tileset(TilesetPtr tileset);
    std::uint32_t add_tileset(Tileset tileset);
    /// Puts the layer on top, with a new id unless it has one. The reference lasts until the layers next change.
    Layer& add_layer(Layer layer);
    /// A layer of tiles on the map's grid, from rows of ids.
    Layer& add_tile_layer(std::string layer_name, const std::vector<std::vector<std::uint32_t>>& rows = {});
    /// The same from lines of text: the nth character of `key` stands for id n + 1, and any other for an empty cell.
    Layer& add_tile_layer(std::string layer_name, std::string_view lines, std::string_view key);

    /// The tileset with the greatest first id that is not above the tile's. It may lack such a tile.
    std::optional<TileRef> find_tile(Tile tile) const;
    Traits traits_of(Tile tile) const;
    const TileDetails* details_of(Tile tile) const;
    /// One more than the highest id of any tileset.
    std::uint32_t id_count() const;

    Layer* layer(LayerId id);
    const Layer* layer(LayerId id) const;
    /// The first layer of that name, in any letter case, among those of the room. The error lists the real names.
    [[nodiscard]] Result<LayerId> find_layer(std::string_view layer_name, std::optional<std::size_t> room = {}) const;
    /// The room's index. The error lists the real names.
    [[nodiscard]] Result<std::size_t> find_room(std::string_view room_name) const;
    /// The last room that contains the point.
    std::optional<std::size_t> room_at(Point point) const;

    /// Tilesets, sheets and rules count as equal only if they are the very same.
    bool operator==(const Map& other) const;
};

bool belongs_to(const Layer& layer, std::size_t room);

/// A layer's settings with those of all its parents folded in.
struct Appearance {
    bool visible = true;
    Color tint = white;  ///< Its alpha is the opacity.
    Vec2 offset;
    Scroll scroll;
};
Appearance appearance_of(const Map& map, const Layer& layer);

}  // namespace tw
