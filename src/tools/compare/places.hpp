// Where records show in their map, for naming and marking them.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include <tilewright/formats/loader.hpp>

namespace tw::comparing {

class Places {
public:
    struct Site {
        std::string layer;
        std::string room;
        LayerId layer_id = 0;
        Cell origin;               ///< Of a record's cells, in the layer's.
        std::optional<RectF> box;  ///< Of an object or a room, in the map's pixels.
    };

    Places(const Source& source, const Map& map) : source_(&source), map_(&map) {}

    /// Names come from the records where the map does not show it.
    Site site_of(const Address& address);

private:
    const Source* source_;
    const Map* map_;
    std::optional<std::unordered_map<Address, std::pair<LayerId, Cell>>> planes_;
};

/// The file where it lies, or as if it lay in the other's place if more of its art is found there.
DocumentPtr open_with_art(Loader& loader, const File& file, const File& other);

}  // namespace tw::comparing
