// A map boiled down to what matters for movement: a meaning for each cell of each layer, and shapes.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "judge.hpp"
#include "layout.hpp"

namespace tw::nav {

/// A tile or value that some cells of a layer hold.
struct CellMeaning {
    Meaning meaning;
    std::vector<Outline> shapes;  ///< From the top left of the cell's box.
    bool shapes_are_platforms = false;
};

struct SurveyedLayer {
    LayerId id = 0;
    Grid grid;  ///< With the layer's offset in its origin.
    /// Added to a cell of the passage to get the layer's. Unset if their cells do not line up; the layer's solid
    /// cells are then shapes.
    std::optional<Cell> shift;
    CellRect bounds;
    CellStore<std::uint32_t> cells;  ///< Indexes into `meanings`, whose first is that of an empty cell.
    std::vector<CellMeaning> meanings;
    std::unordered_map<std::uint64_t, std::uint32_t> known;  ///< By tile and value.
    std::optional<int> overhang;  ///< If it has shapes, how many pixels they reach beyond their cells.
};

/// Where in the map something that blocks lies.
struct Blocker {
    LayerId layer = 0;
    std::optional<Cell> cell;           ///< Of that layer, for a tile or a value.
    std::optional<std::size_t> object;  ///< Its index there. With neither it is a placed tile.
};

/// An object or a placed tile. Its meaning holds for the cells whose centres it covers.
struct Feature {
    Outline outline;
    Meaning meaning;
    bool blocks = false;  ///< As a shape. These two are unset for a feature that is made of whole cells.
    bool platform = false;
    Blocker source;
};

struct SurveyedObject {
    RectF box;
    std::vector<std::uint32_t> features;
};

class Survey {
public:
    static constexpr int block_side = 32;

    /// Refuses rules that cannot apply to the map.
    Survey(const Map& map, PassageOptions options, const Layout& layout);

    const Findings& findings() const { return findings_; }

    /// Takes in the cells of `area` again. Gives the cells whose ground may have changed.
    CellRect update(const Map& map, CellRect area);
    /// The same for the objects that touch `area`, and for any that have moved, come or gone.
    CellRect update_objects(const Map& map, CellRect area);
    /// Works out the ground, row after row, of a block no larger than `block_side` each way. Shapes whose
    /// bounds are `is_hidden` do not count.
    void read(CellRect block, std::span<Ground> grounds, const std::function<bool(RectF)>& is_hidden);

    /// What keeps a mover from crossing one of these sides of a cell, from the top down. `leaving` is the direction of
    /// the crossing. Shapes are not among them.
    std::vector<Blocker> blockers(Cell cell, std::uint8_t sides, bool leaving) const;
    /// The shapes that lie on the line between the centres of two cells, which may be the same.
    std::vector<Blocker> shapes_between(Cell from, Cell to) const;

    /// Calls `visit(outline, offset, is_platform)` for the blocking shapes that touch an area.
    template <class Visit>
    void for_each_shape(RectF area, Visit visit) const {
        for (const std::size_t index : shaped_layers_) for_each_tile_shape(layers_[index], area, visit);
        for_each_feature(area, [&](const Feature& feature) {
            if (feature.blocks || feature.platform) visit(feature.outline, Vec2{}, feature.platform);
        });
    }
    /// Holds every shape.
    RectF shape_bounds() const;

private:
    struct Tally;

    void add_cells(Judge& judge, const Map& map, const LayerFacts& facts);
    static void resolve(Judge& judge, const Map& map, const LayerFacts& facts, SurveyedLayer& layer, CellRect area);
    void add_placed(Judge& judge, const Map& map, const LayerFacts& facts, const PlacedLayer& placed);
    /// False if it means nothing for movement.
    bool add_thing(Judge& judge, const Map& map, const LayerFacts& facts, const PlacedTile* picture,
                   const Object* object);
    SurveyedObject add_object(Judge& judge, const Map& map, const LayerFacts& facts, const Object& object, RectF box);
    void add_feature(Outline outline, Meaning meaning, const Blocker& source);
    Feature take_feature(std::uint32_t index);
    void list_shaped_layers();
    void tally_layer(SurveyedLayer& layer, CellRect block, std::span<Tally> tallies) const;
    void apply_shape(const Outline& outline, Vec2 offset, bool platform, CellRect block,
                     std::span<Ground> grounds) const;

    template <class Visit>
    static void for_each_tile_shape(const SurveyedLayer& layer, RectF area, Visit& visit) {
        const CellRect near = layer.grid.cells_near(enclosing(area).grown(*layer.overhang + 1));
        for_each_cell(near.intersected(layer.cells.extent()), [&](Cell cell) {
            const CellMeaning& entry = layer.meanings[layer.cells.at(cell)];
            for (const Outline& shape : entry.shapes)
                if (const Vec2 corner = to_vec2(layer.grid.box(cell).origin());
                    meets(shape.bounds().moved(corner), area))
                    visit(shape, corner, entry.shapes_are_platforms);
        });
    }

    template <class Visit>
    void for_each_feature(RectF area, Visit visit) const {
        if (features_.empty()) return;
        const CellRect range = buckets_of(area).intersected(buckets_of(feature_bounds_));
        for_each_cell(range, [&](Cell bucket) {
            for (const std::uint32_t index : buckets_[bucket_numbers_.at(bucket)]) {
                const RectF bounds = features_[index].outline.bounds();
                // A feature in several buckets is visited from the first of them.
                if (meets(bounds, area) && buckets_of(bounds).intersected(range).origin() == bucket)
                    visit(features_[index]);
            }
        });
        for (const std::uint32_t index : large_features_)
            if (meets(features_[index].outline.bounds(), area)) visit(features_[index]);
    }
    CellRect buckets_of(RectF area) const;

    PassageOptions options_;
    Layout layout_;
    bool blocked_unless_decided_;
    Findings findings_;
    std::vector<SurveyedLayer> layers_;  ///< From the top down.
    std::vector<std::size_t> shaped_layers_;

    std::vector<Feature> features_;
    std::vector<std::uint32_t> free_features_;
    std::vector<std::uint32_t> latest_features_;  ///< Those of the last `add_thing`.
    std::map<LayerId, std::vector<SurveyedObject>> objects_;
    RectF feature_bounds_;
    CellStore<std::uint32_t> bucket_numbers_;
    std::vector<std::vector<std::uint32_t>> buckets_{1};  ///< The first stays empty.
    std::vector<std::uint32_t> large_features_;
};

/// The layer's grid, moved by its offset and its parents'.
Grid placed_grid(const Map& map, const Layer& layer);

}  // namespace tw::nav
