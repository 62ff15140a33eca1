#include "planes.hpp"

#include <fmt/format.h>

#include "records.hpp"

namespace tw::rpg {

namespace {

/// The bits of one plane that a layer's numbers are kept in.
struct Field {
    LayerId layer = 0;
    std::string name;
    int plane = 0;
    std::uint32_t most = ~0U;
    int shift = 0;
};

std::vector<Field> fields_of(Engine engine) {
    std::vector<Field> fields;
    fields.reserve(6);
    for (int plane = 0; plane < facts_of(engine).tile_layers; ++plane)
        fields.push_back({layer_id::tiles[plane], std::to_string(plane), plane});
    if (engine < Engine::vx_ace) return fields;
    const bool shared = engine == Engine::vx_ace;
    fields.push_back({layer_id::shadow, "shadow", shared ? 3 : 4, 15});
    fields.push_back({layer_id::regions, "regions", shared ? 3 : 5, 255, shared ? 8 : 0});
    return fields;
}

/// A JSON table does not know its size, and one in Marshal may disagree with its map.
Size plane_size(Engine engine, const Table& table, Size map) {
    return uses_json(engine) ? map : Size{table.size[0], table.size[1]};
}

std::size_t index_of(Size size, int plane, Cell cell) {
    return (static_cast<std::size_t>(plane) * size.height + cell.y) * size.width + cell.x;
}

/// Calls `visit(y, numbers)` for as much of each row as is stored and lies on the map.
template <class Visit>
void for_each_row(Engine engine, const Table& table, Size map, int plane, Visit visit) {
    const Size stored = plane_size(engine, table, map);
    const int shared_width = std::min(stored.width, map.width);
    for (int y = 0; y < std::min(stored.height, map.height); ++y) {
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
            if (const Autotile* kind = kind_of(engine, tile.id()); kind && matters(*kind, tile)) cells.push_back(cell);
        });
        layer.rules->derive(writer, id, cells);
    };
    if (!tiles.legs.empty())
        for (const LayerId layer : table_layers(engine))
            derive(layer, [&](const Autotile&, Tile tile) { return tiles.legs.contains(tile.id()); });
    if (engine == Engine::vx)
        derive(layer_id::tiles[0], [](const Autotile& kind, Tile) { return kind.casts_shadow(); });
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
        for_each_row(engine, table, map.cells.size(), field.plane, [&](int y, std::span<const std::uint32_t> numbers) {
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

void add_layer_records(Record& map, Engine engine, const Table& table) {
    const Size size = size_in(map);
    std::vector<std::uint32_t> row;
    for (const Field& field : fields_of(engine)) {
        Numbers cells;
        for_each_row(engine, table, size, field.plane, [&](int y, std::span<const std::uint32_t> numbers) {
            row.resize(numbers.size());
            for (std::size_t x = 0; x < row.size(); ++x) row[x] = numbers[x] >> field.shift & field.most;
            cells.write_row({0, y}, row);
        });
        map.append(Record(kind::layer, {{"name", field.name}}).set_cells(std::move(cells)));
    }
}

std::optional<Table> edited_table(Engine engine, const Record& as_read, const Record& map, Datum data) {
    const std::vector<Field> fields = fields_of(engine);
    const auto cells_in = [](const Record& holder, const Field& field) -> const Numbers& {
        const Record* layer = holder.child(kind::layer, field.name);
        if (!layer) refuse("cannot-save", {}, fmt::format("an RPG Maker map cannot be without layer {}", field.name));
        return layer->cells();
    };
    const auto is_edited = [&](const Field& field) { return cells_in(as_read, field) != cells_in(map, field); };
    const Size size = size_in(map);
    if (size == size_in(as_read) && std::ranges::none_of(fields, is_edited)) return std::nullopt;

    Table table = data.table();
    const int planes = facts_of(engine).planes;
    // Where the table fits the map only changed cells are written, so that bits which no layer shows are kept.
    const bool fits = size == size_in(as_read) && plane_size(engine, table, size) == size;
    if (!fits) table = {};
    table.size = {size.width, size.height, std::max(planes, table.size[2])};
    table.values.resize(std::max(table.values.size(), index_of(size, planes, {})));
    for (const Field& field : fields) {
        for (const CellRun& run : runs_between(fits ? cells_in(as_read, field) : Numbers{}, cells_in(map, field))) {
            const std::uint32_t most = uses_json(engine) ? field.most : std::min(field.most, 0xffffU);
            if (!CellRect::at({}, size).contains(CellRect::at(run.start, {run.length, 1})) || run.after > most)
                refuse("cannot-save", {.cell = run.start},
                       fmt::format("layer \"{}\" cannot hold {} there", field.name, run.after));
            for (std::uint32_t& number :
                 std::span(table.values).subspan(index_of(size, field.plane, run.start), run.length))
                number = (number & ~(field.most << field.shift)) | run.after << field.shift;
        }
    }
    return table;
}

Size size_in(const Record& map) { return {whole(map["width"]), whole(map["height"])}; }

}  // namespace tw::rpg
