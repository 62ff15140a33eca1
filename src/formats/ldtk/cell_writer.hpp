// Writing a level's values, hand-placed tiles and auto tiles.
#pragma once

#include "../text/json_patch.hpp"
#include "members.hpp"
#include "project.hpp"

namespace tw::ldtk {

/// What the reader would make of the definitions that a project's records have now.
struct Edition {
    Edition(const Record& project, const File& file, Loader& loader);

    JsonFile json;
    Definitions definitions;
    Map map;  ///< Holds only the tilesets.
    Art art;
};

/// One level as it is to be written. It borrows all that it is given.
class CellWriter {
public:
    CellWriter(const Members& members, const Site& site, const Definitions& definitions, const Art& art);

    /// For a layer whose stored size is not LDtk's own count, and has no reason to change.
    void keep_size(const Record& layer, Size size) { instances_[index_of(layer)].size = size; }

    /// Adds the lists of cells and tiles to the members of a new layer.
    void fill(const Record& layer, const JsonLayout& layout, Properties& members) const;

    /// The layer as it was read.
    struct Former {
        const Record* level;
        const Record* layer;
        const ShownLayer* shown;
        const Art* art;
    };
    /// Changes as little as will do. Auto tiles are made anew only around the cells that differ, unless something that
    /// all of them depend on does.
    void update(const Record& layer, const Former& former, JsonPatcher& patcher) const;

private:
    class Lines;

    std::size_t index_of(const Record& layer) const { return &layer - level_->children().data(); }
    void update_values(const Record& layer, const Former& former, JsonPatcher& patcher) const;
    void update_grid_tiles(const Record& layer, const Former& former, JsonPatcher& patcher) const;
    void update_auto_tiles(const Record& layer, const Former& former, JsonPatcher& patcher) const;
    std::vector<std::string> all_auto_tiles(const Wiring& wiring, const Lines& lines) const;

    const Record* level_;
    const Definitions* definitions_;
    const Art* art_;
    JsonFile outline_;  ///< The level without its cells and entities.
    std::vector<LayerInstance> instances_;
};

}  // namespace tw::ldtk
