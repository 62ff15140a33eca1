// Writing a revision of the records into the JSON that they were read from. Each changed record is spelled out as it
// was and as it is, and only the members that differ are written, so derived ones keep in step and all else stays.
#pragma once

#include <tilewright/world/revision.hpp>

#include "cell_writer.hpp"

namespace tw::ldtk {

/// The files of a project as they were read.
struct Sources {
    File project_file;
    JsonPtr project;
    /// For each level. Null if it lies in the project file, or its own cannot be read.
    std::vector<JsonPtr> level_texts;
    std::vector<std::optional<File>> level_files;
    std::optional<ShownProject> shown;
};

struct WrittenProject {
    std::string bytes;
    std::map<std::size_t, std::string> changed_levels;  ///< Those with a file of their own, by their index as read.
    std::vector<std::size_t> removed_levels;
    std::map<std::string, std::string> new_levels;  ///< By their paths from the project's folder.
};

WrittenProject write_project(const Revision& revision, const Sources& sources, Loader& loader);
/// For a level that was opened alone. `find_elsewhere` knows the entities of the others.
std::string write_level(const Revision& revision, const Record& project, const Sources& sources, Loader& loader,
                        EntityFinder find_elsewhere);
/// A project that was never read.
std::string spell_project(const Record& project, const File& file, Loader& loader);

}  // namespace tw::ldtk
