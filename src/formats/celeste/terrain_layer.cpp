#include "terrain_layer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/hash.hpp>

#include "rule_syntax.hpp"

namespace tw::celeste {

namespace {

/// The game stores its grid in squares of this side, and visits it square by square.
constexpr int block_side = 50;

}  // namespace

const LayerRules* LayerRules::of(const Layer& layer) {
    return layer.cells() ? dynamic_cast<const LayerRules*>(layer.cells()->rules.get()) : nullptr;
}

TerrainLayer::TerrainLayer(TerrainSet terrains, std::shared_ptr<const Layout> layout, Depth depth,
                           CellStore<Tile> scenery)
    : set_(std::move(terrains)), layout_(std::move(layout)), depth_(depth), scenery_(std::move(scenery)) {}

void TerrainLayer::add_to(Map& map, const Characters& written, DotnetRandom* sequence) {
    const std::string name = depth_ == Depth::foreground ? "fg" : "bg";
    id_ = map.add_layer({.name = name,
                         .content = CellLayer{.grid = tile_grid,
                                              .bounds = map.cells,
                                              .authored = Authored::values,
                                              .values = written,
                                              .legend = set_.legend(),
                                              .rules = shared_from_this()}})
              .id;
    const CellLayer derived{.grid = tile_grid, .bounds = map.cells, .authored = Authored::nothing};
    if (layout_->has_rooms)
        skirts_ = map.add_layer({.name = name + " skirts", .content = derived, .parent = id_, .needs_camera = true}).id;
    if (set_.has_overlays())
        animations_ = map.add_layer({.name = name + " animations", .content = derived, .parent = id_}).id;

    for_each_block(layout_->surrounded(written, depth_), [&](const Block& block) { fill_block(map, block, sequence); });
    CellStore<Tile>& tiles = map.layer(id_)->cells()->tiles;
    scenery_.for_each([&](Cell cell, Tile tile) { tiles.set(cell, tile); });
}

void TerrainLayer::read_block(const Characters& cells, CellRect area, Block& block) const {
    block.area = area;
    block.window = area.grown(set_.tiler().reach());
    if (!layout_->has_rooms) block.window = block.window.intersected(layout_->bounds);
    block.terrains.assign(block.window.size().area(), 0);
    std::vector<std::uint32_t> row(block.window.width);
    for (int y = 0; y < block.window.height; ++y)
        if (cells.read_row(block.window.origin() + Cell{0, y}, row))
            std::ranges::transform(row, block.terrains.begin() + y * std::ssize(row),
                                   [&](std::uint32_t character) { return set_.terrain_of(character); });
}

void TerrainLayer::choose_pools(Block& block) const {
    block.pools.resize(block.area.size().area());
    if (layout_->has_rooms && depth_ == Depth::foreground)
        set_.tiler().choose_pools(block.grid(), block.area, block.pools, overlapping(layout_->rooms, block.area));
    else
        set_.tiler().choose_pools(block.grid(), block.area, block.pools);
}

Block TerrainLayer::block_at(const Characters& written, CellRect area) const {
    Block block;
    read_block(layout_->surrounded(written, depth_, area.grown(set_.tiler().reach())), area, block);
    choose_pools(block);
    return block;
}

void TerrainLayer::for_each_block(const Characters& cells, const std::function<void(const Block&)>& visit) const {
    const CellRect bounds = layout_->bounds;
    std::set<Cell> blocks;
    for (const CellRect chunk : cells.chunks())
        for (const int x : {chunk.x, chunk.right() - 1})
            for (const int y : {chunk.y, chunk.bottom() - 1})
                blocks.insert({floor_div(x - bounds.x, block_side), floor_div(y - bounds.y, block_side)});
    Block block;
    for (const Cell index : blocks) {
        const CellRect area =
            CellRect::at(bounds.origin() + index * block_side, {block_side, block_side}).intersected(bounds);
        if (area.empty()) continue;
        read_block(cells, area, block);
        choose_pools(block);
        visit(block);
    }
}

std::vector<std::uint8_t> TerrainLayer::skirt_marks(CellRect area) const {
    std::vector<std::uint8_t> marks(area.size().area(), layout_->has_rooms);
    for (const auto* rects : {&layout_->rooms, &layout_->fillers})
        for (const CellRect rect : *rects) {
            const CellRect part = rect.intersected(area).moved(-area.origin());
            for (int y = part.y; y < part.bottom(); ++y)
                std::fill_n(marks.begin() + std::ptrdiff_t{y} * area.width + part.x, part.width, 0);
        }
    return marks;
}

TerrainLayer::Shown TerrainLayer::in_sequence(Pool pool, DotnetRandom& sequence) const {
    Shown shown{{set_.tiler().tiles_of(pool)[sequence.next(pool.size())]}};
    if (const std::vector<Overlay>& overlays = set_.overlays(pool); !overlays.empty())
        if (const Overlay overlay = overlays[sequence.next(overlays.size())]; overlay.frames > 0)
            shown.overlay = {overlay.first_tile + static_cast<std::uint32_t>(sequence.next(overlay.frames))};
    return shown;
}

TerrainLayer::Shown TerrainLayer::by_position(Pool pool, Cell cell, Shown before) const {
    const bool keeps_tile =
        !before.tile.empty() && std::ranges::contains(set_.tiler().tiles_of(pool), before.tile.bits);
    Shown shown{keeps_tile ? before.tile : Tile{set_.tiler().variant(pool, cell, 0)}};
    const std::vector<Overlay>& overlays = set_.overlays(pool);
    if (overlays.empty()) return shown;
    const auto shows_already = [&](Overlay overlay) {
        return overlay.frames == 0 ? before.overlay.empty() : before.overlay.bits - overlay.first_tile < overlay.frames;
    };
    if (keeps_tile && std::ranges::any_of(overlays, shows_already)) return before;
    const Overlay overlay = overlays[pick(hash_cell(cell, 1), overlays.size())];
    shown.overlay = {overlay.first_tile + pick(hash_cell(cell, 2), overlay.frames)};
    return shown;
}

void TerrainLayer::fill_block(Map& map, const Block& block, DotnetRandom* sequence) const {
    const CellRect area = block.area;
    const std::vector<std::uint8_t> is_skirt = skirt_marks(area);
    std::vector<Tile> tiles(block.pools.size());
    for (Cell cell = area.origin(); cell.x < area.right(); ++cell.x)
        for (cell.y = area.y; cell.y < area.bottom(); ++cell.y) {
            const std::size_t index = block.index(cell);
            const Pool pool = block.pools[index];
            if (pool.size() == 0) continue;
            const Shown shown = sequence ? in_sequence(pool, *sequence) : by_position(pool, cell);
            if (is_skirt[index] != 0) {
                map.layer(skirts_)->cells()->tiles.set(cell, shown.tile);
                continue;
            }
            tiles[index] = shown.tile;
            if (!shown.overlay.empty()) map.layer(animations_)->cells()->tiles.set(cell, shown.overlay);
        }
    map.layer(id_)->cells()->tiles.write(area, tiles);
}

void TerrainLayer::refresh(MapWriter& writer, CellRect changed) const {
    const CellRect area = layout_->spread(changed, depth_).grown(set_.tiler().reach()).intersected(layout_->bounds);
    if (area.empty()) return;
    const Block block = block_at(writer.map().layer(id_)->cells()->values, area);
    const std::vector<std::uint8_t> is_skirt = skirt_marks(area);
    const auto tile_at = [&](LayerId layer, Cell cell) {
        return layer == 0 ? Tile{} : writer.map().layer(layer)->cells()->tiles.at(cell);
    };
    for (Cell cell = area.origin(); cell.y < area.bottom(); ++cell.y)
        for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
            const bool skirt = is_skirt[block.index(cell)] != 0;
            const LayerId layer = skirt ? skirts_ : id_;
            const Shown before{tile_at(layer, cell), tile_at(animations_, cell)};
            const Shown now = by_position(block.pools[block.index(cell)], cell, before);
            if (now.tile != before.tile && scenery_.at(cell).empty()) writer.set_tile(layer, cell, now.tile);
            if (now.overlay != before.overlay && !skirt) writer.set_tile(animations_, cell, now.overlay);
        }
}

