// Runs a layer's rules as LDtk does, tile for tile and in its order.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <tilewright/grid/cell_store.hpp>
#include <tilewright/world/tile.hpp>

#include "rule_list.hpp"

namespace tw::ldtk {

/// What the rules read. Cells elsewhere in this file count from `corner`.
struct Ground {
    Cell corner;
    const CellStore<std::uint32_t>* values = nullptr;
    const CellStore<Tile>* cover = nullptr;  ///< No rule runs where this has a tile.

    bool is_covered(Cell cell) const { return cover && !cover->at(corner + cell).empty(); }
};

struct AutoTile {
    Cell cell;  ///< The matched one, wherever the tile lands.
    Point at;   ///< In the layer's pixels.
    int id = 0;
    int flips = 0;
    std::size_t rule = 0;  ///< Index into the list.

    friend bool operator==(const AutoTile&, const AutoTile&) = default;
};

/// The tiles of an area, as the threads left them.
struct Tiling {
    /// A tile, and its place from its cell before any flip.
    struct Piece {
        int id;
        Point offset;
    };
    /// Writing these is most of a run's time, so they are small.
    struct Packed {
        std::uint32_t piece;
        std::uint32_t x : 25;
        std::uint32_t row : 5;  ///< Within the band.
        std::uint32_t flips : 2;
    };
    struct Band {
        static constexpr int height = 32;
        int top = 0;
        std::vector<Piece> pieces;
        std::vector<Packed> tiles;
        std::vector<std::size_t> starts;  ///< Of each rule's tiles, and then their end.
        std::vector<Cell> block_bound;    ///< The cells at which a block had a say.
    };
    int grid = 1;
    std::vector<Band> bands;

    /// In LDtk's order: the last rule first, and each rule's tiles cell by cell.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t rule = bands.empty() ? 0 : bands.front().starts.size() - 1; rule-- > 0;)
            for (const Band& band : bands)
                for (std::size_t i = band.starts[rule]; i < band.starts[rule + 1]; ++i) {
                    const Packed& tile = band.tiles[i];
                    const Cell cell{static_cast<int>(tile.x), band.top + static_cast<int>(tile.row)};
                    const auto& [id, offset] = band.pieces[tile.piece];
                    const auto flips = static_cast<int>(tile.flips);
                    visit(AutoTile{cell, Point{cell.x, cell.y} * grid + mirrored(offset, flips), id, flips, rule});
                }
    }
};

/// Some of the cells of an area.
class CellMask {
public:
    explicit CellMask(CellRect area = {}) : area_(area), marks_(area.size().area()) {}

    CellRect area() const { return area_; }
    bool contains(Cell cell) const { return area_.contains(cell) && marks_[index_of(cell)] != 0; }
    /// The square of that radius, as far as it lies in the area.
    void add(Cell middle, int radius);

private:
    std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y - area_.y) * area_.width + cell.x - area_.x;
    }

    CellRect area_;
    std::vector<char> marks_;
};

/// The tiles that take the place of stored ones after an edit.
struct Update {
    CellMask renewed;  ///< The other cells of its area keep what is stored.
    Tiling tiling;     ///< Of that whole area.
};

/// One layer of one level.
struct Tiler {
    /// After an edit LDtk runs the rules this far around it.
    static constexpr int reach = 4;
    /// LDtk skips a rule unless each value that it needs occurs in a block of this side that the pattern touches. That
    /// shows only where the value comes from beyond the level's edge.
    static constexpr int block_side = 10;

    std::shared_ptr<const RuleList> list;
    std::vector<GroupState> groups;
    Dialect dialect = Dialect::blocks;
    std::uint32_t seed = 0;
    int grid = 1;
    Size size;
    Size source_size;
    Vec2 tile_pivot;
    int sheet_columns = 1;
    std::function<bool(int id)> is_opaque;

    CellRect cells() const { return CellRect::at({}, size); }
    bool uses(const Rule& rule) const {
        return rule.active && !rule.choices.empty() && groups[rule.group] == GroupState::applies;
    }
    /// Whether it makes the same tiles of the same ground and tileset.
    bool is_like(const Tiler& other) const;
    /// Nothing beyond the level's edge if the rule has no value for that. A value that is not defined is 0.
    std::optional<std::uint32_t> value_at(const Ground& ground, const Rule& rule, Cell cell) const;

    /// On all cores, at a cost that depends only on the area.
    Tiling run(const Ground& ground, CellRect area) const;
    /// What follows from `now` differing from the ground that the stored tiles were made for, as far as the cells of
    /// `changed` can have a say in it. Updates may overlap, and agree where they do.
    std::vector<Update> updates(const Ground& stored, const Ground& now, std::span<const Cell> changed) const;
};

}  // namespace tw::ldtk
