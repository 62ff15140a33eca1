// Tiles that an export makes to stand for what its target has no other way to hold.
#pragma once

#include <map>
#include <tuple>

#include <tilewright/world/map.hpp>

namespace tw::exporting {

/// Their ids follow the map's own. Asking twice gives the same tile.
class ExtraTiles {
public:
    explicit ExtraTiles(const Map& map);

    /// A copy of one of the map's tiles, animation and all: a cell has no tint of its own.
    Tile tinted(Tile tile, Color tint);
    Tile plain(Color color);
    /// Shows one of a layer's values, and carries its name, traits and properties.
    Tile swatch(const CellLayer& layer, std::uint32_t value);

    TilesetSlot slot() const { return {first_id_, std::make_shared<const Tileset>(tileset_)}; }

private:
    std::uint32_t add_tinted(const Tileset& from, std::uint32_t number, Color tint);
    std::uint32_t add(const SheetPtr& sheet, Point offset, const Traits& traits);

    const Map* map_;
    std::uint32_t first_id_;
    Tileset tileset_;
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> copies_;  ///< By tile id, or 0, and colour.
    std::multimap<std::uint32_t, std::tuple<ValueKind, Size, std::uint32_t>> swatches_;
};

}  // namespace tw::exporting
