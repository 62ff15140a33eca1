// Paths as UTF-8 text, for files that need not exist.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tw {

/// Either slash ends a folder, on any system, since maps travel between them.
struct PathParts {
    std::string folder;     ///< With its last slash; empty for a bare name.
    std::string stem;       ///< The name up to its last dot.
    std::string extension;  ///< The rest of the name, dot included, in lower case.
    std::string name;
};

PathParts split_path(std::string_view path);

/// From the root, as it is spelled: links stay in it, and `..` leads where it does for the system.
std::string absolute_path(std::string_view path);

/// A name from a map, made harmless as part of a file's name on every system and in every syntax. Never empty.
std::string file_word(std::string_view name);

std::filesystem::path native_path(std::string_view utf8);

/// With `/` between its parts.
std::string generic_path(const std::filesystem::path& path);

/// Whether a path that `File::path_from` gave leads out of the folder: upwards, or to another drive.
bool leads_outside(std::string_view path);

}  // namespace tw
