// Listing layers of cells: square ones as stacks in which hidden tiles are dropped, and any other in its paint order.
#include <algorithm>
#include <bit>

#include "kernels.hpp"
#include "lister.hpp"

namespace tw {

namespace {

bool goes_left(PaintOrder order) { return order == PaintOrder::left_down || order == PaintOrder::left_up; }
bool goes_up(PaintOrder order) { return order == PaintOrder::right_up || order == PaintOrder::left_up; }

/// Looks up cells one by one, remembering the chunk that the last one lay in.
class CellCursor {
public:
    explicit CellCursor(const CellStore<Tile>& store) : store_(&store) {}

    Tile at(Cell cell) {
        constexpr int side = CellStore<Tile>::chunk_side;
        if (const Cell corner{cell.x & -side, cell.y & -side}; corner != corner_) {
            corner_ = corner;
            chunk_ = store_->chunk_at(cell);
        }
        return chunk_ ? (*chunk_)[CellStore<Tile>::index_in_chunk(cell)] : Tile{};
    }

private:
    const CellStore<Tile>* store_;
    Cell corner_{1, 1};
    const CellStore<Tile>::Chunk* chunk_ = nullptr;
};

/// One row of one chunk. Looping over the bits of a mask spares a branch on each cell, which no processor could
/// predict.
struct ChunkRow {
    Cell first;
    const Tile* tiles;
    std::uint32_t wanted;  ///< Bit i is set if `tiles[i]` holds something and was asked for.
};

template <class Visit>
void for_each_bit(std::uint32_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// Visits the stored rows that the area touches, in reading order.
template <class Visit>
void for_each_chunk_row(const CellStore<Tile>& store, CellRect area, Visit visit) {
    constexpr int side = CellStore<Tile>::chunk_side;
    static_assert(side == 32);
    area = area.intersected(store.extent());
    thread_local std::vector<ChunkRow> top_rows;
    for (int y = area.y; y < area.bottom(); ++y) {
        if (y == area.y || y % side == 0) {
            top_rows.clear();
            for (int x = area.x & -side; x < area.right(); x += side) {
                const std::uint32_t within =
                    ~0U << std::max(area.x - x, 0) & ~0U >> std::max(x + side - area.right(), 0);
                if (const auto* chunk = store.chunk_at({x, y})) top_rows.push_back({{x, 0}, chunk->data(), within});
            }
        }
        for (const ChunkRow& top : top_rows) {
            const Tile* tiles = top.tiles + (y & (side - 1)) * side;
            if (const std::uint32_t wanted = top.wanted & kernels::nonzero_of_32(&tiles->bits))
                visit(ChunkRow{{top.first.x, y}, tiles, wanted});
        }
    }
}

/// A thin band of an isometric picture is a diagonal of the grid, far smaller than the block around it.
template <class Visit>
void visit_isometric(const Grid& grid, Rect area, CellRect within, Visit visit) {
    area = area.moved(-grid.origin);
    const int least_difference = floor_div(2 * area.x, grid.cell.width) - 2;
    const int most_difference = ceil_div(2 * area.right(), grid.cell.width);
    const int first = std::max(floor_div(2 * area.y, grid.cell.height) - 1, within.x + within.y);
    const int end = std::min(ceil_div(2 * area.bottom(), grid.cell.height) + 1, within.right() + within.bottom());
    for (int sum = first; sum < end; ++sum) {
        const int left = std::max({floor_div(sum + least_difference, 2), within.x, sum - within.bottom() + 1});
        const int right = std::min({floor_div(sum + most_difference, 2), within.right() - 1, sum - within.y});
        for (int x = left; x <= right; ++x) visit(Cell{x, sum - x});
    }
}

/// Visits, back to front, at least the cells of `within` whose boxes touch `area`.
template <class Visit>
void visit_in_paint_order(const Grid& grid, Rect area, CellRect within, Visit visit) {
    if (grid.kind == GridKind::isometric) {
        visit_isometric(grid, area, within, visit);
        return;
    }
    const CellRect cells = grid.cells_near(area).intersected(within);
    const PaintOrder order = grid.is_staggered() ? PaintOrder::right_down : grid.order;
    for (int row = 0; row < cells.height; ++row) {
        const int y = goes_up(order) ? cells.bottom() - 1 - row : cells.y + row;
        if (grid.is_staggered() && grid.stagger == Stagger::columns) {
            for (const bool shifted : {false, true})
                for (int x = cells.x + (grid.is_shifted(cells.x) == shifted ? 0 : 1); x < cells.right(); x += 2)
                    visit(Cell{x, y});
        } else {
            for (int column = 0; column < cells.width; ++column)
                visit(Cell{goes_left(order) ? cells.right() - 1 - column : cells.x + column, y});
        }
    }
}

}  // namespace

bool Lister::stacks_on(const Step& lower, const Step& upper) const {
    const CellLayer* cells = upper.layer->cells();
    if (sorting_ || !cells || cells->piles || cells->grid.kind != GridKind::square ||
        cells->grid.order != PaintOrder::right_down || upper.layer->blend != BlendMode::normal)
        return false;
    return &lower == &upper ||
           (cells->grid == lower.layer->cells()->grid && upper.layer->clip == lower.layer->clip &&
            upper.layer->needs_camera == lower.layer->needs_camera &&
            upper.appearance.offset == lower.appearance.offset && upper.appearance.scroll == lower.appearance.scroll &&
            upper.appearance.scroll.period == Point{});
}

CellRect Lister::cells_in_reach(std::size_t index, Point origin) const {
    const CellLayer& layer = *plan_->steps()[index].layer->cells();
    return layer.grid.cells_near(plan_->overhang(index).sources_of(in_layer(origin))).intersected(layer.tiles.extent());
}

/// Whether a tile of this layer that could touch the clip draws outside its own cell.
bool Lister::reaches_out(std::size_t index, Point origin) const {
    const Overhang overhang = plan_->overhang(index);
    bool found = false;
    if (overhang.id_count == 0) return found;
    TileCache& cache = *level_->cache_of_step[index];
    for_each_chunk_row(
        plan_->steps()[index].layer->cells()->tiles, cells_in_reach(index, origin), [&](const ChunkRow& row) {
            for_each_bit(found ? 0 : row.wanted, [&](int i) {
                const Tile tile = row.tiles[i];
                found |= !tile.empty() && overhang.may_reach(tile) && !cache.at(tile, view_->time).picture->inside;
            });
        });
    return found;
}

/// For a layer whose tiles all keep to their cells: what covers a cell becomes its base, and the rest goes on top.
void Lister::gather_contained(std::size_t index, const StackView& stack) {
    const Step& step = plan_->steps()[index];
    TileCache& cache = *level_->cache_of_step[index];
    const int pass = step.pass - step.layer->pass;
    const Time time = view_->time;
    const TileCache::Shortcut shortcut = pass == 0 ? cache.shortcut() : TileCache::Shortcut{};
    for_each_chunk_row(step.layer->cells()->tiles, stack.seen, [&](const ChunkRow& row) {
        const std::size_t slot = stack.row_of(row.first);
        const Stamp** const bases = &scratch_->bases[slot * 32];
        const Point corner = stack.place_of(row.first);
        std::uint32_t covered = scratch_->covered[slot];
        for_each_bit(row.wanted & ~covered, [&](int i) {
            if (const Stamp* base = shortcut.find_covering(row.tiles[i])) {
                bases[i] = base;
                covered |= 1U << i;
                return;
            }
            const TileStamp* picture = shortcut.find(row.tiles[i]);
            if (!picture) [[unlikely]] {
                if (row.tiles[i].empty()) return;
                const TileCache::Shown shown = cache.at(row.tiles[i], time);
                if (shown.tile->pass != pass) return;
                picture = shown.picture;
            }
            if (picture->covers) {
                bases[i] = &picture->stamp;
                covered |= 1U << i;
            } else if (picture->stamp.coverage() != Coverage::empty) {
                DrawList::Blit& blit = scratch_->tiles.emplace_back();
                blit.stamp = &picture->stamp;
                blit.at = corner + Point{i * stack.cell.width, 0} + picture->offset + picture->stamp.stored().origin();
            }
        });
        scratch_->covered[slot] = covered;
    });
}

/// For any other layer: its tiles stay in their order, less those that are hidden.
void Lister::gather_ordered(std::size_t index, Point origin, const StackView& stack) {
    const Step& step = plan_->steps()[index];
    const Overhang overhang = plan_->overhang(index);
    TileCache& cache = *level_->cache_of_step[index];
    for_each_chunk_row(step.layer->cells()->tiles, cells_in_reach(index, origin), [&](const ChunkRow& row) {
        for_each_bit(row.wanted, [&](int i) {
            const Tile tile = row.tiles[i];
            const Cell cell{row.first.x + i, row.first.y};
            const bool open = stack.seen.contains(cell) && (scratch_->covered[stack.row_of(cell)] >> i & 1) == 0;
            if (tile.empty() || (!open && !overhang.may_reach(tile))) return;
            const auto [picture, own] = cache.at(tile, view_->time);
            if (own->pass != step.pass - step.layer->pass || (!open && picture->inside)) return;
            if (picture->covers) scratch_->covered[stack.row_of(cell)] |= 1U << i;
            const Rect drawn = picture->stamp.stored().moved(stack.place_of(cell) + picture->offset);
            if (drawn.overlaps(list_->clip())) scratch_->tiles.push_back({&picture->stamp, drawn.origin()});
        });
    });
}

void Lister::list_stack(std::size_t first, std::size_t count, Point origin, CellRect extent) {
    const Grid& grid = plan_->steps()[first].layer->cells()->grid;
    // The grid's own origin is rounded like any other offset, so the cells are found from where they really land.
    StackView stack{.corner = origin + shrunk_down(grid.origin),
                    .cell = {grid.cell.width / shrink_, grid.cell.height / shrink_}};
    stack.seen = Grid{.cell = stack.cell, .origin = stack.corner}.cells_near(list_->clip()).intersected(extent);

    // A tile that reaches into other cells must be drawn in its turn, and so must all that comes after it.
    std::size_t contained = 0;
    while (contained < count && !reaches_out(first + contained, origin)) ++contained;

    Scratch& scratch = *scratch_;
    scratch.covered.assign(stack.seen.empty() ? 0 : stack.row_of({stack.seen.x, stack.seen.bottom()}), 0);
    scratch.bases.assign(scratch.covered.size() * 32, nullptr);
    scratch.tiles.clear();
    scratch.layer_starts.clear();
    for (std::size_t i = count; i-- > 0;) {
        scratch.layer_starts.push_back(scratch.tiles.size());
        i < contained ? gather_contained(first + i, stack) : gather_ordered(first + i, origin, stack);
    }

    for (int y = stack.seen.y; y < stack.seen.bottom(); ++y) {
        const auto row = std::span(scratch.bases)
                             .subspan(stack.row_of({stack.seen.x, y}) * 32 + (stack.seen.x & 31), stack.seen.width);
        if (std::ranges::any_of(row, std::identity{}))
            list_->add_run(stack.place_of({stack.seen.x, y}), stack.cell, row);
    }
    std::size_t end = scratch.tiles.size();
    for (auto start = scratch.layer_starts.rbegin(); start != scratch.layer_starts.rend(); end = *start++)
        list_->add_blits(std::span(scratch.tiles).subspan(*start, end - *start));
}

/// A column of tiles is one tall thing. Its feet are the first tile that blocks or is a whole thing, or else the last.
/// All sorted layers count together, so that a window stays in front of its wall.
int Lister::rows_to_feet(const Grid& grid, Cell cell) const {
    constexpr int tallest = 16;
    if (grid.kind != GridKind::square || standing_.first == standing_.second) return 0;
    const Map& map = plan_->map();
    for (int rows = 0; rows < tallest; ++rows) {
        bool is_filled = false;
        for (std::size_t i = standing_.first; i < standing_.second; ++i) {
            const CellLayer* layer = plan_->steps()[i].layer->cells();
            const Tile tile = layer && layer->grid == grid ? layer->tiles.at(cell + Cell{0, rows}) : Tile{};
            if (tile.empty()) continue;
            is_filled = true;
            const Traits traits = map.traits_of(tile);
            const TileDetails* details = map.details_of(tile);
            if (traits.blocked != 0 || traits.bush || (details && !details->collision.empty())) return rows;
            if (!level_->cache_of_step[i]->at(tile, view_->time).picture->inside) return std::max(rows - 1, 0);
        }
        if (!is_filled) return std::max(rows - 1, 0);
    }
    return tallest;
}

void Lister::list_cells(std::size_t index, Point origin) {
    const Step& step = plan_->steps()[index];
    const CellLayer& layer = *step.layer->cells();
    TileCache& cache = *level_->cache_of_step[index];
    const int pass = step.pass - step.layer->pass;
    const Rect area = plan_->overhang(index).sources_of(in_layer(origin).grown(shrink_ - 1));
    CellCursor cursor(layer.tiles);
    visit_in_paint_order(layer.grid, area, layer.tiles.extent(), [&](Cell cell) {
        const Tile tile = cursor.at(cell);
        if (tile.empty()) return;
        const Rect box = layer.grid.box(cell);
        if (!box.overlaps(area)) return;
        const auto [picture, own] = cache.at(tile, view_->time);
        if (own->pass != pass) return;
        const Point at = origin + (shrink_ == 1 ? box.origin() : shrunk_down(box.origin())) + picture->offset;
        if (!sorting_) {
            list_->add(picture->stamp, at);
            return;
        }
        const int rows = own->sort_rows > 0 ? own->sort_rows : rows_to_feet(layer.grid, cell);
        put(picture->stamp, {.shift = to_vec2(at)}, white, false,
            origin.y + 1.0 * (box.bottom() + rows * box.height) / shrink_);
    });
}

}  // namespace tw
