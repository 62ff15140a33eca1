// Merging when a side has resized a map or a room, which moves everything in it.
#include <algorithm>

#include <fmt/format.h>

#include "versions.hpp"

namespace tw::merging {

namespace {

/// A map or a room in one side's version.
struct Extent {
    Address address;
    Revision revision;
    CellRect area;  ///< In the base's cells.
};

/// Calls `visit` with each record that has cells and that both versions have, and with its later address.
void for_each_plane(const Revision& revision, const Address& address,
                    const std::function<void(const Revision&, const Address&)>& visit) {
    if (revision.before->kind().has_cells) visit(revision, address);
    for (const Revision& child : fates_of(revision))
        if (child.after && child.before->kind().part != Part::object)
            for_each_plane(child, address / *child.after, visit);
}

bool is_lost(const Extent& side, CellRect kept) {
    bool lost = false;
    for_each_plane(side.revision, side.address, [&](const Revision& plane, const Address& /*address*/) {
        for (const CellRect chunk : plane.after->cells().chunks()) {
            if (lost || kept.contains(chunk.moved(side.area.origin()).intersected(side.area))) continue;
            for (int i = 0; i < chunk.width * chunk.height; ++i) {
                const Cell own = chunk.origin() + Cell{i % chunk.width, i / chunk.width};
                const Cell cell = own + side.area.origin();
                const std::uint32_t number = plane.after->cells().at(own);
                lost = lost || (side.area.contains(cell) && !kept.contains(cell) && number != 0 &&
                                number != plane.before->cells().at(cell));
            }
        }
    });
    return lost;
}

/// Whether resizing the side would take away something that it added or changed.
bool drops_work(Draft draft, const Extent& side, CellRect kept) {
    if (kept == side.area) return false;
    if (is_lost(side, kept)) return true;
    draft.take_log();
    const Schema& schema = draft.schema({});
    if (!attempt([&] { schema.resize(draft, side.address, kept.moved(-side.area.origin())); })) return true;
    return std::ranges::any_of(draft.log(), [&](const Change& change) {
        const auto* removal = std::get_if<Change::Remove>(&change.what);
        if (!removal || !side.address.holds(change.address)) return false;
        const Record* old = side.revision.before;
        for (const Address::Step& step : std::span(change.address.steps).subspan(side.address.steps.size()))
            if (old) old = old->child(*step.kind, step.key);
        return !old || *old != removal->record;
    });
}

/// Each edge goes where a side has put it. Nothing if they have put one in different places.
std::optional<CellRect> combined(CellRect base, CellRect ours, CellRect theirs) {
    bool agree = true;
    const auto edge = [&](int old, int mine, int other) {
        agree = agree && (mine == old || other == old || mine == other);
        return mine == old ? other : mine;
    };
    const CellRect both = CellRect::from_edges(edge(base.x, ours.x, theirs.x), edge(base.y, ours.y, theirs.y),
                                               edge(base.right(), ours.right(), theirs.right()),
                                               edge(base.bottom(), ours.bottom(), theirs.bottom()));
    return agree && !both.empty() ? std::optional(both) : std::nullopt;
}

/// What the side cut off comes back as the base has it, or it would pass for erased.
void resize_side(Draft& draft, const Extent& side, CellRect kept) {
    if (kept == side.area) return;
    draft.schema({}).resize(draft, side.address, kept.moved(-side.area.origin()));
    for_each_plane(side.revision, side.address, [&](const Revision& plane, const Address& address) {
        Numbers cells = draft.at(address).cells();
        plane.before->cells().for_each([&](Cell cell, std::uint32_t number) {
            if (kept.contains(cell) && !side.area.contains(cell)) cells.set(cell - kept.origin(), number);
        });
        draft.set_cells(address, cells);
    });
}

void share_within(Versions& versions, const Address& in_base, Extent ours, Extent theirs) {
    const Schema& schema = versions.schema();
    if (const std::optional<Size> size = schema.size_of(*ours.revision.before)) {
        const CellRect old = CellRect::at({}, *size);
        ours.area = kept_area(schema, ours.revision).value_or(old);
        theirs.area = kept_area(schema, theirs.revision).value_or(old);
        if (ours.area == old && theirs.area == old) return;
        std::optional<CellRect> kept = combined(old, ours.area, theirs.area);
        if (!kept || drops_work(versions.draft(Side::ours), ours, *kept) ||
            drops_work(versions.draft(Side::theirs), theirs, *kept)) {
            const auto told = [](CellRect area) {
                return fmt::format("{}x{} cells from {},{}", area.width, area.height, area.x, area.y);
            };
            const Side taken = versions.settle({ours.address, where_is(versions.draft(Side::ours), ours.address),
                                                "size", std::nullopt, told(old), told(ours.area), told(theirs.area)});
            kept = taken == Side::ours ? ours.area : theirs.area;
        }
        if (*kept != old) schema.resize(versions.base(), in_base, *kept);
        resize_side(versions.draft(Side::ours), ours, *kept);
        resize_side(versions.draft(Side::theirs), theirs, *kept);
        return;
    }
    const std::vector<Revision> mine = fates_of(ours.revision);
    const std::vector<Revision> other = fates_of(theirs.revision);
    for (std::size_t i = 0; i < mine.size(); ++i)
        if (mine[i].after && other[i].after && mine[i].is_changed && other[i].is_changed &&
            mine[i].before->kind().part != Part::object)
            share_within(versions, in_base / *mine[i].before, {ours.address / *mine[i].after, mine[i]},
                         {theirs.address / *other[i].after, other[i]});
}

}  // namespace

void share_sizes(Versions& versions) {
    const Revision& ours = versions.revision(Side::ours);
    const Revision& theirs = versions.revision(Side::theirs);
    if (ours.is_changed && theirs.is_changed) share_within(versions, {}, {{}, ours}, {{}, theirs});
}

}  // namespace tw::merging
