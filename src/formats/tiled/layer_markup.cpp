#include <algorithm>

#include "../text/xml_splice.hpp"
#include "cell_writer.hpp"
#include "layout.hpp"
#include "map_markup.hpp"
#include "object_reader.hpp"

namespace tw::tiled {

namespace {

Affine stored_space(const Grid& grid) {
    const Affine projection = object_projection(grid);
    return projection.determinant() == 0 ? Affine{} : projection.inverse();
}

/// The tile object that Tiled draws where the pose puts the picture.
StoredObject stored_picture(const PlacedTile& placed, const Map& map) {
    const std::optional<TileRef> found = map.find_tile(placed.tile);
    const std::optional<TileArt> art = found ? found->tileset->art(found->number) : std::nullopt;
    const Size natural = art ? art->size : map.grid.cell;
    const bool transposed = (placed.tile.bits & Tile::transpose) != 0;
    const Vec2 scale = placed.pose.scale;
    Vec2 middle{natural.width / 2.0, natural.height / 2.0};
    if (transposed) std::swap(middle.x, middle.y);
    Vec2 size{2 * middle.x * std::abs(scale.x), 2 * middle.y * std::abs(scale.y)};
    if (transposed) std::swap(size.x, size.y);

    StoredObject stored{
        .object = {.shape = {.size = size, .rotation = placed.pose.rotation}},
        .tile = {placed.tile.bits ^ (scale.x < 0 ? Tile::flip_x : 0) ^ (scale.y < 0 ? Tile::flip_y : 0)}};
    // Reading it back from position 0,0 shows how far it has to move.
    const Vec2 error = placed.pose.transform()(middle) - placed_object(stored, map).picture->pose.transform()(middle);
    const Affine to_stored = stored_space(map.grid);
    stored.object.shape.position = to_stored(error) - to_stored({});
    return stored;
}

Shape stored_shape(Shape shape, bool upright, const Grid& grid) {
    const Affine to_stored = stored_space(grid);
    const Affine slant{to_stored.x_axis, to_stored.y_axis, {}};
    shape.position = to_stored(shape.position);
    if (upright || (slant.x_axis == Vec2{1, 0} && slant.y_axis == Vec2{0, 1})) return shape;
    if (shape.points.empty() && shape.size != Vec2{}) {
        shape.points = Shape{.kind = shape.kind, .size = shape.size}.outline();
        shape.kind = ShapeKind::polygon;
        shape.size = {};
    }
    for (Vec2& point : shape.points) point = tidy(slant(point));
    // A rectangle on the slanted grid was read as a polygon.
    const Vec2 size = shape.points.size() == 4 ? shape.points[2] : Vec2{};
    if (shape.kind == ShapeKind::polygon && size.x > 0 && size.y > 0 && shape.points == Shape{.size = size}.outline())
        return {.position = shape.position, .size = size, .rotation = shape.rotation};
    return shape;
}

void add_shape_kind(Markup& object, const Shape& shape, Syntax syntax) {
    if (shape.kind == ShapeKind::rectangle) return;
    const std::string_view name = name_of(shape_kinds, shape.kind);
    const bool has_points = shape.kind == ShapeKind::polygon || shape.kind == ShapeKind::polyline;
    List points;
    std::string text;
    for (const Vec2 exact : shape.points) {
        const Vec2 point = tidy(exact);
        points.emplace_back(Properties{{"x", point.x}, {"y", point.y}});
        text.append(text.empty() ? "" : " ").append(xml_value(List{point.x, point.y}));
    }
    if (syntax == Syntax::json)
        object.set(name, has_points ? Value(std::move(points)) : Value(true));
    else
        object.add({name}).set_unless("points", text, "");
}

Markup caption_markup(const Caption& caption, Syntax syntax) {
    Markup text{"text"};
    text.set_unless("fontfamily", caption.font_family, "")
        .set_unless("pixelsize", caption.pixel_size, 16)
        .set_unless("wrap", caption.wrap, false)
        .set_unless("color", caption.color, black)
        .set_unless("bold", caption.bold, false)
        .set_unless("italic", caption.italic, false)
        .set_unless("underline", caption.underline, false)
        .set_unless("strikeout", caption.strikeout, false)
        .set_unless("halign", name_of(horizontal_alignments, caption.horizontal), "left")
        .set_unless("valign", name_of(vertical_alignments, caption.vertical), "top");
    if (syntax == Syntax::json)
        text.set("text", caption.text);
    else
        text.content = xml_escaped(caption.text);
    return text;
}

/// Its own, and what only World has members for.
Properties object_properties(const Object& object, const StoredObject& stored, const Map& map) {
    Properties properties = object.properties;
    const Object read_back = placed_object(stored, map);
    if (read_back.solid != object.solid) set(properties, "solid", object.solid);
    if (read_back.is_spawn != object.is_spawn) set(properties, "spawn", object.is_spawn);
    for (std::size_t i = 0; read_back.links != object.links && i < object.links.size(); ++i) {
        const std::string link = i == 0 ? "link" : "link" + std::to_string(i + 1);
        set(properties, link + "_map", object.links[i].map);
        set(properties, link + "_x", object.links[i].cell.x);
        set(properties, link + "_y", object.links[i].cell.y);
        set(properties, link + "_on_touch", object.links[i].on_touch);
        if (!object.links[i].active) set(properties, link + "_active", false);
    }
    // A tile object has no shape but its picture's.
    const Shape& shape = object.shape;
    if (object.picture && shape != Shape{} &&
        (tidy(shape.position - read_back.shape.position) != Vec2{} ||
         tidy(shape.size - read_back.shape.size) != Vec2{})) {
        set(properties, "shape_x", shape.position.x);
        set(properties, "shape_y", shape.position.y);
        set(properties, "shape_width", shape.size.x);
        set(properties, "shape_height", shape.size.y);
    }
    return properties;
}

Properties layer_properties(const Layer& layer, Point repeat) {
    Properties properties = layer.properties;
    const auto write = [&](std::string_view name, double value) {
        if (value != 0) set(properties, name, value);
    };
    write("scroll_x", layer.scroll.speed.x);
    write("scroll_y", layer.scroll.speed.y);
    write("period_x", layer.scroll.period.x == repeat.x ? 0 : layer.scroll.period.x);
    write("period_y", layer.scroll.period.y == repeat.y ? 0 : layer.scroll.period.y);
    return properties;
}

}  // namespace

Markup object_markup(const Object& object, const Map& map, Syntax syntax) {
    const bool pictured = object.picture && !object.picture->tile.empty();
    StoredObject stored = pictured ? stored_picture(*object.picture, map) : StoredObject{};
    if (!pictured) stored.object.shape = stored_shape(object.shape, object.caption.has_value(), map.grid);
    stored.object.name = object.name;
    stored.object.type = object.type;
    stored.object.properties = object.properties;

    const Shape& shape = stored.object.shape;
    Markup markup = Markup::item_of(lists::objects);
    // Tiled's JSON always has these members, and other readers count on them.
    const auto set_usual = [&](std::string_view name, const Value& value, const Value& usual) {
        markup.set_unless(name, value, syntax == Syntax::xml ? usual : Value());
    };
    markup.set("id", object.id);
    set_usual("name", object.name, "");
    set_usual("type", object.type, "");
    markup.set_unless("gid", stored.tile.bits, 0).set("x", tidy(shape.position.x)).set("y", tidy(shape.position.y));
    set_usual("width", tidy(shape.size.x), 0.0);
    set_usual("height", tidy(shape.size.y), 0.0);
    set_usual("rotation", tidy(shape.rotation), 0.0);
    set_usual("visible", object.visible, true);
    add_properties(markup, object_properties(object, stored, map), syntax);
    if (!pictured && object.caption)
        markup.add(caption_markup(*object.caption, syntax));
    else
        add_shape_kind(markup, shape, syntax);
    return markup;
}

void add_objects(Markup& layer, const ObjectLayer& content, const Map& map, Syntax syntax) {
    std::vector<const Object*> objects;
    objects.reserve(content.objects.size());
    for (const Object& object : content.objects) objects.push_back(&object);
    // Tiled sorts by the y that it stores. Where a picture is posed about another point, the order is fixed here.
    const bool tiled_sorts = content.sorted_by_y && std::ranges::all_of(objects, [&](const Object* object) {
                                 if (!object->picture || object->picture->tile.empty()) return true;
                                 const Vec2 anchor = object_projection(map.grid)(
                                     stored_picture(*object->picture, map).object.shape.position);
                                 return tidy(anchor.y - object->picture->pose.position.y) == 0;
                             });
    if (content.sorted_by_y && !tiled_sorts)
        std::ranges::stable_sort(objects, {}, [](const Object* object) {
            return (object->picture ? object->picture->pose.position : object->shape.position).y;
        });
    if (content.color) layer.set("color", *content.color);
    if (syntax == Syntax::json || !tiled_sorts) layer.set("draworder", name_of(draw_orders, tiled_sorts));
    layer.set("objects", List{});
    for (const Object* object : objects) layer.add(object_markup(*object, map, syntax));
}

Markup layer_markup(const Layer& layer, std::int64_t id, const Map& map, const WriteOptions& options) {
    const bool json = options.syntax == Syntax::json;
    const auto* image = std::get_if<ImageLayer>(&layer.content);
    const LayerKind kind = layer.cells()     ? LayerKind::tiles
                           : layer.objects() ? LayerKind::objects
                           : image           ? LayerKind::image
                                             : LayerKind::group;
    Markup markup{name_of(xml_layer_kinds, kind), &lists::layers};
    markup.set("id", id).set("name", layer.name);
    if (json) markup.set("type", name_of(json_layer_kinds, kind)).set("x", 0).set("y", 0);
    if (layer.cells()) markup.set("width", map.cells.width).set("height", map.cells.height);
    markup.set_unless("visible", layer.visible, json ? Value() : Value(true))
        .set_unless("locked", layer.locked, false)
        .set_unless("opacity", layer.opacity, json ? Value() : Value(1.0))
        .set_unless("tintcolor", layer.tint, white)
        .set_unless("parallaxx", layer.scroll.parallax.x, 1.0)
        .set_unless("parallaxy", layer.scroll.parallax.y, 1.0)
        .set_unless("mode", name_of(blend_modes, layer.blend), "normal");
    if (layer.offset != Vec2{}) markup.set("offsetx", tidy(layer.offset.x)).set("offsety", tidy(layer.offset.y));

    const Size picture = image && image->sheet ? image->sheet->size() : Size{};
    if (!picture.empty()) {
        markup.set_unless("repeatx", layer.scroll.period.x == picture.width, false);
        markup.set_unless("repeaty", layer.scroll.period.y == picture.height, false);
        add_image(markup, image->sheet, options);
    }
    add_properties(markup, layer_properties(layer, {picture.width, picture.height}), options.syntax);
    if (layer.cells()) add_layer_data(markup, *layer.cells(), options.format, options.syntax);
    if (layer.objects()) add_objects(markup, *layer.objects(), map, options.syntax);
    if (kind == LayerKind::group) markup.set("layers", List{});
    return markup;
}

}  // namespace tw::tiled
