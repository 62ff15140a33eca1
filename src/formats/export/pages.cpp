#include "pages.hpp"

#include <algorithm>
#include <map>

#include <tilewright/world/cell_rules.hpp>

namespace tw::exporting {

namespace {

/// Gives the first place of each tile.
std::map<std::uint32_t, std::uint32_t> append_frames(const Tileset& old, Page& page) {
    const std::size_t own = page.tiles.size();
    std::map<std::uint32_t, std::uint32_t> places;
    for (std::size_t place = 0; place < own; ++place)
        if (page.tiles[place]) places.emplace(*page.tiles[place], place);
    page.tiles.resize(ceil_div<std::size_t>(own, page.columns) * page.columns);
    for (std::size_t place = 0; place < own; ++place)
        if (const TileDetails* details = page.tiles[place] ? old.details_of(*page.tiles[place]) : nullptr)
            for (const Animation::Frame& frame : details->animation.frames)
                if (places.emplace(frame.tile, page.tiles.size()).second) page.tiles.emplace_back(frame.tile);
    return places;
}

SheetPtr sheet_of_page(const TilesetPtr& old, const Page& page) {
    const Size tile = old->tile_size;
    const int columns = page.columns;
    const Size size{columns * tile.width, ceil_div(static_cast<int>(page.tiles.size()), columns) * tile.height};
    return Sheet::make({.name = page.name, .size = size, .decode = [=, tiles = page.tiles] -> Result<Image> {
                            Image image(size);
                            for (int place = 0; place < std::ssize(tiles); ++place)
                                if (tiles[place])
                                    image.paste(old->picture(*tiles[place]), Rect::at({}, tile),
                                                {place % columns * tile.width, place / columns * tile.height});
                            return image;
                        }});
}

}  // namespace

std::uint32_t Page::put(Cell at, std::uint32_t tile) {
    const auto place = static_cast<std::uint32_t>(at.y * columns + at.x);
    tiles.resize(std::max<std::size_t>(tiles.size(), place + 1));
    tiles[place] = tile;
    return place;
}

WangSet& Page::add_terrain(const std::string& terrain, WangSet::Kind kind, Color color) {
    return wang_sets.emplace_back(WangSet{.name = terrain, .kind = kind, .terrains = {{terrain, color}}});
}

std::vector<Page> pages_of(const Map& map, const TilesetSlot& slot) {
    for (const Layer& layer : map.layers)
        if (const auto* maker = layer.cells() ? dynamic_cast<const PageMaker*>(layer.cells()->rules.get()) : nullptr)
            if (std::vector<Page> pages = maker->pages(slot); !pages.empty()) return pages;
    return {};
}

Tileset tileset_of_page(const TilesetPtr& old, Page page) {
    const std::map<std::uint32_t, std::uint32_t> places = append_frames(*old, page);
    Tileset tileset = Tileset::cut(page.name, sheet_of_page(old, page), old->tile_size);
    tileset.properties = old->properties;
    tileset.wang_sets = std::move(page.wang_sets);
    tileset.traits.resize(page.tiles.size());
    for (std::uint32_t place = 0; place < page.tiles.size(); ++place) {
        if (!page.tiles[place]) continue;
        tileset.traits[place] = old->traits_of(*page.tiles[place]);
        if (page.is_derived) tileset.traits[place].see_through = true;
        const TileDetails* details = old->details_of(*page.tiles[place]);
        if (!details) continue;
        for (Animation::Frame& frame : (tileset.details[place] = *details).animation.frames)
            frame.tile = places.at(frame.tile);
    }
    for (const std::uint32_t place : page.spares) tileset.details[place].probability = 0;
    return tileset;
}

}  // namespace tw::exporting
