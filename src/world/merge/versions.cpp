#include "versions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <tilewright/core/parallel.hpp>
#include <tilewright/core/text.hpp>

namespace tw::merging {

namespace {

/// Taken keys by `Kind::id_space`.
using Ids = std::map<std::string_view, std::set<std::int64_t>>;

std::optional<std::int64_t> id_in_space(const Record& record) {
    if (record.kind().id_space.empty() || record.is_anonymous()) return std::nullopt;
    return parse_number<std::int64_t>(record.key());
}

void collect_ids(const Record& record, Ids& ids) {
    if (const auto id = id_in_space(record)) ids[record.kind().id_space].insert(*id);
    for (const Record& child : record.children()) collect_ids(child, ids);
}

/// The records that a side added, outermost only, each with its parent in the base.
struct Added {
    const Record* base_parent;
    Address address;
    const Record* record;
};

void collect_added(const Revision& revision, const Address& address, std::vector<Added>& added) {
    for (const Revision& child : revision.children) {
        if (child.is_added())
            added.push_back({revision.before, address / *child.after, child.after});
        else if (child.after && child.is_changed)
            collect_added(child, address / *child.after, added);
    }
}

}  // namespace

Versions::Versions(const Schema& schema, const Record& base, const Record& ours, const Record& theirs,
                   ClashChooser choose)
    : schema_(&schema), choose_(std::move(choose)), drafts_{{{schema, base}, {schema, ours}, {schema, theirs}}} {
    schema.align(drafts_);
}

void Versions::pair() {
    const auto is_current = [](const Record& paired, const Draft& draft) { return paired.shares_with(draft.at({})); };
    if (std::ranges::equal(paired_, drafts_, is_current)) return;
    paired_.clear();
    for (const Draft& draft : drafts_) paired_.push_back(draft.at({}));
    parallel_for(2, [&](std::size_t side) { revisions_[side] = pair_by_key(paired_[0], paired_[side + 1]); });
}

Side Versions::settle(Clash clash) {
    clash.taken = choose_ ? choose_(clash, clashes.size()) : Side::ours;
    return clashes.emplace_back(std::move(clash)).taken;
}

std::vector<Revision> fates_of(const Revision& revision) {
    const std::span<const Record> old = revision.before->children();
    std::vector<Revision> fates(old.size());
    for (std::size_t i = 0; !revision.is_changed && i < old.size(); ++i)
        fates[i] = {&old[i], &revision.after->children()[i], false};
    for (const Revision& child : revision.children)
        if (child.before) fates[child.before - old.data()] = child;
    return fates;
}

void separate_ids(Versions& versions) {
    std::vector<Added> ours;
    std::vector<Added> theirs;
    collect_added(versions.revision(Side::ours), {}, ours);
    collect_added(versions.revision(Side::theirs), {}, theirs);
    if (ours.empty() || theirs.empty()) return;

    Ids old;
    Ids ours_new;
    Ids all;
    collect_ids(*versions.revision(Side::ours).before, old);
    std::multimap<std::pair<const Record*, std::string_view>, const Record*> twins;
    for (const Added& added : ours) {
        collect_ids(*added.record, ours_new);
        twins.emplace(std::pair(added.base_parent, std::string_view(added.record->key())), added.record);
    }
    std::vector<Address> taken;
    for (const Added& added : theirs) {
        const auto [first, end] = twins.equal_range({added.base_parent, added.record->key()});
        if (std::any_of(first, end, [&](const auto& twin) { return *twin.second == *added.record; })) continue;
        walk(*added.record, added.address, [&](const Record& record, const Address& address) {
            const auto id = id_in_space(record);
            const std::string_view space = record.kind().id_space;
            // One that the base has elsewhere was moved here, unless its place is now taken by a new one of ours.
            const bool is_in_the_way = first != end && &record == added.record;
            if (id && ours_new[space].contains(*id) && (!old[space].contains(*id) || is_in_the_way))
                taken.push_back(address);
            return true;
        });
    }
    if (taken.empty()) return;

    Draft& draft = versions.draft(Side::theirs);
    const Record& ours_root = *versions.revision(Side::ours).after;
    all = old;
    collect_ids(ours_root, all);
    collect_ids(draft.at({}), all);
    std::vector<std::int64_t> fresh;
    for (const Address& address : taken) {
        const Kind& kind = *address.steps.back().kind;
        const double counted = std::max(ours_root.number(kind.counter), draft.at({}).number(kind.counter));
        fresh.push_back(std::max(*all[kind.id_space].rbegin() + 1, static_cast<std::int64_t>(counted)));
        all[kind.id_space].insert(fresh.back());
        if (draft.at({}).field(kind.counter)) draft.set({}, kind.counter, fresh.back() + 1);
    }
    // Inner ones first, while the way to them still holds.
    for (std::size_t i = taken.size(); i-- > 0;) {
        draft.set(taken[i], taken[i].steps.back().kind->key, fresh[i]);
        versions.schema().follow(draft, draft.take_log().back());
    }
}

}  // namespace tw::merging
