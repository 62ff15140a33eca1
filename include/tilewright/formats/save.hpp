// Saving so that nothing is lost: not to a full disk or a kill, not to another writer, and not to a mistyped name.
//
//     if (auto saved = tw::save(*document); !saved) return report(saved.error());
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/output_file.hpp>
#include <tilewright/formats/loader.hpp>

namespace tw {

struct SaveOptions {
    /// Also replace a file of another kind, a companion that is not ours, or a file that has changed since it was read.
    bool force = false;
    std::vector<File> inputs;  ///< Never replaced, like the files that the map itself is drawn from.
    LoadOptions load;          ///< For telling the kind of a file that is there already.
};

/// A picture to be written into the folder of the file that uses it.
struct Companion {
    std::string name;  ///< From that folder, which it may not leave.
    std::string bytes;
};

// These write all of their files or none, and give their paths, the main file first.

/// In place: the document's own file, and any other that its edits changed, if they are still as they were read or
/// last saved. Zips are read-only.
[[nodiscard]] Result<WrittenFiles> save(const Document& document, const SaveOptions& options = {});
/// In place as well. The first is the file that the user named.
[[nodiscard]] Result<WrittenFiles> save_encoded(const std::vector<EncodedFile>& encoded,
                                                const SaveOptions& options = {});
/// To `path` in the document's own format. Other files that its edits changed are written beside it.
[[nodiscard]] Result<WrittenFiles> save_as(const Document& document, const std::string& path,
                                           const SaveOptions& options = {});
/// Replaces a file of the same kind at `path`, and the PNGs that were written with that one unless they have changed.
[[nodiscard]] Result<WrittenFiles> write_with_companions(const std::string& path, std::string_view bytes,
                                                         const std::vector<Companion>& companions,
                                                         const SaveOptions& options = {});

/// The document's own file, and those that it is drawn from.
std::vector<File> sources_of(const Document& document);
/// The files of its sheets and tilesets.
std::vector<File> sources_of(const Map& map);

/// A picture that the user named. It replaces another picture, but not a map that is kept in one.
Target picture_target(std::string path);
/// A picture whose name the job chose. It replaces only a PNG that is as Tilewright wrote it.
Target picture_target(std::string path, std::string named_path);

}  // namespace tw
