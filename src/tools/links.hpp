// Whether the links between maps lead anywhere, and whether a walker who comes in by them can get everywhere.
#pragma once

#include <span>

#include <tilewright/formats/loader.hpp>

namespace tw {

/// Finds links that lead to no map, off a map or into a wall; maps that are not among `documents` are opened for it.
/// If `documents` are a whole project, so that every way into a map is known, it also finds objects that need a visit
/// and that no entrance can reach. Repeats are grouped.
Findings check_links(std::span<const Document* const> documents, Loader& loader, bool whole_project);

}  // namespace tw
