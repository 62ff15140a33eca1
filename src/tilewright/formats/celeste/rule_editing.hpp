// Changing a rule file's text. Its comments, layout and encoding stay. Each function gives the file's new bytes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw::celeste {

struct NewTileset {
    char32_t id = 0;
    std::string path;
    std::optional<char32_t> copy;
    std::optional<int> sound;
    std::vector<std::pair<std::string, std::vector<Cell>>> sets;  ///< Masks, and their tiles.
};
/// As the root's last children.
[[nodiscard]] Result<std::string> append_tilesets(std::string bytes, const std::string& name,
                                                  std::span<const NewTileset> tilesets);
/// Adds a tileset under a free id, with the rules of `like` and the sheet `path`.
[[nodiscard]] Result<std::string> append_copy(std::string bytes, const std::string& name, char32_t like,
                                              std::string_view path);

/// Writes shared rules out, so that the tileset neither copies nor is copied. Every tileset tiles as it did.
[[nodiscard]] Result<std::string> unshare(std::string bytes, const std::string& name, char32_t tileset);

struct SetChange {
    char32_t tileset = 0;
    std::optional<std::size_t> set;  ///< An index into the tileset's own `sets`; with none, a `set` is added.
    std::optional<std::string> mask;
    std::optional<std::vector<Cell>> tiles;  ///< An empty list removes the `set`.
};

/// Refuses a change that would make the game refuse the file.
[[nodiscard]] Result<std::string> change_set(std::string bytes, const std::string& name, const SetChange& change);

}  // namespace tw::celeste
