#include <tilewright/world/merge.hpp>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "values.hpp"
#include "versions.hpp"

namespace tw {

namespace merging {

namespace {

Value summary(const Record* record) { return record ? outline_of(*record) : Value(); }

/// Whether removing the record would lose work. Taking parts of it away is no more than what a removal does.
bool adds_anything(const Revision& revision) {
    if (revision.is_removed() || !revision.is_changed) return false;
    if (revision.is_added()) return true;
    const Kind& kind = revision.after->kind();
    const auto is_set = [&](std::string_view name) {
        return revision.after->field(name) && !names_include(kind.view_state, name) &&
               !names_include(kind.counters, name);
    };
    return std::ranges::any_of(revision.changed_fields(), is_set) || revision.cells_differ() ||
           std::ranges::any_of(revision.children,
                               [](const Revision& child) { return child.is_moved || adds_anything(child); });
}

/// Applies theirs' changes to ours' draft.
class Merger {
public:
    explicit Merger(Versions& versions) : versions_(&versions), draft_(&versions.draft(Side::ours)) {}

    /// Gives the record's address afterwards.
    Address merge(Address address, const Revision& ours, const Revision& theirs) {
        if (!theirs.is_changed) return address;
        address = merge_fields(std::move(address), ours, theirs);
        if (theirs.cells_differ()) merge_cells(address, *theirs.before, *ours.after, *theirs.after);
        if (!theirs.children.empty()) merge_children(address, ours, theirs);
        return address;
    }

private:
    Side settle(const Address& address, const std::string& where, std::string field, Value base, Value ours,
                Value theirs) {
        return versions_->settle(
            {address, where, std::move(field), std::nullopt, std::move(base), std::move(ours), std::move(theirs)});
    }

    Side settle_record(const Address& parent, const Record* base, const Record* ours, const Record* theirs) {
        const Record& named = *(ours ? ours : theirs);
        const std::string outer = parent.is_root() ? "" : where_is(*draft_, parent) + ", ";
        return settle(parent / named, outer + title_of(named), {}, summary(base), summary(ours), summary(theirs));
    }

    Address merge_fields(Address address, const Revision& ours, const Revision& theirs) {
        const Kind& kind = theirs.before->kind();
        const Settle settle_value = [&](const std::string& path, Value base, Value mine, Value other) {
            return settle(address, where_is(*draft_, address), path, std::move(base), std::move(mine),
                          std::move(other));
        };
        for (const std::string_view name : theirs.changed_fields()) {
            const Property* base = theirs.before->field(name);
            const Property* mine = ours.after->field(name);
            const Property* other = theirs.after->field(name);
            const bool is_ours_changed = base && mine ? *base != *mine : base != mine;
            if (is_ours_changed && names_include(kind.view_state, name)) continue;
            std::optional<Property> merged;
            if (is_ours_changed && mine && other && names_include(kind.counters, name))
                merged = mine->value.number() < other->value.number() ? *other : *mine;
            else
                merged = merge_field(std::string(name), base, mine, other, settle_value);
            if (merged && name == kind.key && is_key_taken(address, merged->value)) {
                // Theirs cannot have the name while ours has given it to another.
                settle_value(std::string(name), (*theirs.before)[name], (*ours.after)[name], merged->value);
                versions_->clashes.back().taken = Side::ours;
                continue;
            }
            address = merged ? draft_->set(address, *std::move(merged)) : draft_->unset(address, name);
        }
        return address;
    }

    bool is_key_taken(const Address& address, const Value& key) const {
        return !address.is_root() && address.steps.back().key != spelled(key) &&
               draft_->at(address.parent()).child(*address.steps.back().kind, spelled(key));
    }

