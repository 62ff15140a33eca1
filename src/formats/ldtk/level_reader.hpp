// A level's background and layers.
#pragma once

#include "layer_rules.hpp"
#include "wiring.hpp"

namespace tw::ldtk {

/// The layers of the map that show one layer of a level.
struct ShownLayer {
    LayerInstance instance;
    LayerId id = 0;
    LayerId auto_tiles = 0;  ///< The same layer, or for an IntGrid its child.
    ValueColors colors;
    std::optional<Wiring> wiring;      ///< Its indexes count from the top layer, as the file does.
    std::shared_ptr<AutoLayer> rules;  ///< Null if it has no wiring.

    // Its cells as they were read.
    Cell corner;
    CellStore<std::uint32_t> values;
    CellStore<Tile> tiles;  ///< The top one of each cell.
    std::uint32_t first_tile = 1;
    std::map<Cell, std::vector<Tile>> stacks;  ///< From the bottom, for the cells that have several.
};

struct ShownLevel {
    Json json;
    std::vector<ShownLayer> layers;  ///< Back to front.
};

/// A stored tile of either kind, as any version of LDtk or another tool may have written it.
struct StoredTile {
    StoredTile(Json entry, const LayerInstance& instance, bool is_auto);

    Cell cell;  ///< From the level's top left. That of an auto tile is the matched one.
    Point at;
    std::optional<int> rule;      ///< Its uid.
    std::optional<Point> source;  ///< Its pixels in the sheet, which count before its id.
    std::optional<int> id;
    int flips = 0;
    double alpha = 1;
};

/// As much of a layer as can be read without the map, and so on any thread.
struct StoredLayer {
    LayerInstance instance;
    std::vector<StoredTile> tiles;
};

/// The top one first.
std::vector<StoredLayer> stored_layers(Json level, const Definitions& definitions, Size level_size);

class LevelReader {
public:
    LevelReader(const Definitions& definitions, Art& art, Map& map)
        : definitions_(&definitions), art_(&art), map_(&map) {}

    /// Adds the layers of a room that the map already has.
    ShownLevel read(Json level, std::size_t room, std::span<const StoredLayer> layers);

    /// What kept part of a level from being read.
    const Findings& errors() const { return errors_; }
    /// Faults that do not show in a picture.
    const Findings& faults() const { return faults_; }

private:
    const Room& room() const { return map_->rooms[room_]; }
    LayerId add(Layer layer);
    LayerId add_child(LayerId parent, CellLayer cells, LayerRole role = LayerRole::tiles);

    // level_reader.cpp
    void read_background(Json level);
    ShownLayer read_layer(const StoredLayer& stored);
    ObjectLayer read_entities(Json instance);
    void tie_rules(ShownLevel& level, std::span<const LayerInstance> top_first);

    // cell_reader.cpp
    CellLayer empty_cells(const LayerInstance& instance, Authored authored);
    void count_cells(const LayerInstance& instance, std::int64_t count);
    std::optional<TileStyle> style_of(const LayerInstance& instance) const;
    std::optional<TileStyle> style_for(const StoredLayer& stored);
    CellLayer read_values(const LayerInstance& instance);
    ValueColors add_value_colors(LayerId values);
    CellLayer read_auto_tiles(const StoredLayer& stored);
    CellLayer read_grid_tiles(const StoredLayer& stored, ShownLayer& shown);

    const Definitions* definitions_;
    Art* art_;
    Map* map_;
    std::size_t room_ = 0;
    std::int64_t cells_read_ = 0;
    std::map<int, std::shared_ptr<Piles>> piles_;  ///< One table for the layers of each definition.
    Findings errors_;
    Findings faults_;
};

}  // namespace tw::ldtk