void TerrainLayer::derive(MapWriter& writer, LayerId /*layer*/, std::span<const Cell> changed) const {
    // Chunk by chunk, so that a long line does not retile all of the box around it.
    std::map<Cell, CellRect> boxes;
    for (const Cell cell : changed) {
        CellRect& box = boxes[{floor_div(cell.x, Characters::chunk_side), floor_div(cell.y, Characters::chunk_side)}];
        box = box.united(CellRect::at(cell, {1, 1}));
    }
    for (const auto& entry : boxes) refresh(writer, entry.second);
}

std::string TerrainLayer::spell(std::uint32_t authored) const { return authored == 0 ? "0" : to_utf8(authored); }

std::optional<std::uint32_t> TerrainLayer::parse(std::string_view text) const {
    const std::u32string characters = to_utf32(text);
    if (characters.size() != 1) return std::nullopt;
    return characters[0] == '0' ? 0 : characters[0];
}

Result<> TerrainLayer::admit(const Map& /*map*/, const Layer& /*layer*/, Cell cell, std::uint32_t authored) const {
    if (!layout_->is_writable(cell))
        return fail("outside-map", {.cell = cell}, "no room holds this cell",
                    "Name a room, and count from its top left.");
    const bool is_known = rule_file().find(authored) || set_.used().contains(authored);
    if (authored == 0 || (is_known && authored != '0' && authored != '\n' && authored != '\r')) return {};
    std::vector<std::string> ids{"0 (air)"};
    for (const Terrain& terrain : set_.palette()) ids.push_back(spell(terrain.id));
    return fail("unknown-terrain", {}, fmt::format("{} has no tileset {}", rule_file().name, quoted(authored)),
                fmt::format("The ids are: {}.", listed(ids, 80)));
}

