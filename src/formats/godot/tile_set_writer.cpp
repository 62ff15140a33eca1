#include "tile_set_writer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/record.hpp>
#include <tilewright/world/trait_words.hpp>

#include "resource.hpp"

namespace tw::godot {

namespace {

/// The bits of our alternatives' numbers. A cell has the first three 12 places higher.
enum AlternativeBit { mirror_x = 1, mirror_y = 2, swap_axes = 4, no_collision = 8 };

/// Godot's hexes are three quarters of their length apart, so the length follows from the step.
Point tile_size_on(const Grid& grid) {
    const int length = (4 * grid.stagger_step() + 1) / 3;
    if (grid.kind != GridKind::hexagonal) return {grid.cell.width, grid.cell.height};
    return grid.stagger == Stagger::rows ? Point{grid.cell.width, length} : Point{length, grid.cell.height};
}

Size turned(Size size, int alternative) { return alternative & swap_axes ? Size{size.height, size.width} : size; }

/// From the centre of a cell to that of a picture which stands on its bottom left.
Vec2 picture_centre(const Grid& grid, Size picture, Point offset) {
    return to_vec2(offset) + Vec2{(picture.width - grid.cell.width) / 2.0, (grid.cell.height - picture.height) / 2.0};
}

Properties custom_data(const Tileset& tileset, std::uint32_t number) {
    const TileDetails none;
    const TileDetails& details = tileset.details_of(number) ? *tileset.details_of(number) : none;
    Traits traits = tileset.traits_of(number);
    traits.pass = traits.sort_rows = 0;
    Properties data = traits == Traits{} ? details.properties : with_traits(details.type, details.properties, traits);
    if (!details.type.empty() && !find(data, "class")) set(data, "class", details.type);
    return data;
}

/// Thin walls along the blocked sides of a square cell, or the whole of any cell.
std::vector<std::vector<Vec2>> trait_polygons(const Grid& grid, const Traits& traits) {
    std::vector<Vec2> corners = grid.outline({});
    for (Vec2& corner : corners) corner -= grid.center({});
    if (traits.blocked == side::all || traits.platform) return {corners};
    std::vector<std::vector<Vec2>> walls;
    constexpr std::array clockwise{side::up, side::right, side::down, side::left};
    for (std::size_t i = 0; corners.size() == 4 && i < 4; ++i) {
        const Vec2 inward = (corners[(i + 3) % 4] - corners[i]) * 0.125;
        const Vec2 end = corners[(i + 1) % 4];
        if (traits.blocked & clockwise[i]) walls.push_back({corners[i], end, end + inward, corners[i] + inward});
    }
    return walls;
}

}  // namespace

Vec2 first_centre(const Grid& grid) {
    const Vec2 half = to_vec2(tile_size_on(grid)) * 0.5;
    if (!grid.is_staggered() || !grid.is_shifted(0)) return half;
    return half + (grid.stagger == Stagger::rows ? Vec2{half.x, 0} : Vec2{0, half.y});
}

TileSetWriter::TileSetWriter(const Grid& grid, std::vector<Member> members, Losses& losses)
    : grid_(grid), members_(std::move(members)), losses_(&losses) {
    int source = 0;
    for (const auto& [tileset, atlases] : members_) {
        std::map<std::uint32_t, Home>& homes = homes_.emplace_back();
        for (const Atlas& atlas : atlases) {
            if (source == 0xffff) refuse("too-large", {}, "Godot cannot hold so many pictures in one TileSet");
            for (const auto& [number, at] : atlas.tiles) {
                const Vec2 centre = picture_centre(grid, atlas.tile, tileset->offset);
                homes[number] = {static_cast<std::uint16_t>(source), at,
                                 centre == Vec2{} && atlas.tile.width == atlas.tile.height};
                if (centre != to_vec2(floored(centre)))
                    losses.add(Severity::note, "Godot centres tiles, which moves these by half a pixel", tileset->name);
                for (const Property& datum : custom_data(*tileset, number)) add_data_layer(datum);
            }
            ++source;
        }
        if (tileset->fit != Tileset::Fit::natural)
            losses.add(Severity::warning, "Godot does not scale tiles to fit their cells", tileset->name);
    }
}

/// Godot converts each value to the type of its layer as it loads, so mixed values need a type that holds them all.
void TileSetWriter::add_data_layer(const Property& datum) {
    const int type = variant_type(datum.value);
    const auto layer = std::ranges::find(data_layers_, datum.name, &std::pair<std::string, int>::first);
    if (layer == data_layers_.end()) {
        data_layers_.emplace_back(datum.name, type);
    } else if (layer->second != type) {
        const bool are_numbers =
            datum.value.number() && (layer->second == variant_type(0) || layer->second == variant_type(0.0));
        layer->second = are_numbers ? variant_type(0.0) : variant_type("");
        if (!are_numbers)
            losses_->add(Severity::note, "properties of tiles whose types differ become text", datum.name);
    }
}

std::array<std::uint16_t, 4> TileSetWriter::cell_value(std::size_t member, std::uint32_t number, std::uint32_t flips,
                                                       bool open) {
    Home& home = homes_[member].at(number);
    const int turns = (flips & Tile::flip_x ? mirror_x : 0) | (flips & Tile::flip_y ? mirror_y : 0) |
                      (flips & Tile::transpose ? swap_axes : 0);
    // Whether a cell's flips also mirror the tile's offset depends on Godot's version; an alternative's do not.
    const int alternative = (home.is_centred ? 0 : turns) | (open ? no_collision : 0);
    if (alternative != 0) home.alternatives.insert(alternative);
    return {home.source, static_cast<std::uint16_t>(home.at.x), static_cast<std::uint16_t>(home.at.y),
            static_cast<std::uint16_t>(alternative | (home.is_centred ? turns << 12 : 0))};
}

std::vector<std::vector<Vec2>> TileSetWriter::polygons(const Tileset& tileset, std::uint32_t number,
                                                       int alternative) const {
    const TileDetails* details = tileset.details_of(number);
    if (!details || details->collision.empty()) {
        const Traits traits = tileset.traits_of(number);
        if (traits.see_through || alternative & no_collision || (traits.blocked == 0 && !traits.platform)) return {};
        return trait_polygons(grid_, traits);
    }
    const Size size = tileset.art(number)->size;
    const Vec2 centre = picture_centre(grid_, turned(size, alternative), tileset.offset);
    std::vector<std::vector<Vec2>> found;
    for (const Shape& shape : details->collision) {
        std::vector<Vec2> corners = shape.outline();
        if (shape.kind == ShapeKind::polyline || corners.size() < 3 || shape.bounds().empty()) {
            losses_->add(Severity::warning, "collision shapes without an area are left out", tileset.name);
            continue;
        }
        for (Vec2& corner : corners) {
            corner -= Vec2{size.width / 2.0, size.height / 2.0};
            if (alternative & swap_axes) std::swap(corner.x, corner.y);
            corner = centre +
                     Vec2{alternative & mirror_x ? -corner.x : corner.x, alternative & mirror_y ? -corner.y : corner.y};
        }
        found.push_back(std::move(corners));
    }
    return found;
}

void TileSetWriter::write_alternative(Lines& lines, const std::string& key, const Tileset& tileset,
                                      std::uint32_t number, int alternative) const {
    const Traits traits = tileset.traits_of(number);
    const Size size = turned(tileset.art(number)->size, alternative);
    lines.set_flag(key + "/flip_h", alternative & mirror_x)
        .set_flag(key + "/flip_v", alternative & mirror_y)
        .set_flag(key + "/transpose", alternative & swap_axes)
        .set_unless(key + "/texture_origin", -floored(picture_centre(grid_, size, tileset.offset)));
    if (traits.sort_rows != 0) lines.set(key + "/y_sort_origin", traits.sort_rows * grid_.cell.height);
    int count = 0;
    for (const std::vector<Vec2>& polygon : polygons(tileset, number, alternative)) {
        const std::string name = fmt::format("{}/physics_layer_0/polygon_{}", key, count++);
        lines.set(name + "/points", literal(polygon)).set_flag(name + "/one_way", traits.platform);
    }
    for (const Property& datum : custom_data(tileset, number)) {
        const auto layer = std::ranges::find(data_layers_, datum.name, &std::pair<std::string, int>::first);
        lines.set(fmt::format("{}/custom_data_{}", key, layer - data_layers_.begin()),
                  variant_literal(layer->second == variant_type("") ? Value(spelled(datum.value)) : datum.value));
    }
}

Lines TileSetWriter::grid_lines() const {
    Lines lines;
    if (grid_.kind != GridKind::square) lines.set("tile_shape", grid_.kind == GridKind::hexagonal ? 3 : 1);
    if (grid_.kind == GridKind::isometric) lines.set("tile_layout", 5);
    if (grid_.is_staggered() && grid_.shifted == Parity::even) lines.set("tile_layout", 1);
    if (grid_.is_staggered() && grid_.stagger == Stagger::columns) lines.set("tile_offset_axis", 1);
    if (grid_.kind == GridKind::hexagonal && 4 * grid_.stagger_step() % 3 != 0)
        losses_->add(Severity::warning, "Godot cannot space hexes as these are, so the cells drift from the objects");
    return lines.set("tile_size", literal(tile_size_on(grid_)));
}

void TileSetWriter::write_tiles(Lines& lines, std::size_t member, const Atlas& atlas,
                                const TerrainWriter& terrains) const {
    const Tileset& tileset = *members_[member].tileset;
    for (const auto& [number, at] : atlas.tiles) {
        const std::string tile = fmt::format("{}:{}", at.x, at.y);
        const TileDetails* details = tileset.details_of(number);
        for (std::size_t i = 0; details && i < details->animation.frames.size(); ++i)
            lines.set(fmt::format("{}/animation_frame_{}/duration", tile, i),
                      literal(seconds_of(details->animation.frames[i])));
        lines.set(tile + "/0", 0).set_unless(tile + "/0/probability", details ? details->probability : 1, 1.0);
        write_alternative(lines, tile + "/0", tileset, number, 0);
        lines.append(terrains.tile_lines(tile + "/0", number));
        for (const int alternative : homes_[member].at(number).alternatives) {
            const std::string key = fmt::format("{}/{}", tile, alternative);
            lines.set(key, alternative).set(key + "/probability", 0);
            write_alternative(lines, key, tileset, number, alternative);
            if (alternative == no_collision) lines.append(terrains.tile_lines(key, number));
        }
    }
}

Lines TileSetWriter::write(ResourceList& resources) const {
    Lines own = grid_lines().set("physics_layer_0/collision_layer", 1);
    Lines sources;
    std::size_t terrain_sets = 0;
    int source = 0;
    for (std::size_t member = 0; member < members_.size(); ++member) {
        const Tileset& tileset = *members_[member].tileset;
        const TerrainWriter terrains(tileset, terrain_sets, grid_);
        own.append(terrains.set_lines());
        terrain_sets += tileset.wang_sets.size();
        terrains.note_losses(*losses_);
        if (grid_.kind == GridKind::hexagonal &&
            std::ranges::contains(tileset.wang_sets, WangSet::Kind::edge, &WangSet::kind))
            losses_->add(Severity::note, "an edge set labels only four of the six sides that Godot gives a hex",
                         tileset.name);
        for (const Atlas& atlas : members_[member].atlases) {
            Lines lines;
            lines.set("resource_name", string_literal(atlas.name))
                .set("texture", resources.external("Texture2D", atlas.texture))
                .set_unless("margins", Point{atlas.margin, atlas.margin})
                .set_unless("separation", Point{atlas.spacing, atlas.spacing})
                .set("texture_region_size", literal(Point{atlas.tile.width, atlas.tile.height}));
            write_tiles(lines, member, atlas, terrains);
            // An atlas serves one source, so two that are alike must not become one.
            lines.set("metadata/source", source);
            sources.set(fmt::format("sources/{}", source++), resources.internal("TileSetAtlasSource", lines));
        }
    }
    for (std::size_t i = 0; i < data_layers_.size(); ++i)
        own.set(fmt::format("custom_data_layer_{}/name", i), string_literal(data_layers_[i].first))
            .set(fmt::format("custom_data_layer_{}/type", i), data_layers_[i].second);
    return own.append(sources.text());
}

std::string TileSetWriter::resource_text() const {
    ResourceList resources;
    const Lines own = write(resources);
    return "[gd_resource type=\"TileSet\" format=3]\n" + resources.text() + "\n[resource]\n" + own.text();
}

}  // namespace tw::godot
