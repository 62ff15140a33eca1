#include <tilewright/world/delta.hpp>

#include <unordered_map>

#include "runs.hpp"

namespace tw {

std::vector<CellRun> runs_between(const Numbers& before, const Numbers& after) { return all_runs(before, after); }

std::vector<CellRun> runs_between(const Numbers& before, const Numbers& after, Cell chunk) {
    std::vector<CellRun> runs;
    add_runs(before, after, chunk, runs);
    return runs;
}

Address Change::address_after() const {
    Address after = address;
    if (const auto* set = std::get_if<SetField>(&what); set && !set->new_key.empty())
        after.steps.back().key = set->new_key;
    return after;
}

Change Change::inverse() const {
    if (const auto* set = std::get_if<SetField>(&what))
        return {address_after(),
                SetField{set->after, set->before, set->new_key.empty() ? "" : address.steps.back().key}};
    if (const auto* insert = std::get_if<Insert>(&what)) return {address, Remove{insert->record, insert->index}};
    if (const auto* remove = std::get_if<Remove>(&what)) return {address, Insert{remove->record, remove->index}};
    if (const auto* reorder = std::get_if<Reorder>(&what)) return {address, Reorder{reorder->after, reorder->before}};
    Change undone = *this;
    invert(std::get<WriteCells>(undone.what).runs);
    return undone;
}

std::size_t Change::bytes() const {
    static constexpr Kind holder;
    std::size_t bytes = sizeof(Change) + address.steps.size() * sizeof(Address::Step);
    if (const auto* set = std::get_if<SetField>(&what))
        for (const std::optional<Property>* field : {&set->before, &set->after})
            if (*field) bytes += Record(holder).set(**field).bytes();
    if (const auto* insert = std::get_if<Insert>(&what)) bytes += insert->record.bytes();
    if (const auto* remove = std::get_if<Remove>(&what)) bytes += remove->record.bytes();
    if (const auto* cells = std::get_if<WriteCells>(&what)) bytes += cells->runs.size() * sizeof(CellRun);
    return bytes;
}

Delta inverse(std::span<const Change> delta) {
    Delta undone;
    undone.reserve(delta.size());
    for (std::size_t i = delta.size(); i-- > 0;) undone.push_back(delta[i].inverse());
    return undone;
}

void condense(Delta& delta) {
    Delta kept;
    std::unordered_map<Address, std::map<std::string, std::size_t>> earlier;
    for (Change& change : delta) {
        auto* set = std::get_if<Change::SetField>(&change.what);
        if (set && set->new_key.empty()) {
            const auto [known, is_new] = earlier[change.address].try_emplace(set->name(), kept.size());
            auto* first = is_new ? nullptr : &std::get<Change::SetField>(kept[known->second].what);
            if (first && (first->before || set->after)) {
                first->after = std::move(set->after);
                continue;
            }
            known->second = kept.size();
        } else if (!std::holds_alternative<Change::WriteCells>(change.what) && !earlier.empty()) {
            earlier = {};
        }
        kept.push_back(std::move(change));
    }
    std::erase_if(kept, [](const Change& change) {
        const auto* set = std::get_if<Change::SetField>(&change.what);
        return set && set->before == set->after;
    });
    delta = std::move(kept);
}

}  // namespace tw
