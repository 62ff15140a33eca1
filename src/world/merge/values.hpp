// Merging within one field: groups by name, lists by item, and text by line.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <tilewright/world/merge.hpp>

namespace tw::merging {

/// Is told the way to a clash and its three values, and gives the side to take.
using Settle = std::function<Side(const std::string& path, Value base, Value ours, Value theirs)>;

/// Null stands for a version that lacks the field, and so does nothing.
std::optional<Property> merge_field(const std::string& path, const Property* base, const Property* ours,
                                    const Property* theirs, const Settle& settle);

}  // namespace tw::merging
