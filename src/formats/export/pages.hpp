// How a format's autotiles are laid out for tools that paint with whole tiles.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/world/map.hpp>

namespace tw::exporting {

/// One sheet of finished tiles. A place on it counts in reading order.
struct Page {
    std::string name;
    int columns = 1;
    /// The old tile at each place. One may stand at several, with other labels; the map's cells get the first.
    std::vector<std::optional<std::uint32_t>> tiles;
    std::vector<WangSet> wang_sets;     ///< By place.
    std::vector<std::uint32_t> spares;  ///< Places that belong to a terrain, but that painting never picks.
    bool is_derived = false;            ///< Its tiles have no say in passage.

    /// Gives the place.
    std::uint32_t put(Cell at, std::uint32_t tile);
    /// A set of one terrain that joins its like, with nothing around it.
    WangSet& add_terrain(const std::string& terrain, WangSet::Kind kind, Color color);
};

/// A second base of those CellRules whose terrains can become Wang sets.
class PageMaker {
public:
    virtual ~PageMaker() = default;
    /// None if the tileset is not one that these rules paint with. All tiles on them have the tileset's tile size.
    virtual std::vector<Page> pages(const TilesetSlot& slot) const = 0;
};

std::vector<Page> pages_of(const Map& map, const TilesetSlot& slot);
/// A plain cut. The later frames of animations follow in rows of their own.
Tileset tileset_of_page(const TilesetPtr& old, Page page);

}  // namespace tw::exporting
