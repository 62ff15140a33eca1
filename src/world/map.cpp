#include <tilewright/world/map.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw {

namespace {

/// An exact name beats one in another case.
template <class Item, class Eligible>
Result<std::size_t> find_named(const std::vector<Item>& items, std::string_view name, std::string_view noun,
                               Eligible eligible) {
    for (std::size_t i = 0; i < items.size(); ++i)
        if (items[i].name == name && eligible(items[i])) return i;
    std::optional<std::size_t> near;
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!eligible(items[i])) continue;
        if (!near && same_name(items[i].name, name)) near = i;
        if (seen.insert(items[i].name).second) names.push_back(items[i].name);
    }
    if (near) return *near;
    return fail(fmt::format("unknown-{}", noun), {}, fmt::format("there is no {} named \"{}\"", noun, name),
                names.empty() ? fmt::format("This map has no {}s.", noun)
                              : fmt::format("The {}s are: {}.", noun, listed(names, 60)));
}

}  // namespace

// Out of line, since each is slow to compile.
bool CellLayer::operator==(const CellLayer& other) const = default;
bool PlacedLayer::operator==(const PlacedLayer& other) const = default;
bool ObjectLayer::operator==(const ObjectLayer& other) const = default;
bool ImageLayer::operator==(const ImageLayer& other) const = default;
bool ColorLayer::operator==(const ColorLayer& other) const = default;
bool GroupLayer::operator==(const GroupLayer& /*other*/) const = default;
bool Layer::operator==(const Layer& other) const = default;
bool Map::operator==(const Map& other) const = default;

std::uint32_t CellLayer::authored_at(Cell cell) const {
    return authored == Authored::values ? values.at(cell) : tiles.at(cell).bits;
}

const ValueKind* CellLayer::kind_of(std::uint32_t value) const {
    const auto found = std::ranges::find(legend, value, &ValueKind::value);
    return found == legend.end() ? nullptr : &*found;
}

Map Map::blank(const Grid& grid, Size size_in_cells) {
    const CellRect cells = CellRect::at({}, size_in_cells);
    return {.grid = grid, .cells = cells, .canvas = grid.canvas(cells)};
}

std::uint32_t Map::add_tileset(TilesetPtr tileset) {
    tilesets.push_back({id_count(), std::move(tileset)});
    return tilesets.back().first_id;
}

std::uint32_t Map::add_tileset(Tileset tileset) {
    return add_tileset(std::make_shared<const Tileset>(std::move(tileset)));
}

Layer& Map::add_layer(Layer layer) {
    if (layer.id == 0) layer.id = next_layer_id;
    next_layer_id = std::max(next_layer_id, layer.id + 1);
    return layers.emplace_back(std::move(layer));
}

Layer& Map::add_tile_layer(std::string layer_name, const std::vector<std::vector<std::uint32_t>>& rows) {
    CellLayer content{.grid = grid, .bounds = cells};
    for (int y = 0; y < std::ssize(rows); ++y)
        for (int x = 0; x < std::ssize(rows[y]); ++x) content.tiles.set(cells.origin() + Cell{x, y}, {rows[y][x]});
    return add_layer({.name = std::move(layer_name), .content = std::move(content)});
}

Layer& Map::add_tile_layer(std::string layer_name, std::string_view lines, std::string_view key) {
    const std::u32string characters = to_utf32(key);
    std::vector<std::vector<std::uint32_t>> rows;
    for (const std::string_view line : split_lines(lines)) {
        rows.emplace_back();
        // A character that is not found gives npos + 1, which is 0.
        for (const char32_t c : to_utf32(line))
            rows.back().push_back(static_cast<std::uint32_t>(characters.find(c) + 1));
    }
    return add_tile_layer(std::move(layer_name), rows);
}

std::optional<TileRef> Map::find_tile(Tile tile) const {
    const auto after = std::ranges::upper_bound(tilesets, tile.id(), {}, &TilesetSlot::first_id);
    if (after == tilesets.begin()) return std::nullopt;
    return TileRef{after[-1].tileset.get(), tile.id() - after[-1].first_id};
}

Traits Map::traits_of(Tile tile) const {
    const auto found = find_tile(tile);
    return found ? found->tileset->traits_of(found->number) : Traits{};
}

const TileDetails* Map::details_of(Tile tile) const {
    const auto found = find_tile(tile);
    return found ? found->tileset->details_of(found->number) : nullptr;
}

std::uint32_t Map::id_count() const {
    return tilesets.empty() ? 1 : tilesets.back().first_id + std::max(1U, tilesets.back().tileset->count());
}

const Layer* Map::layer(LayerId id) const {
    if (id == 0) return nullptr;
    // Readers number layers in order, which keeps this quick on maps with thousands of them.
    if (id <= layers.size() && layers[id - 1].id == id) return &layers[id - 1];
    const auto found = std::ranges::find(layers, id, &Layer::id);
    return found == layers.end() ? nullptr : &*found;
}

Layer* Map::layer(LayerId id) { return const_cast<Layer*>(std::as_const(*this).layer(id)); }

Result<LayerId> Map::find_layer(std::string_view layer_name, std::optional<std::size_t> room) const {
    return find_named(layers, layer_name, "layer",
                      [&](const Layer& layer) { return !room || belongs_to(layer, *room); })
        .transform([&](std::size_t index) { return layers[index].id; });
}

Result<std::size_t> Map::find_room(std::string_view room_name) const {
    return find_named(rooms, room_name, "room", [](const Room&) { return true; });
}

std::optional<std::size_t> Map::room_at(Point point) const {
    for (std::size_t i = rooms.size(); i-- > 0;)
        if (rooms[i].area.contains(point)) return i;
    return std::nullopt;
}

bool belongs_to(const Layer& layer, std::size_t room) {
    return layer.rooms.empty() || std::ranges::contains(layer.rooms, room);
}

Appearance appearance_of(const Map& map, const Layer& layer) {
    Appearance result{layer.visible, layer.tint, layer.offset, layer.scroll};
    double opacity = layer.opacity;
    int depth = 0;
    for (const Layer* parent = map.layer(layer.parent); parent && depth++ < limits::nesting;
         parent = map.layer(parent->parent)) {
        result.visible = result.visible && parent->visible;
        result.tint = result.tint * parent->tint;
        result.offset += parent->offset;
        result.scroll.parallax.x *= parent->scroll.parallax.x;
        result.scroll.parallax.y *= parent->scroll.parallax.y;
        result.scroll.speed += parent->scroll.speed;
        opacity *= parent->opacity;
    }
    result.tint = faded(result.tint, opacity);
    return result;
}

}  // namespace tw
