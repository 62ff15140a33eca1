#include "clipping.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace tw::editor {

namespace {

bool is_same_file(const std::optional<File>& a, const std::optional<File>& b) { return a && b && same_file(*a, *b); }

bool is_same_sheet(const Sheet& a, const Sheet& b) {
    return a.file() && b.file() ? is_same_file(a.file(), b.file()) : a.name() == b.name();
}

/// Whether both cut that tile from the same place of the same picture, as two embedded tilesets may.
bool cut_alike(const Tileset& a, const Tileset& b, std::uint32_t number) {
    const std::optional<TileArt> first = a.art(number);
    const std::optional<TileArt> second = b.art(number);
    return first && second &&
           std::ranges::equal(first->pieces, second->pieces, [&](const Piece& mine, const Piece& theirs) {
               return mine.source == theirs.source && is_same_sheet(*a.sheets[mine.sheet], *b.sheets[theirs.sheet]);
           });
}

}  // namespace

Clipping::Clipping(const Map& map, const CellLayer& layer, CellRect area)
    : patch_(Patch::copy(layer, area)),
      authored_(layer.authored),
      art_{.tilesets = map.tilesets},
      legend_(layer.legend) {}

std::uint32_t Clipping::tile_in(const Map& map, Tile tile) const {
    const std::optional<TileRef> found = art_.find_tile(tile);
    if (!found) refuse("unknown-tile", {}, fmt::format("The copied tile {} is in no tileset", tile.id()));
    const Tileset& own = *found->tileset;
    const auto likeness = [&](const TilesetSlot& slot) {
        const Tileset& other = *slot.tileset;
        if (&other == &own || (is_same_file(other.file, own.file) && other.name == own.name)) return 3;
        if (!cut_alike(own, other, found->number)) return 0;
        return other.name == own.name ? 2 : 1;
    };
    const auto best = std::ranges::max_element(map.tilesets, {}, likeness);
    if (best == map.tilesets.end() || likeness(*best) == 0)
        refuse("missing-tileset", {},
               fmt::format("The copied cells need the tileset \"{}\", which this map lacks", own.name));
    return (best->first_id + found->number) | tile.flips();
}

std::uint32_t Clipping::value_in(const Layer& layer, std::uint32_t value) const {
    const auto own = std::ranges::find(legend_, value, &ValueKind::value);
    if (own == legend_.end() || own->name.empty()) return value;
    const CellLayer& cells = *layer.cells();
    if (const ValueKind* same = cells.kind_of(value); same && same->name == own->name) return value;
    const auto named = std::ranges::find(cells.legend, own->name, &ValueKind::name);
    if (named == cells.legend.end())
        refuse("unknown-terrain", {},
               fmt::format("The copied cells hold \"{}\", which layer \"{}\" lacks", own->name, layer.name));
    return named->value;
}

Result<Patch> Clipping::patch_for(const Map& map, const Layer& layer) const {
    return attempt([&] {
        const CellLayer& cells = *layer.cells();
        const bool of_tiles = authored_ == Authored::tiles;
        if (cells.authored != authored_)
            refuse(
                "not-paintable", {},
                fmt::format("{} were copied, and layer \"{}\" holds none", of_tiles ? "Tiles" : "Values", layer.name));
        Patch patch = patch_;
        if (patch.grid.kind != cells.grid.kind) patch.grid = cells.grid;
        std::map<std::uint32_t, std::uint32_t> known;
        for (Patch::Entry& entry : patch.entries) {
            const auto [number, is_new] = known.try_emplace(entry.authored);
            if (is_new) number->second = of_tiles ? tile_in(map, {entry.authored}) : value_in(layer, entry.authored);
            entry.authored = number->second;
        }
        return patch;
    });
}

}  // namespace tw::editor
