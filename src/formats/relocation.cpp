#include "relocation.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include <tilewright/core/paths.hpp>

namespace tw {

namespace {

/// A colon in the first part makes it a drive or an address.
bool is_relative_path(std::string_view path) {
    const std::string_view first = path.substr(0, path.find_first_of("/\\"));
    return !trim(first).empty() && !first.contains(':');
}

}  // namespace

PathChange path_change(const File& from, const std::string& to, const std::vector<File>& along) {
    return [home = from.parent(), new_home = native_path(absolute_path(to)).parent_path(),
            along](std::string_view written) {
        std::string path(written);
        if (const auto named = along.empty() ? std::nullopt : home.find(path);
            named && std::ranges::contains(along, *named))
            return named->name();
        if (!home.disk_path() || !is_relative_path(path)) return path;
        std::ranges::replace(path, '\\', '/');
        const auto target = (native_path(*home.disk_path()) / native_path(path)).lexically_normal();
        if (target == (new_home / native_path(path)).lexically_normal()) return std::string(written);
        const std::string way = generic_path(target.lexically_proximate(new_home));
        // With MinGW, `lexically_normal` drops one of the two slashes that start a network path.
        return home.identity().starts_with("//") && way.starts_with('/') && !way.starts_with("//") ? '/' + way : way;
    };
}

Result<std::vector<EncodedFile>> relocated(const Document& document, std::vector<EncodedFile> files,
                                           const std::string& path) {
    const auto along =
        files | std::views::drop(1) | std::views::transform(&EncodedFile::file) | std::ranges::to<std::vector>();
    return attempt([&] {
        for (EncodedFile& file : files)
            if (file.fate != EncodedFile::Fate::removed)
                file.bytes = require(document.with_paths_changed(file, path_change(file.file, path, along)));
        return std::move(files);
    });
}

}  // namespace tw
