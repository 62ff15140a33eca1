#include "reach.hpp"

#include <algorithm>

#include <tilewright/core/paths.hpp>

namespace tw::celeste {

Reach::Reach(const std::vector<File>& roots) {
    for (const File& root : roots)
        if (const auto path = root.resolved().disk_path()) roots_.push_back(native_path(*path));
}

Result<> Reach::admit(const File& file) const {
    const auto path = file.resolved().disk_path();
    if (!path) return {};
    const std::filesystem::path real = native_path(*path);
    const auto holds = [&](const std::filesystem::path& root) {
        return std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
    };
    if (std::ranges::any_of(roots_, holds)) return {};
    return fail("outside-mod", {file.display()}, "a link leads out of the mod, so this file is not read",
                "Copy the file into the mod, or name the folder that the link leads to with --assets.");
}

}  // namespace tw::celeste
