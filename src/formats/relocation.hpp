// Making the paths inside a file follow it to another folder.
#pragma once

#include <string>
#include <vector>

#include <tilewright/formats/document.hpp>

namespace tw {

/// For a copy of `from` at the path `to`. The files in `along` are copied too, into the same folder. Absolute paths and
/// addresses stay as they are, and so do those that lead to the same place from both folders.
PathChange path_change(const File& from, const std::string& to, const std::vector<File>& along = {});

/// What the document encoded, as it must be written when its own file goes to `path` and the others beside it.
[[nodiscard]] Result<std::vector<EncodedFile>> relocated(const Document& document, std::vector<EncodedFile> files,
                                                         const std::string& path);

}  // namespace tw
