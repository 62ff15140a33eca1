// Adding, changing and removing the tilesets that a game keeps in one file. Each job saves that file safely.
//
//     auto list = tw::open_tileset_list(*tw::File::open("Data/Tilesets.rvdata2"));
//     auto id = tw::add_tileset(**list, {.name = "Forest", .sheets = {{"A2", "Forest_A2"}}});
#pragma once

#include <memory>

#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/tileset_list.hpp>

namespace tw {

/// `file` is the list itself, a map that takes its tileset from one, or a project's folder.
[[nodiscard]] Result<std::unique_ptr<TilesetList>> open_tileset_list(const File& file, LoadOptions options = {});

/// Appends a tileset whose water and walls block, and gives its id.
[[nodiscard]] Result<int> add_tileset(TilesetList& list, const TilesetChange& settings);
[[nodiscard]] Result<> change_tileset(TilesetList& list, int id, const TilesetChange& change);

enum class WhenInUse { refuse, remove_anyway };
/// Ids are places in the list, so only the last tileset really goes; any other is left blank.
[[nodiscard]] Result<> remove_tileset(TilesetList& list, int id, WhenInUse when_in_use = WhenInUse::refuse);

}  // namespace tw
