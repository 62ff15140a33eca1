// The one way to files: on disk, inside a zip or in memory, found in any letter case and with either slash.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/text.hpp>

namespace tw {

class Volume;

/// A file or folder, by the path that led to it: the parent of a linked folder is where the link lies.
/// Cheap to copy, and safe to use from several threads.
class File {
public:
    /// A path that the user gave. It may lead into a zip (`mod.zip/Maps/a.bin`); a zip itself opens as a folder.
    [[nodiscard]] static Result<File> open(std::string_view path);
    /// A place on the disk, whether or not anything is there.
    static File at(std::string_view path);
    /// A folder holding these files, keyed by paths such as `Maps/a.bin`.
    static File in_memory(std::map<std::string, std::string> files);

    /// Follows a path from this folder. It may use `..`, or be absolute on disk. An exact match beats another case.
    std::optional<File> find(std::string_view relative) const;
    /// The place of that name in this folder, whether or not anything is there.
    File child(std::string_view name) const;
    /// The top of a zip, of memory or of the disk is its own parent.
    File parent() const;
    bool is_top() const;
    bool is_folder() const;
    /// The same file by a path with no links in it.
    File resolved() const;
    /// A folder's entries, by name, without what macOS adds to them.
    std::vector<File> children() const;
    /// Every file below a folder, by path. Hidden folders are left out, and links to folders that are listed anyway.
    std::vector<File> files_below() const;

    std::string name() const;
    /// As its folder spells it. A disk that ignores letter case lets a file be opened under another spelling.
    std::string listed_name() const;
    /// The name up to its last dot, and the rest in lower case, dot included.
    std::string stem() const;
    std::string extension() const;
    /// For messages: from the working folder if it lies below that.
    std::string display() const;
    /// The same text for the same path, and different text for any other file. See also `same_file`.
    std::string identity() const;
    /// The way from `folder` to this file with `/`, using `..` if need be. Both lie on the disk or in one zip.
    std::string path_from(const File& folder) const;
    /// The absolute path, unless the file is in a zip or in memory.
    std::optional<std::string> disk_path() const;

    [[nodiscard]] Result<std::string> read() const;
    /// At most the first `count` bytes.
    [[nodiscard]] Result<std::string> read_start(std::size_t count) const;
    [[nodiscard]] Result<Text> read_text() const;

    /// New bytes by `identity`; nothing for a file that is gone.
    using Overlay = std::map<std::string, std::optional<std::string>>;
    /// The same file, but it and all that is found from it read as if these had been written.
    File seen_through(std::shared_ptr<const Overlay> overlay) const;

    friend bool operator==(const File& a, const File& b) { return a.volume_ == b.volume_ && a.path_ == b.path_; }

private:
    File(std::shared_ptr<const Volume> volume, std::string path);
    File at_path(std::string path) const;
    bool is_there() const;
    std::optional<File> find_parts(const std::vector<std::string_view>& parts, std::size_t next) const;

    std::shared_ptr<const Volume> volume_;
    std::string path_;
    std::shared_ptr<const Overlay> overlay_;
};

/// Also if one is a link to the other.
bool same_file(const File& a, const File& b);

/// The path below the first root that has it.
std::optional<File> find_in(const std::vector<File>& roots, std::string_view relative);

}  // namespace tw
