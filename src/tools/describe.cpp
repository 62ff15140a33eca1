#include "describe.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::describe {

namespace {

Value plain(double number) {
    return std::abs(number) < 1e15 && number == std::floor(number) ? Value(static_cast<std::int64_t>(number))
                                                                   : Value(number);
}
template <class T, class Space>
Value plain(BasicPoint<T, Space> point) {
    return List{plain(point.x), plain(point.y)};
}
template <class P>
Value plain(BasicRect<P> rect) {
    return List{rect.x, rect.y, rect.width, rect.height};
}
Value plain(Size size) { return List{size.width, size.height}; }

/// Collects the fields whose values are not the usual ones.
class Fields {
public:
    Fields& always(const char* name, Value value) {
        fields_.push_back({name, std::move(value)});
        return *this;
    }
    Fields& when(bool unusual, const char* name, Value value) {
        return unusual ? always(name, std::move(value)) : *this;
    }
    Fields& flag(const char* name, bool set) { return when(set, name, true); }
    Fields& text(const char* name, const std::string& value) { return when(!value.empty(), name, value); }
    Fields& number(const char* name, double value, double usual = 0) {
        return when(value != usual, name, plain(value));
    }
    Fields& pair(const char* name, Vec2 value, Vec2 usual = {}) { return when(value != usual, name, plain(value)); }
    Fields& group(const char* name, const Properties& value) { return when(!value.empty(), name, value); }
    Fields& list(const char* name, const List& value) { return when(!value.empty(), name, value); }
    Properties take() { return std::move(fields_); }

private:
    Properties fields_;
};

template <class Enum>
const char* name_of(Enum value, std::initializer_list<const char*> names) {
    return std::data(names)[static_cast<std::size_t>(value)];
}

Properties grid_fields(const Grid& grid) {
    return Fields()
        .always("kind", kind_name(grid.kind))
        .always("cell", plain(grid.cell))
        .when(grid.is_staggered(), "stagger", name_of(grid.stagger, {"rows", "columns"}))
        .when(grid.is_staggered(), "shifted", name_of(grid.shifted, {"odd", "even"}))
        .number("hex_side", grid.hex_side)
        .pair("skew", to_vec2(grid.skew))
        .when(grid.order != PaintOrder::right_down, "order",
              name_of(grid.order, {"right-down", "right-up", "left-down", "left-up"}))
        .take();
}

Fields& add_shape(Fields& fields, const Shape& shape, Vec2 origin) {
    List points;
    for (const Vec2 point : shape.points) points.push_back(plain(point));
    return fields
        .when(shape.kind != ShapeKind::rectangle, "shape",
              name_of(shape.kind, {"rectangle", "ellipse", "capsule", "point", "polygon", "polyline"}))
        .always("position", plain(shape.position - origin))
        .pair("size", shape.size)
        .list("points", points)
        .number("rotation", shape.rotation);
}

Properties traits_fields(const Traits& traits) {
    return Fields()
        .number("blocked", traits.blocked)
        .flag("see_through", traits.see_through)
        .flag("platform", traits.platform)
        .flag("ladder", traits.ladder)
        .flag("bush", traits.bush)
        .flag("counter", traits.counter)
        .flag("damage", traits.damage)
        .flag("blocks_boat", traits.blocks_boat)
        .flag("blocks_ship", traits.blocks_ship)
        .flag("blocks_landing", traits.blocks_landing)
        .number("flags", traits.flags)
        .number("surface", traits.surface)
        .number("pass", traits.pass)
        .number("sort_rows", traits.sort_rows)
        .take();
}

/// Those of tilesets that lie in the document's own file, art and all. Any other is another file's content, and is
/// only a stand-in when the document is read apart.
Properties own_traits(const Map& map) {
    const auto is_elsewhere = [](const SheetPtr& sheet) { return sheet->file() || sheet->is_stand_in(); };
    Properties traits;
    for (const auto& [first_id, tileset] : map.tilesets) {
        if (tileset->file || std::ranges::any_of(tileset->sheets, is_elsewhere)) continue;
        for (std::size_t number = 0; number < tileset->traits.size(); ++number)
            if (tileset->traits[number] != Traits{})
                traits.push_back({std::to_string(first_id + number), traits_fields(tileset->traits[number])});
    }
    return traits;
}

Properties caption_fields(const Caption& caption) {
    return Fields()
        .always("text", caption.text)
        .text("font", caption.font_family)
        .number("pixel_size", caption.pixel_size, 16)
        .when(caption.color != black, "color", caption.color)
        .flag("wrap", caption.wrap)
        .flag("bold", caption.bold)
        .flag("italic", caption.italic)
        .flag("underline", caption.underline)
        .flag("strikeout", caption.strikeout)
        .when(caption.horizontal != Align::start, "horizontal", name_of(caption.horizontal, {"", "center", "right"}))
        .when(caption.vertical != Align::start, "vertical", name_of(caption.vertical, {"", "center", "bottom"}))
        .take();
}

void add_content(Fields& fields, const Layer& layer) {
    if (const auto* image = std::get_if<ImageLayer>(&layer.content)) {
        fields.text("image", image->sheet ? image->sheet->name() : "").pair("scale", image->scale, {1, 1});
    } else if (const auto* fill = std::get_if<ColorLayer>(&layer.content)) {
        fields.always("color", fill->color);
    } else if (const ObjectLayer* objects = layer.objects()) {
        fields.flag("sorted_by_y", objects->sorted_by_y)
            .when(objects->color.has_value(), "color", objects->color.value_or(black));
    }
}

}  // namespace

