// The arguments that many commands share. Everything here throws a Refusal for what it cannot use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/loader.hpp>

#include "command.hpp"

namespace tw::cli {

/// `--assets`, `--rules` and `--tiles`.
struct SourceArguments {
    std::vector<std::string> assets;
    std::optional<std::string> rules;
    std::vector<std::string> tile_folders;

    void declare(Command& command);
    LoadOptions load_options() const;
    DocumentPtr open(const std::string& path) const;
    /// For reading only. Also refuses a file that holds no map.
    std::unique_ptr<const Document> open_map(const std::string& path) const;
};

/// The index of the room that `--room` named, if it was given.
std::optional<std::size_t> room_argument(const Document& document, const std::optional<std::string>& name);

/// `option` is for the message. They read "3,4", "0,0,64,48" and "640x480".
std::vector<int> numbers_argument(std::string_view option, std::string_view text, std::string_view pattern);
Cell cell_argument(std::string_view option, std::string_view text);
Size size_argument(std::string_view option, std::string_view text);

[[noreturn]] void refuse_usage(std::string message, std::string remedy = {});

/// The value; an error that names no file is given the document's.
template <class T>
T require_in(const Document& document, Result<T>&& result) {
    if (!result && result.error().place.file.empty()) result.error().place.file = document.file().display();
    return require(std::move(result));
}

}  // namespace tw::cli
