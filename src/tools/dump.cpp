#include <tilewright/tools/dump.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/shapes.hpp>

#include "describe.hpp"

namespace tw {

namespace dumping {

namespace {

std::vector<Size> layer_sizes(const Map& map) {
    std::vector<Size> sizes;
    for (const Layer& layer : map.layers)
        if (is_paintable(layer)) sizes.push_back(layer.cells()->bounds.size());
    return sizes;
}

std::vector<CellRect> authored_chunks(const CellLayer& layer) {
    return layer.authored == Authored::values ? layer.values.chunks() : layer.tiles.chunks();
}

/// Empty if all of its cells are. No column's width depends on another cell, or one edit would change every line.
std::string row_text(const CellLayer& layer, Cell start, int width) {
    const CellRules& rules = rules_of(layer);
    const bool characters = rules.spell('A') == "A";
    while (width > 0 && layer.authored_at(start + Cell{width - 1, 0}) == 0) --width;
    std::string text;
    for (int x = 0; x < width; ++x) {
        const std::string word = rules.spell(layer.authored_at(start + Cell{x, 0}));
        if (!characters) text.append(std::max<std::size_t>(word.size() + 1, 5) - word.size(), ' ');
        text += word;
    }
    return text;
}

Properties rows_of(const CellLayer& layer, CellRect area) {
    const CellRect used = layer.authored == Authored::values ? layer.values.extent() : layer.tiles.extent();
    Properties rows;
    for (int y = std::max(area.y, used.y); y < std::min(area.bottom(), used.bottom()); ++y)
        if (std::string text = row_text(layer, {area.x, y}, std::min(area.right(), used.right()) - area.x);
            !text.empty())
            rows.push_back({fmt::format("{:03}", y - area.y), std::move(text)});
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
    Result<DocumentPtr> in_place = Loader(options).open(file);
    const Result<std::string> bytes = file.read();
    const auto copy = bytes ? File::in_memory({{file.name(), *bytes}}).find(file.name()) : std::nullopt;
    Result<DocumentPtr> apart = copy ? Loader(options).open(*copy) : DocumentPtr();
    if (!apart || !*apart) return in_place;
    if (in_place && dumping::layer_sizes((*in_place)->map()) != dumping::layer_sizes((*apart)->map())) return in_place;
    return apart;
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
