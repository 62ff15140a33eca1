// Bringing any map into the shape that other tools can hold, with the same picture: first its layers, then its
// tilesets.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include <tilewright/formats/converted.hpp>
#include <tilewright/world/map.hpp>

namespace tw::exporting {

/// What differs between the tools.
struct Dialect {
    std::string name;
    /// It has a camera, fills rectangles, and sorts tiles among objects by their rows.
    bool is_engine = false;
    /// Where it puts the box of cell 0,0 in a map of so many rows.
    std::function<Point(const Grid& grid, int rows)> origin;
    /// Whether a map may name the tileset's own file instead of holding it.
    std::function<bool(const Tileset&)> can_name = [](const Tileset& /*tileset*/) { return false; };
};

/// Where a map lies in the other tool, whose cells start at 0,0 unless the map is infinite.
struct LoweredGrid {
    Grid grid;
    CellRect cells;
    bool endless = false;
    Cell shift;   ///< From the map's cells to the tool's.
    Point moved;  ///< From the map's pixels to the tool's.

    CellLayer blank_layer() const { return {.grid = grid, .bounds = cells, .endless = endless}; }
    bool holds(Cell cell) const { return endless || cells.contains(cell); }
};
LoweredGrid lower_grid(const Map& map, const Dialect& dialect, Losses& losses);

/// Gives tile layers on one grid, object layers, plain image layers and groups, with unique object ids and no unknown
/// tiles. Only an engine's have passes and colour layers. New art goes into one more tileset.
Map lower_layers(const Map& map, const Dialect& dialect, Losses& losses);

/// The layer's picture as it is shown, cropped, scaled and clipped. Adjusts the layer's offset and period to match.
SheetPtr lower_picture(Layer& layer, const ImageLayer& image, Rect canvas, Losses& losses);

/// Where an old tile has gone.
struct Renumbering {
    std::uint32_t id = 0;
    Point padding;  ///< How far its picture lies from the top left of the new one.
};

/// Appends plain cuts and plain collections that hold the tileset's tiles, and fills in `moved`, which like `used`
/// counts by old tile numbers. Gives the sheets whose pixels went into new ones.
std::set<SheetPtr> split_tileset(const Tileset& tileset, std::span<const std::uint8_t> used, bool only_used, Map& map,
                                 std::uint32_t first_id, std::span<Renumbering> moved, Losses& losses);

/// Whether it is one sheet cut into as many tiles as fit, and whether each of its tiles is one whole sheet.
bool is_plain_cut(const Tileset& tileset);
bool is_plain_collection(const Tileset& tileset);
/// Whether the sheet is a file that other tools can open.
bool is_on_disk(const Sheet& sheet);

struct Lowered {
    Map map;  ///< Only a tileset that it can name keeps its `file`.
    /// The first ids of the tilesets that do not depend on what the map holds, so that other maps may share them.
    std::set<std::uint32_t> shared;
};

/// Lowers the maps of one export. A tileset that they share is laid out once.
class Lowering {
public:
    explicit Lowering(Dialect dialect) : dialect_(std::move(dialect)) {}

    Lowered lower(const Map& source);
    Losses& losses() { return losses_; }
    /// A sheet that is written as it is, and may be a stand-in.
    void note_art(const SheetPtr& sheet);
    /// The art that had to be stood in for, and then the losses.
    Findings findings(const std::string& file) const;

private:
    struct Paged {
        std::vector<TilesetSlot> pages;  ///< Their ids count from 1.
        std::vector<std::uint32_t> ids;  ///< By old tile number; 0 if no page has it.
    };

    const Paged* paged(const Map& source, std::size_t slot);
    /// Takes the tiles that it places out of `used`.
    void add_pages(const Paged& paged, const Tileset& tileset, std::span<std::uint8_t> used,
                   std::span<Renumbering> moved, Lowered& lowered);
    TilesetPtr embedded(Tileset tileset, PassageRule rule) const;

    Dialect dialect_;
    Losses losses_;
    std::map<TilesetPtr, Paged> paged_;
    std::set<SheetPtr> faulty_art_;
    std::set<SheetPtr> spare_art_;  ///< Went into pages, but no map shows it.
};

}  // namespace tw::exporting
