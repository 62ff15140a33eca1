// A tileset as one page for each of its sheets. An autotile's shapes lie where its block does, eight to a row.
#include <algorithm>

#include <fmt/format.h>

#include "rules.hpp"

namespace tw::rpg {

namespace {

using exporting::Page;

constexpr int shapes_across = 8;

WangSet::Labels labels_within(Borders b, bool has_corners) {
    const auto corner = [&](bool own, bool one_side, bool other) { return has_corners && !own && !one_side && !other; };
    return {!b.top,    corner(b.top_right, b.top, b.right),     !b.right, corner(b.bottom_right, b.bottom, b.right),
            !b.bottom, corner(b.bottom_left, b.bottom, b.left), !b.left,  corner(b.top_left, b.top, b.left)};
}

void add_autotiles(Page& page, const Tileset& tileset, Engine engine, std::size_t slot) {
    page.columns = engine == Engine::xp ? shapes_across : 8 * shapes_across;
    int top = 0;
    for (const Autotile& kind : kinds_of(engine)) {
        if (kind.slot != slot) continue;
        const int column = static_cast<int>(kind.index % 8);
        if (column == 0) top = ceil_div(static_cast<int>(page.tiles.size()), page.columns);
        const int shapes = shape_count(kind.block);
        const bool has_corners = shapes > sample_shape;
        WangSet& set = page.add_terrain(name_of(engine, kind), has_corners ? WangSet::Kind::mixed : WangSet::Kind::edge,
                                        distinct_color(kind.number));
        // A waterfall has no top or bottom edge, so each of its shapes stands for the four ways of having them.
        const int copies = kind.block == QuarterBlock::waterfall ? 4 : 1;
        for (int i = 0; i < copies * shapes; ++i) {
            const std::uint32_t place = page.put({column * shapes_across + i % shapes_across, top + i / shapes_across},
                                                 kind.first_id + i % shapes);
            Borders borders = *borders_of(kind.block, i % shapes);
            borders.top |= (i / shapes & 1) != 0;
            borders.bottom |= (i / shapes & 2) != 0;
            if (i != sample_shape) set.tiles[place] = labels_within(borders, has_corners);
        }
        const Image island = tileset.picture(kind.first_id + std::min(shapes, sample_shape) - 1);
        if (std::ranges::all_of(island.pixels(), [](Color pixel) { return pixel.a == 0; })) page.wang_sets.pop_back();
    }
}

}  // namespace

std::vector<Page> TileRules::pages(const TilesetSlot& slot) const {
    if (slot.first_id != 0) return {};
    const auto named = [&](std::string_view part) {
        return Page{std::string(trim(fmt::format("{} {}", slot.tileset->name, part)))};
    };
    std::vector<Page> made;
    const std::span<const Slot> sheets = slots_of(engine_);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        const Slot& sheet = sheets[i];
        if (tiles_->record.sheets[i].empty() || sheet.first_id >= tiles_->id_count) continue;
        Page& page = made.emplace_back(named(sheet.name));
        page.columns = sheet.tiles.width;
        if (sheet.autotiles) add_autotiles(page, *slot.tileset, engine_, i);
        for (std::uint32_t id = sheet.first_id; !sheet.autotiles && sheet.holds(id) && id < tiles_->id_count; ++id)
            page.put(place_on_sheet(sheet, id), id);
    }
    if (engine_ == Engine::xp) return made;

    Page& derived = made.emplace_back(named("shadows"));
    derived.columns = 16;
    derived.is_derived = true;
    derived.tiles.emplace_back();
    for (std::uint32_t quarters = 1; quarters < 16; ++quarters)
        derived.tiles.emplace_back(tiles_->shadow(quarters).id());
    for (const auto& [table, legs] : tiles_->legs) derived.tiles.emplace_back(legs);
    return made;
}

}  // namespace tw::rpg
