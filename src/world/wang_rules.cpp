#include <tilewright/world/wang_rules.hpp>

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace tw::wang {

namespace {

/// One of a map's sets. A terrain's id is the set's place among them, times 256, plus its label.
struct MapSet {
    const TilesetSlot* slot;
    const WangSet* set;
    std::uint32_t first_terrain;
};

std::vector<MapSet> sets_of(const Map& map) {
    std::vector<MapSet> sets;
    for (const TilesetSlot& slot : map.tilesets)
        for (const WangSet& set : slot.tileset->wang_sets)
            sets.push_back({&slot, &set, static_cast<std::uint32_t>(sets.size() * 256)});
    return sets;
}

bool is_diamond(GridKind grid) { return grid != GridKind::square && grid != GridKind::oblique; }

bool has_place(const WangSet& set, int place) { return (wang_places(set.kind) >> place & 1) != 0; }

/// The labels of a tile as it is shown. Each flip is a mirroring, and the labels of a diamond lie 45 degrees on.
WangLabels shown_labels(const WangSet& set, WangLabels labels, std::uint32_t flips, GridKind grid) {
    const auto mirror = [&](std::uint32_t flip, int sum) {
        if ((flips & flip) == 0) return;
        const WangLabels before = labels;
        for (int i = 0; i < 8; ++i) labels[i] = before[(sum - (is_diamond(grid) ? 2 : 0) - i) & 7];
    };
    mirror(Tile::transpose, 6);
    mirror(Tile::flip_x, 8);
    mirror(Tile::flip_y, 4);
    for (int i = 0; i < 8; ++i)
        if (!has_place(set, i) || labels[i] > set.terrains.size()) labels[i] = 0;
    return labels;
}

bool allows(const WangSet& set, std::uint32_t flips, GridKind grid) {
    const bool x = (flips & Tile::flip_x) != 0;
    const bool y = (flips & Tile::flip_y) != 0;
    const bool swapped = (flips & Tile::transpose) != 0;
    // A quarter turn does not fit a flat diamond.
    if (swapped && is_diamond(grid)) return false;
    const bool mirrored = (x != y) != swapped;
    if (set.may_turn) return !mirrored || set.may_flip_x || set.may_flip_y;
    return !swapped && (!x || set.may_flip_x) && (!y || set.may_flip_y);
}

std::optional<WangLabels> labels_in(const Map& map, const MapSet& in, Tile tile, GridKind grid) {
    const std::optional<TileRef> found = tile.empty() ? std::nullopt : map.find_tile(tile);
    if (!found || found->tileset != in.slot->tileset.get()) return std::nullopt;
    const auto entry = in.set->tiles.find(found->number);
    if (entry == in.set->tiles.end()) return std::nullopt;
    return shown_labels(*in.set, entry->second, tile.flips(), grid);
}

struct Labelled {
    MapSet in;
    WangLabels labels;
};

/// In the first set that has the cell's tile.
std::optional<Labelled> labels_at(const Map& map, const std::vector<MapSet>& sets, const CellLayer& layer, Cell cell) {
    for (const MapSet& set : sets)
        if (const auto labels = labels_in(map, set, layer.tiles.at(cell), layer.grid.kind)) return {{set, *labels}};
    return std::nullopt;
}

std::string terrain_name(const WangSet& set, std::size_t label) {
    if (label == 0) return "-";
    return set.terrains[label - 1].name.empty() ? fmt::format("terrain {}", label) : set.terrains[label - 1].name;
}

void paint(MapWriter& writer, LayerId id, const MapSet& in, const WangStroke& stroke) {
    const Map& map = writer.map();
    const CellLayer& layer = *map.layer(id)->cells();
    const auto read = [&](Cell cell) -> WangCell {
        if (!layer.endless && !layer.bounds.contains(cell)) return {WangCell::Kind::outside};
        const Tile tile = layer.tiles.at(cell);
        if (const auto labels = labels_in(map, in, tile, layer.grid.kind)) return {WangCell::Kind::labelled, *labels};
        return {tile.empty() ? WangCell::Kind::empty : WangCell::Kind::foreign};
    };
    for (const auto [cell, tile] : paint_wang(wang_table(*in.slot, *in.set, layer.grid.kind), layer.grid, stroke, read))
        writer.set_tile(id, cell, {tile});
}

void erase(MapWriter& writer, LayerId id, std::span<const Cell> cells) {
    const std::vector<MapSet> sets = sets_of(writer.map());
    std::map<std::size_t, std::vector<Cell>> by_set;
    for (const Cell cell : cells)
        if (const auto found = labels_at(writer.map(), sets, *writer.map().layer(id)->cells(), cell))
            by_set[found->in.first_terrain / 256].push_back(cell);
    for (const auto& [index, own] : by_set) paint(writer, id, sets[index], {.cells = own});
    for (const Cell cell : cells) writer.set_tile(id, cell, {});
}

Result<> paint(MapWriter& writer, LayerId id, std::span<const Cell> cells, bool corners, std::uint32_t terrain) {
    const std::vector<MapSet> sets = sets_of(writer.map());
    const auto label = static_cast<std::uint8_t>(terrain % 256);
    if (terrain / 256 >= sets.size() || label == 0 || label > sets[terrain / 256].set->terrains.size())
        return fail("unknown-terrain", {}, "none of the map's terrain sets has this terrain");
    const MapSet& in = sets[terrain / 256];
    if (std::ranges::none_of(in.set->tiles, [&](const auto& entry) { return std::ranges::count(entry.second, label); }))
        return fail("unknown-terrain", {},
                    fmt::format(R"(no tile of "{}" is labelled "{}")", in.set->name, terrain_name(*in.set, label)),
                    "Label its tiles in Tiled's terrain set editor.");
    paint(writer, id, in, {cells, corners, label});
    return {};
}

}  // namespace

}  // namespace tw::wang

