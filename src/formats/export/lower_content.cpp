#include "lower_content.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/piles.hpp>

namespace tw::exporting {

namespace {

template <class Content>
void add_part(LayerParts& parts, const Layer& own, int later, Content content) {
    parts.push_back({own, later});
    parts.back().layer.content = std::move(content);
}

template <class Content>
void add_parts(LayerParts& parts, const Layer& own, std::map<int, Content> by_pass) {
    for (auto& [later, content] : by_pass) add_part(parts, own, later, std::move(content));
}

}  // namespace

ContentLowering::ContentLowering(const Map& map, const LoweredGrid& target, const Dialect& dialect, Losses& losses)
    : map_(&map),
      target_(target),
      dialect_(&dialect),
      losses_(&losses),
      extras_(map),
      passes_(map.id_count(), unknown) {
    for (const auto& [first_id, tileset] : map.tilesets)
        for (std::uint32_t number = 0; number < tileset->count() && first_id + number < passes_.size(); ++number)
            passes_[first_id + number] = tileset->has(number) ? tileset->traits_of(number).pass : unknown;
}

int ContentLowering::pass_of(Tile tile, const Layer& own) {
    if (tile.id() < passes_.size() && passes_[tile.id()] != unknown) return passes_[tile.id()];
    losses_->add(Severity::warning, "tiles that are in no tileset are left out", own.name);
    return unknown;
}

TileArt ContentLowering::art_of(Tile tile) const {
    const auto [tileset, number] = *map_->find_tile(tile);
    return *tileset->art(number);
}

void ContentLowering::note_unclipped(const Layer& own) {
    if (!own.clip->contains(map_->canvas))
        losses_->add(Severity::note, dialect_->name + " does not cut tiles off at the edge of a room", own.name);
}

void ContentLowering::note_off_grid(const Layer& own) {
    losses_->add(Severity::note, "tiles off the map's grid become objects", own.name);
}

PlacedTile ContentLowering::lowered(PlacedTile placed) {
    placed.tile = extras_.tinted(placed.tile, std::exchange(placed.tint, white));
    placed.pose.position += to_vec2(target_.moved);
    return placed;
}

LayerParts ContentLowering::lower(const Layer& own, const CellLayer& cells) {
    if (cells.piles) return lower(own, unpiled(cells));
    LayerParts parts;
    const bool has_tiles = !cells.tiles.extent().empty();
    if (has_tiles || cells.authored == Authored::tiles)
        place_cells(parts, own, cells.grid, cells.tiles, [&](Tile tile) { return pass_of(tile, own); });
    // Values that only choose among the layer's own tiles say nothing more than those do.
    if (cells.values.extent().empty() || (has_tiles && cells.legend.empty())) return parts;

    constexpr std::size_t most_values = 1024;
    std::map<std::uint32_t, Tile> swatches;
    CellStore<Tile> shown;
    cells.values.for_each([&](Cell cell, std::uint32_t value) {
        if (!swatches.contains(value) && swatches.size() < most_values) swatches[value] = extras_.swatch(cells, value);
        if (const auto swatch = swatches.find(value); swatch != swatches.end())
            shown.set(cell, swatch->second);
        else
            losses_->add(Severity::warning, "a layer has too many different values for all to be kept", own.name);
    });
    Layer values = own;
    values.name += " values";
    values.visible = false;
    losses_->add(Severity::note, "cell values become hidden layers of coloured tiles", values.name);
    place_cells(parts, values, cells.grid, shown, [](Tile /*swatch*/) { return 0; });
    return parts;
}

template <class PassOf>
void ContentLowering::place_cells(LayerParts& parts, Layer own, const Grid& grid, const CellStore<Tile>& tiles,
                                  PassOf later_pass) {
    Grid same_origin = grid;
    same_origin.origin = map_->grid.origin;
    if (same_origin != map_->grid) {
        place_off_grid(parts, own, grid, tiles, later_pass);
        return;
    }
    const Point apart = grid.origin - map_->grid.origin;
    const Cell whole = grid.kind == GridKind::square
                           ? Cell{floor_div(apart.x, grid.cell.width), floor_div(apart.y, grid.cell.height)}
                           : Cell{};
    const Rect clip = own.clip.value_or(Rect{}).moved(-rounded(own.offset));
    own.offset += to_vec2(apart - Point{whole.x * grid.cell.width, whole.y * grid.cell.height});

    std::map<int, CellLayer> by_pass{{0, target_.blank_layer()}};
    tiles.for_each([&](Cell cell, Tile tile) {
        const Cell target = cell + whole + target_.shift;
        if (tile.empty() || !target_.holds(target) || (own.clip && !clip.overlaps(grid.box(cell)))) return;
        if (own.clip && !clip.contains(grid.box(cell))) note_unclipped(own);
        const int later = later_pass(tile);
        if (later == unknown) return;
        if (!by_pass.contains(later)) by_pass[later] = target_.blank_layer();
        by_pass[later].tiles.set(target, tile);
    });
    add_parts(parts, own, std::move(by_pass));
}

template <class PassOf>
void ContentLowering::place_off_grid(LayerParts& parts, const Layer& own, const Grid& grid,
                                     const CellStore<Tile>& tiles, PassOf later_pass) {
    std::map<int, ObjectLayer> by_pass{{0, {}}};
    for (const Cell cell : tiles.differences({})) {
        const Tile tile = tiles.at(cell);
        const int later = tile.empty() ? unknown : later_pass(tile);
        if (later == unknown) continue;
        const TileArt art = tile.id() < passes_.size() ? art_of(tile) : TileArt{grid.cell};
        const Rect box = grid.box(cell).moved(target_.moved + art.offset);
        const int height = tile.bits & Tile::transpose ? art.size.width : art.size.height;
        by_pass[later].objects.push_back({.picture = PlacedTile{tile, {to_vec2({box.x, box.bottom() - height})}}});
    }
    note_off_grid(own);
    add_parts(parts, own, std::move(by_pass));
}

LayerParts ContentLowering::lower(const Layer& own, const PlacedLayer& placed) {
    std::map<int, std::vector<PlacedTile>> passes{{0, {}}};
    for (const PlacedTile& each : placed.tiles)
        if (const int later = each.tile.empty() ? unknown : pass_of(each.tile, own); later != unknown)
            passes[later].push_back(each);
    LayerParts parts;
    for (const auto& [later, part] : passes) {
        if (own.role == LayerRole::tiles && stack_on_grid(parts, own, later, part)) continue;
        if (own.role == LayerRole::tiles) note_off_grid(own);
        ObjectLayer objects;
        for (const PlacedTile& each : part) objects.objects.push_back({.picture = lowered(each)});
        add_part(parts, own, later, std::move(objects));
    }
    return parts;
}

bool ContentLowering::stack_on_grid(LayerParts& parts, Layer own, int later, const std::vector<PlacedTile>& tiles) {
    const Size side = target_.grid.cell;
    constexpr std::size_t most_layers = 16;
    if (target_.grid.kind != GridKind::square) return false;
    std::vector<CellLayer> stack{target_.blank_layer()};
    std::optional<Point> remainder;
    for (const PlacedTile& placed : tiles) {
        const Pose& pose = placed.pose;
        const RectF area = pose.transform().bounds(RectF::at({}, side));
        const Point corner = floored(area.origin()) + target_.moved;
        const Cell cell{floor_div(corner.x, side.width), floor_div(corner.y, side.height)};
        const Point rest = corner - Point{cell.x * side.width, cell.y * side.height};
        const TileArt art = art_of(placed.tile);
        if (pose.rotation != 0 || area != RectF::at(to_vec2(corner - target_.moved), side) || art.size != side ||
            art.offset != Point{} || remainder.value_or(rest) != rest)
            return false;
        remainder = rest;
        const Rect shown = Rect::at(corner - target_.moved + rounded(own.offset), side);
        if ((own.clip && !own.clip->overlaps(shown)) || !target_.holds(cell)) continue;
        if (own.clip && !own.clip->contains(shown)) note_unclipped(own);

        auto free = std::ranges::find_if(stack, [&](const CellLayer& layer) { return layer.tiles.at(cell).empty(); });
        if (free == stack.end() && stack.size() == most_layers) return false;
        if (free == stack.end()) free = stack.insert(free, target_.blank_layer());
        const std::uint32_t mirrored = (pose.scale.x < 0 ? Tile::flip_x : 0) | (pose.scale.y < 0 ? Tile::flip_y : 0);
        free->tiles.set(cell, {extras_.tinted(placed.tile, placed.tint).bits ^ mirrored});
    }
    const std::string name = own.name;
    own.offset += to_vec2(remainder.value_or(Point{}));
    for (std::size_t i = 0; i < stack.size(); ++i) {
        if (i > 0) own.name = fmt::format("{} {}", name, i + 1);
        add_part(parts, own, later, std::move(stack[i]));
    }
    return true;
}

LayerParts ContentLowering::lower(const Layer& own, const ObjectLayer& objects) {
    const ObjectLayer empty{.sorted_by_y = objects.sorted_by_y, .color = objects.color};
    std::map<int, ObjectLayer> by_pass{{0, empty}};
    for (Object object : objects.objects) {
        if (object.picture && (object.picture->tile.empty() || pass_of(object.picture->tile, own) == unknown))
            object.picture.reset();
        if (object.picture)
            object.picture->tile = extras_.tinted(object.picture->tile, std::exchange(object.picture->tint, white));
        if (!object.picture && !object.figure.empty())
            losses_->add(Severity::note, "the pictures that only show what an object is are left out", own.name);
        if (object.is_floor) losses_->add(Severity::note, "objects no longer count as floor", own.name);
        object.shape.position += to_vec2(target_.moved);
        by_pass.try_emplace(object.pass, empty).first->second.objects.push_back(std::move(object));
    }
    LayerParts parts;
    add_parts(parts, own, std::move(by_pass));
    return parts;
}

LayerParts ContentLowering::lower(Layer own, const ImageLayer& image) {
    own.content = ImageLayer{lower_picture(own, image, map_->canvas, *losses_)};
    if (own.needs_camera) {
        // Even a hidden layer's offset would widen Tiled's picture.
        set(own.properties, "screen_x", own.offset.x);
        set(own.properties, "screen_y", own.offset.y);
    }
    own.offset = own.needs_camera ? Vec2{} : own.offset + to_vec2(target_.moved);
    return {{std::move(own)}};
}

LayerParts ContentLowering::lower(Layer own, const ColorLayer& fill) {
    if (own.clip && own.clip->empty()) return {};
    const Size cell = map_->grid.cell;
    own.offset = {};
    if (dialect_->is_engine) {
        own.scroll = {};
        own.clip = own.clip.value_or(map_->canvas).moved(target_.moved);
        own.content = fill;
    } else if (own.clip) {
        const Rect area = own.clip->moved(target_.moved);
        const Pose pose{to_vec2(area.origin()), {}, {1.0 * area.width / cell.width, 1.0 * area.height / cell.height}};
        own.content = ObjectLayer{{{.picture = PlacedTile{extras_.plain(fill.color), pose}}}};
    } else {
        own.scroll = {.period = {64, 64}};
        own.content = ImageLayer{Sheet::from_image(own.name, Image({64, 64}, fill.color))};
    }
    return {{std::move(own)}};
}

}  // namespace tw::exporting
