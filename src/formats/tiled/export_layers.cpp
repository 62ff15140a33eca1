#include <algorithm>

#include "export_records.hpp"
#include "layout.hpp"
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
    const Object read = placed_object(stored, map);
    const Vec2 error = placed.pose.transform()(middle) - read.in_map(*read.picture).pose.transform()(middle);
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

void put_shape_kind(Record& object, const Shape& shape) {
    if (shape.kind == ShapeKind::rectangle) return;
    object.set("shape", name_of(shape_kinds, shape.kind));
    for (const Vec2 point : shape.points) object.append(point_record(tidy(point)));
}

void put_caption(Record& object, const Caption& caption) {
    object.set("text", caption.text);
    if (!caption.font_family.empty()) put(object, "text.fontfamily", caption.font_family);
    put(object, "text.pixelsize", caption.pixel_size);
    put(object, "text.wrap", caption.wrap);
    put(object, "text.color", caption.color);
    put(object, "text.bold", caption.bold);
    put(object, "text.italic", caption.italic);
    put(object, "text.underline", caption.underline);
    put(object, "text.strikeout", caption.strikeout);
    put(object, "text.halign", name_of(horizontal_alignments, caption.horizontal));
    put(object, "text.valign", name_of(vertical_alignments, caption.vertical));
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
        if (object.links[i].from_beside) set(properties, link + "_from_beside", true);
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

void put_objects(Record& layer, const ObjectLayer& content, const Map& map) {
    std::vector<const Object*> objects;
    objects.reserve(content.objects.size());
    for (const Object& object : content.objects) objects.push_back(&object);
    // Tiled sorts by the y that it stores. Where a picture is posed about another point, the order is fixed here.
    const bool tiled_sorts = content.sorted_by_y && std::ranges::all_of(objects, [&](const Object* object) {
                                 if (!object->picture || object->picture->tile.empty()) return true;
                                 const Vec2 anchor = object_projection(map.grid)(
                                     stored_picture(object->in_map(*object->picture), map).object.shape.position);
                                 return tidy(anchor.y - object->anchor().y) == 0;
                             });
    if (content.sorted_by_y && !tiled_sorts)
        std::ranges::stable_sort(objects, {}, [](const Object* object) { return object->anchor().y; });
    if (content.color) layer.set("color", *content.color);
    put(layer, "draworder", name_of(draw_orders, tiled_sorts));
    for (const Object* object : objects) layer.append(object_record(kinds::object, *object, map));
}

}  // namespace

void put(Record& record, std::string_view name, const Value& value) {
    const Attribute& attribute = *form_of(record.kind()).attribute(name);
    const Value plain = value.get<double>() ? plain_number(*value.get<double>()) : value;
    if (attribute.is(Attribute::required) || plain != attribute.usual) record.set(name, plain);
}

void put_properties(Record& owner, const Properties& properties) {
    for (const Property& property : properties)
        if (property.type == attribute_type && std::ranges::contains(kept_attributes, std::string_view(property.name)))
            owner.set(property.name, property.value);
        else
            owner.set({custom_field(property.name), property.value, property.type});
}

Record object_record(const Kind& kind, const Object& object, const Map& map) {
    const bool pictured = object.picture && !object.picture->tile.empty();
    StoredObject stored = pictured ? stored_picture(object.in_map(*object.picture), map) : StoredObject{};
    if (!pictured) stored.object.shape = stored_shape(object.shape, object.caption.has_value(), map.grid);
    stored.object.name = object.name;
    stored.object.type = object.type;
    stored.object.properties = object.properties;

    const Shape& shape = stored.object.shape;
    Record record(kind, {{"id", object.id}});
    put(record, "name", object.name);
    put(record, "type", object.type);
    put(record, "gid", stored.tile.bits);
    put(record, "x", tidy(shape.position.x));
    put(record, "y", tidy(shape.position.y));
    put(record, "width", tidy(shape.size.x));
    put(record, "height", tidy(shape.size.y));
    put(record, "rotation", tidy(shape.rotation));
    put(record, "visible", object.visible);
    put_properties(record, object_properties(object, stored, map));
    if (!pictured && object.caption)
        put_caption(record, *object.caption);
    else
        put_shape_kind(record, shape);
    return record;
}

Record layer_record(const Layer& layer, const Map& map, const SheetPath& path_of) {
    const auto* image = std::get_if<ImageLayer>(&layer.content);
    Record record(layer.cells()     ? kinds::tile_layer
                  : layer.objects() ? kinds::object_layer
                  : image           ? kinds::image_layer
                                    : kinds::group,
                  {{"id", layer.id}, {"name", layer.name}});
    put(record, "visible", layer.visible);
    put(record, "locked", layer.locked);
    put(record, "opacity", layer.opacity);
    put(record, "parallaxx", layer.scroll.parallax.x);
    put(record, "parallaxy", layer.scroll.parallax.y);
    put(record, "mode", name_of(blend_modes, layer.blend));
    if (layer.tint != white) record.set("tintcolor", layer.tint);
    if (layer.offset != Vec2{}) record.set("offsetx", tidy(layer.offset.x)).set("offsety", tidy(layer.offset.y));

    const Size picture = image && image->sheet ? image->sheet->size() : Size{};
    if (!picture.empty()) {
        put(record, "repeatx", layer.scroll.period.x == picture.width);
        put(record, "repeaty", layer.scroll.period.y == picture.height);
        put_image(record, image->sheet, path_of);
    }
    put_properties(record, layer_properties(layer, {picture.width, picture.height}));
    if (layer.objects()) put_objects(record, *layer.objects(), map);
    if (!layer.cells()) return record;
    if (!layer.cells()->endless) record.set("width", map.cells.width).set("height", map.cells.height);
    return record.set_cells(numbers_of(layer.cells()->tiles));
}

}  // namespace tw::tiled
