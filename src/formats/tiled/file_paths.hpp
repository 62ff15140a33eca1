// The paths by which a Tiled file names other files.
#pragma once

#include <tilewright/formats/document.hpp>

namespace tw::tiled {

/// Passes the paths in the record and in all within it through `change`: those of tilesets, pictures, templates, file
/// properties, links, the export target and a world's maps.
void change_paths(Draft& draft, const Address& address, const PathChange& change);
Record with_paths_changed(const Record& record, const PathChange& change);

/// A draft for working on records that are no document's.
Draft loose_draft(const Record& root);

}  // namespace tw::tiled
