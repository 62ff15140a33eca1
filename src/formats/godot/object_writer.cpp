#include "object_writer.hpp"

#include <array>
#include <numbers>

#include <fmt/format.h>

#include "atlases.hpp"
#include "resource.hpp"

namespace tw::godot {

namespace {

/// Godot lengthens any frame to a hundredth of 1 / speed, so at this speed frames may be as short as a millisecond.
constexpr double sprite_speed = 10;

Lines placed_at(Vec2 position, double degrees) {
    return Lines().set_unless("position", position).set_unless("rotation", degrees * std::numbers::pi / 180);
}

/// A sprite cannot swap its axes, but a mirrored quarter turn is the same. Gives the flips that are left to do.
std::uint32_t turn_instead_of_swapping(Pose& pose, std::uint32_t flips) {
    if ((flips & Tile::transpose) == 0) return flips;
    pose = {pose.position, {pose.pivot.y, pose.pivot.x}, {pose.scale.y, -pose.scale.x}, pose.rotation + 90};
    return (flips & Tile::flip_x ? Tile::flip_y : 0) | (flips & Tile::flip_y ? Tile::flip_x : 0);
}

Properties metadata_of(const Object& object) {
    Properties properties;
    if (!object.name.empty() || !object.type.empty() || !object.properties.empty())
        set(properties, "object_id", object.id);
    if (!object.name.empty()) set(properties, "object_name", object.name);
    if (object.is_spawn) set(properties, "spawn", true);
    List links;
    for (const Link& link : object.links)
        links.emplace_back(Properties{{"map", link.map},
                                      {"x", link.cell.x},
                                      {"y", link.cell.y},
                                      {"on_touch", link.on_touch},
                                      {"active", link.active},
                                      {"from_beside", link.from_beside}});
    if (!links.empty()) set(properties, "links", std::move(links));
    for (const Property& property : object.properties) set(properties, property.name, property.value);
    return properties;
}

}  // namespace

std::string ObjectWriter::texture_of(const Tileset& tileset, std::uint32_t number) {
    const Piece piece = tileset.art(number)->pieces.front();
    const SheetPtr& sheet = tileset.sheets[piece.sheet];
    std::string whole = tree_->resources().external("Texture2D", sheets_->path_of(sheet));
    if (piece.source == Rect::at({}, sheet->size())) return whole;
    return tree_->resources().internal("AtlasTexture",
                                       Lines().set("atlas", whole).set("region", literal(piece.source)));
}

ObjectWriter::Node ObjectWriter::sprite(const PlacedTile& placed, Vec2 origin) {
    const auto [tileset, number] = *map_->find_tile(placed.tile);
    Pose pose = placed.pose;
    const std::uint32_t flips = turn_instead_of_swapping(pose, placed.tile.flips());
    Node node{"Sprite2D", placed_at(pose.position - origin, pose.rotation).set_unless("scale", pose.scale, {1, 1})};

    std::string frames;
    if (const TileDetails* details = tileset->details_of(number))
        for (const Animation::Frame& frame : details->animation.frames)
            if (tileset->has(frame.tile))
                frames += fmt::format(R"({}{{"duration": {}, "texture": {}}})", frames.empty() ? "" : ", ",
                                      literal(seconds_of(frame) * sprite_speed), texture_of(*tileset, frame.tile));
    if (frames.empty()) {
        node.lines.set("texture", texture_of(*tileset, number));
    } else {
        const std::string all = fmt::format(
            R"([{{"frames": [{}], "loop": true, "name": &"default", "speed": {:.1f}}}])", frames, sprite_speed);
        node.type = "AnimatedSprite2D";
        node.lines.set("sprite_frames", tree_->resources().internal("SpriteFrames", Lines().set("animations", all)))
            .set("autoplay", string_literal("default"));
    }
    node.lines.set_flag("centered", false, true)
        .set_unless("offset", -pose.pivot)
        .set_flag("flip_h", (flips & Tile::flip_x) != 0)
        .set_flag("flip_v", (flips & Tile::flip_y) != 0);
    return node;
}

ObjectWriter::Node ObjectWriter::collider(const Shape& shape, Vec2 origin) {
    if (shape.kind == ShapeKind::rectangle) {
        const Vec2 centre = Pose{.position = shape.position, .rotation = shape.rotation}.transform()(shape.size * 0.5);
        const std::string box = tree_->resources().internal(
            "RectangleShape2D", Lines().set("size", literal(Vec2{std::abs(shape.size.x), std::abs(shape.size.y)})));
        return {"CollisionShape2D", placed_at(centre - origin, shape.rotation).set("shape", box)};
    }
    if (shape.kind != ShapeKind::polygon) losses_->add(Severity::note, "ellipses and capsules become polygons");
    std::vector<Vec2> corners = shape.outline();
    for (Vec2& corner : corners) corner -= origin;
    return {"CollisionPolygon2D", Lines().set("polygon", literal(corners))};
}

ObjectWriter::Node ObjectWriter::path(const Shape& shape) {
    std::vector<Vec2> points;  // each after its two handles
    for (const Vec2 point : shape.points) points.append_range(std::array{Vec2{}, Vec2{}, point});
    const Lines curve = Lines()
                            .set("_data", "{\"points\": " + literal(points) + "}")
                            .set("point_count", static_cast<int>(shape.points.size()));
    return {"Path2D",
            placed_at(shape.position, shape.rotation).set("curve", tree_->resources().internal("Curve2D", curve))};
}

ObjectWriter::Node ObjectWriter::label(const Object& object) {
    const Caption& caption = *object.caption;
    const Shape& box = object.shape;
    losses_->add(Severity::note, "text is shown in Godot's own plain font");
    return {"Label", placed_at({}, box.rotation)
                         .set_unless("offset_left", box.position.x)
                         .set_unless("offset_top", box.position.y)
                         .set_unless("offset_right", box.position.x + box.size.x)
                         .set_unless("offset_bottom", box.position.y + box.size.y)
                         .set("theme_override_colors/font_color", literal(caption.color))
                         .set("theme_override_font_sizes/font_size", caption.pixel_size)
                         .set("text", string_literal(caption.text))
                         .set("horizontal_alignment", static_cast<int>(caption.horizontal))
                         .set("vertical_alignment", static_cast<int>(caption.vertical))
                         .set("autowrap_mode", caption.wrap ? 3 : 0)};
}

void ObjectWriter::add(const NodePath& parent, const Object& object, const Lines& material) {
    const Shape& shape = object.shape;
    const bool has_area = shape.kind != ShapeKind::polyline && !shape.bounds().empty() && !object.caption;
    const bool is_body = has_area && (!object.picture || object.solid || !object.links.empty());
    // A picture is sorted by its own position, so its body has to lie there.
    const Vec2 origin = object.anchor();
    Node node = [&] -> Node {
        if (is_body) return {object.solid ? "StaticBody2D" : "Area2D", placed_at(origin, 0)};
        if (object.picture) return sprite(object.in_map(*object.picture), {});
        if (object.caption) return label(object);
        if (shape.kind == ShapeKind::polyline) return path(shape);
        return {"Marker2D", placed_at(origin, shape.rotation)};
    }();
    if (!is_body) node.lines.append(material.text());
    add_metadata(node.lines.set_flag("visible", object.visible, true), metadata_of(object));
    const std::string name = !object.name.empty()   ? object.name
                             : !object.type.empty() ? object.type
                                                    : std::string(node.type);
    const NodePath own = tree_->add(parent, name, node.type, node.lines, object.type);
    if (!is_body) return;

    if (object.picture) {
        Node picture = sprite(object.in_map(*object.picture), origin);
        tree_->add(own, "picture", picture.type, picture.lines.append(material.text()));
    }
    const Node area = collider(shape, origin);
    tree_->add(own, "shape", area.type, area.lines);
}

}  // namespace tw::godot
