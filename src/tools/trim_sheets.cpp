#include <tilewright/tools/trim_sheets.hpp>

#include <algorithm>
#include <map>

#include <tilewright/codec/image_top.hpp>

namespace tw {

namespace {

/// Past this, looking at every cell costs more than trimming can save.
constexpr std::int64_t most_cells_to_trim_for = 1 << 17;

template <class Visit>
void for_each_tile_shown(const Layer& layer, Visit visit) {
    if (const CellLayer* cells = layer.cells()) cells->tiles.for_each([&](Cell, Tile tile) { visit(tile); });
    if (const auto* placed = std::get_if<PlacedLayer>(&layer.content))
        for (const PlacedTile& tile : placed->tiles) visit(tile.tile);
    if (const ObjectLayer* objects = layer.objects())
        for (const Object& object : objects->objects)
            if (object.picture) visit(object.picture->tile);
}

std::map<const Sheet*, int> rows_in_use(const Map& map) {
    std::map<const Sheet*, int> rows;
    const auto use = [&](const Tileset& tileset, std::uint32_t number) {
        for (const Piece& piece : tileset.art(number).value_or(TileArt{}).pieces) {
            int& needed = rows[tileset.sheets[piece.sheet].get()];
            needed = std::max(needed, piece.source.bottom());
        }
    };
    std::vector<bool> seen(map.id_count());
    for (const Layer& layer : map.layers) {
        for_each_tile_shown(layer, [&](Tile tile) {
            if (tile.id() >= seen.size() || seen[tile.id()]) return;
            seen[tile.id()] = true;
            const std::optional<TileRef> found = map.find_tile(tile);
            if (!found) return;
            use(*found->tileset, found->number);
            if (const TileDetails* details = map.details_of(tile))
                for (const Animation::Frame& frame : details->animation.frames) use(*found->tileset, frame.tile);
        });
    }
    return rows;
}

SheetPtr trimmed_sheet(const Sheet& sheet, int rows) {
    const auto decode = [file = *sheet.file(), rows] {
        return file.read().and_then(
            [&](const std::string& bytes) { return decode_image_top(bytes, file.display(), rows); });
    };
    return Sheet::make({sheet.name(), sheet.size(), decode, std::nullopt, sheet.color_key()});
}

}  // namespace

void trim_sheets(Map& map) {
    std::int64_t cells = 0;
    for (const Layer& layer : map.layers) cells += layer.cells() ? layer.cells()->tiles.extent().size().area() : 0;
    if (cells > most_cells_to_trim_for) return;

    std::map<const Sheet*, SheetPtr> replacements;
    for (const auto& [sheet, rows] : rows_in_use(map)) {
        constexpr int least_pixels_saved = 1 << 16;
        if (sheet->file() && !sheet->is_stand_in() && rows > 0 &&
            Size{sheet->size().width, sheet->size().height - rows}.area() >= least_pixels_saved)
            replacements[sheet] = trimmed_sheet(*sheet, rows);
    }
    for (TilesetSlot& slot : map.tilesets) {
        const Tileset& whole = *slot.tileset;
        if (std::ranges::none_of(whole.sheets,
                                 [&](const SheetPtr& sheet) { return replacements.contains(sheet.get()); }))
            continue;
        Tileset copy = whole;
        for (SheetPtr& sheet : copy.sheets)
            if (const auto found = replacements.find(sheet.get()); found != replacements.end()) sheet = found->second;
        slot.tileset = std::make_shared<const Tileset>(std::move(copy));
    }
}

}  // namespace tw
