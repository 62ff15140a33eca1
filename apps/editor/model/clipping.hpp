// Copied cells that remember what their numbers stand for, so that they show the same in another map.
#pragma once

#include <vector>

#include <tilewright/world/map.hpp>
#include <tilewright/world/patch.hpp>

namespace tw::editor {

class Clipping {
public:
    Clipping(const Map& map, const CellLayer& layer, CellRect area);

    std::size_t size() const { return patch_.entries.size(); }
    /// In that layer's numbers. Refuses if the map lacks one of the tiles or terrains.
    [[nodiscard]] Result<Patch> patch_for(const Map& map, const Layer& layer) const;

private:
    std::uint32_t tile_in(const Map& map, Tile tile) const;
    std::uint32_t value_in(const Layer& layer, std::uint32_t value) const;

    Patch patch_;
    Authored authored_;
    Map art_;  ///< Only its tilesets.
    std::vector<ValueKind> legend_;
};

}  // namespace tw::editor
