#include "aligning.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "../numbering.hpp"

namespace tw::tiled {

namespace {

using NewIds = std::map<const Record*, std::int64_t>;

std::int64_t number_of(const Record& record) { return static_cast<std::int64_t>(record.number("id")); }

/// Each object and layer of a side, with its twin in the base, which may be null.
void pair_numbered(const Record* base, const Record& side,
                   std::vector<std::pair<const Record*, const Record*>>& pairs) {
    if (!side.kind().id_space.empty()) pairs.emplace_back(base, &side);
    if (!is_layer(side.kind()) && &side.kind() != &kinds::map) return;
    const Revision revision = base ? pair_by_key(*base, side) : Revision{};
    for (std::size_t i = 0; i < side.children().size(); ++i)
        pair_numbered(!base                 ? nullptr
                      : revision.is_changed ? revision.children[i].before
                                            : &base->children()[i],
                      side.children()[i], pairs);
}

/// Siblings first give up their ids, so that they may swap them.
void give_ids(Draft& draft, const Address& address, const Record& record, const NewIds& ids) {
    std::vector<std::pair<Address, std::int64_t>> waiting;
    for (const Record& child : record.children()) {
        if (is_layer(child.kind())) give_ids(draft, address / child, child, ids);
        if (const auto id = ids.find(&child); id != ids.end() && id->second != number_of(child))
            waiting.emplace_back(draft.unset(address / child, "id"), id->second);
    }
    for (const auto& [child, id] : waiting) draft.set(child, "id", id);
}

std::vector<const Record*> colors_of(const Record& set) {
    std::vector<const Record*> colors;
    for (const Record& child : set.children())
        if (&child.kind() == &kinds::wang_color) colors.push_back(&child);
    return colors;
}

/// For each colour of a side, its label in the base, or 0 if it is new. Colours come first among a set's children.
std::vector<int> base_labels(const Record& base, const Record& side) {
    const Revision revision = pair_by_key(base, side);
    std::vector<int> labels(colors_of(side).size());
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const Record* twin = revision.is_changed ? revision.children[i].before : &base.children()[i];
        labels[i] = twin ? static_cast<int>(twin - base.children().data()) + 1 : 0;
    }
    return labels;
}

void align_wang_set(std::span<Draft> versions, const Address& address) {
    const std::array sets{versions[0].at(address), versions[1].at(address), versions[2].at(address)};
    const std::array labels{base_labels(sets[0], sets[0]), base_labels(sets[0], sets[1]),
                            base_labels(sets[0], sets[2])};
    const auto only_adds = [&](std::size_t side) {
        return std::ranges::mismatch(labels[0], labels[side]).in1 == labels[0].end();
    };
    const std::size_t lead = only_adds(1) && !only_adds(2) ? 2 : 1;
    const std::vector<const Record*> led = colors_of(sets[lead]);
    for (const std::size_t side : {0UZ, 3 - lead}) {
        std::vector<int> moved{0};
        int last = static_cast<int>(led.size());
        for (const auto& [color, label] : std::views::zip(colors_of(sets[side]), labels[side])) {
            std::size_t twin = 0;
            while (twin < led.size() && (labels[lead][twin] != label || (label == 0 && *led[twin] != *color))) ++twin;
            moved.push_back(twin < led.size() ? static_cast<int>(twin) + 1 : label == 0 ? ++last : 0);
        }
        relabel_wang_tiles(versions[side], address,
                           [&](int label) { return label < std::ssize(moved) ? moved[label] : label; });
    }
}

}  // namespace

void align_new_ids(std::span<Draft> versions) {
    const std::array roots{versions[0].at({}), versions[1].at({}), versions[2].at({})};
    if (roots[0].field("nextlayerid") || (!roots[1].field("nextobjectid") && !roots[2].field("nextobjectid"))) return;
    std::array<std::vector<std::pair<const Record*, const Record*>>, 3> pairs;
    for (const std::size_t side : {1, 2}) pair_numbered(roots.data(), roots[side], pairs[side]);

    // The base takes the ids that ours gave, or else those of theirs, and each side takes the base's.
    std::array<NewIds, 3> ids;
    std::map<std::string_view, std::set<std::int64_t>> taken;
    std::map<std::string_view, std::int64_t> highest;
    for (const std::size_t side : {1, 2})
        for (const Record* record : pairs[side] | std::views::values)
            highest[record->kind().id_space] =
                std::max({highest[record->kind().id_space], number_of(*record),
                          static_cast<std::int64_t>(roots[side].number(record->kind().counter)) - 1});
    const auto is_newly_numbered = [](const auto& pair) {
        return pair.first && number_of(*pair.first) == 0 && number_of(*pair.second) != 0;
    };
    if (std::ranges::none_of(pairs[1], is_newly_numbered) && std::ranges::none_of(pairs[2], is_newly_numbered)) return;
    for (const auto& pair : pairs[1]) {
        taken[pair.second->kind().id_space].insert(number_of(*pair.second));
        if (is_newly_numbered(pair)) ids[0][pair.first] = number_of(*pair.second);
    }
    std::map<std::int64_t, std::int64_t> redirected;
    for (const auto& [base, record] : pairs[2]) {
        const Kind& kind = record->kind();
        if (number_of(*record) == 0 || (base && number_of(*base) != 0)) continue;
        std::int64_t id = number_of(*record);
        if (ids[0].contains(base))
            id = ids[0].at(base);
        else if (taken[kind.id_space].contains(id))
            versions[2].set({}, kind.counter, (id = ++highest[kind.id_space]) + 1);
        ids[2][record] = id;
        if (base) ids[0][base] = id;
        if (!is_layer(kind)) redirected.emplace(number_of(*record), id);
    }
    for (const std::size_t side : {1, 2})
        for (const auto& [base, record] : pairs[side])
            if (ids[0].contains(base)) ids[side][record] = ids[0].at(base);
    for (const std::size_t side : {0, 1, 2}) give_ids(versions[side], {}, roots[side], ids[side]);
    redirect_references(versions[2], {}, redirected);
}

void align_wang_colors(std::span<Draft> versions) {
    walk(Record(versions[0].at({})), {}, [&](const Record& record, const Address& address) {
        if (&record.kind() == &kinds::wang_set && versions[1].find(address) && versions[2].find(address))
            align_wang_set(versions, address);
        return address.is_root() || &record.kind() == &kinds::tileset;
    });
}

void TiledDocument::align(std::span<Draft> versions) const {
    const bool is_map =
        std::ranges::all_of(versions, [](const Draft& version) { return &version.at({}).kind() == &kinds::map; });
    if (is_map) align_tilesets(*this, versions);
    if (versions.size() < 3) return;
    if (is_map) align_new_ids(versions);
    align_wang_colors(versions);
}

void TiledDocument::mend(Draft& merged, const Record& /*base*/, const Record& ours, const Record& theirs) const {
    if (&ours.kind() != &kinds::map) return;
    restore_used_tilesets(merged, ours);
    restore_used_tilesets(merged, theirs);
    // A layer that one side added must fit the map that the other made endless, or gave an end.
    if (ours.flag("infinite") != theirs.flag("infinite"))
        follow(merged, {{}, Change::SetField{.after = Property{"infinite", merged.at({}).flag("infinite")}}});
}

}  // namespace tw::tiled
