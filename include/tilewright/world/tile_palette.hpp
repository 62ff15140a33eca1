// How a format's own editor lays out its tiles to choose from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/world/cell_rules.hpp>

namespace tw {

struct PalettePage {
    struct Entry {
        Tile tile;
        std::optional<std::uint32_t> terrain;  ///< Set if the tile is the sample of this terrain.
    };

    std::string name;
    int columns = 8;
    std::vector<Entry> entries;  ///< In reading order.
};

/// Offered by rules whose tile ids do not simply follow one sheet.
class TilePalette {
public:
    virtual ~TilePalette() = default;
    virtual std::vector<PalettePage> pages() const = 0;
    /// The tiles that an author thinks of as one with this tile, itself included: all the shapes of an autotile.
    virtual std::vector<Tile> family(Tile tile) const = 0;
};

/// Null if the layer's rules offer none.
inline const TilePalette* palette_of(const CellLayer& layer) {
    return dynamic_cast<const TilePalette*>(layer.rules.get());
}

}  // namespace tw
