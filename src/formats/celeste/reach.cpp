#include "reach.hpp"

#include <algorithm>
#include <system_error>

#include <tilewright/core/paths.hpp>

namespace tw::celeste {

namespace {

/// Empty if it cannot be told.
std::filesystem::path without_links(const std::string& path) {
    std::error_code error;
    return std::filesystem::canonical(native_path(path), error);
}

}  // namespace

Reach::Reach(const std::vector<File>& roots) {
    for (const File& root : roots)
        if (const auto path = root.disk_path()) roots_.push_back(without_links(*path));
}

Result<> Reach::admit(const File& file) const {
    const auto path = file.disk_path();
    if (!path) return {};
    const std::filesystem::path real = without_links(*path);
    const auto holds = [&](const std::filesystem::path& root) {
        return !root.empty() && std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
    };
    if (std::ranges::any_of(roots_, holds)) return {};
    return fail("outside-mod", {file.display()}, "a link leads out of the mod, so this file is not read",
                "Copy the file into the mod, or name the folder that the link leads to with --assets.");
}

}  // namespace tw::celeste
