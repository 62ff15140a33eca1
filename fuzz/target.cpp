#include "target.hpp"

#include <cstdlib>

#include <fmt/format.h>

namespace tw::fuzz {

void expect(bool holds, std::string_view complaint) {
    if (holds) return;
    fmt::print(stderr, "FAULT: {}\n", complaint);
    std::abort();
}

File source_file(std::string_view path) {
    return require(File::open(fmt::format("{}/{}", TILEWRIGHT_SOURCE_DIR, path)));
}

Files project_files(const std::vector<std::string_view>& examples) {
    Files files;
    const auto add = [&](const File& folder) {
        for (const File& file : folder.files_below()) files[file.path_from(folder)] = require(file.read());
    };
    add(source_file("fuzz/project"));
    for (const std::string_view example : examples) add(source_file(fmt::format("examples/{}", example)));
    return files;
}

std::string_view take_file(std::string_view& input) {
    constexpr std::string_view marker = "\nNEXT FILE\n";
    const std::string_view first = input.substr(0, input.find(marker));
    input.remove_prefix(std::min(input.size(), first.size() + marker.size()));
    return first;
}

}  // namespace tw::fuzz
