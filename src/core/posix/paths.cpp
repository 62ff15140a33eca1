#include <tilewright/core/paths.hpp>

namespace tw {

std::filesystem::path native_path(std::string_view utf8) { return utf8; }

std::string generic_path(const std::filesystem::path& path) { return path.generic_string(); }

std::string absolute_path(std::string_view path) {
    std::error_code error;
    const std::filesystem::path whole = absolute(native_path(path.empty() ? "." : path), error);
    std::filesystem::path result = whole.root_path();
    for (const std::filesystem::path& part : whole.relative_path()) {
        if (part == "..")
            result = (is_symlink(result, error) ? weakly_canonical(result, error) : result).parent_path();
        else if (!part.empty() && part != ".")
            result /= part;
    }
    return generic_path(result);
}

}  // namespace tw
