#include <algorithm>
#include <set>

#include <tilewright/world/trait_words.hpp>

#include "map_markup.hpp"
#include "object_reader.hpp"

namespace tw::tiled {

namespace {

void add_frames(Markup& tile, const Animation& animation) {
    // Each frame ends at the millisecond nearest to its true end, so that the rounding does not add up.
    Time elapsed{};
    std::chrono::milliseconds written{};
    for (const Animation::Frame& frame : animation.frames) {
        elapsed += frame.duration;
        const std::chrono::milliseconds least(frame.duration > Time{} ? 1 : 0);
        const auto duration = std::max(std::chrono::round<std::chrono::milliseconds>(elapsed) - written, least);
        tile.add(Markup::item_of(lists::frames)).set("tileid", frame.tile).set("duration", duration.count());
        written += duration;
    }
}

Markup tile_markup(const Tileset& tileset, std::uint32_t number, const WriteOptions& options) {
    const TileDetails none;
    const TileDetails& details = tileset.details_of(number) ? *tileset.details_of(number) : none;
    Markup tile = Markup::item_of(lists::tiles);
    tile.set("id", number).set_unless("type", details.type, "").set_unless("probability", details.probability, 1.0);
    add_properties(tile,
                   tileset.has(number) ? with_traits(details.type, details.properties, tileset.traits_of(number))
                                       : details.properties,
                   options.syntax);
    if (const auto art = tileset.composed.find(number); art != tileset.composed.end())
        add_image(tile, tileset.sheets[art->second.pieces.front().sheet], options);
    if (!details.collision.empty()) {
        Markup& group = tile.add({"objectgroup"}).set("draworder", "index");
        if (options.syntax == Syntax::json) group.set("type", "objectgroup").set("visible", true).set("opacity", 1);
        const Map space{.grid = collision_grid(tileset, number)};
        for (const Shape& shape : details.collision)
            group.add(object_markup({.id = std::ssize(group.children) + 1, .shape = shape}, space, options.syntax));
    }
    add_frames(tile, details.animation);
    return tile;
}

Markup wang_set_markup(const WangSet& set) {
    Markup markup = Markup::item_of(lists::wang_sets);
    markup.set("name", set.name).set("type", name_of(wang_kinds, set.kind)).set("tile", -1);
    for (const WangSet::Terrain& terrain : set.terrains)
        markup.add(Markup::item_of(lists::wang_colors))
            .set("name", terrain.name)
            .set("color", terrain.color)
            .set("tile", -1)
            .set("probability", terrain.probability);
    for (const auto& [number, labels] : set.tiles)
        markup.add(Markup::item_of(lists::wang_tiles))
            .set("tileid", number)
            .set("wangid", List(labels.begin(), labels.end()));
    return markup;
}

/// Tiled allows changed copies for a whole tileset, so only what every set allows can be allowed.
void add_transformations(Markup& markup, const std::vector<WangSet>& sets) {
    const bool flip_x = !sets.empty() && std::ranges::all_of(sets, &WangSet::may_flip_x);
    const bool flip_y = !sets.empty() && std::ranges::all_of(sets, &WangSet::may_flip_y);
    const bool turn = !sets.empty() && std::ranges::all_of(sets, &WangSet::may_turn);
    if (flip_x || flip_y || turn)
        markup.add({"transformations"})
            .set("hflip", flip_x)
            .set("vflip", flip_y)
            .set("rotate", turn)
            .set("preferuntransformed", true);
}

}  // namespace

void add_image(Markup& owner, const SheetPtr& sheet, const WriteOptions& options) {
    const Size size = sheet->size();
    const std::optional<Color> key = sheet->color_key();
    if (options.syntax == Syntax::json) {
        owner.set("image", options.path_of(sheet)).set("imagewidth", size.width).set("imageheight", size.height);
        if (key) owner.set("transparentcolor", *key);
        return;
    }
    Markup& image = owner.add({"image"}).set("source", options.path_of(sheet));
    if (key) image.set("trans", to_hex(*key).substr(1, 6));
    image.set("width", size.width).set("height", size.height);
}

bool is_plain_cut(const Tileset& tileset) {
    const Tileset::Cutting& cutting = tileset.cutting;
    return tileset.composed.empty() && !tileset.sheets.empty() && !tileset.tile_size.empty() &&
           cutting ==
               Tileset::cut({}, tileset.sheets.front(), tileset.tile_size, cutting.margin, cutting.spacing).cutting;
}

bool is_plain_collection(const Tileset& tileset) {
    return tileset.cutting.columns * tileset.cutting.rows == 0 &&
           std::ranges::all_of(tileset.composed, [&](const auto& entry) {
               const TileArt& art = entry.second;
               if (art.pieces.size() != 1) return false;
               const std::uint32_t index = art.pieces.front().sheet;
               const Sheet& sheet = *tileset.sheets[index];
               // Tiled applies no colour key to the pictures of a collection.
               return !sheet.color_key() && art == TileArt{sheet.size(), {{index, Rect::at({}, sheet.size()), {}}}, {}};
           });
}

Markup tileset_markup(const Tileset& tileset, std::optional<std::uint32_t> first_id, const WriteOptions& options) {
    const bool cut = is_plain_cut(tileset);
    Size size = tileset.tile_size;
    std::set<std::uint32_t> described;
    for (const auto& [number, art] : tileset.composed) {
        size = {std::max(size.width, art.size.width), std::max(size.height, art.size.height)};
        described.insert(number);
    }
    for (const auto& entry : tileset.details) described.insert(entry.first);
    for (std::uint32_t number = 0; number < tileset.traits.size(); ++number)
        if (tileset.traits[number] != Traits{} && tileset.has(number)) described.insert(number);

    Markup markup = Markup::item_of(lists::tilesets);
    markup.set(first_id ? "firstgid" : "version", first_id ? Value(*first_id) : Value("1.10"));
    markup.set("name", tileset.name).set("tilewidth", size.width).set("tileheight", size.height);
    const Value left_out = options.syntax == Syntax::xml ? Value(0) : Value();
    markup.set_unless("spacing", tileset.cutting.spacing, left_out)
        .set_unless("margin", tileset.cutting.margin, left_out);
    markup.set("tilecount", cut ? tileset.count() : tileset.composed.size())
        .set("columns", cut ? tileset.cutting.columns : 0);
    if (tileset.fit != Tileset::Fit::natural) markup.set("tilerendersize", "grid");
    if (tileset.fit == Tileset::Fit::keep_aspect) markup.set("fillmode", "preserve-aspect-fit");
    if (tileset.offset != Point{}) markup.add({"tileoffset"}).set("x", tileset.offset.x).set("y", tileset.offset.y);
    if (const std::optional<Size> grid = tileset.isometric_grid)
        markup.add({"grid"}).set("orientation", "isometric").set("width", grid->width).set("height", grid->height);
    add_transformations(markup, tileset.wang_sets);
    add_properties(markup, tileset.properties, options.syntax);
    if (cut) add_image(markup, tileset.sheets.front(), options);
    for (const std::uint32_t number : described)
        if (Markup tile = tile_markup(tileset, number, options); tile.attributes.size() + tile.children.size() > 1)
            markup.add(std::move(tile));
    for (const WangSet& set : tileset.wang_sets) markup.add(wang_set_markup(set));
    return markup;
}

Markup tileset_reference(std::uint32_t first_id, std::string_view path) {
    return Markup::item_of(lists::tilesets).set("firstgid", first_id).set("source", path);
}

bool matches_its_file(const Tileset& tileset) {
    Loader loader;
    const Result<TilesetSource> read = tileset.file ? load_tileset(*tileset.file, loader) : TilesetSource{};
    return read && read->tileset && read->tileset->traits == tileset.traits && alike(*read->tileset, tileset) &&
           std::ranges::equal(read->tileset->sheets, tileset.sheets, {}, &Sheet::file, &Sheet::file);
}

bool alike(const Tileset& a, const Tileset& b) {
    const auto compared = [](const Tileset& t) {
        return std::tie(t.name, t.tile_size, t.offset, t.fit, t.isometric_grid, t.cutting, t.composed, t.details,
                        t.wang_sets, t.properties);
    };
    return compared(a) == compared(b);
}

}  // namespace tw::tiled
