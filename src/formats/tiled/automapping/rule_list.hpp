// From a map to the rule maps that are meant for it.
#pragma once

#include <tilewright/formats/loader.hpp>

#include "rule_map.hpp"

namespace tw::tiled::automap {

/// The `rules.txt` beside the map, or else the rules of its project. Refuses if the project names a missing file.
std::optional<File> find_rules(const File& map, Loader& loader);

/// In order. `rules` is a list or a rule map. None if `map` is itself among them. Refuses at the first error.
std::vector<RuleMapPtr> load_rules(const File& rules, const File& map, Loader& loader);

}  // namespace tw::tiled::automap
