#include "palette.hpp"

#include <algorithm>
#include <map>

#include <tilewright/world/shapes.hpp>

namespace tw::editor {

namespace {

Swatch swatch_of(const Map& map, const Layer& layer, Tile tile) {
    const CellRules& rules = rules_of(*layer.cells());
    if (!rules.admit(map, layer, layer.cells()->bounds.origin(), tile.bits)) return {};
    const TileDetails* details = map.details_of(tile);
    std::string name = "Tile " + rules.spell(tile.bits);
    if (details && !details->type.empty()) name += ": " + details->type;
    return {Ink::exact(tile.bits), std::move(name), tile};
}

/// How far apart the numbers of a tile and of the one below it are, if the tiles lie on the sheet like that at all.
int row_length(const std::map<std::uint32_t, Rect>& sources) {
    const auto& [first, top] = *sources.begin();
    if (!std::ranges::all_of(sources, [size = top.size()](const auto& entry) { return entry.second.size() == size; }))
        return 0;
    for (const auto& [number, source] : sources)
        if (source == top.moved({0, top.height})) return static_cast<int>(number - first);
    return 0;
}

void add_composed_pages(const Map& map, const Layer& layer, const TilesetSlot& slot, std::vector<PalettePage>& pages) {
    const Tileset& tileset = *slot.tileset;
    const auto cut_count = static_cast<std::uint32_t>(tileset.cutting.columns * tileset.cutting.rows);
    std::map<std::uint32_t, std::map<std::uint32_t, Rect>> by_sheet;
    for (const auto& [number, art] : tileset.composed)
        if (number >= cut_count && art.pieces.size() == 1 && !art.pieces[0].source.empty() &&
            !swatch_of(map, layer, {slot.first_id + number}).is_gap())
            by_sheet[art.pieces[0].sheet].emplace(number, art.pieces[0].source);

    PalettePage loose{.title = tileset.name, .tile_size = {32, 32}};
    for (const auto& [sheet, sources] : by_sheet) {
        const auto& [first, top] = *sources.begin();
        PalettePage page{tileset.sheets[sheet]->name(), row_length(sources), false, top.size()};
        for (const auto& [number, source] : sources) {
            if (page.columns > 0) page.swatches.resize(number - first + top.x / top.width % page.columns);
            if (page.columns > 0 || number == first || source != top)
                (page.columns > 0 ? page : loose).swatches.push_back(swatch_of(map, layer, {slot.first_id + number}));
        }
        if (page.columns > 0) pages.push_back(std::move(page));
    }
    pages.push_back(std::move(loose));
}

std::vector<const Layer*> tile_layers_of(const Map& map) {
    std::vector<const Layer*> layers;
    for (const Layer& layer : map.layers)
        if (layer.cells() && layer.cells()->authored == Authored::tiles) layers.push_back(&layer);
    return layers;
}

/// The layer itself, unless it is a layer of tiles that leaves terrains to the ground.
const Layer& terrain_layer(const Map& map, const Layer& layer) {
    const bool has_its_own =
        layer.cells()->authored != Authored::tiles || !rules_of(*layer.cells()).terrains(map, layer).empty();
    return has_its_own ? layer : *tile_layers_of(map).front();
}

PalettePage terrain_page(const Map& map, const Layer& layer) {
    PalettePage page{.title = "Terrains", .tile_size = layer.cells()->grid.cell};
    for (Terrain& terrain : rules_of(*layer.cells()).terrains(map, layer))
        page.swatches.push_back(
            {Ink::terrain(terrain.id), std::move(terrain.name), terrain.sample, distinct_color(terrain.id)});
    // Scores of shapes with numbers for names are told apart by eye, as in their own editor.
    page.shows_names = layer.cells()->authored == Authored::values || page.swatches.size() < 32;
    return page;
}

PalettePage value_page(const Map& map, const Layer& layer) {
    const CellLayer& cells = *layer.cells();
    PalettePage page{.title = "Values", .shows_names = !cells.legend.empty() && cells.legend.size() < 32};
    for (const ValueKind& kind : cells.legend)
        page.swatches.push_back({Ink::exact(kind.value), kind.name, {}, kind.color});
    for (std::uint32_t value = 1; cells.legend.empty() && value < 256; ++value)
        if (rules_of(cells).admit(map, layer, cells.bounds.origin(), value))
            page.swatches.push_back({Ink::exact(value), rules_of(cells).spell(value), {}, distinct_color(value)});
    return page;
}

}  // namespace

std::vector<PalettePage> palette_of(const Map& map, const Layer& layer) {
    if (!is_paintable(layer)) return {};
    std::vector<PalettePage> pages{terrain_page(map, terrain_layer(map, layer))};
    if (layer.cells()->authored == Authored::values) {
        if (pages[0].swatches.empty()) pages[0] = value_page(map, layer);
        return pages;
    }
    for (const TilesetSlot& slot : map.tilesets) {
        const Tileset& tileset = *slot.tileset;
        PalettePage sheet{tileset.name, tileset.cutting.columns, false, tileset.tile_size};
        for (int number = 0; number < tileset.cutting.columns * tileset.cutting.rows; ++number)
            sheet.swatches.push_back(swatch_of(map, layer, {slot.first_id + number}));
        pages.push_back(std::move(sheet));
        add_composed_pages(map, layer, slot, pages);
    }
    std::erase_if(pages, [](const PalettePage& page) { return std::ranges::all_of(page.swatches, &Swatch::is_gap); });
    return pages;
}

LayerId layer_for(const Map& map, const Layer& current, const Swatch& swatch) {
    if (swatch.ink.kind == Ink::Kind::terrain) return terrain_layer(map, current).id;
    const std::vector<const Layer*> layers = tile_layers_of(map);
    const auto found = map.find_tile(swatch.tile);
    if (layers.empty() || &current != layers.front() || !found) return current.id;
    const Image picture = found->tileset->picture(found->number);
    return std::ranges::all_of(picture.pixels(), [](Color color) { return color.a == 255; }) ? current.id
                                                                                             : layers.back()->id;
}

std::vector<Tile> tiles_of(const Map& map, const Layer& layer, const Swatch& swatch) {
    const auto sample = map.find_tile(swatch.tile);
    if (swatch.ink.kind != Ink::Kind::terrain || !sample) return {swatch.tile};
    std::vector<Tile> tiles;
    for (std::uint32_t number = 0; number < sample->tileset->traits.size(); ++number)
        if (const Tile tile{swatch.tile.id() - sample->number + number};
            terrain_of(map, layer, tile.bits) == swatch.ink.value)
            tiles.push_back(tile);
    return tiles;
}

}  // namespace tw::editor
