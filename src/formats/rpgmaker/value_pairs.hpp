// What the two writers share: which parts of a changed value are versions of which.
#pragma once

#include <optional>
#include <vector>

#include "data_file.hpp"

namespace tw::rpg {

/// A field, or an entry of a keyed value. It was added if `before` is null, and removed if `after` is.
struct MemberPair {
    std::string_view name;
    const Value* before = nullptr;
    const Value* after = nullptr;
};

/// Those that differ: in the order of `after`, then the removed ones.
std::vector<MemberPair> differing_members(const Properties& before, const Properties& after);
/// For each later item, the index of the earlier one that it equals or has taken the place of.
std::vector<std::optional<std::size_t>> paired_items(const List& before, const List& after);

/// The reverse of `packed`, and of `keyed`.
std::optional<Table> unpacked(const Value& value);
const Properties* entries_in(const Value& value);
inline int key_of(std::string_view name) { return parse_number<int>(name).value_or(0); }
/// How long a list with gaps is after these changes. It loses only the removed entries at its very end.
std::size_t length_after(std::size_t length, const std::vector<MemberPair>& changes, const File& file);

std::string write_marshal(marshal::Tree tree, const File& file, const Value& before, const Value& after);
std::string write_json(const JsonFile& json, const File& file, const Value& before, const Value& after);
std::string spell_json(const Value& value);

}  // namespace tw::rpg
