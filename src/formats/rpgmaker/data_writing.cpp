#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/world/list_changes.hpp>

#include "value_pairs.hpp"

namespace tw::rpg {

namespace {

/// Only a Property made here has such a type, so no data is taken for these forms.
constexpr std::string_view packed_type = "packed table";
constexpr std::string_view keyed_type = "keyed entries";

const Value* form_in(const Value& value, std::string_view type) {
    const auto* group = value.get<Properties>();
    return group && group->size() == 1 && group->front().type == type ? &group->front().value : nullptr;
}

}  // namespace

Value packed(const Table& table) {
    std::string bytes(sizeof table.size + table.values.size() * sizeof(std::uint32_t), '\0');
    std::memcpy(bytes.data(), table.size.data(), sizeof table.size);
    std::ranges::copy(std::as_bytes(std::span(table.values)), reinterpret_cast<std::byte*>(&bytes[sizeof table.size]));
    return Properties{{"", std::move(bytes), std::string(packed_type)}};
}

std::optional<Table> unpacked(const Value& value) {
    const Value* form = form_in(value, packed_type);
    if (!form) return std::nullopt;
    const std::string& bytes = *form->get<std::string>();
    Table table;
    std::memcpy(table.size.data(), bytes.data(), sizeof table.size);
    table.values.resize((bytes.size() - sizeof table.size) / sizeof(std::uint32_t));
    std::ranges::copy(std::as_bytes(std::span(bytes)).subspan(sizeof table.size),
                      std::as_writable_bytes(std::span(table.values)).begin());
    return table;
}

Value keyed(Properties entries) {
    Properties form;
    form.push_back({"", std::move(entries), std::string(keyed_type)});
    return form;
}

const Properties* entries_in(const Value& value) {
    const Value* form = form_in(value, keyed_type);
    return form ? form->get<Properties>() : nullptr;
}

std::vector<MemberPair> differing_members(const Properties& before, const Properties& after) {
    std::map<std::string_view, const Value*> left;
    for (const Property& member : before) left[member.name] = &member.value;
    std::vector<MemberPair> pairs;
    for (const Property& member : after) {
        const auto old = left.extract(member.name);
        if (!old || *old.mapped() != member.value)
            pairs.push_back({member.name, old ? old.mapped() : nullptr, &member.value});
    }
    for (const auto& [name, value] : left) pairs.push_back({name, value});
    return pairs;
}

std::vector<std::optional<std::size_t>> paired_items(const List& before, const List& after) {
    std::vector<std::optional<std::size_t>> twins(after.size());
    std::size_t old = 0;
    std::size_t now = 0;
    const auto pair_up_to = [&](std::size_t old_end, std::size_t end) {
        while (old < old_end && now < end) twins[now++] = old++;
        old = old_end;
        now = end;
    };
    for (const Hunk& hunk : hunks_between(before, after)) {
        pair_up_to(hunk.base.begin, hunk.side.begin);
        pair_up_to(hunk.base.end, hunk.side.end);
    }
    pair_up_to(before.size(), after.size());
    return twins;
}

std::size_t length_after(std::size_t length, const std::vector<MemberPair>& changes, const File& file) {
    constexpr int highest_key = 1 << 20;
    std::set<std::size_t> removed;
    for (const MemberPair& change : changes) {
        const int key = key_of(change.name);
        if (key < 0 || key > highest_key)
            refuse("cannot-save", {file.display()}, fmt::format("a list cannot have an entry with the id {}", key));
        if (change.after)
            length = std::max<std::size_t>(length, key + 1);
        else
            removed.insert(key);
    }
    while (removed.contains(length - 1)) --length;
    return length;
}

std::string DataFile::write(const Value& before, const Value& after) const {
    return json_ ? write_json(*json_, file_, before, after) : write_marshal(*tree_, file_, before, after);
}

std::string DataFile::spell(const File& file, const Value& root) {
    return file.extension() == ".json" ? spell_json(root) : write_marshal({}, file, {}, root);
}

}  // namespace tw::rpg
