// The shapes that RPG Maker's editors give autotiles. The editors are closed, so the rules were measured on real maps.
#pragma once

#include <map>

#include <tilewright/world/layer.hpp>

#include "engine.hpp"

namespace tw::rpg {

/// Borrows the layer, and remembers what it saw of it: make a new one after the layer changes.
class ShapeChooser {
public:
    ShapeChooser(Engine engine, const CellLayer& layer) : engine_(engine), layer_(&layer) {}

    /// The cell's tile with the shape that suits its neighbours. A plain tile is given back as it is.
    Tile fitted(Cell cell);
    /// Every cell whose fitted tile could change if these were painted, these included. Walls are compared by their
    /// whole height, so this reaches up and down along them.
    std::vector<Cell> affected_by(std::span<const Cell> painted);

private:
    /// The first and last row of an unbroken column of one kind.
    struct Run {
        int top = 0;
        int bottom = 0;
        friend bool operator==(Run, Run) = default;
    };

    const Autotile* kind_at(Cell cell) const { return kind_of(engine_, layer_->tiles.at(cell).id()); }
    Run run_at(Cell cell);
    bool joins(const Autotile& kind, Cell cell, Cell step);
    bool wall_joins_sideways(const Autotile& kind, Cell cell, Cell next);

    Engine engine_;
    const CellLayer* layer_;
    std::map<Cell, int> run_tops_;  ///< By each run's lowest cell.
};

/// A layer's cells after a merge, with the autotiles fitted where the sides' work meets. A shape stays, frozen or not,
/// if it has the neighbours that it had on its own side.
CellStore<std::uint32_t> mended_shapes(Engine engine, Size size, const CellStore<std::uint32_t>& merged,
                                       const CellStore<std::uint32_t>& ours, const CellStore<std::uint32_t>& theirs);

}  // namespace tw::rpg
