// New records, as LDtk would make them.
#pragma once

#include <tilewright/world/schema.hpp>

#include "kinds.hpp"

namespace tw::ldtk {

/// With every field that has a default.
Record blank_record(const Kind& kind);
/// A random UUID.
std::string fresh_iid();
/// Takes the project's next one.
int fresh_uid(Draft& draft);
/// An empty one. Its iid and seed follow from the level's iid, so both sides of a merge make the same.
Record blank_layer(const Record& level, const Record& layer_def);

/// Throws a Refusal unless LDtk takes it as the name of a level or a definition.
void require_identifier(std::string_view name);
/// `wish`, made into an identifier that no such child has yet.
std::string free_identifier(const Record& parent, const Kind& kind, std::string_view wish);

/// Anything but an entity. A level gets no file of its own, and no level gets a new layer.
Address add_record(Draft& draft, const Address& parent, const Addition& addition);
/// Copies under fresh iids and uids. The references among them follow.
std::vector<Record> renewed(Draft& draft, const Record& project, std::span<const Record> records);

}  // namespace tw::ldtk
