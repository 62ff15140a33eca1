#include <tilewright/core/paths.hpp>

#include <algorithm>

#include "api.hpp"

namespace tw {

std::filesystem::path native_path(std::string_view utf8) { return windows::wide(utf8); }

// The standard library's own would drop one of the two slashes that start a network path.
std::string generic_path(const std::filesystem::path& path) {
    std::string text = windows::narrow(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::string absolute_path(std::string_view path) {
    std::wstring spelled = windows::wide(path.empty() ? "." : path);
    std::ranges::replace(spelled, L'/', L'\\');
    spelled = windows::without_prefix(std::move(spelled));
    std::string whole = generic_path(windows::text_from(
        [&](wchar_t* text, DWORD size) { return GetFullPathNameW(spelled.c_str(), size, text, nullptr); }));
    if (whole.size() > 3 && whole.ends_with('/')) whole.pop_back();
    // Paths are compared as text, and shells give the drive in either case.
    if (whole.size() > 1 && whole[1] == ':' && whole[0] >= 'a') whole[0] -= 'a' - 'A';
    return whole;
}

}  // namespace tw
