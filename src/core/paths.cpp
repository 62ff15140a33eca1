#include <tilewright/core/paths.hpp>

#include <algorithm>

#include <tilewright/core/text.hpp>

namespace tw {

namespace {

/// On Windows these are devices in every folder, whatever extension follows.
bool is_device_name(std::string name) {
    name = fold_case(name);
    if (name.size() == 4 && name[3] >= '0' && name[3] <= '9') return name.starts_with("com") || name.starts_with("lpt");
    return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

}  // namespace

PathParts split_path(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    return {std::string(path.substr(0, path.size() - name.size())), std::string(name.substr(0, dot)),
            fold_case(name.substr(dot)), std::string(name)};
}

bool leads_outside(std::string_view path) { return path.starts_with("../") || native_path(path).has_root_path(); }

std::string file_word(std::string_view name) {
    std::u32string word;
    for (const char32_t c : to_utf32(name)) {
        const bool plain =
            (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || (c >= 0xc0 && c < 0xfff0);
        if (plain || (!word.empty() && word.back() != '-')) word += plain ? c : U'-';
    }
    word.resize(std::min<std::size_t>(word.size(), 48));
    if (word.ends_with('-')) word.pop_back();
    if (is_device_name(to_utf8(word))) word += U'_';
    return word.empty() ? "tiles" : to_utf8(word);
}

}  // namespace tw
