// All that can be decided about drawing a map before a view is known.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include <tilewright/render/scene.hpp>
#include <tilewright/world/piles.hpp>

#include "tile_cache.hpp"

namespace tw {

/// A placed tile, an object's picture or caption, or an object's outline.
struct Item {
    Tile tile;
    Color tint = white;
    Affine transform;
    Rect bounds;
    const Object* object = nullptr;  ///< Set for captions and outlines, whose `tile` is empty.
};

/// Items in drawing order, with a box around each block of neighbours in that order, so that most are culled at once.
struct ItemList {
    static constexpr std::size_t block_size = 32;
    std::vector<Item> items;
    std::vector<Rect> block_bounds;
    Rect bounds;

    void add(const Item& item);
};

/// The part of a layer that is drawn in one pass.
struct Step {
    const Layer* layer = nullptr;
    Appearance appearance;
    int pass = 0;
    ItemList items;
    bool sorted = false;  ///< It is, or lies between, layers that sort by y.

    /// Where the layer lies in this view, in the map's pixels.
    Point shift(const View& view) const;
    Rect clip(const View& view) const;
};

/// How far the map's tiles can reach beyond a cell of some size, and which ids may do so.
struct Overhang {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    std::uint32_t first_id = 0;
    std::uint32_t id_count = 0;

    bool may_reach(Tile tile) const { return tile.id() - first_id < id_count; }
    /// The area in which a box must lie for its tile to touch `area`.
    Rect sources_of(Rect area) const {
        return Rect::from_edges(area.x - right, area.y - bottom, area.right() + left, area.bottom() + top);
    }
    Rect reach_of(Rect boxes) const {
        return Rect::from_edges(boxes.x - left, boxes.y - top, boxes.right() + right, boxes.bottom() + bottom);
    }
};

/// The cells of a layer with piles that may draw within `area`, if their tiles keep to `reach`.
inline CellRect cells_reaching(const CellLayer& layer, Rect reach, Rect area) {
    const Size cell = layer.grid.cell;
    const Overhang overhang{-reach.x, -reach.y, std::max(reach.right() - cell.width, 0),
                            std::max(reach.bottom() - cell.height, 0)};
    return layer.grid.cells_near(overhang.sources_of(area)).intersected(layer.values.extent());
}

/// A picture that is not a tile, made when it is first drawn.
class LazyStamp {
public:
    template <class Make>
    const Stamp& get(Make make) {
        std::call_once(made_, [&] { stamp_.emplace(make()); });
        return *stamp_;
    }
    Stamp* made() { return stamp_ ? &*stamp_ : nullptr; }

private:
    std::once_flag made_;
    std::optional<Stamp> stamp_;
};

/// The stamps of every step at one degree of shrinking.
struct Level {
    int shrink = 1;
    std::deque<TileCache> caches;
    std::vector<TileCache*> cache_of_step;
    /// Keyed by the image layer or the object with a caption; the keys never change.
    std::map<const void*, LazyStamp> pictures;
    std::vector<LazyStamp*> pictures_in_order;
};

class Scene::Plan {
public:
    Plan(const Map& map, SceneOptions options);

    void refresh_objects();

    const Map& map() const { return *map_; }
    const SceneOptions& options() const { return options_; }
    /// By pass, and then back to front.
    const std::vector<Step>& steps() const { return steps_; }
    const Overhang& overhang(std::size_t step) const { return overhangs_[step]; }
    ArtLog& log() const { return log_; }
    Color background(const View& view) const;

    /// The greatest shrink, up to `most`, under which cells and repeats still fall on whole pixels.
    int shrink_up_to(int most) const;
    Level& level(int shrink) const;

    /// Lists `part` of the view shrunk by `shrink`. Pixel 0,0 is the view's top left, rounded down to a whole one.
    void list(const View& view, int shrink, Rect part, std::span<const Sprite> sprites, DrawList& list) const;

private:
    void make_steps();
    void mark_sorted_steps();
    void add_steps(const Layer& layer, const std::vector<int>& tile_passes);
    bool shows(const Layer& layer) const;
    std::unique_ptr<Level> make_level(int shrink) const;
    void fit_to_steps(Level& level) const;

    const Map* map_;
    SceneOptions options_;
    std::vector<Step> steps_;
    std::vector<Overhang> overhangs_;
    int common_divisor_ = 0;
    mutable ArtLog log_;
    std::unique_ptr<Level> full_size_;
    mutable std::mutex mutex_;
    mutable std::map<int, std::unique_ptr<Level>> shrunk_levels_;
};

/// The greatest size that a tile shows in any of its frames.
Size placed_size(const Map& map, Tile tile);
/// The size at which an image layer shows its picture.
Vec2 shown_size(const ImageLayer& image);

}  // namespace tw
