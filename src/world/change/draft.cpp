#include <tilewright/world/delta.hpp>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/revision.hpp>

#include "runs.hpp"

namespace tw {

namespace {

[[noreturn]] void refuse_address(const Address& address) {
    if (address.is_root()) refuse("unknown-record", {address.file}, "this file is not among those being edited");
    refuse("unknown-record", {address.file},
           fmt::format("there is no {} {}", address.steps.back().kind->name, address.steps.back().key));
}

std::size_t index_in(const Record& parent, const Address& address) {
    const auto index =
        address.is_root() ? std::nullopt : parent.index_of(*address.steps.back().kind, address.steps.back().key);
    if (!index) refuse_address(address);
    return *index;
}

Address revise(Draft& draft, Address address, const Revision& revision) {
    if (!revision.is_changed) return address;
    for (const std::string_view name : revision.changed_fields()) {
        const Property* field = revision.after->field(name);
        address = field ? draft.set(address, *field) : draft.unset(address, name);
    }
    draft.set_cells(address, revision.after->cells());
    for (const Revision& child : revision.children)
        if (child.is_removed()) draft.remove(address / *child.before);
    for (std::size_t index = 0; index < revision.after->children().size(); ++index) {
        const Revision& child = revision.children[index];
        if (child.is_added())
            draft.insert(address, *child.after, index);
        else
            draft.reorder(revise(draft, address / *child.before, child), index);
    }
    return address;
}

}  // namespace

Draft::Draft(const Schema& schema, Record root, std::string own_identity, Opener opener)
    : own_identity_(std::move(own_identity)), opener_(std::move(opener)) {
    files_.emplace("", Member{{std::shared_ptr<void>(), &schema}, root, std::move(root)});
}

const Record* Draft::find(const Address& address) const {
    const auto file = files_.find(address.file);
    const Record* record = file == files_.end() ? nullptr : &file->second.now;
    for (const Address::Step& step : address.steps)
        if (record) record = record->child(*step.kind, step.key);
    return record;
}

const Record& Draft::at(const Address& address) const {
    const Record* record = find(address);
    if (!record) refuse_address(address);
    return *record;
}

const Schema& Draft::schema(const Address& address) const {
    const auto file = files_.find(address.file);
    if (file == files_.end()) refuse_address(address.root());
    return *file->second.schema;
}

Result<Address> Draft::open(const File& file) const {
    std::string identity = file.identity();
    if (identity == own_identity_) return Address{};
    if (files_.contains(identity)) return Address{std::move(identity)};
    if (!opener_) return fail("out-of-reach", {file.display()}, "only one file can be changed here");
    Result<Member> member = opener_(file);
    if (!member) return std::unexpected(member.error());
    files_.emplace(identity, std::move(*member));
    return Address{std::move(identity)};
}

void Draft::take_over(const Draft& other) {
    for (auto& [identity, member] : files_) member.now = member.as_read;
    for (const auto& [identity, member] : other.files_) {
        if (!member.was_changed) continue;
        Member& own = identity.empty() ? files_.at(identity) : files_.insert_or_assign(identity, member).first->second;
        own.now = member.now;
        own.was_changed = true;
    }
}

Record& Draft::own(const Address& address) {
    at(address);
    Member& file = files_.at(address.file);
    file.was_changed = true;
    Record* record = &file.now;
    for (const Address::Step& step : address.steps)
        record = &record->own_child(*record->index_of(*step.kind, step.key));
    return *record;
}

void Draft::apply(Change change) {
    const Address& address = change.address;
    if (const auto* set = std::get_if<Change::SetField>(&change.what)) {
        Record& record = own(address);
        if (set->after)
            record.set(*set->after);
        else
            record.unset(set->name());
        if (!set->new_key.empty()) {
            Record& parent = own(address.parent());
            const std::size_t index = index_in(parent, address);
            Record renamed = record;
            renamed.set_key(set->new_key);
            parent.erase(index);
            parent.insert(std::move(renamed), index);
        }
    } else if (const auto* insert = std::get_if<Change::Insert>(&change.what)) {
        Record& parent = own(address.parent());
        parent.insert(insert->record, std::min(insert->index, parent.children().size()));
    } else if (const auto* cells = std::get_if<Change::WriteCells>(&change.what)) {
        Numbers& numbers = own(address).own_cells();
        for (const CellRun& run : cells->runs) write_run(numbers, run);
    } else {
        Record& parent = own(address.parent());
        const std::size_t index = index_in(parent, address);
        Record taken = parent.children()[index];
        parent.erase(index);
        if (const auto* reorder = std::get_if<Change::Reorder>(&change.what))
            parent.insert(std::move(taken), std::min(reorder->after, parent.children().size()));
    }
    log_.push_back(std::move(change));
}

Address Draft::put(const Address& address, std::string_view name, std::optional<Property> field) {
    const Record& record = at(address);
    Change::SetField set{.after = std::move(field)};
    if (const Property* old = record.field(name)) set.before = *old;
    if (set.before == set.after) return address;
    if (name == record.kind().key && !address.is_root()) {
        Record keyed(record.kind());
        if (set.after) keyed.set(*set.after);
        if (!set.after || spelled(set.after->value) != record.key()) set.new_key = at(address.parent()).key_for(keyed);
    }
    apply({address, std::move(set)});
    return log_.back().address_after();
}

Address Draft::set(const Address& address, Property field) {
    const std::string name = field.name;
    return put(address, name, std::move(field));
}

Address Draft::set(const Address& address, std::string_view name, Value value) {
    const Property* old = at(address).field(name);
    return set(address, {std::string(name), std::move(value), old ? old->type : ""});
}

Address Draft::unset(const Address& address, std::string_view name) { return put(address, name, std::nullopt); }

Address Draft::insert(const Address& parent, const Record& record, std::optional<std::size_t> index) {
    const Record& holder = at(parent);
    for (std::size_t end = holder.children().size(); !index && end > 0; --end)
        if (&holder.children()[end - 1].kind() == &record.kind()) index = end;
    Record fresh = record.as_new();
    fresh.set_key(holder.key_for(fresh));
    Address address = parent / fresh;
    apply({address, Change::Insert{std::move(fresh), index.value_or(holder.children().size())}});
    return address;
}

void Draft::remove(const Address& address) {
    apply({address, Change::Remove{at(address), index_in(at(address.parent()), address)}});
}

void Draft::reorder(const Address& address, std::size_t index) {
    if (const std::size_t before = index_in(at(address.parent()), address); before != index)
        apply({address, Change::Reorder{before, index}});
}

void Draft::set_cells(const Address& address, const Numbers& cells) {
    if (std::vector<CellRun> runs = runs_between(at(address).cells(), cells); !runs.empty())
        apply({address, Change::WriteCells{std::move(runs)}});
}

void Draft::crop(const Address& address, CellRect keep) {
    const Numbers& old = at(address).cells();
    Numbers kept;
    for (const CellRect chunk : old.chunks()) {
        const CellRect part = chunk.intersected(keep);
        const std::span<const std::uint32_t> numbers = *old.chunk_at(chunk.origin());
        for (int y = part.y; !part.empty() && y < part.bottom(); ++y)
            kept.write_row(Cell{part.x, y} - keep.origin(),
                           numbers.subspan(Numbers::index_in_chunk({part.x, y}), part.width));
    }
    set_cells(address, kept);
}

Address Draft::become(const Address& address, const Record& wanted) {
    const Record before = at(address);
    const Record after = wanted;  // NOLINT(performance-unnecessary-copy-initialization): it may lie in this draft
    return revise(*this, address, pair_by_key(before, after));
}

std::string where_is(const Draft& draft, const Address& address) {
    const Record* record = &draft.at(address.root());
    if (address.is_root()) return std::string(record->kind().name);
    std::string where;
    for (const Address::Step& step : address.steps) {
        const Record* parent = std::exchange(record, record->child(*step.kind, step.key));
        if (!record) refuse_address(address);
        std::string title = title_of(*record);
        // With nothing else to go by, it goes by its place.
        if (title == step.kind->name && !step.kind->is_single) {
            const auto is_kin = [&](const Record& other) { return &other.kind() == step.kind; };
            const std::span<const Record> siblings = parent->children();
            if (std::count_if(siblings.begin(), siblings.end(), is_kin) > 1)
                title += fmt::format(" {}", 1 + std::count_if(siblings.data(), record, is_kin));
        }
        where.append(where.empty() ? "" : ", ").append(title);
    }
    return where;
}

Findings Draft::take_notes() { return std::exchange(notes_, {}); }

Delta Draft::take_log() { return std::exchange(log_, {}); }

}  // namespace tw
