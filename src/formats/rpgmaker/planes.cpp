#include "planes.hpp"

#include <fmt/format.h>

namespace tw::rpg {

namespace {

/// The bits of one plane that a layer's numbers are kept in.
struct Field {
    LayerId layer = 0;
    int plane = 0;
    std::uint32_t most = ~0U;
    int shift = 0;
};

std::vector<Field> fields_of(Engine engine) {
    std::vector<Field> fields;
    fields.reserve(6);
    for (int plane = 0; plane < facts_of(engine).tile_layers; ++plane)
        fields.push_back({layer_id::tiles[plane], plane});
    if (engine < Engine::vx_ace) return fields;
    const bool packed = engine == Engine::vx_ace;
    fields.push_back({layer_id::shadow, packed ? 3 : 4, 15});
    fields.push_back({layer_id::regions, packed ? 3 : 5, 255, packed ? 8 : 0});
    return fields;
}

/// A JSON table does not know its size, and one in Marshal may disagree with its map.
Size plane_size(Engine engine, const Table& table, const Map& map) {
    return uses_json(engine) ? map.cells.size() : Size{table.size[0], table.size[1]};
}

std::size_t index_of(Size size, int plane, Cell cell) {
    return (static_cast<std::size_t>(plane) * size.height + cell.y) * size.width + cell.x;
}

/// Calls `visit(y, numbers)` for as much of each row as is stored and lies on the map.
template <class Visit>
void for_each_row(Engine engine, const Table& table, const Map& map, int plane, Visit visit) {
    const Size stored = plane_size(engine, table, map);
    const int shared_width = std::min(stored.width, map.cells.width);
    for (int y = 0; y < std::min(stored.height, map.cells.height); ++y) {
        const std::size_t start = index_of(stored, plane, {0, y});
        if (start >= table.values.size()) break;
        const auto width = std::min<std::size_t>(shared_width, table.values.size() - start);
        visit(y, std::span(table.values).subspan(start, width));
    }
}

void add_empty_layers(Map& map, const std::shared_ptr<const MapTiles>& tiles) {
    const Engine engine = tiles->record.engine;
    const auto add = [&](LayerId id, std::string name, Authored authored,
                         std::shared_ptr<const CellRules> rules) -> Layer& {
        CellLayer cells{.grid = map.grid, .bounds = map.cells, .authored = authored, .rules = std::move(rules)};
        return map.add_layer({.id = id, .name = std::move(name), .content = std::move(cells)});
    };
    const auto rules = std::make_shared<const TileRules>(tiles);
    const bool stores_more = engine >= Engine::vx_ace;
    for (int plane = 0; plane < facts_of(engine).tile_layers; ++plane) {
        add(layer_id::tiles[plane], std::to_string(plane), Authored::tiles, rules);
        if (plane != 1 || engine == Engine::xp) continue;
        add(layer_id::shadow, "shadow", stores_more ? Authored::values : Authored::nothing,
            std::make_shared<NumberRules>(15, tiles));
        add(layer_id::legs, "legs", Authored::nothing, nullptr).parent = layer_id::tiles[1];
    }
    if (stores_more) add(layer_id::regions, "regions", Authored::values, std::make_shared<NumberRules>(255));
}

/// Only tables have legs and only walls cast shadows, so the other cells need not be asked.
void derive_all(Map& map, const MapTiles& tiles) {
    const Engine engine = tiles.record.engine;
    DirectWriter writer(map);
    const auto derive = [&](LayerId id, auto matters) {
        const CellLayer& layer = *map.layer(id)->cells();
        std::vector<Cell> cells;
        layer.tiles.for_each([&](Cell cell, Tile tile) {
            if (const Kind* kind = kind_of(engine, tile.id()); kind && matters(*kind, tile)) cells.push_back(cell);
        });
        layer.rules->derive(writer, id, cells);
    };
    if (!tiles.legs.empty())
        for (const LayerId layer : table_layers(engine))
            derive(layer, [&](const Kind&, Tile tile) { return tiles.legs.contains(tile.id()); });
    if (engine == Engine::vx) derive(layer_id::tiles[0], [](const Kind& kind, Tile) { return kind.casts_shadow(); });
}

}  // namespace

std::vector<Cell> add_cell_layers(Map& map, const std::shared_ptr<const MapTiles>& tiles, const Table& table) {
    const Engine engine = tiles->record.engine;
    add_empty_layers(map, tiles);
    std::vector<Cell> strays;
    std::vector<Tile> shown;
    std::vector<std::uint32_t> values;
    for (const Field& field : fields_of(engine)) {
        CellLayer& layer = *map.layer(field.layer)->cells();
        for_each_row(engine, table, map, field.plane, [&](int y, std::span<const std::uint32_t> numbers) {
            shown.assign(numbers.size(), {});
            if (layer.authored == Authored::values) {
                values.resize(numbers.size());
                std::ranges::transform(numbers, values.begin(),
                                       [&](std::uint32_t number) { return number >> field.shift & field.most; });
                layer.values.write_row({0, y}, values);
                if (field.layer != layer_id::shadow) return;
                std::ranges::transform(values, shown.begin(),
                                       [&](std::uint32_t quarters) { return tiles->shadow(quarters); });
            } else {
                for (int x = 0; x < std::ssize(numbers); ++x) {
                    if (numbers[x] < tiles->id_count)
                        shown[x] = {numbers[x]};
                    else
                        strays.push_back({x, y});
                }
            }
            layer.tiles.write_row({0, y}, shown);
        });
    }
    derive_all(map, *tiles);
    return strays;
}

std::optional<Table> edited_table(Engine engine, const Map& as_read, const Map& map, Table table) {
    const Size size = map.cells.size();
    const int planes = facts_of(engine).planes;
    // Where the table fits the map only changed cells are written, so that bits which no layer shows are kept.
    const bool fits = map.cells == as_read.cells && plane_size(engine, table, map) == size;
    const auto changed_cells = [&](const Field& field, const CellLayer& before) {
        const CellLayer& now = *map.layer(field.layer)->cells();
        return now.authored == Authored::values ? now.values.differences(before.values)
                                                : now.tiles.differences(before.tiles);
    };
    const std::vector<Field> fields = fields_of(engine);
    const auto is_edited = [&](const Field& field) {
        return !changed_cells(field, *as_read.layer(field.layer)->cells()).empty();
    };
    if (map.cells == as_read.cells && std::ranges::none_of(fields, is_edited)) return std::nullopt;

    if (!fits) table = {};
    table.size = {size.width, size.height, std::max(planes, table.size[2])};
    table.values.resize(std::max(table.values.size(), index_of(size, planes, {})));
    for (const Field& field : fields) {
        const Layer& layer = *map.layer(field.layer);
        const CellLayer& cells = *as_read.layer(field.layer)->cells();
        for (const Cell cell : changed_cells(field, fits ? cells : CellLayer{})) {
            const std::uint32_t value = layer.cells()->authored_at(cell);
            if (!map.cells.contains(cell))
                refuse("cannot-save", {.cell = cell},
                       fmt::format("layer \"{}\" has a cell outside the map", layer.name));
            require(cells.rules->admit(map, layer, cell, value));
            std::uint32_t& number = table.values[index_of(size, field.plane, cell)];
            number = (number & ~(field.most << field.shift)) | value << field.shift;
        }
    }
    return table;
}

}  // namespace tw::rpg
