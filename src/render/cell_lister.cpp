// Listing layers of cells: square ones as stacks in which hidden tiles are dropped, and any other in its paint order.
#include <algorithm>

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
    if (sorting_ || !cells || cells->grid.kind != GridKind::square || cells->grid.order != PaintOrder::right_down ||
        upper.layer->blend != BlendMode::normal)
        return false;
    return &lower == &upper ||
           (cells->grid == lower.layer->cells()->grid && upper.layer->clip == lower.layer->clip &&
            upper.layer->needs_camera == lower.layer->needs_camera &&
            upper.appearance.offset == lower.appearance.offset && upper.appearance.scroll == lower.appearance.scroll &&
            upper.appearance.scroll.period == Point{});
}

/// Appends the layer's tiles that can be seen, given the cells that are `covered` by the layers above, and marks
/// those that it covers itself. Says whether any of them draws outside its own cell.
bool Lister::gather_layer(std::size_t index, Point origin, CellRect seen) {
    const Step& step = plan_->steps()[index];
    const CellLayer& layer = *step.layer->cells();
    const Overhang overhang = plan_->overhang(index);
    TileCache& cache = *level_->cache_of_step[index];
    const int pass = step.pass - step.layer->pass;
    const CellRect near =
        layer.grid.cells_near(overhang.sources_of(in_layer(origin))).intersected(layer.tiles.extent());
    const Time time = view_->time;

    bool reaches_out = false;
    std::vector<CellTile>& found = scratch_->tiles;
    for (int y = near.y; y < near.bottom(); ++y) {
        const bool row_seen = y >= seen.y && y < seen.bottom();
        std::uint8_t* covered_row =
            scratch_->covered.data() + (row_seen ? static_cast<std::size_t>(y - seen.y) * seen.width : 0);
        for (int x = near.x; x < near.right();) {
            const int end = std::min(near.right(), (x | (CellStore<Tile>::chunk_side - 1)) + 1);
            const auto* chunk = layer.tiles.chunk_at({x, y});
            for (; chunk && x < end; ++x) {
                const Tile tile = (*chunk)[CellStore<Tile>::index_in_chunk({x, y})];
                if (tile.empty()) continue;
                const bool open = row_seen && x >= seen.x && x < seen.right() && covered_row[x - seen.x] == 0;
                if (!open && !overhang.may_reach(tile)) continue;
                const auto [picture, own] = cache.at(tile, time);
                if (own->pass != pass || (!open && picture->inside)) continue;
                if (picture->covers) covered_row[x - seen.x] = 1;
                reaches_out |= !picture->inside;
                found.push_back({picture, {x, y}});
            }
            x = end;
        }
    }
    return reaches_out;
}

void Lister::list_stack(std::size_t first, std::size_t count, Point origin) {
    const Grid& grid = plan_->steps()[first].layer->cells()->grid;
    CellRect extent;
    for (std::size_t i = first; i < first + count; ++i)
        extent = extent.united(plan_->steps()[i].layer->cells()->tiles.extent());
    // The grid's own origin is rounded like any other offset, so the cells are found from where they really land.
    const Size cell{grid.cell.width / shrink_, grid.cell.height / shrink_};
    const Point corner = origin + shrunk_down(grid.origin);
    const CellRect seen = Grid{.cell = cell, .origin = corner}.cells_near(list_->clip()).intersected(extent);

    Scratch& scratch = *scratch_;
    scratch.covered.assign(seen.size().area(), 0);
    scratch.tiles.clear();
    scratch.layer_starts.clear();
    // A tile that reaches into other cells must be drawn in its turn, and so must all that comes after it.
    std::size_t first_free = 0;
    for (std::size_t i = count; i-- > 0;) {
        scratch.layer_starts.push_back(scratch.tiles.size());
        if (gather_layer(first + i, origin, seen)) first_free = scratch.tiles.size();
    }

    scratch.bases.assign(scratch.covered.size(), nullptr);
    bool any_base = false;
    for (CellTile& tile : std::span(scratch.tiles).subspan(first_free)) {
        if (!tile.picture->covers) continue;
        scratch.bases[static_cast<std::size_t>(tile.cell.y - seen.y) * seen.width + (tile.cell.x - seen.x)] =
            &tile.picture->stamp;
        tile.picture = nullptr;
        any_base = true;
    }
    const auto place_of = [&](Cell at) { return corner + Point{at.x * cell.width, at.y * cell.height}; };
    for (int row = 0; any_base && row < seen.height; ++row)
        list_->add_run(place_of({seen.x, seen.y + row}), cell,
                       std::span(scratch.bases).subspan(static_cast<std::size_t>(row) * seen.width, seen.width));

    std::size_t end = scratch.tiles.size();
    for (auto start = scratch.layer_starts.rbegin(); start != scratch.layer_starts.rend(); end = *start++)
        for (const CellTile& tile : std::span(scratch.tiles).subspan(*start, end - *start))
            if (tile.picture) list_->add(tile.picture->stamp, place_of(tile.cell) + tile.picture->offset);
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
        if (sorting_)
            put(picture->stamp, {.shift = to_vec2(at)}, white, false,
                origin.y + 1.0 * (box.bottom() + own->sort_rows * box.height) / shrink_);
        else
            list_->add(picture->stamp, at);
    });
}

}  // namespace tw
