#include <tilewright/tools/new_map.hpp>

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/codec/aseprite.hpp>
#include <tilewright/core/hash.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/world/wang_rules.hpp>

#include "island_art.hpp"
#include "island_relief.hpp"

namespace tw::island {

namespace {

constexpr int largest_generated_cell = 512;

/// What a map is filled from.
struct Materials {
    struct Chance {
        Tile thing;
        std::uint32_t per_thousand = 0;
    };
    struct Level {
        std::uint32_t ground = 0;  ///< A tile's bits, or with `wang` a label.
        double share = 1;
        std::vector<Chance> things;
    };
    std::vector<Level> levels;  ///< Lowest first.
    std::optional<WangTable> wang;
    std::vector<Tile> grounds;  ///< These two are for random filling.
    std::vector<Tile> things;
};

[[noreturn]] void refuse_options(std::string message, std::string remedy = {}) {
    refuse("usage", {}, std::move(message), std::move(remedy));
}

Size usual_cell(const NewMapOptions& options) {
    if (options.grid == GridKind::hexagonal) return options.stagger == Stagger::rows ? Size{32, 36} : Size{36, 32};
    return options.grid == GridKind::isometric || options.grid == GridKind::staggered ? Size{64, 32} : Size{32, 32};
}

Map blank_map(const NewMapOptions& options, Size cell) {
    const Size size = options.size;
    if (options.layers < 1 || options.layers > limits::layers)
        refuse_options(fmt::format("a map has 1 to {} layers, not {}", limits::layers, options.layers));
    if (size.empty() || cell.empty() || std::max(cell.width, cell.height) > limits::tile_side)
        refuse_options(fmt::format("a map needs at least one cell, of 1 to {} pixels a side", limits::tile_side));
    const std::int64_t reach = (std::int64_t{size.width} + size.height) * std::max(cell.width, cell.height);
    if (std::max(size.width, size.height) > limits::cell_coordinate || reach > limits::pixel_coordinate ||
        size.area() * options.layers > limits::map_cells)
        refuse("too-large", {},
               fmt::format("{} of {}x{} cells are more than a map can hold", counted(options.layers, "layer"),
                           size.width, size.height),
               fmt::format("All layers together may have {} cells.", limits::map_cells));

    Grid grid{.kind = options.grid, .cell = cell};
    if (grid.is_staggered()) grid.stagger = options.stagger;
    if (grid.kind == GridKind::isometric) grid.origin.x = (size.height - 1) * cell.width / 2;
    if (grid.kind == GridKind::hexagonal)
        grid.hex_side = (grid.stagger == Stagger::rows ? cell.height : cell.width) / 4 * 2;
    if (grid.kind == GridKind::oblique) grid.skew.x = cell.width / 2;
    Map map = Map::blank(grid, size);
    for (int i = 0; i < options.layers; ++i)
        map.add_tile_layer(i == 0   ? "ground"
                           : i == 1 ? (options.for_digit_map ? "objects" : "props")
                                    : fmt::format("layer {}", i + 1))
            .cells()
            ->rules = wang_rules();
    return map;
}

Materials add_generated_art(Map& map, bool for_digit_map) {
    const Size cell = map.grid.cell;
    if (std::max(cell.width, cell.height) > largest_generated_cell)
        refuse_options(fmt::format("art is generated only for cells of up to {} pixels a side", largest_generated_cell),
                       "Give a sheet or a tileset.");
    if (map.grid.kind != GridKind::square && (cell.width % 2 != 0 || cell.height % 2 != 0))
        refuse_options(fmt::format("cells of {}x{} pixels do not fit together on this grid", cell.width, cell.height),
                       "Make both sides even.");
    const std::uint32_t ground = map.add_tileset(ground_tileset(map.grid));
    const std::uint32_t things = map.add_tileset(things_tileset(map.grid));
    const auto tile = [&](Thing thing) { return Tile{things + static_cast<std::uint32_t>(thing)}; };
    using enum Thing;
    Materials materials{
        {{ground, 30},
         {ground + 1, 15},
         {ground + 2, 9, {{tile(boulder), 20}, {tile(campfire), 8}}},
         {ground + 3, 21, {{tile(tree), 60}, {tile(flowers), 70}, {tile(house), 22}, {tile(campfire), 5}}},
         {ground + 4, 15, {{tile(tree), 230}, {tile(pine), 200}}},
         {ground + 5, 7, {{tile(boulder), 130}, {tile(pine), 60}}},
         {ground + 6, 3, {{tile(pine), 40}}}}};
    for (std::uint32_t id = ground; id < map.id_count(); ++id)
        (id < things ? materials.grounds : materials.things).push_back({id});
    if (for_digit_map) {
        materials.levels[1].ground = ground;
        std::erase(materials.grounds, Tile{ground + 1});
        std::erase(materials.things, tile(flowers));
        for (Materials::Level& level : materials.levels)
            std::erase_if(level.things, [&](Materials::Chance chance) { return chance.thing == tile(flowers); });
    }
    return materials;
}

TilesetPtr open_art(const File& file, const NewMapOptions& options) {
    Loader loader;
    constexpr std::array<std::string_view, 5> pictures{".png", ".bmp", ".jpg", ".jpeg", ".gif"};
    if (std::ranges::contains(pictures, file.extension()) || is_aseprite(file)) {
        const SheetPtr sheet = require(loader.sheet(file));
        for (const int gap : {options.margin.value_or(0), options.spacing.value_or(0)})
            if (gap < 0 || gap > limits::tile_side)
                refuse_options(fmt::format("a margin or a spacing is 0 to {} pixels", limits::tile_side));
        // Only square tiles show their size, since others overlap their neighbours' boxes.
        const std::optional<Size> known =
            options.cell || options.grid == GridKind::square ? options.cell : usual_cell(options);
        const auto [cell, margin, spacing] = guess_cut(sheet->image(), known, options.margin, options.spacing);
        auto tileset = std::make_shared<const Tileset>(Tileset::cut(file.stem(), sheet, cell, margin, spacing));
        if (tileset->count() == 0 || tileset->count() >= limits::tile_ids)
            refuse("usage", {file.display()},
                   fmt::format("a sheet of {}x{} pixels cannot be cut into cells of {}x{}", sheet->size().width,
                               sheet->size().height, cell.width, cell.height),
                   "Give the size of its tiles.");
        return tileset;
    }
    const DocumentPtr document = require(loader.open(file));
    if (document->has_map() || document->map().tilesets.size() != 1 ||
        document->map().tilesets.front().tileset->count() == 0)
        refuse("usage", {file.display()},
               fmt::format("this file ({}) is not a sheet or a single tileset", document->kind()));
    return document->map().tilesets.front().tileset;
}

/// All of them in the set's own order if each leads into the next, or else the longest run that does.
std::vector<std::uint8_t> run_of_terrains(const WangTable& table) {
    std::vector<std::uint8_t> all = table.terrains();
    std::erase(all, 0);
    const auto are_apart = [&](std::uint8_t a, std::uint8_t b) { return table.chain(a, b).size() != 2; };
    if (std::ranges::adjacent_find(all, are_apart) == all.end()) return all;
    std::vector<std::uint8_t> longest;
    for (const std::uint8_t from : all)
        for (const std::uint8_t to : all)
            if (auto chain = table.chain(from, to); chain.size() > longest.size()) longest = std::move(chain);
    return longest;
}

/// Water, if an end of the run is named so, lies at the bottom. A lone terrain rises out of nothing.
std::vector<std::uint8_t> terrains_by_height(const WangTable& table, const WangSet& set) {
    std::vector<std::uint8_t> run = run_of_terrains(table);
    const auto is_water = [&](std::uint8_t label) {
        const std::string name = fold_case(set.terrains[label - 1].name);
        const auto mentions = [&](std::string_view word) { return name.contains(word); };
        return mentions("water") || mentions("sea") || mentions("ocean");
    };
    if (run.size() > 1 && is_water(run.back()) && !is_water(run.front())) std::ranges::reverse(run);
    if (run.size() == 1 && table.terrains().front() == 0) run.insert(run.begin(), 0);
    return run;
}

/// A tile that covers the middle of each half of a cell is ground; any other that shows something stands on it.
void sort_tiles(const Map& map, Materials& materials) {
    const auto& [first_id, tileset] = map.tilesets.front();
    const auto is_labelled = [&](std::uint32_t number) {
        return std::ranges::any_of(map.tilesets.front().tileset->wang_sets,
                                   [&](const WangSet& set) { return set.tiles.contains(number); });
    };
    const std::vector<Vec2> corners = map.grid.outline({});
    const Rect box = map.grid.box({});
    for (std::uint32_t number = 0; number < tileset->count(); ++number) {
        const Image picture = is_labelled(number) ? Image() : tileset->picture(number);
        if (std::ranges::all_of(picture.pixels(), [](Color c) { return c.a == 0; })) continue;
        const bool covers = std::ranges::all_of(corners, [&](Vec2 corner) {
            const Point at = floored(corner * 0.85 + map.grid.center({}) * 0.15) -
                             Point{box.x, box.bottom() - picture.height()} - tileset->offset;
            return picture.bounds().contains(at) && picture[at].a == 255;
        });
        (covers ? materials.grounds : materials.things).push_back({first_id + number});
    }
}

Materials materials_from_tileset(const Map& map) {
    const TilesetSlot& slot = map.tilesets.front();
    for (const SheetPtr& sheet : slot.tileset->sheets)
        if (sheet->problem()) throw Refusal(*sheet->problem());
    Materials materials;
    sort_tiles(map, materials);
    for (const WangSet& set : slot.tileset->wang_sets) {
        if (!materials.levels.empty()) break;
        WangTable table = wang_table(slot, set, map.grid.kind);
        for (const std::uint8_t label : terrains_by_height(table, set)) materials.levels.push_back({label});
        if (!materials.levels.empty()) materials.wang = std::move(table);
    }
    if (!materials.wang) {
        if (materials.grounds.empty()) std::swap(materials.grounds, materials.things);
        if (materials.grounds.empty())
            refuse_options(fmt::format("the tileset {} has no tile that shows anything", slot.tileset->name));
        for (const Tile tile : std::span(materials.grounds).first(std::min<std::size_t>(5, materials.grounds.size())))
            materials.levels.push_back({tile.bits});
    }
    materials.levels.front().share = std::max(1.0, static_cast<double>(materials.levels.size()) / 2);
    const std::span things = std::span(materials.things).first(std::min<std::size_t>(8, materials.things.size()));
    for (std::size_t i = materials.levels.size() > 1 ? 1 : 0; i < materials.levels.size(); ++i)
        for (const Tile thing : things)
            materials.levels[i].things.push_back({thing, static_cast<std::uint32_t>(80 / things.size())});
    return materials;
}

/// As if each level had been painted over the one below it.
Tile wang_tile(const Materials& materials, const Levels& levels, const Grid& grid, Cell cell, std::uint32_t hash) {
    const WangTable& table = *materials.wang;
    const auto label_of = [&](std::uint8_t level) { return static_cast<std::uint8_t>(materials.levels[level].ground); };
    const std::uint8_t own = levels[cell];
    std::array<std::uint8_t, 8> around{};
    unsigned alike = 0;
    for (int place = 0; place < 8; ++place) {
        around[place] = levels.at_or(wang_neighbor(grid, cell, place), table.backing() ? own : 0);
        alike |= around[place] == own ? 1U << place : 0;
    }
    if (table.backing()) return {table.choose(table.joined(label_of(own), alike), hash, label_of(own))};
    WangLabels labels{};
    for (int place = 0; place < 8; ++place) {
        const std::uint8_t sides = place % 2 == 0 ? own : std::max(around[place - 1], around[(place + 1) % 8]);
        if (table.uses(place)) labels[place] = label_of(std::max({own, around[place], sides}));
    }
    return {table.choose(labels, hash)};
}

template <class TileAt>
void fill_layer(Layer& layer, TileAt tile_at) {
    CellLayer& cells = *layer.cells();
    std::vector<Tile> row(cells.bounds.width);
    for (int y = 0; y < cells.bounds.height; ++y) {
        for (int x = 0; x < cells.bounds.width; ++x) row[x] = tile_at(Cell{x, y});
        cells.tiles.write_row({0, y}, row);
    }
}

void fill_ground(Map& map, const Materials& materials, Levels& levels, std::uint32_t seed) {
    make_gradual(levels, map);
    fill_layer(map.layers.front(), [&](Cell cell) {
        return materials.wang ? wang_tile(materials, levels, map.grid, cell, hash_cell(cell, seed + 1))
                              : Tile{materials.levels[levels[cell]].ground};
    });
}

void fill_with_noise(Map& map, const Materials& materials, std::uint32_t seed) {
    auto shares = materials.levels | std::views::transform(&Materials::Level::share) | std::ranges::to<std::vector>();
    Levels levels = island_levels(map, shares, seed);
    fill_ground(map, materials, levels, seed);
    if (map.layers.size() < 2) return;
    fill_layer(map.layers[1], [&](Cell cell) {
        std::uint32_t roll = pick(hash_cell(cell, seed + 2), 1000);
        for (const auto [thing, chance] : materials.levels[levels[cell]].things) {
            if (roll < chance) return thing;
            roll -= chance;
        }
        return Tile{};
    });
}

void fill_at_random(Map& map, const Materials& materials, std::uint32_t seed) {
    const auto any_of = [](const auto& items, std::uint32_t hash) {
        return pick(hash, static_cast<std::uint32_t>(items.size()));
    };
    if (materials.wang) {
        // Painting a cell spreads into its neighbours, so the choice is made for blocks that leave room for that.
        Levels levels(map.cells.size());
        for (int y = 0; y < map.cells.height; ++y)
            for (int x = 0; x < map.cells.width; ++x)
                levels[{x, y}] = static_cast<std::uint8_t>(any_of(materials.levels, hash_cell({x / 3, y / 3}, seed)));
        fill_ground(map, materials, levels, seed);
    } else {
        fill_layer(map.layers.front(),
                   [&](Cell cell) { return materials.grounds[any_of(materials.grounds, hash_cell(cell, seed))]; });
    }
    for (std::uint32_t i = 1; i < map.layers.size() && !materials.things.empty(); ++i)
        fill_layer(map.layers[i], [&](Cell cell) {
            const std::uint32_t hash = hash_cell(cell, seed + i * 7919);
            return hash % 8 == 0 ? materials.things[any_of(materials.things, hash)] : Tile{};
        });
}

Map make_map(const NewMapOptions& options) {
    const TilesetPtr given = options.art ? open_art(*options.art, options) : nullptr;
    if ((options.margin || options.spacing) && (!given || given->file))
        refuse_options("a margin and a spacing are only for cutting a sheet");
    Map map = blank_map(options, options.cell.value_or(given ? given->tile_size : usual_cell(options)));
    if (given) map.add_tileset(given);
    if (given && options.fill == MapFill::empty) return map;
    const Materials materials = given ? materials_from_tileset(map) : add_generated_art(map, options.for_digit_map);
    if (options.fill == MapFill::noise) fill_with_noise(map, materials, options.seed);
    if (options.fill == MapFill::random) fill_at_random(map, materials, options.seed);
    return map;
}

}  // namespace

}  // namespace tw::island

namespace tw {

Result<Map> new_map(const NewMapOptions& options) {
    return attempt([&] { return island::make_map(options); });
}

}  // namespace tw