    void merge_cells(const Address& address, const Record& base, const Record& ours, const Record& theirs) {
        const Schema& schema = versions_->schema();
        Numbers cells = ours.cells();
        std::vector<CellRun> runs = runs_between(base.cells(), theirs.cells());
        std::vector<Cell> clashing;
        for (const CellRun& run : runs) {
            for (Cell cell = run.start; cell.x < run.start.x + run.length; ++cell.x) {
                const std::uint32_t mine = ours.cells().at(cell);
                if (mine == run.after) continue;
                const auto means = [&](std::uint32_t a, std::uint32_t b) {
                    return schema.essence(ours, a) == schema.essence(ours, b);
                };
                if (mine == run.before || (means(mine, run.before) && !means(run.after, run.before)))
                    cells.set(cell, run.after);
                else if (!means(run.after, run.before) && !means(run.after, mine))
                    clashing.push_back(cell);
            }
        }
        std::sort(clashing.begin(), clashing.end(),
                  [](Cell a, Cell b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
        const std::string where = clashing.empty() ? "" : where_is(*draft_, address);
        for (const Cell cell : clashing) {
            const auto told = [&](const Record& version) { return schema.spell(version, version.cells().at(cell)); };
            if (versions_->settle({address, where, {}, cell, told(base), told(ours), told(theirs)}) == Side::theirs)
                cells.set(cell, theirs.cells().at(cell));
        }
        draft_->set_cells(address, cells);
    }

    /// Where each of theirs' children is in the draft, once it is there.
    using Places = std::unordered_map<const Record*, Address>;

    void merge_children(const Address& parent, const Revision& ours, const Revision& theirs) {
        const std::vector<Revision> mine = fates_of(ours);
        const auto fate_of = [&](const Revision& child) -> const Revision& {
            return mine[child.before - theirs.before->children().data()];
        };
        // Removals come first, since they free keys.
        for (const Revision& child : theirs.children) {
            if (!child.is_removed() || fate_of(child).is_removed()) continue;
            const Revision& own = fate_of(child);
            if (!adds_anything(own) || settle_record(parent, child.before, own.after, nullptr) == Side::theirs)
                draft_->remove(parent / *own.after);
        }
        Newcomers newcomers(parent, ours);
        std::optional<Address> previous;
        for (const Revision& child : theirs.children) {
            if (child.is_removed()) continue;
            std::optional<Address> placed;
            if (child.is_added()) {
                placed = add(parent, *child.after, previous, newcomers);
            } else if (const Revision& own = fate_of(child); own.after) {
                placed = merge(parent / *own.after, own, child);
                if (child.is_moved) move(*placed, previous, own.is_moved, newcomers);
            } else if (adds_anything(child) &&
                       settle_record(parent, child.before, nullptr, child.after) == Side::theirs) {
                placed = draft_->insert(parent, *child.after, index_after(parent, previous, newcomers));
            }
            if (placed) previous = std::move(placed);
        }
    }

    /// The children that ours added.
    struct Newcomers {
        Newcomers(const Address& parent, const Revision& ours) {
            for (const Revision& child : ours.children) {
                if (!child.is_added()) continue;
                addresses.insert(parent / *child.after);
                if (child.after->is_anonymous()) unmatched.emplace(content_hash(*child.after), child.after);
            }
        }

        std::unordered_set<Address> addresses;
        std::unordered_multimap<std::size_t, const Record*> unmatched;  ///< Those without a key.
    };

    std::size_t index_of(const Address& address) const {
        return *draft_->at(address.parent()).index_of(*address.steps.back().kind, address.steps.back().key);
    }

    /// Where both added at one place, ours come first.
    std::size_t index_after(const Address& parent, const std::optional<Address>& previous,
                            const Newcomers& newcomers) const {
        const std::span<const Record> children = draft_->at(parent).children();
        std::size_t index = previous ? index_of(*previous) + 1 : 0;
        while (index < children.size() && newcomers.addresses.contains(parent / children[index])) ++index;
        return index;
    }

    void move(const Address& address, const std::optional<Address>& previous, bool is_moved_by_ours,
              const Newcomers& newcomers) {
        const std::size_t from = index_of(address);
        std::size_t to = index_after(address.parent(), previous, newcomers);
        if (to > from) --to;
        if (to == from) return;
        if (!is_moved_by_ours ||
            settle(address, where_is(*draft_, address), "order", {}, from + 1, to + 1) == Side::theirs)
            draft_->reorder(address, to);
    }

    std::optional<Address> add(const Address& parent, const Record& record, const std::optional<Address>& previous,
                               Newcomers& newcomers) {
        if (record.is_anonymous()) {
            const auto [first, end] = newcomers.unmatched.equal_range(content_hash(record));
            const auto twin = std::find_if(first, end, [&](const auto& entry) { return *entry.second == record; });
            if (twin != end) {
                Address address = parent / *twin->second;
                newcomers.unmatched.erase(twin);
                return address;
            }
        }
        const Record* present = record.is_anonymous() ? only_twin(parent, record, newcomers)
                                                      : draft_->at(parent).child(record.kind(), record.key());
        if (!present) return draft_->insert(parent, record, index_after(parent, previous, newcomers));

        const Record mine = *present;
        Address address = parent / mine;
        const Part part = record.kind().part;
        if (mine == record) return address;
        // Two rooms or objects under one key are not halves of one, as two sets of a tile's properties are.
        if (part == Part::room ||
            (part == Part::object && mine[mine.kind().roles.type] != record[record.kind().roles.type]) ||
            !newcomers.addresses.contains(address))
            return settle_record(parent, nullptr, &mine, &record) == Side::theirs ? draft_->become(address, record)
                                                                                  : address;
        const Record nothing(record.kind());
        return merge(address, pair_by_key(nothing, mine), pair_by_key(nothing, record));
    }

    /// Something of which a record has one at most, such as a tile's animation, that ours has added too.
    const Record* only_twin(const Address& parent, const Record& record, const Newcomers& newcomers) const {
        const Record* twin = record.kind().is_single ? draft_->at(parent).first(record.kind()) : nullptr;
        return twin && newcomers.addresses.contains(parent / *twin) ? twin : nullptr;
    }

    Versions* versions_;
    Draft* draft_;
};

}  // namespace

}  // namespace merging

Result<MergedRecords> merge_records(const Schema& schema, const std::optional<Record>& base, const Record& ours,
                                    const Record& theirs, const ClashChooser& choose) {
    if (&ours.kind() != &theirs.kind() || (base && &base->kind() != &ours.kind()))
        return fail("cannot-merge", {}, "these are not versions of one file: they are of different kinds");
    return attempt([&] {
        merging::Versions versions(schema, base.value_or(Record(ours.kind())), ours, theirs, choose);
        versions.pair();
        if (base) {
            merging::share_sizes(versions);
            versions.pair();
            merging::separate_ids(versions);
            versions.pair();
        }
        const Revision& mine = versions.revision(Side::ours);
        const Revision& other = versions.revision(Side::theirs);
        merging::Merger(versions).merge({}, mine, other);
        Draft& merged = versions.draft(Side::ours);
        schema.mend(merged, *mine.before, *mine.after, *other.after);
        merged.take_log();
        return MergedRecords{std::move(merged), std::move(versions.clashes)};
    });
}

}  // namespace tw
