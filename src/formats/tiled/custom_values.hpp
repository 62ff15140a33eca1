// Custom properties as records hold them, with the types of all that lies inside their classes and lists.
#pragma once

#include <functional>

#include "project.hpp"

namespace tw::tiled {

/// Whether a `Property::type` is one of Tiled's own, and not the name of a class or an enum.
bool is_plain_type(std::string_view type);
/// Takes the next item's type from those of a list.
std::string_view next_type(std::string_view& types);
/// Tiled's word for the type of a value that is noted so.
std::string_view type_word(const Value& value, std::string_view note);

/// In the one form that a record has for it: a float is a plain number of type `float`, a list has a type for each
/// item or none, and the members of a class have the types that the project, which may be null, gives them.
Property normalised(Property property, const ProjectPtr& project);

/// With each value of that type, such as `file`, passed through `change`.
Property with_values_changed(Property property, std::string_view type,
                             const std::function<Value(const Value&)>& change);

/// For `link_map`, `link2_map` and so on: the part before `_map`. Otherwise nothing.
std::string_view link_named_by(std::string_view field);

}  // namespace tw::tiled
