// Looking over a view before it is drawn: which sheets it needs, whether it is opaque, and whether a palette will do.
#include <algorithm>
#include <atomic>

#include <tilewright/core/limits.hpp>
#include <tilewright/core/parallel.hpp>

#include "plan.hpp"

namespace tw {

namespace {

/// How many rows of each sheet, from the top.
using SheetRows = std::map<const Sheet*, int>;

/// For the tiles that lie in the view. Missing a few costs only time: they are decoded when they are met.
SheetRows rows_in_view(const Scene::Plan& plan, const View& view) {
    const Map& map = plan.map();
    const std::uint32_t beyond = std::min(map.id_count(), limits::tile_ids);
    std::vector<std::uint8_t> used(beyond + 1);
    SheetRows rows;
    const auto need = [&](const SheetPtr& sheet, int bottom) {
        int& most = rows[sheet.get()];
        most = std::max(most, bottom);
    };
    for (const Step& step : plan.steps()) {
        if ((step.layer->needs_camera && !view.is_camera) || step.clip(view).empty()) continue;
        const Rect area = step.clip(view).moved(-step.shift(view));
        if (const auto* image = std::get_if<ImageLayer>(&step.layer->content))
            need(image->sheet, image->sheet->size().height);
        for (const Item& item : step.items.items)
            if (item.bounds.overlaps(area)) used[std::min(item.tile.id(), beyond)] = 1;
        const CellLayer* layer = step.layer->cells();
        if (!layer || step.pass != step.layer->pass) continue;
        if (layer->piles) {
            const CellRect reaching = cells_reaching(*layer, layer->piles->reach(), area);
            for (const CellRect chunk : layer->values.chunks())
                if (chunk.overlaps(reaching))
                    for (const std::uint32_t pile : *layer->values.chunk_at(chunk.origin()))
                        layer->piles->for_each(
                            pile, [&](const PiledTile& top) { used[std::min(top.tile.id(), beyond)] = 1; });
            continue;
        }
        const CellRect near = layer->grid.cells_near(area);
        for (const CellRect chunk : layer->tiles.chunks())
            if (chunk.overlaps(near))
                for (const Tile tile : *layer->tiles.chunk_at(chunk.origin())) used[std::min(tile.id(), beyond)] = 1;
    }
    for (std::uint32_t id = 1; id < beyond; ++id) {
        const std::optional<TileRef> found = used[id] ? map.find_tile({id}) : std::nullopt;
        if (const std::optional<TileArt> art = found ? found->tileset->art(found->number) : std::nullopt)
            for (const Piece& piece : art->pieces) need(found->tileset->sheets[piece.sheet], piece.source.bottom());
    }
    return rows;
}

void decode_all(const SheetRows& rows) {
    std::vector<std::pair<const Sheet*, int>> jobs(rows.begin(), rows.end());
    std::ranges::sort(jobs, std::greater{},
                      [](const auto& job) { return Size{job.first->size().width, job.second}.area(); });
    // Handed out largest first, so that no thread is left with a large one at the end.
    std::atomic<std::size_t> next = 0;
    parallel_for(jobs.size(), [&](std::size_t /*turn*/) {
        const auto [sheet, needed] = jobs[next++];
        sheet->with_top(needed, [](const Image&) {});
    });
}

bool runs_fill_area(const DrawList& list, const DrawList::Batch& batch) {
    const Rect area = list.area();
    int done = area.y;
    for (const DrawList::Run& run : list.runs(batch)) {
        const auto cells = list.cells(run);
        const int right = run.at.x + static_cast<int>(cells.size()) * run.cell.width;
        if (run.at.y > done || run.at.x > area.x || right < area.right() || std::ranges::contains(cells, nullptr))
            return false;
        done = run.at.y + run.cell.height;
    }
    return done >= area.bottom();
}

/// No blend mode makes an opaque pixel less so, so one opaque sheet over the whole area is proof.
bool is_opaque(const DrawList& list) {
    return list.background().a == 255 || std::ranges::any_of(list.batches(), [&](const DrawList::Batch& batch) {
               if (batch.clip != list.area()) return false;
               if (batch.kind == DrawList::Kind::runs) return runs_fill_area(list, batch);
               return batch.kind == DrawList::Kind::fills &&
                      std::ranges::any_of(list.fills(batch), [&](const auto& fill) {
                          return fill.area == list.area() && fill.color.a == 255;
                      });
           });
}

/// The palette of every stamp that the scene has made and of its plain colours, with those stamps indexed by it.
std::optional<Palette> index_stamps(const Scene::Plan& plan, const View& view) {
    Level& level = plan.level(1);
    std::vector<Stamp*> stamps;
    for (TileCache& cache : level.caches) cache.for_each_made([&](TileStamp& tile) { stamps.push_back(&tile.stamp); });
    for (LazyStamp* picture : level.pictures_in_order)
        if (picture->made()) stamps.push_back(picture->made());
    if (std::ranges::contains(stamps, Coverage::translucent, &Stamp::coverage)) return std::nullopt;

    std::vector<Pixel> plain{premultiplied(plan.background(view))};
    for (const Step& step : plan.steps())
        if (const auto* fill = std::get_if<ColorLayer>(&step.layer->content))
            plain.push_back(premultiplied(fill->color * step.appearance.tint));
    Palette palette;
    if (!palette.add(plain) ||
        !std::ranges::all_of(stamps, [&](const Stamp* stamp) { return palette.add(stamp->pixels()); }))
        return std::nullopt;
    for (Stamp* stamp : stamps) stamp->index_by(palette);
    return palette;
}

}  // namespace

Survey Scene::survey(const View& view) {
    decode_all(rows_in_view(*plan_, view));

    // Listing the view makes the stamp of everything that shows in it.
    constexpr Size block{4096, 512};
    const int columns = ceil_div(view.area.width, block.width);
    const Rect whole = Rect::at({}, view.area.size());
    std::atomic<bool> opaque = true;
    std::atomic<bool> unblended = true;
    parallel_for(Size{columns, ceil_div(whole.height, block.height)}.area(), [&](std::size_t index) {
        thread_local DrawList list;
        const Point corner{static_cast<int>(index % columns) * block.width,
                           static_cast<int>(index / columns) * block.height};
        plan_->list(view, 1, Rect::at(corner, block).intersected(whole), {}, list);
        if (opaque && !is_opaque(list)) opaque = false;
        if (!needs_no_blending(list)) unblended = false;
    });
    return {unblended ? index_stamps(*plan_, view) : std::nullopt, opaque};
}

}  // namespace tw
