// Turns a plan and a view into a draw list.
#pragma once

#include <utility>
#include <vector>

#include "plan.hpp"

namespace tw {

/// All positions here are in the list's pixels: the map's, divided by the shrink, from the view's top left.
class Lister {
public:
    Lister(const Scene::Plan& plan, const View& view, int shrink, DrawList& list);
    void list_all(std::span<const Sprite> sprites);

private:
    /// Something of the sorted pass, held back until all of that pass is known.
    struct Held {
        double depth;
        std::size_t sequence;
        const Stamp* stamp;
        Affine transform;
        Color tint;
        bool smooth;
        Rect clip;
        BlendMode blend;
    };
    /// The cells of a stack of square layers that the clip shows.
    struct StackView {
        CellRect seen;
        Point corner;
        Size cell;

        /// Numbers the rows of 32 cells that `seen` touches, in reading order.
        std::size_t row_of(Cell at) const {
            const int across = ((seen.right() - 1) >> 5) - (seen.x >> 5) + 1;
            return static_cast<std::size_t>(at.y - seen.y) * across + ((at.x >> 5) - (seen.x >> 5));
        }
        Point place_of(Cell at) const { return corner + Point{at.x * cell.width, at.y * cell.height}; }
    };
    /// A tile of a pile. The one with the greatest depth is drawn first.
    struct Piled {
        std::uint64_t depth;
        const PiledTile* tile;
        Point at;
    };
    /// Kept between lists, so that listing allocates nothing once it is warm.
    struct Scratch {
        std::vector<Held> held;
        std::vector<std::uint32_t> covered;  ///< A bit for each cell that an opaque tile hides.
        std::vector<DrawList::Blit> tiles;
        std::vector<std::size_t> layer_starts;
        std::vector<const Stamp*> bases;
        std::vector<Vec2> points;
        std::vector<Piled> piled;
        std::vector<std::uint32_t> pile_row;
    };
    static Scratch& thread_scratch();

    // lister.cpp
    std::size_t list_steps(std::size_t first, std::size_t end);
    void list_sprites(std::span<const Sprite> sprites, int pass);
    bool begin_step(const Step& step);
    Point origin_of(const Step& step) const;
    Point period_of(const Step& step) const;
    template <class Draw>
    void for_each_repeat(Point period, Point origin, Rect content, Draw draw);
    void list_items(std::size_t index, Point origin);
    void list_outline(const Step& step, const Item& item, Point origin);
    void list_image(const Step& step, const ImageLayer& image);
    void put(const Stamp& stamp, const Affine& transform, Color tint, bool smooth, double depth);
    void release_held();

    // cell_lister.cpp
    bool stacks_on(const Step& lower, const Step& upper) const;
    void list_stack(std::size_t first, std::size_t count, Point origin, CellRect extent);
    CellRect cells_in_reach(std::size_t index, Point origin) const;
    bool reaches_out(std::size_t index, Point origin) const;
    void gather_contained(std::size_t index, const StackView& stack);
    void gather_ordered(std::size_t index, Point origin, const StackView& stack);
    void list_cells(std::size_t index, Point origin);
    int rows_to_feet(const Grid& grid, Cell cell) const;
    Rect in_layer(Point origin) const;

    // pile_lister.cpp
    void list_piles(std::size_t index, Point origin);

    Point shrunk_down(Point p) const { return {floor_div(p.x, shrink_), floor_div(p.y, shrink_)}; }
    Rect shrunk_out(Rect r) const {
        return Rect::from_edges(floor_div(r.x, shrink_), floor_div(r.y, shrink_), ceil_div(r.right(), shrink_),
                                ceil_div(r.bottom(), shrink_));
    }

    const Scene::Plan* plan_;
    const View* view_;
    int shrink_;
    Level* level_;
    DrawList* list_;
    Scratch* scratch_;
    Point view_corner_;
    BlendMode blend_ = BlendMode::normal;
    bool sorting_ = false;
    /// The first step, and one past the last, whose columns of tiles make up tall things.
    std::pair<std::size_t, std::size_t> standing_;
};

}  // namespace tw
