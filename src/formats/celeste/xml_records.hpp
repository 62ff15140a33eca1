// A rule file, an animation file or a decal registry as records: one for each element and comment, with its attributes
// as text.
#pragma once

#include <string>

#include <tilewright/world/revision.hpp>

namespace tw::celeste {

namespace kinds {

inline constexpr Kind xml_file{.name = "file"};
inline constexpr Kind tileset{.name = "tileset", .part = Part::tileset, .key = "id", .roles = {.name = "id"}};
inline constexpr Kind set{.name = "set", .part = Part::rule, .key = "mask", .roles = {.name = "mask"}};
inline constexpr Kind define{.name = "define", .key = "id", .roles = {.name = "id"}};
inline constexpr Kind sprite{.name = "sprite", .key = "name", .roles = {.name = "name"}};
inline constexpr Kind decal_entry{.name = "decal", .key = "path", .roles = {.name = "path"}};
inline constexpr Kind xml_element{.name = "element", .roles = {.type = "_name"}};
inline constexpr Kind comment{.name = "comment"};

}  // namespace kinds

/// These two throw a Refusal if `bytes` are not XML. The root record holds the root element's children.
Record read_xml_records(std::string bytes, const std::string& name);
std::string write_xml_records(std::string bytes, const std::string& name, const Revision& revision);

}  // namespace tw::celeste
