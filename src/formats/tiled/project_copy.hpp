// A Tiled project converted to a Tiled project: its files as they are, and what they name outside it brought in.
#pragma once

#include <tilewright/core/output_file.hpp>
#include <tilewright/formats/loader.hpp>

namespace tw::tiled {

struct ProjectCopy {
    Findings findings;
    bool has_project_file = false;
};

/// Nothing, with nothing written, unless all of the project's maps are Tiled's. It may throw a Refusal.
std::optional<ProjectCopy> copy_project(const File& input, const Project& project, Loader& loader,
                                        const std::string& folder, Outputs& outputs);

}  // namespace tw::tiled
