#include "object_reader.hpp"

#include <tilewright/core/limits.hpp>
#include <tilewright/world/trait_words.hpp>

#include "layout.hpp"
#include "properties.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

Caption read_caption(const Element& text, Damage& damage) {
    return {.text = text.is_xml() ? text.content() : std::string(text.text("text")),
            .font_family = std::string(text.text("fontfamily")),
            .pixel_size = std::clamp(damage.tolerate(16, [&] { return text.integer("pixelsize", 16); }), 1, 1024),
            .color = text.color("color").value_or(black),
            .wrap = damage.flag(text, "wrap"),
            .bold = damage.flag(text, "bold"),
            .italic = damage.flag(text, "italic"),
            .underline = damage.flag(text, "underline"),
            .strikeout = damage.flag(text, "strikeout"),
            .horizontal = damage.choice(text, "halign", horizontal_alignments),
            .vertical = damage.choice(text, "valign", vertical_alignments)};
}

std::vector<Link> read_links(const Properties& properties) {
    std::vector<Link> links;
    constexpr std::size_t most = 256;
    while (!properties.empty() && links.size() < most) {
        const std::string link = links.empty() ? "link" : "link" + std::to_string(links.size() + 1);
        const Value* map = find(properties, link + "_map");
        if (!map || !map->get<std::string>() || map->get<std::string>()->empty()) break;
        const auto holds = [&](const char* suffix) {
            const Value* value = find(properties, link + suffix);
            return !value || (*value != Value(false) && *value != Value("false") && *value != Value(0));
        };
        links.push_back({*map->get<std::string>(),
                         {floor_to_int(number_property(properties, link + "_x")),
                          floor_to_int(number_property(properties, link + "_y"))},
                         holds("_on_touch"),
                         holds("_active"),
                         find(properties, link + "_from_beside") && holds("_from_beside")});
    }
    return links;
}

void read_shape_kind(const Element& element, Object& object, Damage& damage) {
    for (const auto& [name, kind] : shape_kinds) {
        const Element mark =
            element.child(name.data());  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
        if (!mark || mark.json().source() == "false") continue;
        object.shape.kind = kind;
        object.shape.points.clear();
        object.caption.reset();
        if (kind == ShapeKind::polygon || kind == ShapeKind::polyline) object.shape.points = read_points(mark, damage);
    }
    if (const Element text = element.child("text")) object.caption = read_caption(text, damage);
}

/// On a slanted grid a rectangle or an ellipse is no longer one.
void project_outline(Shape& shape, const Affine& projection) {
    const Affine slant{projection.x_axis, projection.y_axis, {}};
    if ((slant.x_axis == Vec2{1, 0} && slant.y_axis == Vec2{0, 1}) || shape.kind == ShapeKind::point) return;
    if (shape.kind != ShapeKind::polygon && shape.kind != ShapeKind::polyline) {
        if (shape.size == Vec2{}) return;
        shape.points = Shape{.kind = shape.kind, .size = shape.size}.outline();
        shape.kind = ShapeKind::polygon;
        shape.size = {};
    }
    std::ranges::transform(shape.points, shape.points.begin(), slant);
}

/// Gives the object its picture, and makes its shape the box that the picture is fitted into.
void pose_tile(StoredObject& stored, const Map& map) {
    Shape& shape = stored.object.shape;
    const std::optional<TileRef> found = map.find_tile(stored.tile);
    const std::optional<TileArt> art = found ? found->tileset->art(found->number) : std::nullopt;
    const Size natural = art ? art->size : map.grid.cell;
    Vec2 picture{static_cast<double>(natural.width), static_cast<double>(natural.height)};
    // A sliver of a pixel counts as no size, which also keeps the divisions below in range.
    const auto or_natural = [](double length, double fallback) { return std::abs(length) < 1e-3 ? fallback : length; };
    shape.size = {or_natural(shape.size.x, picture.x), or_natural(shape.size.y, picture.y)};

    Vec2 scale{shape.size.x / picture.x, shape.size.y / picture.y};
    if (found &&
        (found->tileset->fit == Tileset::Fit::keep_aspect || found->tileset->fill == Tileset::Fit::keep_aspect))
        scale.x = scale.y = std::min(scale.x, scale.y);
    const Vec2 anchor = object_anchor(found ? *found->tileset : Tileset{}, map.grid.kind);
    const Vec2 corner{-anchor.x * shape.size.x, -anchor.y * shape.size.y};
    const Point offset = art ? art->offset : Point{};
    Vec2 centre = corner + shape.size * 0.5 + Vec2{offset.x * scale.x, offset.y * scale.y};

    const Affine turned = Pose{.position = shape.position, .rotation = shape.rotation}.transform();
    PlacedTile placed{stored.tile, {shape.position, {}, scale, shape.rotation}, faded(white, stored.opacity)};
    const std::uint32_t turns = stored.tile.bits & (Tile::transpose | Tile::turn_120);
    if (map.grid.kind == GridKind::hexagonal && turns != 0) {
        placed.tile.bits &= ~turns;
        placed.pose.position = turned(centre);
        placed.pose.rotation += (turns & Tile::transpose ? 60 : 0) + (turns & Tile::turn_120 ? 120 : 0);
        centre = {};
    } else if (turns & Tile::transpose) {
        centre += Vec2{1, 1} * ((shape.size.y - shape.size.x) / 2);
        std::swap(picture.x, picture.y);
        std::swap(placed.pose.scale.x, placed.pose.scale.y);
    }
    placed.pose.pivot = picture * 0.5 - Vec2{centre.x / placed.pose.scale.x, centre.y / placed.pose.scale.y};
    shape = {.position = turned(corner), .size = shape.size, .rotation = shape.rotation};

    placed.pose.position -= shape.position;
    stored.object.picture = placed;
    if (const TileDetails* details = map.details_of(stored.tile); details && stored.object.type.empty())
        stored.object.type = details->type;
}

}  // namespace

