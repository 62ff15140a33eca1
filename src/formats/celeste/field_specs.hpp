// Lists of fields, written as lines of text.
#pragma once

#include <string_view>
#include <vector>

#include <tilewright/world/schema.hpp>

namespace tw::celeste {

struct KnownField {
    FieldSpec spec;
    Value usual;  ///< What a new record gets.
};

/// Reads words such as `dark=false x=0 tiletype='3 color=blue|red`. The first value gives the type, and is text after
/// a `'`; with further ones, they are suggestions.
std::vector<KnownField> field_specs(std::string_view words);
/// Their usual values.
Properties usual_fields(std::string_view words);

/// Lets these replace or join the fields that a record has. One that it lacks may be left out.
void add_known_fields(std::vector<FieldSpec>& fields, std::string_view words);
/// Null if there is none.
FieldSpec* find_field(std::vector<FieldSpec>& fields, std::string_view name);

}  // namespace tw::celeste