std::vector<Terrain> TerrainLayer::terrains(const Map& /*map*/, const Layer& /*layer*/) const { return set_.palette(); }

Result<> TerrainLayer::paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                                     std::optional<std::uint32_t> terrain) const {
    if (cells.empty()) return {};
    // A brush may hang over the edge of a room.
    std::vector<Cell> inside;
    std::ranges::copy_if(cells, std::back_inserter(inside), [&](Cell cell) { return layout_->is_writable(cell); });
    const Cell first = inside.empty() ? cells.front() : inside.front();
    return admit(writer.map(), *writer.map().layer(layer), first, terrain.value_or(0)).transform([&] {
        for (const Cell cell : inside) writer.set_value(layer, cell, terrain.value_or(0));
        derive(writer, layer, inside);
    });
}

std::optional<std::uint32_t> TerrainLayer::terrain_at(const Map& /*map*/, const Layer& layer, Cell cell) const {
    const std::uint32_t value = layer.cells()->values.at(cell);
    return value == 0 ? std::nullopt : std::optional(value);
}

std::vector<const TilePool*> TerrainLayer::pools(const Layer& layer, CellRect area) const {
    std::vector<const TilePool*> found;
    if (area.empty()) return found;
    const Block block = block_at(layer.cells()->values, area);
    for (Cell cell = area.origin(); cell.y < area.bottom(); ++cell.y)
        for (cell.x = area.x; cell.x < area.right(); ++cell.x)
            found.push_back(set_.pool_of(block.grid().at(cell), block.pools[block.index(cell)]));
    return found;
}

}  // namespace tw::celeste
