#include "lowering.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <tilewright/world/sheet_problems.hpp>

#include "pages.hpp"

namespace tw::exporting {

namespace {

std::vector<std::uint8_t> used_ids(const Map& map) {
    std::vector<std::uint8_t> used(map.id_count());
    for (const Layer& layer : map.layers) {
        if (layer.cells()) layer.cells()->tiles.for_each([&](Cell /*cell*/, Tile tile) { used[tile.id()] = 1; });
        if (layer.objects())
            for (const Object& object : layer.objects()->objects)
                if (object.picture) used[object.picture->tile.id()] = 1;
    }
    return used;
}

void renumber(Map& map, const std::vector<Renumbering>& moved) {
    for (Layer& layer : map.layers) {
        if (CellLayer* cells = layer.cells())
            std::exchange(cells->tiles, {}).for_each([&](Cell cell, Tile tile) {
                cells->tiles.set(cell, {tile.flips() | moved[tile.id()].id});
            });
        if (!layer.objects()) continue;
        for (Object& object : layer.objects()->objects) {
            if (!object.picture) continue;
            Tile& tile = object.picture->tile;
            object.picture->pose.pivot += to_vec2(moved[tile.id()].padding);
            tile.bits = tile.flips() | moved[tile.id()].id;
        }
    }
}

}  // namespace

bool is_plain_cut(const Tileset& tileset) {
    const Tileset::Cutting& cutting = tileset.cutting;
    return tileset.composed.empty() && !tileset.sheets.empty() && !tileset.tile_size.empty() &&
           cutting ==
               Tileset::cut({}, tileset.sheets.front(), tileset.tile_size, cutting.margin, cutting.spacing).cutting;
}

bool is_plain_collection(const Tileset& tileset) {
    return tileset.cutting.columns * tileset.cutting.rows == 0 &&
           std::ranges::all_of(tileset.composed, [&](const auto& entry) {
               const TileArt& art = entry.second;
               if (art.pieces.size() != 1) return false;
               const std::uint32_t index = art.pieces.front().sheet;
               const Sheet& sheet = *tileset.sheets[index];
               // Tiled applies no colour key to the pictures of a collection.
               return !sheet.color_key() && art == TileArt{sheet.size(), {{index, Rect::at({}, sheet.size()), {}}}, {}};
           });
}

bool is_on_disk(const Sheet& sheet) {
    constexpr std::array<std::string_view, 5> known{".png", ".bmp", ".jpg", ".jpeg", ".gif"};
    return sheet.file() && sheet.file()->disk_path() && !sheet.is_stand_in() &&
           std::ranges::contains(known, sheet.file()->extension());
}

/// The passes have become layers. Only a passage rule that asks for them needs them still.
TilesetPtr Lowering::embedded(Tileset tileset, PassageRule rule) const {
    tileset.file.reset();
    for (Traits& traits : tileset.traits) {
        if (rule != PassageRule::down_to_ground) traits.pass = 0;
        if (!dialect_.is_engine) traits.sort_rows = 0;
    }
    return std::make_shared<const Tileset>(std::move(tileset));
}

const Lowering::Paged* Lowering::paged(const Map& source, std::size_t slot) {
    if (slot >= source.tilesets.size()) return nullptr;
    const TilesetPtr& tileset = source.tilesets[slot].tileset;
    if (const auto known = paged_.find(tileset); known != paged_.end()) return &known->second;
    const std::vector<Page> pages = pages_of(source, source.tilesets[slot]);
    if (pages.empty()) return nullptr;

    losses_.add(Severity::note, "autotiles become terrains, which know only the eight neighbours of a cell");
    Paged& made = paged_[tileset];
    made.ids.resize(tileset->count());
    std::uint32_t first_id = 1;
    for (const Page& page : pages) {
        for (std::size_t place = page.tiles.size(); place-- > 0;)
            if (page.tiles[place]) made.ids[*page.tiles[place]] = first_id + place;
        made.pages.push_back({first_id, embedded(tileset_of_page(tileset, page), source.movement.rule)});
        first_id += made.pages.back().tileset->count();
    }
    spare_art_.insert_range(tileset->sheets);
    return &made;
}

void Lowering::add_pages(const Paged& paged, const Tileset& tileset, std::span<std::uint8_t> used,
                         std::span<Renumbering> moved, Lowered& lowered) {
    const std::uint32_t before = lowered.map.id_count() - 1;
    for (const auto& [first_id, page] : paged.pages) {
        lowered.map.tilesets.push_back({before + first_id, page});
        lowered.shared.insert(before + first_id);
    }
    for (std::uint32_t number = 0; number < used.size(); ++number) {
        if (paged.ids[number] == 0 || !std::exchange(used[number], 0)) continue;
        moved[number].id = before + paged.ids[number];
        for (const Piece& piece : tileset.art(number).value_or(TileArt{}).pieces) note_art(tileset.sheets[piece.sheet]);
    }
}

Lowered Lowering::lower(const Map& source) {
    Lowered lowered{lower_layers(source, dialect_, losses_)};
    Map& map = lowered.map;
    std::vector<std::uint8_t> used = used_ids(map);
    std::vector<Renumbering> moved(used.size());
    const std::vector<TilesetSlot> old = std::exchange(map.tilesets, {});
    for (std::size_t i = 0; i < old.size(); ++i) {
        const auto& [old_first, tileset] = old[i];
        // A tileset that has grown since its map was saved reaches under the next one.
        const std::uint32_t count = std::min<std::size_t>(
            tileset->count(), (i + 1 < old.size() ? old[i + 1].first_id : used.size()) - old_first);
        const auto own_used = std::span(used).subspan(old_first, count);
        const auto own_moved = std::span(moved).subspan(old_first, count);
        const Paged* pages = paged(source, i);
        if (pages) add_pages(*pages, *tileset, own_used, own_moved, lowered);

        const std::uint32_t first_id = std::max(map.id_count(), old_first);
        if (const bool named = !pages && dialect_.can_name(*tileset); named || (!pages && is_plain_cut(*tileset))) {
            map.tilesets.push_back({first_id, named ? tileset : embedded(*tileset, map.movement.rule)});
            lowered.shared.insert(first_id);
            for (std::uint32_t number = 0; number < count; ++number) own_moved[number].id = first_id + number;
            continue;
        }
        const std::size_t known = map.tilesets.size();
        for (const SheetPtr& sheet :
             split_tileset(*tileset, own_used, pages != nullptr, map, first_id, own_moved, losses_))
            note_art(sheet);
        for (TilesetSlot& slot : std::span(map.tilesets).subspan(known)) {
            slot.tileset = embedded(*slot.tileset, map.movement.rule);
            if (tileset->file && !pages) lowered.shared.insert(slot.first_id);
        }
    }
    renumber(map, moved);
    return lowered;
}

void Lowering::note_art(const SheetPtr& sheet) {
    if (sheet->problem()) faulty_art_.insert(sheet);
}

Findings Lowering::findings(const std::string& file) const {
    std::vector<SheetPtr> spare;
    std::ranges::set_difference(spare_art_, faulty_art_, std::back_inserter(spare));
    Findings found = sheet_problems({faulty_art_.begin(), faulty_art_.end()});
    for (Finding& unseen : sheet_problems(spare)) found.emplace_back(std::move(unseen)).severity = Severity::note;
    found.append_range(losses_.findings(file));
    return found;
}

}  // namespace tw::exporting
