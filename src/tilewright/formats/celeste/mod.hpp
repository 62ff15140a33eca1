// Where a map's rule files and art are looked for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/celeste/map_tree.hpp>
#include <tilewright/formats/loader.hpp>

namespace tw::celeste {

/// The folder above the file that holds its `Maps`, an `everest.yaml` or `Graphics/Atlases`; else its own folder.
File mod_root(const File& file);

/// The file's own mod, the `--assets`, and the game's `Content` if the mod is installed or the game is among those.
std::vector<File> search_roots(const File& file, const LoadOptions& options);

/// The sheet that a tileset of this rule file means by `path`: a mod's picture, or the game's. Null if neither has it.
SheetPtr tileset_sheet(const File& rule_file, std::string_view path, Loader& loader);

/// The three files that a map's metadata can name, as paths from a root.
struct RulePaths {
    std::string foreground = "Graphics/ForegroundTiles.xml";
    std::string background = "Graphics/BackgroundTiles.xml";
    std::string animations = "Graphics/AnimatedTiles.xml";

    friend bool operator==(const RulePaths&, const RulePaths&) = default;
};

/// What a map shares with its A side.
struct Chapter {
    std::string name;  ///< It seeds the variants.
    RulePaths paths;
    RulePaths own_paths;        ///< Those in the map's own `meta`, which are all that Lönn looks at.
    std::vector<File> sources;  ///< The other files that said so.
    Findings findings;
};

Chapter find_chapter(const File& file, const Element& root, const LoadOptions& options = {});

/// The maps that share the A side's rule files, this one included. The A side is first, if it is there.
std::vector<File> sides_of(const File& file);

/// The map's path below `Maps/`, without `.bin`, as its folders spell it.
std::string map_name(const File& file);

}  // namespace tw::celeste
