// From a project's JSON to its records.
#pragma once

#include "kinds.hpp"
#include "project.hpp"

namespace tw::ldtk {

/// The project without its levels and worlds.
Record read_definitions(Json project);
/// `shown` has all its levels.
Record read_project(Json project, const ShownProject& shown);
/// `header` is the level as the project file has it. It is believed over the copy in a level's own file.
Record read_level(const Record& project, Json header, const ShownLevel& shown);

/// The array that holds such records within `parent`.
inline Json list_in(Json parent, const Form& form) { return (form.is_in_defs() ? parent["defs"] : parent)[form.list]; }

}  // namespace tw::ldtk
