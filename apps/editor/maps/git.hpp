#pragma once

#include <optional>

#include "model/merging.hpp"

namespace tw::editor {

/// The sides of the file, if Git has left it unmerged.
std::optional<Versions> unmerged_versions(const File& file);

}  // namespace tw::editor
