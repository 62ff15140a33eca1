// No file says which edges a resize moved, so that is found from where the cells went.
#include <algorithm>

#include <tilewright/world/revision.hpp>
#include <tilewright/world/schema.hpp>

namespace tw {

namespace {

/// A place where one thing meets another, which pins a shift down as a cell in an even field cannot.
struct Landmark {
    const Record* later;
    Cell cell;
    std::uint32_t number;
};

void collect_landmarks(const Schema& schema, const Revision& revision, std::vector<Landmark>& landmarks) {
    const Record& old = *revision.before;
    const auto at = [&](Cell cell) { return schema.essence(old, old.cells().at(cell)); };
    const std::vector<CellRect> chunks = old.cells().chunks();
    constexpr std::size_t most_chunks = 64;
    for (std::size_t i = 0; i < chunks.size(); i += 1 + chunks.size() / most_chunks) {
        for (int place = 0; place < chunks[i].width * chunks[i].height; ++place) {
            const Cell cell = chunks[i].origin() + Cell{place % chunks[i].width, place / chunks[i].width};
            const std::uint32_t number = at(cell);
            if (number != 0 && std::ranges::any_of(std::array<Cell, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}},
                                                   [&](Cell step) { return at(cell + step) != number; }))
                landmarks.push_back({revision.after, cell, number});
        }
    }
    for (const Revision& child : revision.children)
        if (child.before && child.after && child.before->kind().part != Part::object)
            collect_landmarks(schema, child, landmarks);
}

}  // namespace

std::optional<CellRect> kept_area(const Schema& schema, const Revision& revision) {
    const std::optional<Size> old = schema.size_of(*revision.before);
    const std::optional<Size> now = schema.size_of(*revision.after);
    if (!old || !now || old == now) return std::nullopt;
    std::vector<Landmark> all;
    collect_landmarks(schema, revision, all);
    std::vector<Landmark> landmarks;
    constexpr std::size_t most_landmarks = 256;
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / most_landmarks) landmarks.push_back(all[i]);

    // A landmark that is wrong costs twice as much as one that was cut off.
    Cell best;
    std::size_t least_cost = ~0UZ;
    const auto consider = [&](Cell origin) {
        std::size_t cost = 0;
        for (std::size_t i = 0; i < landmarks.size() && cost < least_cost; ++i) {
            const auto& [later, cell, number] = landmarks[i];
            if (!CellRect::at(origin, *now).contains(cell))
                cost += 1;
            else if (schema.essence(*later, later->cells().at(cell - origin)) != number)
                cost += 2;
        }
        if (cost >= least_cost) return;
        least_cost = cost;
        best = origin;
    };
    const Cell far{old->width - now->width, old->height - now->height};
    for (const int y : {0, far.y, far.y / 2})
        for (const int x : {0, far.x, far.x / 2}) consider({x, y});
    const CellRect origins =
        CellRect::from_edges(std::min(0, far.x), std::min(0, far.y), std::max(0, far.x) + 1, std::max(0, far.y) + 1);
    constexpr std::int64_t most_origins = 1 << 16;
    for (int y = origins.y; y < origins.bottom() && least_cost > 0 && origins.size().area() <= most_origins; ++y)
        for (int x = origins.x; x < origins.right(); ++x) consider({x, y});
    return CellRect::at(best, *now);
}

}  // namespace tw
