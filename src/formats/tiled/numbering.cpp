#include "numbering.hpp"

#include <algorithm>
#include <ranges>

#include "custom_values.hpp"
#include "record_markup.hpp"

namespace tw::tiled {

namespace {

double highest_id(const Record& record, std::string_view space) {
    double highest = record.kind().id_space == space ? record.number("id") : 0;
    if (&record.kind() == &kinds::tileset || (&record.kind() == &kinds::object_layer && space == "layer"))
        return highest;
    for (const Record& child : record.children()) highest = std::max(highest, highest_id(child, space));
    return highest;
}

bool may_refer(const Property& field) {
    return field.type == "object" || field.value.get<List>() || field.value.get<Properties>();
}

void find_referrers(const Record& record, Address& address, std::vector<Address>& found) {
    if (std::ranges::any_of(record.fields(), may_refer)) found.push_back(address);
    for (const Record& child : record.children()) {
        if (&child.kind() == &kinds::tileset ||
            (child.children().empty() && std::ranges::none_of(child.fields(), may_refer)))
            continue;
        address.steps.push_back({&child.kind(), child.key()});
        find_referrers(child, address, found);
        address.steps.pop_back();
    }
}

}  // namespace

IdCounter::IdCounter(Draft& draft, Address map, const Kind& kind)
    : draft_(&draft), map_(std::move(map)), counter_(kind.counter) {
    const Record& now = draft.at(map_);
    next_ = std::max<std::int64_t>(1, static_cast<std::int64_t>(now.number(counter_)));
    // A counter that was read may be too low, which Tiled never repairs. One that was raised here is right.
    if (now[counter_] == draft.files().at(map_.file).as_read[counter_])
        next_ = std::max(next_, static_cast<std::int64_t>(highest_id(now, kind.id_space)) + 1);
}

std::int64_t IdCounter::take() {
    if (next_ >= std::numeric_limits<int>::max()) refuse("too-large", {}, "the map has used up its ids");
    draft_->set(map_, counter_, next_ + 1);
    return next_++;
}

void note_id(Draft& draft, const Address& map, const Kind& kind, std::int64_t id) {
    const std::string_view counter = kind.counter;
    if (const Record& root = draft.at(map); root.number(counter) <= static_cast<double>(id))
        draft.set(map, counter, std::max(id, static_cast<std::int64_t>(highest_id(root, kind.id_space))) + 1);
}

void redirect_references(Draft& draft, const Address& address, const std::map<std::int64_t, std::int64_t>& ids) {
    const auto redirected = [&](const Value& id) {
        const auto found = id.get<std::int64_t>() ? ids.find(*id.get<std::int64_t>()) : ids.end();
        return found == ids.end() ? id : Value(found->second);
    };
    Address start = address;
    std::vector<Address> referrers;
    find_referrers(draft.at(address), start, referrers);
    for (const Address& referrer : referrers)
        for (const Record record = draft.at(referrer); const Property& field : record.fields())
            if (is_custom(field.name) && may_refer(field))
                draft.set(referrer, with_values_changed(field, "object", redirected));
}

const std::set<std::int64_t>& ReferredIds::at_removal(const Draft& draft, const Address& map) {
    const Delta& log = draft.log();
    const auto removed_at = [&](std::size_t index) {
        const bool is_here = index < log.size() && log[index].address.file == map.file;
        const auto* removal = is_here ? std::get_if<Change::Remove>(&log[index].what) : nullptr;
        return removal ? std::optional(removal->record) : std::nullopt;
    };
    const std::optional<Record> earlier = removed_at(last_index_);
    const bool is_next = log.size() == log_end_ + 1 && earlier && last_removed_ && earlier->shares_with(*last_removed_);
    last_index_ = log.size() - 1;
    last_removed_ = removed_at(last_index_);
    if (is_next) return ids_;

    ids_.clear();
    const auto note = [this](const Value& id) {
        if (const auto* number = id.get<std::int64_t>()) ids_.insert(*number);
        return id;
    };
    Address start = map;
    std::vector<Address> referrers;
    find_referrers(draft.at(map), start, referrers);
    for (const Address& referrer : referrers)
        for (const Property& field : draft.at(referrer).fields())
            if (is_custom(field.name) && may_refer(field)) with_values_changed(field, "object", note);
    return ids_;
}

void for_each_gid(const Record& map, const std::function<void(std::uint32_t)>& visit) {
    if (const Tile tile{static_cast<std::uint32_t>(map.number("gid"))}; !tile.empty()) visit(tile.id());
    std::uint32_t last = 0;
    if (map.kind().has_cells)
        map.cells().for_each([&](Cell /*cell*/, std::uint32_t gid) {
            if (std::exchange(last, gid) != gid) visit(Tile{gid}.id());
        });
    for (const Record& child : map.children())
        if (&child.kind() != &kinds::tileset) for_each_gid(child, visit);
}

void move_tilesets(Draft& draft, const Address& map, const std::map<std::uint32_t, std::uint32_t>& firsts) {
    if (std::ranges::all_of(firsts, [](const auto& move) { return move.first == move.second; })) return;
    const Record before = draft.at(map);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> moves;
    for (const std::uint32_t first : tilesets_of(before) | std::views::keys)
        moves.emplace_back(first, firsts.contains(first) ? firsts.at(first) : first);
    const auto moved = [&](std::uint32_t gid) {
        const auto after =
            std::ranges::upper_bound(moves, Tile{gid}.id(), {}, [](const auto& move) { return move.first; });
        return after == moves.begin() ? gid : gid - after[-1].first + after[-1].second;
    };
    walk(before, map, [&](const Record& record, const Address& address) {
        if (&record.kind() == &kinds::tileset) {
            draft.set(address, "firstgid", moved(first_gid(record)));
            return false;
        }
        if (record.number("gid") != 0)
            draft.set(address, "gid", moved(static_cast<std::uint32_t>(record.number("gid"))));
        if (!record.kind().has_cells) return true;
        Numbers cells;
        for (const CellRect area : record.cells().chunks()) {
            Numbers::Chunk chunk = *record.cells().chunk_at(area.origin());
            for (std::uint32_t& gid : chunk) gid = gid == 0 ? 0 : moved(gid);
            cells.write(area, chunk);
        }
        draft.set_cells(address, cells);
        return true;
    });
}

void relabel_wang_tiles(Draft& draft, const Address& set, const std::function<int(int)>& relabel) {
    for (const Record before = draft.at(set); const Record& tile : before.children()) {
        List labels;
        for (const double label : parse_groups(tile.text("wangid"), ',', 8).value_or(std::vector<double>()))
            labels.emplace_back(label < 1 ? 0 : relabel(floor_to_int(label)));
        if (!labels.empty()) draft.set(set / tile, "wangid", xml_value(labels));
    }
}

std::map<std::uint32_t, Record> tilesets_of(const Record& map) {
    std::map<std::uint32_t, Record> tilesets;
    for (const Record& child : map.children())
        if (&child.kind() == &kinds::tileset) tilesets.emplace(first_gid(child), child);
    return tilesets;
}

std::size_t tileset_place(const Record& map) {
    const auto is_tileset = [](const Record& child) { return &child.kind() == &kinds::tileset; };
    return std::ranges::find_if_not(map.children(), is_tileset) - map.children().begin();
}

}  // namespace tw::tiled
