// Making `git diff` and `git merge` use Tilewright.
#pragma once

#include <string>
#include <vector>

#include <tilewright/core/file.hpp>

namespace tw {

struct GitSetup {
    struct Written {
        std::string path;
        std::vector<std::string> lines;  ///< Tilewright's own.
        bool is_changed = false;
    };
    Written settings;    ///< Each clone has its own.
    Written attributes;  ///< To be committed.
};

/// For the repository that holds the folder. Extensions that other programs use too, such as `.json` and `.bin`, are
/// claimed only for the maps that are there now. Doing it again adds what is new and changes nothing else.
[[nodiscard]] Result<GitSetup> set_up_git(const File& folder);

}  // namespace tw
