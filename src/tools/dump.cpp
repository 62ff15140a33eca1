#include <tilewright/tools/dump.hpp>

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/shapes.hpp>

#include "describe.hpp"

namespace tw {

namespace dumping {

namespace {

bool holds_tiles(const Layer& layer) { return layer.cells() || std::holds_alternative<PlacedLayer>(layer.content); }

std::vector<Size> layer_sizes(const Map& map) {
    std::vector<Size> sizes;
    for (const Layer& layer : map.layers)
        if (is_paintable(layer)) sizes.push_back(layer.cells()->bounds.size());
    return sizes;
}

std::vector<CellRect> authored_chunks(const CellLayer& layer) {
    return layer.authored == Authored::values ? layer.values.chunks() : layer.tiles.chunks();
}

/// No column's width depends on another cell, or one edit would change every line.
std::string column(const CellRules& rules, std::uint32_t number) {
    const std::string word = rules.spell(number);
    return rules.spell('A') == "A" ? word : fmt::format(" {:>4}", word);
}

/// Empty cells at the end of a row are left out, and so are empty rows.
Properties rows_of(const CellLayer& layer, CellRect area) {
    const CellRect used = layer.authored == Authored::values ? layer.values.extent() : layer.tiles.extent();
    std::unordered_map<std::uint32_t, std::string> columns;
    Properties rows;
    for (int y = std::max(area.y, used.y); y < std::min(area.bottom(), used.bottom()); ++y) {
        auto numbers = describe::authored_row(layer, {area.x, y}, std::min(area.right(), used.right()) - area.x);
        while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
        std::string text;
        const std::string* word = nullptr;
        for (std::size_t x = 0; x < numbers.size(); ++x) {
            if (x == 0 || numbers[x] != numbers[x - 1]) {
                const auto [entry, is_new] = columns.try_emplace(numbers[x]);
                if (is_new) entry->second = column(rules_of(layer), numbers[x]);
                word = &entry->second;
            }
            text += *word;
        }
        if (!text.empty()) rows.push_back({fmt::format("{:03}", y - area.y), std::move(text)});
    }
    return rows;
}

void add_cells(Properties& fields, const Map& map, const Layer& layer) {
    const CellLayer& cells = *layer.cells();
    if (cells.endless) {
        for (const CellRect chunk : authored_chunks(cells))
            if (Properties rows = rows_of(cells, chunk); !rows.empty())
                fields.push_back({fmt::format("rows from {},{}", chunk.x, chunk.y), std::move(rows)});
    } else if (map.rooms.empty() || layer.rooms.size() == 1) {
        fields.push_back({"rows", rows_of(cells, cells.bounds)});
    } else {
        for (std::size_t room = 0; room < map.rooms.size(); ++room)
            if (belongs_to(layer, room))
                fields.push_back({"rows of " + map.rooms[room].name, rows_of(cells, room_cells(map, layer, room))});
    }
}

Properties layer_fields(const Map& map, const Layer& layer) {
    Properties fields = describe::settings(layer);
    List items;
    if (layer.cells()) add_cells(fields, map, layer);
    if (const ObjectLayer* objects = layer.objects())
        for (const Object& object : objects->objects) items.emplace_back(describe::object(map, object));
    if (const auto* placed = std::get_if<PlacedLayer>(&layer.content))
        for (const PlacedTile& tile : placed->tiles)
            items.emplace_back(describe::placed_tile(map, tile, describe::origin_of(map, layer)));
    if (!items.empty()) fields.push_back({layer.objects() ? "objects" : "tiles", std::move(items)});
    return fields;
}

}  // namespace

}  // namespace dumping

Result<DocumentPtr> open_apart(const File& file, const LoadOptions& options) {
    Result<std::string> bytes = file.read();
    const auto copy = bytes ? File::in_memory({{file.name(), std::move(*bytes)}}).find(file.name()) : std::nullopt;
    Result<DocumentPtr> apart = copy ? Loader(options).open(*copy) : DocumentPtr();
    if (!apart || !*apart) return Loader(options).open(file);
    // Tiles that a file yields by itself are all that it has, unless other folders were lent to it.
    const bool has_tiles = std::ranges::any_of((*apart)->map().layers, dumping::holds_tiles);
    if (!(*apart)->has_map() || (has_tiles && options.assets.empty())) return apart;
    Result<DocumentPtr> in_place = Loader(options).open(file);
    const bool differs =
        in_place && (has_tiles != std::ranges::any_of((*in_place)->map().layers, dumping::holds_tiles) ||
                     dumping::layer_sizes((*in_place)->map()) != dumping::layer_sizes((*apart)->map()));
    return differs ? std::move(in_place) : std::move(apart);
}

Value dump(const Document& document) {
    const Map& map = document.map();
    Properties fields = describe::settings(document);
    const std::vector<std::string> keys = describe::layer_keys(map);
    Properties layers;
    for (std::size_t i = 0; i < map.layers.size(); ++i)
        if (describe::is_authored(map.layers[i]))
            layers.push_back({keys[i], dumping::layer_fields(map, map.layers[i])});
    if (!layers.empty()) fields.push_back({"layers", std::move(layers)});
    if (Value contents = document.contents(); !contents.is_null()) fields.push_back({"contents", std::move(contents)});
    return fields;
}

}  // namespace tw
