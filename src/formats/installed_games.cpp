#include "installed_games.hpp"

#include <tilewright/core/system.hpp>
#include <tilewright/core/text.hpp>

namespace tw {

namespace {

bool finds_games() { return system::variable("TILEWRIGHT_FIND_GAMES") != "no"; }

/// Steam's own folder, and those that its list gives in lines such as `"path"  "D:\\Games"`.
std::vector<std::string> steam_libraries(const std::string& steam) {
    std::vector<std::string> libraries{steam};
    const std::string list = File::at(steam + "/steamapps/libraryfolders.vdf").read().value_or("");
    for (const std::string_view line : split_lines(list)) {
        const std::vector<std::string_view> parts = split(line, '"');
        // The system reads a doubled backslash as one.
        if (parts.size() == 5 && parts[1] == "path") libraries.emplace_back(parts[3]);
    }
    return libraries;
}

}  // namespace

std::optional<File> steam_game(std::string_view name) {
    if (!finds_games()) return std::nullopt;
    for (const std::string& steam : system::steam_folders())
        for (const std::string& library : steam_libraries(steam))
            if (File game = File::at(library + "/steamapps/common").child(name); game.is_folder()) return game;
    return std::nullopt;
}

std::optional<File> registered_folder(const std::string& key, const std::string& name) {
    const std::string path = finds_games() ? system::registry_text(key, name).value_or("") : "";
    const Result<File> folder = File::open(path);
    return folder ? std::optional(*folder) : std::nullopt;
}

}  // namespace tw
