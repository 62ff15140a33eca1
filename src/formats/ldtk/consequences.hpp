// What a change to one record means for the others. Edits and merges both need it.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "cell_writer.hpp"

namespace tw::ldtk {

using Visit = std::function<void(const Record&, const Address&)>;

/// The levels and entities within a record, which are what has custom fields. `visit` may change the draft.
void for_each_owner(const Record& record, const Address& address, const Visit& visit);
/// Those of every level. `visit` may change the draft.
void for_each_layer(const Record& root, const Visit& visit);

/// Clears the fields that refer to these entities, and takes them out of lists.
void let_go_of(Draft& draft, const Record& project, const std::set<std::string, std::less<>>& iids);
std::set<std::string, std::less<>> entities_within(const Record& record);
/// Makes all that named a definition by its old uid name the new one.
void follow_uid(Draft& draft, const Kind& kind, const Value& before, const Value& after);

/// The name of each definition by its uid.
using Names = std::map<std::string, std::string>;
Names names_in(const Record& project);
/// Renames what instances have of their definitions: a layer's name, an entity's type, and custom fields, which now go
/// by `before`. The values of a field that `after` lacks are dropped.
void rename_uses(Draft& draft, const Names& before, const Names& after);

/// Gives each level one layer for each definition, in their order.
void match_layers_to_definitions(Draft& draft);
/// Numbers hand-placed tiles as the map will; with no edition, each layer's from 1.
void renumber_tiles(Draft& draft, const Edition* edition);

/// Throws a Refusal for an entity that the project file lists, if its level is open without that.
void require_editable_alone(bool is_alone, const Record& project, const Record& entity);

}  // namespace tw::ldtk
