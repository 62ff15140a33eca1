#include "layout.hpp"

#include <algorithm>
#include <iterator>

namespace tw::celeste {

namespace {

constexpr int skirt_depth = 3;
constexpr int skirt_overhang = 4;  ///< Side skirts also run this far above and below their room.
constexpr int opening_depth = 7;   ///< No foreground skirt may lie this near above or below a gap in a room's edge.

/// Runs the game's steps, in its order, on the cells within a box.
class Surrounder {
public:
    Surrounder(const Layout& layout, Characters& cells, CellRect clip)
        : rooms_(overlapping(layout.rooms, clip.grown(skirt_depth))),
          fillers_(overlapping(layout.fillers, clip.grown(skirt_depth))),
          cells_(cells),
          clip_(clip) {}

    void run(Depth depth) {
        if (depth == Depth::foreground) {
            for (const CellRect filler : fillers_) fill(filler);
            for (const CellRect room : rooms_) keep_openings_clear(room);
        }
        for (const CellRect room : rooms_) add_skirts(room);
    }

private:
    void fill(CellRect filler) {
        const CellRect part = filler.intersected(clip_);
        for (int x = part.x; x < part.right(); ++x)
            for (int y = part.y; y < part.bottom(); ++y) {
                std::uint32_t id = 0;
                for (const Cell source :
                     {Cell{x, filler.y - 1}, {filler.x - 1, y}, {filler.right(), y}, {x, filler.bottom()}})
                    if (id == 0) id = cells_.at(source);
                cells_.set({x, y}, id == 0 ? '1' : id);
            }
    }

    /// Calls `visit(cell, outward)` along the top and bottom edges.
    template <class Visit>
    void along_ends(CellRect room, Visit visit) const {
        for (int x = std::max(room.x, clip_.x); x < std::min(room.right(), clip_.right()); ++x) {
            visit(Cell{x, room.y}, Cell{0, -1});
            visit(Cell{x, room.bottom() - 1}, Cell{0, 1});
        }
    }

    void keep_openings_clear(CellRect room) {
        along_ends(room, [&](Cell edge, Cell outward) {
            if (!clip_.contains(edge) || cells_.at(edge) != 0) return;
            for (int step = 1; step <= opening_depth; ++step) kept_clear_.set(edge + outward * step, true);
        });
    }

    void add_skirts(CellRect room) {
        const CellRect zone = room.grown(skirt_overhang);
        std::vector<CellRect> taken = overlapping(rooms_, zone);
        taken.append_range(overlapping(fillers_, zone));
        const auto extend = [&](Cell edge, Cell outward) {
            if (!clip_.contains(edge)) return;
            const std::uint32_t id = cells_.at(edge);
            for (int step = 1; step <= skirt_depth; ++step) {
                const Cell cell = edge + outward * step;
                if (std::ranges::any_of(taken, [&](CellRect r) { return r.contains(cell); }) || kept_clear_.at(cell))
                    break;
                cells_.set(cell, id);
            }
        };
        along_ends(room, extend);
        for (int y = std::max(zone.y, clip_.y); y < std::min(zone.bottom(), clip_.bottom()); ++y) {
            extend({room.x, y}, {-1, 0});
            extend({room.right() - 1, y}, {1, 0});
        }
    }

    std::vector<CellRect> rooms_;
    std::vector<CellRect> fillers_;
    Characters& cells_;
    CellRect clip_;
    CellStore<bool> kept_clear_;
};

/// `box`, stretched to the edge cells of the room that its part within `depth` of the room is derived from.
CellRect pulled(CellRect box, CellRect room, int depth) {
    if (room.empty() || !box.overlaps(room.grown(depth))) return box;
    return CellRect::from_edges(std::min(box.x, room.right() - 1), std::min(box.y, room.bottom() - 1),
                                std::max(box.right(), room.x + 1), std::max(box.bottom(), room.y + 1));
}

/// `box`, stretched to `depth` beyond each edge of the room that it reaches.
CellRect pushed(CellRect box, CellRect room, int depth) {
    const CellRect zone = room.grown(depth);
    if (room.empty() || !box.overlaps(zone)) return box;
    return CellRect::from_edges(box.x <= room.x ? std::min(box.x, zone.x) : box.x,
                                box.y <= room.y ? std::min(box.y, zone.y) : box.y,
                                box.right() >= room.right() ? std::max(box.right(), zone.right()) : box.right(),
                                box.bottom() >= room.bottom() ? std::max(box.bottom(), zone.bottom()) : box.bottom());
}

}  // namespace

std::vector<CellRect> overlapping(const std::vector<CellRect>& rects, CellRect area) {
    std::vector<CellRect> found;
    std::ranges::copy_if(rects, std::back_inserter(found), [&](CellRect rect) { return rect.overlaps(area); });
    return found;
}

std::optional<std::size_t> Layout::room_at(Cell cell) const {
    for (std::size_t i = rooms.size(); i-- > 0;)
        if (rooms[i].contains(cell)) return i;
    return std::nullopt;
}

bool Layout::is_too_tangled() const {
    if (rooms.size() + fillers.size() > 8192) return true;
    std::int64_t edges = 0;
    std::int64_t tests = 0;
    std::int64_t filled = 0;
    for (const CellRect room : rooms) {
        const CellRect zone = room.grown(skirt_overhang);
        edges += zone.width + zone.height;
        tests += (zone.width + zone.height) *
                 (std::ssize(overlapping(rooms, zone)) + std::ssize(overlapping(fillers, zone)));
    }
    for (const CellRect filler : fillers) filled += filler.grown(Characters::chunk_side / 2).size().area();
    return edges > 1 << 20 || tests > 1 << 25 || filled > 1 << 23;
}

Characters Layout::surrounded(Characters written, Depth depth) const {
    CellRect all = bounds;
    for (const CellRect filler : fillers) all = all.united(filler);
    Surrounder(*this, written, all).run(depth);
    return written;
}

Characters Layout::surrounded(const Characters& written, Depth depth, CellRect wanted) const {
    // Backward through the steps, gathering what each one reads.
    for (std::size_t i = rooms.size(); i-- > 0;) wanted = pulled(wanted, rooms[i], skirt_overhang);
    if (depth == Depth::foreground) {
        const CellRect skirted = wanted;
        for (const CellRect room : rooms) wanted = wanted.united(pulled(skirted, room, opening_depth));
        for (std::size_t i = fillers.size(); i-- > 0;)
            if (wanted.overlaps(fillers[i])) wanted = wanted.united(fillers[i].grown(1));
    }

    Characters cells;
    std::vector<std::uint32_t> row(wanted.width);
    for (int y = wanted.y; y < wanted.bottom(); ++y)
        if (written.read_row({wanted.x, y}, row)) cells.write_row({wanted.x, y}, row);
    Surrounder(*this, cells, wanted).run(depth);
    return cells;
}

CellRect Layout::spread(CellRect changed, Depth depth) const {
    if (depth == Depth::foreground) {
        for (const CellRect filler : fillers)
            if (changed.overlaps(filler.grown(1))) changed = changed.united(filler);
        const CellRect filled = changed;
        for (const CellRect room : overlapping(rooms, filled))
            changed = changed.united(pushed(filled, room, opening_depth));
    }
    for (const CellRect room : rooms) changed = pushed(changed, room, skirt_overhang);
    return changed;
}

}  // namespace tw::celeste
