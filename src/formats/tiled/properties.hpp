// Custom properties, in all the forms that Tiled has written.
#pragma once

#include <initializer_list>

#include "element.hpp"

namespace tw::tiled {

/// The owner's custom properties, then those of `attributes` that it has, marked with `attribute_type`.
Properties read_properties(const Element& owner, std::initializer_list<const char*> attributes = {});
/// As JSON had them before Tiled 1.2.
Properties read_old_properties(Json values, Json types);
/// One item of the owner's `lists::properties`.
Property read_property(const Element& property);

/// Text that is not of its type stays text, for `check` to report.
Value typed_value(std::string_view type, std::string text);
/// Also where it is text, as all properties of old maps are. 0 if there is none; within the pixel limit.
double number_property(const Properties& properties, std::string_view name);

/// Replaces the properties of the same names, and appends the others.
void override_with(Properties& properties, Properties changes);

}  // namespace tw::tiled
