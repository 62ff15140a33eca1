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
        // Where a sheet starts with id 0, which is never drawn, its own editor erases with that.
        if (page.columns > 0 && slot.first_id + first == 1 && top.x > 0) page.swatches[0] = {Ink::exact(0), "No tile"};
        if (page.columns > 0) pages.push_back(std::move(page));
    }
    pages.push_back(std::move(loose));
}

PalettePage terrain_page(const Map& map, const Layer& layer) {
    PalettePage page{.title = "Terrains", .tile_size = layer.cells()->grid.cell};
    for (Terrain& terrain : rules_of(*layer.cells()).terrains(map, layer)) {
        const ValueKind* kind = layer.cells()->kind_of(terrain.id);
        page.swatches.push_back({Ink::terrain(terrain.id), std::move(terrain.name), terrain.sample,
                                 kind ? kind->color : distinct_color(terrain.id)});
    }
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
    const LayerId of_terrains = rules_of(*layer.cells()).layer_for(layer.id, std::nullopt).value_or(layer.id);
    std::vector<PalettePage> pages{terrain_page(map, *map.layer(of_terrains))};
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

std::vector<PalettePage> search_pages(const std::vector<PalettePage>& pages, std::string_view text) {
    const std::string wanted = fold_case(trim(text));
    if (wanted.empty()) return pages;
    std::vector<PalettePage> found{{.title = "Found", .shows_names = true}};
    for (const PalettePage& page : pages) {
        for (const Swatch& swatch : page.swatches)
            if (!swatch.is_gap() && fold_case(swatch.name).contains(wanted)) found.front().swatches.push_back(swatch);
        if (fold_case(page.title).contains(wanted)) found.push_back(page);
    }
    if (found.front().swatches.empty()) found.erase(found.begin());
    return found;
}

Ink first_ink(const Map& map, const Layer& layer, CellRect area) {
    constexpr int sampled_side = 64;
    const CellLayer& cells = *layer.cells();
    const CellRules& rules = rules_of(cells);
    const std::vector<Terrain> terrains = rules.terrains(map, layer);
    std::map<std::uint32_t, int> uses;
    for (const Cell cell :
         rectangle_cells(area.intersected({area.x, area.bottom() - sampled_side, sampled_side, sampled_side}))) {
        if (terrains.empty() && cells.authored_at(cell) != 0) ++uses[cells.authored_at(cell)];
        if (const auto terrain = rules.terrain_at(map, layer, cell);
            terrain && std::ranges::contains(terrains, *terrain, &Terrain::id))
            ++uses[*terrain];
    }
    if (const auto most = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
        most != uses.end())
        return terrains.empty() ? Ink::exact(most->first) : Ink::terrain(most->first);

    const auto is_useful = [&](const Swatch& swatch) {
        if (swatch.is_gap() || fold_case(swatch.name).contains("template")) return false;
        const auto tile = swatch.tile.empty() ? std::nullopt : map.find_tile(swatch.tile);
        if (!tile) return swatch.ink != Ink::exact(0);
        // What moves is mostly water, and no ground to start on.
        if (const TileDetails* details = map.details_of(swatch.tile); details && !details->animation.frames.empty())
            return false;
        const Image picture = tile->tileset->picture(tile->number);
        return std::ranges::any_of(picture.pixels(), [](Color color) { return color.a > 0; });
    };
    // Seen from above, one starts with ground that can be walked on.
    const auto is_ground = [&](const Swatch& swatch) {
        return map.traits_of(swatch.tile).blocked == 0 && is_useful(swatch);
    };
    for (const PalettePage& page : palette_of(map, layer)) {
        auto first = map.movement.side_view ? page.swatches.end() : std::ranges::find_if(page.swatches, is_ground);
        if (first == page.swatches.end()) first = std::ranges::find_if(page.swatches, is_useful);
        if (first != page.swatches.end()) return first->ink;
    }
    return terrains.empty() ? Ink::exact(1) : Ink::terrain(terrains.front().id);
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
