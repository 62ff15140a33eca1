// Games on this computer, whose stock art maps may use. TILEWRIGHT_FIND_GAMES=no hides them all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tilewright/core/file.hpp>

namespace tw {

/// `name` is that of the game's folder, in any of Steam's libraries.
std::optional<File> steam_game(std::string_view name);
/// The folder that a value in Windows' registry names.
std::optional<File> registered_folder(const std::string& key, const std::string& name);

}  // namespace tw