const char* kind_name(GridKind kind) {
    return name_of(kind, {"square", "isometric", "staggered", "hexagonal", "oblique"});
}

const char* kind_name(const Layer& layer) {
    return name_of(layer.content.index(), {"cells", "placed tiles", "objects", "image", "color", "group"});
}

Value tile_name(const Map& map, Tile tile) {
    const auto found = map.find_tile(tile);
    if (!found) return tile.id();
    const auto art = found->tileset->composed.find(found->number);
    if (art == found->tileset->composed.end() || art->second.pieces.empty()) return tile.id();
    const Piece& piece = art->second.pieces.front();
    const std::string& sheet = found->tileset->sheets[piece.sheet]->name();
    return piece.source.origin() == Point{} ? sheet : fmt::format("{} at {},{}", sheet, piece.source.x, piece.source.y);
}

std::vector<std::uint32_t> authored_row(const CellLayer& layer, Cell start, int width) {
    std::vector<std::uint32_t> numbers(std::max(width, 0));
    if (layer.authored == Authored::values) {
        layer.values.read_row(start, numbers);
    } else if (std::vector<Tile> tiles(numbers.size()); layer.tiles.read_row(start, tiles)) {
        std::ranges::transform(tiles, numbers.begin(), &Tile::bits);
    }
    return numbers;
}

std::vector<std::string> layer_keys(const Map& map) {
    std::vector<std::string> keys;
    std::map<std::string, int> uses;
    for (const Layer& layer : map.layers) {
        std::string key = layer.name;
        int depth = 0;
        for (const Layer* parent = map.layer(layer.parent); parent && depth++ < limits::nesting;
             parent = map.layer(parent->parent))
            key = fmt::format("{}/{}", parent->name, key);
        if (layer.rooms.size() == 1) key = fmt::format("{}: {}", map.rooms[layer.rooms.front()].name, key);
        if (const int use = ++uses[key]; use > 1) key += fmt::format(" ({})", use);
        keys.push_back(std::move(key));
    }
    return keys;
}

bool is_authored(const Layer& layer) { return !layer.cells() || layer.cells()->authored != Authored::nothing; }

Properties settings(const Document& document) {
    const Map& map = document.map();
    List rooms;
    for (const Room& room : map.rooms)
        rooms.emplace_back(Fields()
                               .always("name", room.name)
                               .always("area", plain(room.area))
                               .group("properties", room.properties)
                               .take());
    Fields fields;
    fields.always("kind", document.kind());
    if (document.has_map())
        fields.when(map.rooms.empty(), "size", plain(map.cells.size()))
            .always("grid", grid_fields(map.grid))
            .when(map.background != Color{}, "background", map.background)
            .flag("wraps_x", map.movement.wraps_x)
            .flag("wraps_y", map.movement.wraps_y);
    return fields.group("properties", map.properties).list("rooms", rooms).group("tile_traits", own_traits(map)).take();
}

Properties settings(const Layer& layer) {
    Fields fields;
    fields.always("kind", kind_name(layer))
        .when(!layer.visible, "visible", false)
        .flag("locked", layer.locked)
        .number("opacity", layer.opacity, 1)
        .when(layer.tint != white, "tint", layer.tint)
        .when(
            layer.blend != BlendMode::normal, "blend",
            name_of(layer.blend, {"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
                                  "color-burn", "hard-light", "soft-light", "difference", "exclusion"}))
        .pair("offset", layer.offset)
        .pair("parallax", layer.scroll.parallax, {1, 1})
        .pair("speed", layer.scroll.speed)
        .pair("period", to_vec2(layer.scroll.period));
    add_content(fields, layer);
    return fields.group("properties", layer.properties).take();
}

Properties object(const Map& map, const Object& object) {
    Fields fields;
    fields.when(object.id != 0, "id", object.id).text("name", object.name).text("type", object.type);
    if (object.room) fields.always("room", map.rooms[*object.room].name);
    add_shape(fields, object.shape, object.room ? to_vec2(map.rooms[*object.room].area.origin()) : Vec2{});
    if (object.picture)
        fields.always("tile", tile_name(map, object.picture->tile)).number("flips", object.picture->tile.flips() >> 28);
    if (object.caption) fields.always("caption", caption_fields(*object.caption));
    List links;
    for (const Link& link : object.links)
        links.emplace_back(fmt::format("{} at {},{}", link.map, link.cell.x, link.cell.y));
    return fields.when(!object.visible, "visible", false)
        .list("links", links)
        .group("properties", object.properties)
        .take();
}

Properties placed_tile(const Map& map, const PlacedTile& tile, Vec2 origin) {
    return Fields()
        .always("tile", tile_name(map, tile.tile))
        .always("position", plain(tile.pose.position - origin))
        .number("flips", tile.tile.flips() >> 28)
        .pair("scale", tile.pose.scale, {1, 1})
        .number("rotation", tile.pose.rotation)
        .when(tile.tint != white, "tint", tile.tint)
        .take();
}

Vec2 origin_of(const Map& map, const Layer& layer) {
    return layer.rooms.size() == 1 ? to_vec2(map.rooms[layer.rooms.front()].area.origin()) : Vec2{};
}

}  // namespace tw::describe
