// A project's files, and the map that they make.
#pragma once

#include "level_reader.hpp"

namespace tw::ldtk {

using JsonPtr = std::shared_ptr<const JsonFile>;

/// Throws a Refusal if the file cannot be read or is not JSON.
JsonPtr read_json(const File& file);

/// Levels that were read into a map. It borrows their JSON and that of their project.
struct ShownProject {
    /// The map has a room for each level.
    ShownProject(Json project, const File& project_file, std::shared_ptr<const Definitions> defined,
                 const std::vector<Json>& level_texts, Loader& loader, Map& map);

    /// What `check` reports, for the map as it is now.
    Findings faults(const Map& map, bool has_all_levels) const;

    std::shared_ptr<const Definitions> definitions;
    Art art;
    std::vector<ShownLevel> levels;
    Findings errors;  ///< What kept part of a level from being read.
    Findings reading_faults;
};

}  // namespace tw::ldtk
