// Copied cells and objects that remember what their numbers stand for, so that they show the same in another map.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "session.hpp"

namespace tw::editor {

/// The calls that paste refuse by throwing.
class Clipping {
public:
    enum class Depth { layer, all_layers, all_with_objects };
    /// In a layer's own numbers.
    using Planes = std::vector<std::pair<std::string, Patch>>;

    /// From the current layer, or from all of its room that are on the same grid. Those keep their empty cells.
    Clipping(Session& session, CellRect area, Depth depth);
    Clipping(const Session& session, std::span<const Thing* const> things);

    bool has_cells() const { return !planes_.empty(); }
    bool has_objects() const { return !items_.empty(); }
    bool is_deep() const { return depth_ != Depth::layer; }
    /// Such as "12 cells".
    std::string summary() const;
    /// Where it was copied from, in the map's pixels.
    RectF box() const { return box_; }

    /// Adds those that the map lacks, as a step of its own, and gives their names.
    std::vector<std::string> bring_tilesets(Session& session) const;
    /// For the current layer or, if it is deep, for the layers of the same names.
    Planes planes_for(const Session& session) const;
    /// Moved that far from where they were copied.
    std::vector<Address> add_objects(const Session& session, Edit& edit, Vec2 way) const;

private:
    struct Plane {
        std::string layer;
        Patch patch;
        Authored authored;
        std::vector<ValueKind> legend;
    };
    struct Item {
        Record record;
        std::string layer;
        Vec2 position;
    };

    void add_item(const Source& source, const Thing& thing);
    std::optional<std::uint32_t> find_tile(const Map& map, Tile tile) const;
    std::uint32_t tile_in(const Map& map, Tile tile) const;
    Patch patch_for(const Plane& plane, const Map& map, const Layer& layer) const;

    Depth depth_ = Depth::layer;
    Map art_;  ///< Only its tilesets.
    RectF box_;
    std::vector<Plane> planes_;
    std::vector<Item> items_;
};

}  // namespace tw::editor
