// A resource as records: one for each section, and one for each tile of an atlas. Values stay as Godot writes them.
#pragma once

#include <tilewright/world/revision.hpp>

#include "resource.hpp"

namespace tw::godot {

Record to_records(const Resource& resource);
/// The resource's text with the changes. Throws a Refusal for a value that Godot could not read.
std::string revised_text(const Resource& resource, const Revision& revision);

}  // namespace tw::godot
