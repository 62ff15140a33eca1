#include "art.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/codec/aseprite.hpp>
#include <tilewright/core/limits.hpp>

namespace tw::ldtk {

namespace {

/// Entities are filled with pieces only up to this size and number; beyond that their picture is stretched.
constexpr int largest_filled_side = 4096;
constexpr std::int64_t most_pieces = 1 << 20;
constexpr int largest_stand_in = 4096;

/// Along one axis: `length` pixels from `from` in the source go to `to`.
struct Stretch {
    int from;
    int to;
    int length;
};

/// Keeps both borders and repeats what lies between them.
std::vector<Stretch> stretches(int source, int target, int before, int after) {
    if (before + after >= source || before + after > target) before = after = 0;
    const int middle = source - before - after;
    std::vector<Stretch> parts;
    if (before > 0) parts.push_back({0, 0, before});
    for (int at = before; at < target - after; at += middle)
        parts.push_back({before, at, std::min(middle, target - after - at)});
    if (after > 0) parts.push_back({source - after, target - after, after});
    return parts;
}

void read_tile_data(Json definition, Json enums, Tileset& tileset) {
    const auto details = [&](Json id) -> Properties& {
        return tileset.details[id.integer(0, limits::tile_ids)].properties;
    };
    for (const Json entry : definition["customData"]) set(details(entry["tileId"]), "data", entry["data"].string_or());
    std::string type;
    for (const Json other : enums)
        if (other["uid"].integer() == definition["tagsSourceEnumUid"].integer_or(-1))
            type = other["identifier"].string_or();
    if (!type.empty()) set(tileset.properties, "tags", type);
    for (const Json tag : definition["enumTags"])
        for (const Json id : tag["tileIds"]) set(details(id), tag["enumValueId"].string(), true);
}

/// LDtk puts the frames of an animation side by side. `stated` is the size that it saw.
Result<SheetPtr> all_frames(const File& file, Size stated, Loader& loader) {
    Result<SheetPtr> first = loader.sheet(file);
    if (!first || (*first)->size() == stated) return first;
    return *loader.shared<Result<SheetPtr>>("frames of " + file.identity(), [&] -> Result<SheetPtr> {
        const Result<Aseprite> art = Aseprite::load(file);
        if (!art || art->durations().size() == 1) return first;
        if (art->sheet_size().area() > limits::image_pixels) return std::unexpected(art->sheet().error());
        return Sheet::make({file.name(), art->sheet_size(), [art] { return art->sheet(); }, file});
    });
}

}  // namespace

Result<SheetPtr> open_picture(const File& file, Size stated, Loader& loader) {
    return is_aseprite(file) ? all_frames(file, stated, loader) : loader.sheet(file);
}

Tileset::Cutting cut_as_ldtk(Size sheet, int side, int padding, int spacing) {
    const auto count = [&](int pixels) { return std::max(0, ceil_div(pixels - 2 * padding, side + spacing)); };
    return {count(sheet.width), count(sheet.height), padding, spacing};
}

std::optional<int> Art::Atlas::id_at(Point source) const {
    const Tileset::Cutting& cutting = tileset->cutting;
    const int step = tileset->tile_size.width + cutting.spacing;
    const Point inner = source - Point{cutting.margin, cutting.margin};
    const Point place{floor_div(inner.x, step), floor_div(inner.y, step)};
    if (place * step != inner || !Rect{0, 0, cutting.columns, cutting.rows}.contains(place)) return std::nullopt;
    return place.y * cutting.columns + place.x;
}

Tile Art::Atlas::tile(int id) const {
    const auto number = static_cast<std::uint32_t>(id);
    return first_id != 0 && number < tileset->count() ? Tile{first_id + number} : Tile{};
}

bool Art::Atlas::is_opaque(int id) const {
    if (std::cmp_greater_equal(id, tileset->count()) || !knows_opacity()) return false;
    if (opaque_tiles) return (*opaque_tiles)[id] == '1';
    const Image picture = tileset->picture(id);
    return std::ranges::all_of(picture.pixels(), [](Color pixel) { return pixel.a == 255; });
}

Art::Art(Json project, const File& file, Loader& loader, Map& map)
    : folder_(file.parent()), project_name_(file.display()), loader_(&loader), extras_{.name = "Entities and values"} {
    for (const Json definition : project["defs"]["tilesets"]) {
        auto tileset = std::make_shared<const Tileset>(read_tileset(definition, project["defs"]["enums"]));
        if (map.id_count() + tileset->count() > limits::tile_ids / 2)
            refuse("too-large", definition.place(), "the project's tilesets hold too many tiles");
        const bool is_built_in = definition["embedAtlas"].is_string();
        const int uid = definition["uid"].integer();
        bool is_used = !is_built_in;
        for (const Json layer : project["defs"]["layers"])
            is_used = is_used || layer["tilesetDefUid"].integer_or(-1) == uid;
        Atlas& atlas = atlases_[uid] = {is_used ? map.add_tileset(tileset) : 0, tileset, is_built_in};
        if (const Json opaque = definition["cachedPixelData"]["opaqueTiles"];
            opaque.is_string() && opaque.string().size() == tileset->count())
            atlas.opaque_tiles = std::make_shared<const std::string>(opaque.string());
    }
    first_extra_ = map.id_count();
}

Tileset Art::read_tileset(Json definition, Json enums) {
    const auto length = [&](std::string_view name, int most) {
        return definition[name] ? definition[name].integer(0, most) : 0;
    };
    const int side = definition["tileGridSize"].integer(1, largest_grid);
    const int padding = length("padding", limits::tile_side);
    const int spacing = length("spacing", limits::tile_side);
    const std::string name(definition["identifier"].string_or());
    const Size stored{length("pxWid", most_pixels), length("pxHei", most_pixels)};
    const SheetPtr picture =
        definition["embedAtlas"]
            ? Sheet::stand_in(
                  name, {std::clamp(stored.width, 1, largest_stand_in), std::clamp(stored.height, 1, largest_stand_in)},
                  {Severity::error, "missing-stock-art", definition.place(),
                   "the icons that are built into LDtk have no file"})
            : sheet(definition["relPath"], stored, name);

    // Tile ids follow the size that LDtk last saw.
    const Tileset::Cutting cutting = cut_as_ldtk(stored.empty() ? picture->size() : stored, side, padding, spacing);
    if (std::int64_t{cutting.columns} * cutting.rows > limits::tile_ids / 2)
        refuse("too-large", definition.place(), fmt::format("the tileset {} holds too many tiles", name));
    Tileset tileset{.name = name, .tile_size = {side, side}, .sheets = {picture}, .cutting = cutting};
    read_tile_data(definition, enums, tileset);
    return tileset;
}

SheetPtr Art::sheet(Json path, Size size, std::string_view title) {
    const std::string name(path.string_or());
    const auto stand_in = [&](Severity severity, std::string code, std::string message, std::string remedy) {
        const std::string shown = name.empty() ? std::string(title) : name;
        const Size held{std::clamp(size.width, 1, largest_stand_in), std::clamp(size.height, 1, largest_stand_in)};
        SheetPtr& known = stand_ins_[{shown, held.width, held.height}];
        // The place has no line, so that the levels which share a picture share one finding.
        if (!known)
            known = Sheet::stand_in(
                shown, held, {severity, std::move(code), {project_name_}, std::move(message), std::move(remedy)});
        return known;
    };
    if (name.empty()) return stand_in(Severity::warning, "missing-art", "no picture has been chosen for a tileset", {});
    std::optional<File> file = folder_.find(name);
    if (!file) file = find_in(loader_->options().assets, name);
    if (!file || file->is_folder())
        return stand_in(Severity::error, "missing-art", "a picture is missing",
                        "Paths count from the project file. Put the picture there, or name its root with --assets.");
    Result<SheetPtr> opened = open_picture(*file, size, *loader_);
    return opened ? *opened
                  : stand_in(Severity::error, opened.error().code, opened.error().message, opened.error().remedy);
}

const Art::Atlas* Art::atlas(int uid) const {
    const auto found = atlases_.find(uid);
    return found == atlases_.end() ? nullptr : &found->second;
}

Tile Art::add_extra(std::string key, const std::function<TileArt()>& make) {
    const auto [entry, is_new] = extra_by_key_.try_emplace(std::move(key), Tile{first_extra_ + extras_.count()});
    if (!is_new) return entry->second;
    if (entry->second.id() >= limits::tile_ids)
        refuse("too-large", {project_name_}, "the project shows too many different tiles");
    TileArt art = make();
    extra_pieces_ += std::ssize(art.pieces);
    extras_.tile_size = {std::max(extras_.tile_size.width, art.size.width),
                         std::max(extras_.tile_size.height, art.size.height)};
    extras_.composed.emplace(extras_.count(), std::move(art));
    return entry->second;
}

Tile Art::part_of(const Atlas& atlas, Rect source, Size size, const std::array<int, 4>& borders) {
    const auto [top, right, bottom, left] = borders;
    return add_extra(fmt::format("{} {} {} {} {} {} {} {} {} {} {}", atlas.first_id, source.x, source.y, source.width,
                                 source.height, size.width, size.height, top, right, bottom, left),
                     [&] {
                         const std::uint32_t index = extras_.sheet_index(atlas.tileset->sheets.front());
                         const std::vector<Stretch> columns =
                             stretches(source.width, size.width, borders[3], borders[1]);
                         TileArt art{size};
                         for (const Stretch y : stretches(source.height, size.height, borders[0], borders[2]))
                             for (const Stretch x : columns)
                                 art.pieces.push_back(
                                     {index, {source.x + x.from, source.y + y.from, x.length, y.length}, {x.to, y.to}});
                         return art;
                     });
}

Tile Art::tile_at(const Atlas& atlas, Point source) {
    if (const std::optional<int> id = atlas.id_at(source); id && atlas.first_id != 0) return atlas.tile(*id);
    const Size size = atlas.tileset->tile_size;
    return part_of(atlas, Rect::at(source, size), size, {});
}

std::optional<PlacedTile> Art::entity_picture(const Atlas& atlas, Rect source, RectF box, Vec2 pivot,
                                              const EntityDefinition& definition) {
    source = source.intersected(Rect::at({}, atlas.tileset->sheets.front()->size()));
    if (atlas.is_built_in || source.empty() || box.empty()) return std::nullopt;
    const std::string& mode = definition.tile_mode;
    const Vec2 ratio{box.width / source.width, box.height / source.height};
    const std::array<int, 4> slices = mode == "NineSlice" ? definition.borders : std::array<int, 4>{};
    const auto can_fill = [&] {
        if (std::max(box.width, box.height) > largest_filled_side) return false;
        const auto columns = std::ssize(stretches(source.width, box.size().width, slices[3], slices[1]));
        const auto rows = std::ssize(stretches(source.height, box.size().height, slices[0], slices[2]));
        return extra_pieces_ + columns * rows < most_pieces;
    };
    Vec2 scale{1, 1};
    Size size = source.size();
    std::array<int, 4> borders{};
    if ((mode == "Repeat" || mode == "NineSlice") && can_fill()) {
        size = box.size();
        borders = slices;
    } else if (mode == "FitInside") {
        scale = scale * std::min(ratio.x, ratio.y);
    } else if (mode == "Cover" || mode == "FullSizeCropped") {
        if (mode == "Cover") scale = scale * std::max(ratio.x, ratio.y);
        const Point shown = rounded({box.width / scale.x, box.height / scale.y});
        size = {std::clamp(shown.x, 1, size.width), std::clamp(shown.y, 1, size.height)};
        source = Rect::at(
            source.origin() + floored({(source.width - size.width) * pivot.x, (source.height - size.height) * pivot.y}),
            size);
    } else if (mode != "FullSizeUncropped") {
        scale = ratio;
    }
    const bool is_one_tile = size == source.size() && size == atlas.tileset->tile_size;
    return PlacedTile{is_one_tile ? tile_at(atlas, source.origin()) : part_of(atlas, source, size, borders),
                      {box.origin() + Vec2{box.width * pivot.x, box.height * pivot.y},
                       {size.width * pivot.x, size.height * pivot.y},
                       scale},
                      faded(white, std::clamp(definition.tile_opacity, 0.0, 1.0))};
}

Tile Art::swatch(Color color, int side) {
    return add_extra(fmt::format("{} {}", to_hex(color), side), [&] {
        const Size size{side, side};
        const SheetPtr square = Sheet::make({to_hex(color), size, [size, color] { return Image(size, color); }});
        extras_.sheets.push_back(square);
        return TileArt{size, {{static_cast<std::uint32_t>(extras_.sheets.size() - 1), Rect::at({}, size), {}}}};
    });
}

void Art::add_extras_to(Map& map) const {
    if (extras_.composed.empty()) return;
    if (map.tilesets.empty() || map.tilesets.back().tileset->composed.empty())
        map.tilesets.push_back({first_extra_, std::make_shared<const Tileset>(extras_)});
    else if (map.tilesets.back().tileset->count() != extras_.count())
        map.tilesets.back().tileset = std::make_shared<const Tileset>(extras_);
}

}  // namespace tw::ldtk
