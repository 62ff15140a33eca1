// What the reports of `diff` and `merge` share.
#pragma once

#include <string>

#include <tilewright/tools/diff.hpp>

namespace tw::comparing {

const char* verb_of(const ObjectChange& change);
/// As JSON, cut short if it is long.
std::string brief(const Value& value);
/// A line end in a name must not pass for another entry.
std::string one_line(const std::string& text);

}  // namespace tw::comparing
