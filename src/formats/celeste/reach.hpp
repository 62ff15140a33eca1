// Keeps a map from a stranger to the folders that it may read.
#pragma once

#include <filesystem>
#include <vector>

#include <tilewright/core/file.hpp>

namespace tw::celeste {

class Reach {
public:
    explicit Reach(const std::vector<File>& roots);

    /// Fails for a file that only a link makes seem to lie below a root. A root may itself be a link.
    [[nodiscard]] Result<> admit(const File& file) const;

private:
    std::vector<std::filesystem::path> roots_;
};

}  // namespace tw::celeste
