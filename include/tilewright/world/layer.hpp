// One layer of a map: cells, placed tiles, objects, a picture or a colour, and how it is shown.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <tilewright/grid/cell_store.hpp>
#include <tilewright/grid/grid.hpp>
#include <tilewright/world/object.hpp>
#include <tilewright/world/scroll.hpp>
#include <tilewright/world/sheet.hpp>

namespace tw {

class CellRules;
class Piles;

/// Stays the same while layers are added, removed and reordered. 0 is no layer.
using LayerId = std::uint32_t;

/// What one of a layer's values stands for.
struct ValueKind {
    std::uint32_t value = 0;
    std::string name;
    Color color;
    Traits traits;
    Properties properties;

    friend bool operator==(const ValueKind&, const ValueKind&) = default;
};

/// Which of a cell layer's stores is the author's own. The rest is derived from it and never saved.
enum class Authored { tiles, values, nothing };

struct CellLayer {
    Grid grid;
    CellRect bounds;  ///< Where the author may write, unless the layer is endless.
    bool endless = false;
    Authored authored = Authored::tiles;
    CellStore<Tile> tiles;            ///< What is drawn.
    CellStore<std::uint32_t> values;  ///< Terrain ids, regions, IntGrid values and the like.
    std::vector<ValueKind> legend;
    std::shared_ptr<const CellRules> rules;  ///< Null if the cells are plain numbers that nothing is derived from.
    /// If set, `values` are numbers of its piles, and those are drawn instead of `tiles`. Square grids only.
    std::shared_ptr<Piles> piles;

    /// The author's number for the cell: a tile's bits, or a value.
    std::uint32_t authored_at(Cell cell) const;
    const ValueKind* kind_of(std::uint32_t value) const;

    bool operator==(const CellLayer& other) const;
};

struct PlacedLayer {
    std::vector<PlacedTile> tiles;  ///< Back to front.

    bool operator==(const PlacedLayer& other) const;
};

struct ObjectLayer {
    std::vector<Object> objects;
    bool sorted_by_y = false;  ///< Pictures are drawn in order of their position's y, not of the list.
    bool outlined = false;     ///< Shapes without a picture or a caption are drawn too.
    std::optional<Color> color;

    bool operator==(const ObjectLayer& other) const;
};

struct ImageLayer {
    SheetPtr sheet;              ///< May be null.
    std::optional<Rect> source;  ///< The part that is shown, if not all.
    Vec2 scale{1, 1};            ///< A negative factor mirrors the picture in place.
    bool smooth = true;          ///< Whether scaling may blur it.

    bool operator==(const ImageLayer& other) const;
};

/// Fills its clip, or else everything.
struct ColorLayer {
    Color color;

    bool operator==(const ColorLayer& other) const;
};

/// Draws nothing; other layers name it as their parent.
struct GroupLayer {
    bool operator==(const GroupLayer& other) const;
};

/// What a layer is for, which is what filters such as "tiles only" ask.
enum class LayerRole { tiles, objects, backdrop };

struct Layer {
    LayerId id = 0;
    std::string name;
    std::variant<CellLayer, PlacedLayer, ObjectLayer, ImageLayer, ColorLayer, GroupLayer> content;
    LayerRole role = LayerRole::tiles;
    /// The group that holds the layer, or the layer that it is derived from. Visibility, filters by name, opacity,
    /// tint, offset, parallax and speed all pass down from it.
    LayerId parent = 0;

    bool visible = true;
    bool locked = false;
    double opacity = 1;
    Color tint = white;
    BlendMode blend = BlendMode::normal;
    Vec2 offset;  ///< Pixels.
    Scroll scroll;
    std::optional<Rect> clip;  ///< In the map's pixels.
    /// Everything of one pass is drawn, in layer order, before anything of the next.
    int pass = 0;

    std::vector<std::size_t> rooms;  ///< The rooms that it belongs to, as indexes; empty for all.
    bool needs_camera = false;       ///< It has no place in a picture of the map, only on a game's screen.
    Properties properties;

    CellLayer* cells() { return std::get_if<CellLayer>(&content); }
    const CellLayer* cells() const { return std::get_if<CellLayer>(&content); }
    ObjectLayer* objects() { return std::get_if<ObjectLayer>(&content); }
    const ObjectLayer* objects() const { return std::get_if<ObjectLayer>(&content); }

    bool operator==(const Layer& other) const;
};

}  // namespace tw
