// Saving so that a full disk or a kill leaves the old files whole.
//
//     if (auto saved = tw::save(*document); !saved) return report(saved.error());
#pragma once

#include <string>
#include <vector>

#include <tilewright/formats/document.hpp>

namespace tw {

/// A file to be written into the folder of another.
struct Companion {
    std::string name;  ///< From that folder, which it may not leave.
    std::string bytes;
};

struct OutputBytes {
    std::string path;
    std::string bytes;
};

/// These give the paths that they wrote, the main file first. Every file is on the disk in full before the
/// first of them takes its name (hundreds go in batches), and a refusal comes before anything is written.
using WrittenFiles = std::vector<std::string>;

/// The first file takes its name last.
[[nodiscard]] Result<WrittenFiles> write_together(const std::vector<OutputBytes>& outputs);
/// In place: the document's own file, and any other that its edits changed. Zips are read-only.
[[nodiscard]] Result<WrittenFiles> save(const Document& document);
[[nodiscard]] Result<WrittenFiles> save_encoded(const std::vector<EncodedFile>& encoded);
/// To `path` in the document's own format. Other files that its edits changed become companions.
[[nodiscard]] Result<WrittenFiles> save_as(const Document& document, const std::string& path);
/// A companion replaces a different file only if the file now at `path` names it, as an earlier export does:
/// in quotes, or by having it in its folder `<stem>-tiles`.
[[nodiscard]] Result<WrittenFiles> write_with_companions(const std::string& path, std::string_view bytes,
                                                         const std::vector<Companion>& companions);

}  // namespace tw
