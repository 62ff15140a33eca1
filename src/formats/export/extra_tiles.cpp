#include "extra_tiles.hpp"

#include <tilewright/world/cell_rules.hpp>

namespace tw::exporting {

ExtraTiles::ExtraTiles(const Map& map)
    : map_(&map), first_id_(map.id_count()), tileset_{.name = "extras", .tile_size = map.grid.cell} {}

Tile ExtraTiles::tinted(Tile tile, Color tint) {
    if (tint == white) return tile;
    const auto [entry, is_new] = copies_.try_emplace({tile.id(), to_hex(tint)});
    if (is_new) {
        const auto [from, number] = *map_->find_tile(tile);
        entry->second = add_tinted(*from, number, tint);
        if (const TileDetails* original = from->details_of(number)) {
            TileDetails details = *original;
            for (Animation::Frame& frame : details.animation.frames) frame.tile = add_tinted(*from, frame.tile, tint);
            tileset_.details[entry->second] = std::move(details);
        }
    }
    return {tile.flips() | (first_id_ + entry->second)};
}

Tile ExtraTiles::plain(Color color) {
    const auto [entry, is_new] = copies_.try_emplace({0, to_hex(color)});
    if (is_new) entry->second = add(Sheet::from_image("colour", Image(tileset_.tile_size, color)), {}, {});
    return {first_id_ + entry->second};
}

Tile ExtraTiles::swatch(const CellLayer& layer, std::uint32_t value) {
    const ValueKind* listed = layer.kind_of(value);
    const ValueKind unlisted{value};
    const ValueKind& kind = listed ? *listed : unlisted;
    for (auto [known, end] = swatches_.equal_range(value); known != end; ++known)
        if (const auto& [old_kind, size, number] = known->second; old_kind == kind && size == layer.grid.cell)
            return {first_id_ + number};

    Traits traits = kind.traits;
    traits.see_through = map_->movement.rule != PassageRule::any_blocks;
    const Color color = faded(kind.color.a == 0 ? distinct_color(value) : kind.color, 0.6);
    const std::uint32_t number = add(Sheet::from_image("value", Image(layer.grid.cell, color)), {}, traits);
    TileDetails& details = tileset_.details[number];
    details.properties = kind.properties;
    const std::string spelled = rules_of(layer).spell(value);
    set(details.properties, "value", spelled == std::to_string(value) ? Value(value) : Value(spelled));
    if (!kind.name.empty()) set(details.properties, "name", kind.name);
    swatches_.emplace(value, std::tuple(kind, layer.grid.cell, number));
    return {first_id_ + number};
}

std::uint32_t ExtraTiles::add_tinted(const Tileset& from, std::uint32_t number, Color tint) {
    const TileArt art = from.art(number).value_or(TileArt{{1, 1}});
    Image picture = from.has(number) ? from.picture(number) : Image(art.size);
    for (Color& pixel : picture.pixels()) pixel = pixel * tint;
    const SheetPtr original = art.pieces.empty() ? nullptr : from.sheets[art.pieces.front().sheet];
    const SheetPtr sheet =
        Sheet::make({.name = original ? original->name() : from.name,
                     .size = art.size,
                     .decode = [picture = std::move(picture)] mutable -> Result<Image> { return std::move(picture); },
                     .problem = original ? original->problem() : std::nullopt});
    return add(sheet, art.offset, from.traits_of(number));
}

std::uint32_t ExtraTiles::add(const SheetPtr& sheet, Point offset, const Traits& traits) {
    tileset_.traits.push_back(traits);
    return tileset_.add_tile(sheet, std::nullopt, offset);
}

}  // namespace tw::exporting