std::vector<Vec2> read_points(const Element& list, Damage& damage) {
    std::vector<Vec2> points;
    for (const Json point : list.json())
        points.push_back({damage.number(Element(point), "x"), damage.number(Element(point), "y")});
    if (!list.is_xml()) return points;
    for (const std::string_view pair : split(list.text("points"), ' ')) {
        if (pair.empty()) continue;
        const std::optional<Vec2> point = parse_pair<Vec2, double>(pair, ',');
        const auto refuse_points = [&] -> bool { list.refuse_value("points", "pairs such as 0,0 16,8"); };
        if (point && std::max(std::abs(point->x), std::abs(point->y)) <= limits::pixel_coordinate)
            points.push_back(*point);
        else if (pair.contains("nan") || pair.contains("inf"))  // Tiled writes these itself
            damage.tolerate(false, refuse_points);
        else
            refuse_points();
    }
    return points;
}

StoredObject read_object(const Element& element, StoredObject base, Damage& damage) {
    Object& object = base.object;
    Shape& shape = object.shape;
    object.id = element.whole("id", 0, std::numeric_limits<int>::min(), std::numeric_limits<std::uint32_t>::max());
    if (element.has("name")) object.name = element.text("name");
    if (const std::string_view type = element.class_name(); !type.empty()) object.type = type;
    shape.position = {damage.number(element, "x"), damage.number(element, "y")};
    const Vec2 size{damage.number(element, "width"), damage.number(element, "height")};
    if (shape.size == Vec2{} || (size.x > 0 && size.y > 0)) shape.size = size;
    shape.rotation = damage.number(element, "rotation", shape.rotation);
    object.visible = damage.flag(element, "visible", object.visible);
    base.opacity = std::clamp(damage.number(element, "opacity", base.opacity), 0.0, 1.0);
    if (const Tile tile{element.gid("gid")}; !tile.empty()) base.tile = tile;
    read_shape_kind(element, object, damage);
    override_with(object.properties, read_properties(element));
    return base;
}

Result<> follow_templates(std::vector<SourcePtr>& chain, const LoadOptions& options) {
    constexpr std::size_t longest = 8;
    return attempt([&] {
        for (Element object; (object = chain.back()->root().child("object")).has("template");) {
            const std::string_view name = object.text("template");
            const std::optional<File> next = find_named_file(chain.back()->file(), name, options);
            if (!next) throw Refusal(missing_file(object.place(), "template", name));
            std::string ring;
            for (const SourcePtr& source : chain)
                if (!ring.empty() || same_file(source->file(), *next)) ring += source->file().name() + " -> ";
            if (!ring.empty())
                refuse("template-cycle", object.place(),
                       "this template is an instance of itself: " + ring + next->name(),
                       "Remove \"template\" from the object in one of these files.");
            if (chain.size() == longest) refuse("too-large", object.place(), "templates are nested too deeply");
            chain.push_back(std::make_shared<const SourceFile>(*next, require(next->read())));
        }
    });
}

Grid collision_grid(const Tileset& tileset, std::uint32_t tile) {
    if (!tileset.isometric_grid) return {};
    Grid grid{.kind = GridKind::isometric, .cell = *tileset.isometric_grid};
    const int height = tileset.art(tile).value_or(TileArt{tileset.tile_size}).size.height;
    grid.origin = tiled_origin(grid, 1) + Point{0, height - grid.cell.height};
    return grid;
}

Shape projected(Shape shape, const Grid& grid) {
    const Affine projection = object_projection(grid);
    shape.position = projection(shape.position);
    project_outline(shape, projection);
    return shape;
}

Vec2 object_anchor(const Tileset& tileset, GridKind grid) {
    if (const Value* alignment = find(tileset.properties, "objectalignment"))
        for (const auto& [name, anchor] : object_alignments)
            if (*alignment == Value(name)) return anchor;
    return {grid == GridKind::isometric ? 0.5 : 0, 1};
}

namespace {

/// Monsters have spawns too: those are zones, or say what comes out of them.
bool is_players_start(const Object& object, Size cell) {
    const auto is_sure = [](const std::string& word) { return names_a_spawn(word) && !names_any_spawn(word); };
    if (is_sure(object.type) || is_sure(object.name)) return true;
    if (!names_any_spawn(object.type) && !names_any_spawn(object.name)) return false;
    std::string words = plain_word(object.type) + plain_word(object.name);
    for (const Property& property : object.properties) words += plain_word(property.name);
    for (const std::string_view foe : {"monster", "enem", " mob ", " mobid ", "creature", "npc"})
        if (words.contains(foe)) return false;
    const RectF box = object.shape.bounds();
    return object.picture || box.width * box.height <= 4.0 * cell.width * cell.height;
}

}  // namespace

Object placed_object(StoredObject stored, const Map& map) {
    Object& object = stored.object;
    const Affine projection = object_projection(map.grid);
    object.shape.position = projection(object.shape.position);
    if (!stored.tile.empty())
        pose_tile(stored, map);
    else if (object.caption)
        object.caption->color = faded(object.caption->color, stored.opacity);
    else
        project_outline(object.shape, projection);
    object.links = read_links(object.properties);
    object.solid = read_traits(object.type, object.properties).blocked == side::all;
    object.is_spawn = is_players_start(object, map.grid.cell);
    if (const Value* spawn = find(object.properties, "spawn"); spawn && spawn->get<bool>())
        object.is_spawn = *spawn->get<bool>();
    return std::move(object);
}

}  // namespace tw::tiled
