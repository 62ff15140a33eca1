// Merging two people's versions of a file.
//
//     const tw::Merged merged = tw::require(tw::merge_files(base, ours, theirs));
//     for (const tw::Clash& clash : merged.clashes) std::puts(to_text(clash).c_str());
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/save.hpp>
#include <tilewright/world/merge.hpp>

namespace tw {

struct MergeOptions {
    /// Where the file belongs, if ours is a temporary copy. Its name tells its kind, and its project is found from it.
    std::optional<File> place;
    ClashChooser choose;  ///< Without one, ours stays at each clash.
    LoadOptions load;
};

struct Merged {
    std::string bytes;  ///< Ours, wherever nothing changed.
    std::vector<Clash> clashes;
    Findings notes;                   ///< What the merge did beyond combining, or could not follow.
    std::optional<Record> records;    ///< What the addresses of the clashes lead into.
    std::optional<Digest> made_from;  ///< What ours held when it was read.
};

/// Needs no art or project. An empty base means that both sides added the file. Nothing is written.
[[nodiscard]] Result<Merged> merge_files(const File& base, const File& ours, const File& theirs,
                                         const MergeOptions& options = {});
/// Writes the result to `path`, which may be ours but neither of the others.
[[nodiscard]] Result<> save_merged(const Merged& merged, const File& base, const File& ours, const File& theirs,
                                   const std::string& path, const SaveOptions& options = {});
/// Ours on the left and theirs on the right, with the clashes marked. By default a small map is enlarged. Gives
/// what had to be stood in for.
[[nodiscard]] Result<Findings> draw_clashes(const File& base, const File& ours, const File& theirs,
                                            const MergeOptions& options, const std::string& path,
                                            std::optional<double> scale = {}, bool force = false);

/// Its place, and the three values on a line each.
std::string to_text(const Clash& clash);
Value to_value(const Clash& clash);

}  // namespace tw
