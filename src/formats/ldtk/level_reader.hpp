// A level's background, layers and entities.
#pragma once

#include <set>

#include "art.hpp"

namespace tw::ldtk {

class LevelReader {
public:
    LevelReader(const Definitions& definitions, Art& art, Map& map)
        : definitions_(&definitions), art_(&art), map_(&map) {}

    /// Adds the layers of a room that the map already has.
    void read(Json level, std::size_t room);

    /// What kept part of a level from being read.
    const Findings& errors() const { return errors_; }
    /// Faults that do not show in a picture. References are followed only if every level was read.
    Findings faults(bool all_levels_read) const;

private:
    struct Reference {
        std::string target;
        Place place;
        std::string field;
    };

    const Room& room() const { return map_->rooms[room_]; }
    Place place_of(Json value, std::optional<Cell> cell = {}) const;
    LayerId add(Layer layer);

    void read_background(Json level);
    void read_layer(const LayerInstance& instance);
    CellLayer read_values(const LayerInstance& instance);
    void add_value_colors(const Layer& layer, LayerId id);
    PlacedLayer read_tiles(const LayerInstance& instance, Json tiles);
    ObjectLayer read_entities(Json instance);
    Object read_entity(Json entity);
    void note_references(Json owner);

    const Definitions* definitions_;
    Art* art_;
    Map* map_;
    std::size_t room_ = 0;
    std::int64_t cells_read_ = 0;
    std::int64_t entities_read_ = 0;
    std::set<std::string, std::less<>> entity_ids_;
    std::vector<Reference> references_;
    Findings errors_;
    Findings faults_;
};

}  // namespace tw::ldtk
