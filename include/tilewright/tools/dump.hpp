// Any supported file as stable, readable text.
#pragma once

#include <tilewright/formats/loader.hpp>

namespace tw {

/// Reads the file apart from its project, so that a copy reads the same wherever it lies: git hands its text
/// converter copies in a temporary folder. A file whose very layers depend on its surroundings is read in place.
[[nodiscard]] Result<DocumentPtr> open_apart(const File& file, const LoadOptions& options = {});

/// Settings, cells row by row, objects and all else that the document holds. Nothing derived is among it, so one
/// painted cell changes one line of `to_text`.
Value dump(const Document& document);

}  // namespace tw
