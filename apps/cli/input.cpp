#include "input.hpp"

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::cli {

namespace {

std::vector<File> open_all(const std::vector<std::string>& paths) {
    std::vector<File> files;
    files.reserve(paths.size());
    for (const std::string& path : paths) files.push_back(require(File::open(path)));
    return files;
}

}  // namespace

void SourceArguments::declare(Command& command) {
    command.section("Finding files")
        .option("--assets", "DIR", assets, "Also look here: a game install, an RTP, another mod or its zip")
        .option("--rules", "XML", rules, "Autotile a character grid with these rules")
        .option("--tiles", "DIR", tile_folders, "A digit map's picture folders, lowest layer first")
        .section("Options");
}

LoadOptions SourceArguments::load_options() const {
    LoadOptions options{.assets = open_all(assets), .tile_folders = open_all(tile_folders)};
    if (rules) options.rules = require(File::open(*rules));
    return options;
}

DocumentPtr SourceArguments::open(const std::string& path) const {
    return require(open_document(path, load_options()));
}

std::unique_ptr<const Document> SourceArguments::open_map(const std::string& path) const {
    DocumentPtr document = open(path);
    require(expect_map(*document));
    return document;
}

std::optional<std::size_t> room_argument(const Document& document, const std::optional<std::string>& name) {
    if (!name) return std::nullopt;
    return require_in(document, document.map().find_room(*name));
}

std::vector<int> numbers_argument(std::string_view option, std::string_view text, std::string_view pattern) {
    const char separator = pattern.contains(',') ? ',' : 'x';
    const std::string lower = fold_case(text);
    const auto parts = split(lower, separator);
    std::vector<int> numbers;
    for (const std::string_view part : parts)
        if (const auto number = parse_number<int>(part);
            number && *number >= -limits::pixel_coordinate && *number <= limits::pixel_coordinate)
            numbers.push_back(*number);
    if (numbers.size() != parts.size() || parts.size() != split(pattern, separator).size())
        refuse_usage(fmt::format("{} takes {} in whole numbers, not \"{}\"", option, pattern, text));
    return numbers;
}

Cell cell_argument(std::string_view option, std::string_view text) {
    const std::vector<int> numbers = numbers_argument(option, text, "X,Y");
    return {numbers[0], numbers[1]};
}

Size size_argument(std::string_view option, std::string_view text) {
    const std::vector<int> numbers = numbers_argument(option, text, "WxH");
    const Size size{numbers[0], numbers[1]};
    if (size.empty()) refuse_usage(fmt::format("{} needs a width and a height of at least 1", option));
    return size;
}

void refuse_usage(std::string message, std::string remedy) {
    refuse("usage", {}, std::move(message), std::move(remedy));
}

}  // namespace tw::cli
