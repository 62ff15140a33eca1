// Things that lie anywhere rather than in a cell.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/core/transform.hpp>
#include <tilewright/core/value.hpp>
#include <tilewright/world/tile.hpp>

namespace tw {

/// A tile drawn off the grid. The pose acts on the tile's own picture, after its flips; its art's offset is not used.
struct PlacedTile {
    Tile tile;
    Pose pose;
    Color tint = white;  ///< Its alpha is the opacity.

    friend bool operator==(const PlacedTile&, const PlacedTile&) = default;
};

enum class ShapeKind { rectangle, ellipse, capsule, point, polygon, polyline };

/// In the map's pixels, as it is seen: a reader has already projected the shapes of an isometric map.
struct Shape {
    ShapeKind kind = ShapeKind::rectangle;
    Vec2 position;             ///< The top left before turning, or what `points` count from.
    Vec2 size;                 ///< Rectangles, ellipses and capsules.
    std::vector<Vec2> points;  ///< Polygons and polylines.
    double rotation = 0;       ///< Degrees, clockwise about `position`.

    /// The corners in the map's pixels; curves become short lines.
    std::vector<Vec2> outline() const;
    RectF bounds() const;

    friend bool operator==(const Shape&, const Shape&) = default;
};

enum class Align { start, center, end };

/// Text that fills its object's rectangle.
struct Caption {
    std::string text;
    std::string font_family;  ///< Empty for the system's plain font.
    int pixel_size = 16;
    Color color = black;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    Align horizontal = Align::start;
    Align vertical = Align::start;

    friend bool operator==(const Caption&, const Caption&) = default;
};

/// Where an object sends whoever uses it.
struct Link {
    std::string map;  ///< The other map's path from this map's folder.
    Cell cell;
    bool on_touch = true;  ///< Otherwise it waits for the action key.
    bool active =
        true;  ///< False if only a cutscene or a later state of the game uses it: a way in, but not one to follow.
    bool from_beside = false;  ///< It works for a walker who faces it from the next cell, so it may lie in a wall.

    friend bool operator==(const Link&, const Link&) = default;
};

/// An entity, an event, a trigger or a plain shape.
struct Object {
    std::int64_t id = 0;
    std::string name;
    std::string type;
    Shape shape;
    std::optional<PlacedTile> picture;  ///< Its position counts from the shape's, so it goes wherever that does.
    std::optional<Caption> caption;
    std::vector<Link> links;
    Properties properties;
    std::optional<std::size_t> room;  ///< Index into the map's rooms.
    bool visible = true;
    bool solid = false;         ///< Stops a walker.
    bool is_floor = false;      ///< Its picture's traits count for passage, as a layer above all the others.
    bool is_spawn = false;      ///< A player may start here.
    std::uint8_t pass = 0;      ///< Added to the layer's pass.
    bool needs_visit = false;   ///< It does nothing until a walker comes to it, so it must be within reach.
    bool starts_scene = false;  ///< It takes over by itself as the map opens, and may move the player anywhere.
    /// Drawn back to front where there is no `picture`. It only shows what the object is: nothing saves or exports it.
    std::vector<PlacedTile> figure;

    /// Its picture, or a part of its figure, in the map's pixels.
    PlacedTile in_map(PlacedTile part) const {
        part.pose.position += shape.position;
        return part;
    }
    /// The point that it is sorted by: where its picture stands, or else its shape's position.
    Vec2 anchor() const { return picture ? in_map(*picture).pose.position : shape.position; }

    friend bool operator==(const Object&, const Object&) = default;
};

}  // namespace tw
