#include <tilewright/core/paths.hpp>

#include <algorithm>

#include <tilewright/core/text.hpp>

namespace tw {

PathParts split_path(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    return {std::string(path.substr(0, path.size() - name.size())), std::string(name.substr(0, dot)),
            fold_case(name.substr(dot)), std::string(name)};
}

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

std::string file_word(std::string_view name) {
    std::u32string word;
    for (const char32_t c : to_utf32(name)) {
        const bool plain =
            (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || (c >= 0xc0 && c < 0xfff0);
        if (plain || (!word.empty() && word.back() != '-')) word += plain ? c : U'-';
    }
    word.resize(std::min<std::size_t>(word.size(), 48));
    if (word.ends_with('-')) word.pop_back();
    return word.empty() ? "tiles" : to_utf8(word);
}

}  // namespace tw
