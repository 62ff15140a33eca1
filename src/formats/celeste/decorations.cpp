#include "decorations.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>

#include "entity_kinds.hpp"

namespace tw::celeste {

namespace {

constexpr double largest_decal_scale = 1000;
constexpr std::int64_t most_decorated_cells = 1 << 20;

/// These continue the terrain around them, as does any other with `blendin`.
constexpr std::array blending_entities{"fakeWall", "fakeBlock", "coverupWall", "exitBlock", "conditionBlock"};

Vec2 middle_of(Size size) { return {size.width / 2.0, size.height / 2.0}; }

Vec2 corner_of(Cell cell) { return {static_cast<double>(cell.x * tile_side), static_cast<double>(cell.y * tile_side)}; }

/// The frames that show, by their numbers.
std::vector<int> frame_order(const DecalSettings& settings, const std::string& path, int count, Findings& findings) {
    std::vector<int> all(count);
    std::iota(all.begin(), all.end(), 0);
    if (!settings.frames || settings.swapped_for) return all;
    const int last = std::ranges::max(*settings.frames);
    if (last < count) return *settings.frames;
    findings.push_back({Severity::error, "bad-decal-registry", settings.place,
                        fmt::format("{} has no frame {}, so Everest refuses a map that uses it", path, last),
                        fmt::format("Its frames are 0 to {}.", count - 1)});
    return all;
}

}  // namespace

std::string decal_path(std::string_view texture) {
    const PathParts parts = split_path(texture);
    std::string path = parts.folder + parts.stem.substr(0, parts.stem.find_last_not_of("0123456789") + 1);
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::vector<std::string> decals_in(const File& mod) {
    std::vector<std::string> paths;
    if (const auto folder = mod.find("Graphics/Atlases/Gameplay/decals"))
        for (const File& picture : folder->files_below())
            if (picture.extension() == ".png") paths.push_back(decal_path(picture.path_from(*folder)));
    return paths;
}

Decorator::Art Decorator::speck(std::string name) {
    Tileset tileset{.name = name, .tile_size = {tile_side, tile_side}};
    const SheetPtr sheet = assets_->stand_in(std::move(name), {2, 2}, Color::rgb(0xd8d4e8, 56));
    tileset.add_tile(sheet);
    return {{add_bounded_tileset(*map_, std::move(tileset))}, sheet->size(), true};
}

Decorator::Art Decorator::scenery_art() {
    if (scenery_) return *scenery_;
    const SheetPtr sheet = assets_->texture("tilesets/scenery");
    scenery_ =
        sheet ? Art{{add_bounded_tileset(*map_, Tileset::cut("scenery", sheet, {tile_side, tile_side}))}, sheet->size()}
              : speck("tilesets/scenery");
    return *scenery_;
}

CellStore<Tile> Decorator::scenery(std::string_view group, PlacedLayer& specks) {
    CellStore<Tile> tiles;
    const auto place = [&](Cell cell, int index) {
        const Art art = scenery_art();
        const int count = art.size.width / tile_side * (art.size.height / tile_side);
        // A chunk of its own for each tile would be the worst case.
        cells_ += art.is_missing || tiles.chunk_at(cell) ? 1 : 64;
        if (cells_ > most_decorated_cells) refuse("too-large", {}, "the map has too many scenery tiles");
        if (art.is_missing)
            specks.tiles.push_back({art.first, {corner_of(cell) + Vec2{3, 3}}});
        else if (count > 0)
            tiles.set(cell, {art.first.bits + index % count});
    };
    for (const Level& level : levels_) {
        const std::vector<std::string_view> rows = split(level.text(group), '\n');
        for (int y = 0; y < std::min<std::ptrdiff_t>(std::ssize(rows), level.cells.height); ++y) {
            const std::vector<std::string_view> items = split(rows[y], ',');
            for (int x = 0; x < std::min<std::ptrdiff_t>(std::ssize(items), level.cells.width); ++x)
                if (const int index = parse_number<int>(items[x]).value_or(-1); index >= 0)
                    place(level.cells.origin() + Cell{x, y}, index);
        }
    }
    return tiles;
}

Decorator::Art Decorator::decal_art(const Element& element, const Level& level) {
    const std::string path = decal_path(element.text("texture"));
    if (const auto known = decals_.find(path); known != decals_.end()) return known->second;
    std::vector<SheetPtr> frames = assets_->frames("decals/" + path);
    const DecalSettings& settings = assets_->decal_settings(path, frames);
    if (settings.swapped_for && settings.swapped_for->empty()) return decals_[path] = {.settings = &settings};
    if (settings.swapped_for) frames = assets_->frames(*settings.swapped_for);
    if (frames.empty()) {
        // One name for them all, so that they do not crowd the sheets out of the message.
        if (missing_decals_.empty()) decal_speck_ = speck("decals");
        missing_decals_.push_back(
            {path, std::string(level.name()), tile_grid.cell_at({pixels_of(element, "x"), pixels_of(element, "y")})});
        decal_speck_.settings = &settings;
        return decals_[path] = decal_speck_;
    }

    Tileset tileset{.name = "decals/" + path, .tile_size = frames.front()->size()};
    for (const SheetPtr& frame : frames) tileset.add_tile(frame);
    const std::vector<int> order = frame_order(settings, path, static_cast<int>(frames.size()), assets_->findings);
    if (order.size() > 1 && settings.frames_per_second > 1e-3) {
        const Time duration{std::max(1, floor_to_int(1e6 / settings.frames_per_second))};
        for (const int number : order)
            tileset.details[order.front()].animation.frames.push_back({static_cast<std::uint32_t>(number), duration});
    }
    const Tile first{add_bounded_tileset(*map_, std::move(tileset)) + order.front()};
    return decals_[path] = {first, frames[order.front()]->size(), false, &settings};
}

ShownDecal Decorator::decal(const Element& element, const Level& level) {
    const Art art = decal_art(element, level);
    PlacedTile placed{
        art.first,
        {to_vec2(level.area.origin()) + Vec2{pixels_of(element, "x"), pixels_of(element, "y")}, middle_of(art.size)}};
    if (!art.is_missing) {
        const auto scale = [&](std::string_view key, double factor) {
            return std::clamp(element.number(key).value_or(1) * factor, -largest_decal_scale, largest_decal_scale);
        };
        placed.pose.scale = {scale("scaleX", art.settings->scale.x), scale("scaleY", art.settings->scale.y)};
        placed.pose.rotation = std::fmod(element.number("rotation").value_or(0), 360.0);
        placed.tint = parse_color(element.text("color")).value_or(white);
    }
    return {placed, element.number("depth").or_else([&] { return art.settings->depth; })};
}

PlacedLayer Decorator::tile_entities(const TerrainLayer& foreground, const Characters& written) {
    const TerrainSet& set = foreground.terrain_set();
    PlacedLayer layer;
    PlacedLayer unseen;
    const CellStore<Tile> skins = scenery("objtiles", unseen);
    const auto add = [&](const Element& entity, const Level& level, TerrainId terrain) {
        const Point corner = level.area.origin() + floored({pixels_of(entity, "x"), pixels_of(entity, "y")});
        const CellRect box{floor_div(corner.x, tile_side), floor_div(corner.y, tile_side),
                           floor_to_int(pixels_of(entity, "width") / tile_side),
                           floor_to_int(pixels_of(entity, "height") / tile_side)};
        if (box.empty()) return;
        const CellRect window = box.grown(set.tiler().reach());
        cells_ += window.size().area();
        if (cells_ > most_decorated_cells)
            refuse("too-large", {}, "the entities that are made of tiles cover too many cells");

        const bool blends = entity.flag("blendin").value_or(std::ranges::contains(blending_entities, entity.name));
        Block block;
        foreground.read_block(
            blends ? foreground.layout().surrounded(written, Depth::foreground, window) : Characters{}, box, block);
        for (int y = box.y; y < box.bottom(); ++y)
            std::fill_n(block.terrains.begin() + (y - window.y) * window.width + (box.x - window.x), box.width,
                        terrain);
        block.pools.resize(box.size().area());
        if (blends)
            foreground.choose_pools(block);
        else
            set.tiler().choose_pools(block.grid(), box, block.pools);

        for (Cell cell = box.origin(); cell.y < box.bottom(); ++cell.y)
            for (cell.x = box.x; cell.x < box.right(); ++cell.x) {
                const Tile tile = skins.at(cell).empty()
                                      ? Tile{set.tiler().variant(block.pools[block.index(cell)], cell, 0)}
                                      : skins.at(cell);
                if (!tile.empty()) layer.tiles.push_back({tile, {to_vec2(corner) + corner_of(cell - box.origin())}});
            }
    };
    for (const Level& level : levels_)
        for (const Element& entity : level.items("entities"))
            if (const char32_t id = tile_type(entity); id != 0 && set.rules().find(id))
                add(entity, level, set.terrain_of(id));
    return layer;
}

}  // namespace tw::celeste
