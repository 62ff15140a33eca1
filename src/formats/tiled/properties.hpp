// Custom properties, in all the forms that Tiled has written.
#pragma once

#include <initializer_list>

#include "element.hpp"

namespace tw::tiled {

/// The owner's custom properties, then those of `attributes` that it has, marked with `attribute_type`.
Properties read_properties(const Element& owner, std::initializer_list<const char*> attributes = {});
/// One item of the owner's `lists::properties`.
Property read_property(const Element& property);

/// Replaces the properties of the same names, and appends the others.
void override_with(Properties& properties, Properties changes);

}  // namespace tw::tiled
