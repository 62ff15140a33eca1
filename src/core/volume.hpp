// Where files lie: the disk, a zip or memory.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/paths.hpp>

namespace tw {

/// A folder's names, in order, under what `fold_case` makes of them.
using FoldedNames = std::map<std::string, std::set<std::string>>;

std::vector<std::string> names_under(const FoldedNames& names, const std::string& folded);

/// Paths are normal, absolute within the volume, and use `/`.
class Volume {
public:
    enum class Kind { nothing, file, folder };

    virtual ~Volume() = default;
    virtual Kind kind(const std::string& path) const = 0;
    virtual std::vector<std::string> names_in(const std::string& folder) const = 0;
    /// Those of them, in order, that `fold_case` turns into `folded`.
    virtual std::vector<std::string> names_like(const std::string& folder, const std::string& folded) const = 0;
    /// At most `most` bytes; a file past the size limit is refused unless `most` is below it.
    virtual Result<std::string> read(const std::string& path, std::size_t most) const = 0;
    virtual std::string display(const std::string& path) const = 0;
    virtual std::string identity(const std::string& path) const = 0;
};

std::shared_ptr<const Volume> disk_volume();
Result<std::shared_ptr<const Volume>> zip_volume(const std::string& disk_path);
std::shared_ptr<const Volume> memory_volume(std::map<std::string, std::string> files);

/// How many bytes to read of a file of this size.
Result<std::size_t> readable_bytes(std::uint64_t size, std::size_t most, const std::string& display);

}  // namespace tw