namespace tw {

WangTable wang_table(const TilesetSlot& slot, const WangSet& set, GridKind grid) {
    std::vector<WangTile> tiles;
    for (const auto& [number, own_labels] : set.tiles) {
        if (!slot.tileset->has(number)) continue;
        const TileDetails* details = slot.tileset->details_of(number);
        double weight = details ? details->probability : 1;
        for (const std::uint8_t label : wang::shown_labels(set, own_labels, 0, grid))
            if (label != 0) weight *= set.terrains[label - 1].probability;
        for (std::uint32_t turn = 0; turn < 8; ++turn)
            if (const std::uint32_t flips = turn * Tile::transpose; wang::allows(set, flips, grid))
                tiles.push_back({(slot.first_id + number) | flips, wang::shown_labels(set, own_labels, flips, grid),
                                 weight, flips != 0});
    }
    return WangTable(tiles);
}

std::vector<Terrain> WangRules::terrains(const Map& map, const Layer& /*layer*/) const {
    const std::vector<wang::MapSet> sets = wang::sets_of(map);
    std::vector<Terrain> all;
    for (const auto& [slot, set, first_terrain] : sets) {
        // Each terrain's sample is the first tile that shows the most of it.
        std::array<std::pair<std::ptrdiff_t, Tile>, 256> samples{};
        for (const auto& [number, labels] : set->tiles)
            for (const std::uint8_t label : labels)
                if (const auto share = std::ranges::count(labels, label); share > samples[label].first)
                    samples[label] = {share, {slot->first_id + number}};
        for (std::uint32_t label = 1; label <= std::min<std::size_t>(set->terrains.size(), 255); ++label) {
            std::string name = wang::terrain_name(*set, label);
            if (std::ranges::contains(all, name, &Terrain::name)) name = fmt::format("{}/{}", set->name, name);
            all.push_back({first_terrain + label, std::move(name), samples[label].second});
        }
    }
    return all;
}

Result<> WangRules::paint_terrain(MapWriter& writer, LayerId layer, std::span<const Cell> cells,
                                  std::optional<std::uint32_t> terrain) const {
    if (terrain) return wang::paint(writer, layer, cells, false, *terrain);
    wang::erase(writer, layer, cells);
    return {};
}

std::optional<std::uint32_t> WangRules::terrain_at(const Map& map, const Layer& layer, Cell cell) const {
    const auto found = wang::labels_at(map, wang::sets_of(map), *layer.cells(), cell);
    if (!found) return std::nullopt;
    // A tile with no labels at all is the lone piece of the first terrain.
    std::uint8_t commonest = 1;
    for (const std::uint8_t label : found->labels)
        if (label != 0 && std::ranges::count(found->labels, label) > std::ranges::count(found->labels, commonest))
            commonest = label;
    return found->in.first_terrain + commonest;
}

std::string WangRules::explain(const Map& map, const Layer& layer, Cell cell) const {
    const auto found = wang::labels_at(map, wang::sets_of(map), *layer.cells(), cell);
    if (!found) return {};
    const WangSet& set = *found->in.set;
    std::vector<std::string> names;
    for (int place = 0; place < 8; ++place)
        if (wang::has_place(set, place)) names.push_back(wang::terrain_name(set, found->labels[place]));
    const bool corners = set.kind == WangSet::Kind::corner;
    return fmt::format("{}: {}, clockwise from the {}", set.name, listed(names), corners ? "top right" : "top");
}

std::shared_ptr<const WangRules> wang_rules() {
    static const auto rules = std::make_shared<const WangRules>();
    return rules;
}

Result<> paint_wang_corners(MapWriter& writer, LayerId layer, std::span<const Cell> cells, std::uint32_t terrain) {
    return wang::paint(writer, layer, cells, true, terrain);
}

}  // namespace tw
