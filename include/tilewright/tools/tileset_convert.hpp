// Carrying autotiles from one engine to another.
//
//     const auto done = tw::convert_tileset(rules, "out/rock.tsx", {.to = tw::TilesetKind::tiled}, loader);
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/formats/converted.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/world/blend.hpp>

namespace tw {

enum class TilesetKind {
    celeste,   ///< A rule file, with its sheets in Graphics/Atlases/Gameplay/tilesets.
    rpgmaker,  ///< An A2 sheet. A1, A3 and A4, one block, or a strip of five pieces can be read too.
    tiled,     ///< A tileset with Wang sets.
    godot,     ///< A Godot 4 TileSet with terrains. It can only be written.
};

/// What the path's extension suggests: .xml, .png, .tsx and .tsj, or .tres.
std::optional<TilesetKind> tileset_kind_of(std::string_view path);

/// Which autotiles of a file to use.
struct TilesetChoice {
    std::optional<TilesetKind> kind;  ///< By default it is recognised from the file.
    /// Celeste ids, numbers of a sheet's autotiles, or names of Wang sets or their terrains. Empty for all that have
    /// art.
    std::vector<std::string> only;
};

struct TilesetConversion {
    TilesetChoice from;
    std::optional<TilesetKind> to;  ///< By default the output's extension decides.
    /// By default tiles keep their size, except that Celeste's are 8 pixels and RPG Maker's 32 or else 48.
    std::optional<int> tile_side;
    bool replace = false;  ///< Whether it may replace files other than those that it reads.
};

[[nodiscard]] Result<Converted> convert_tileset(const File& source, const std::string& path,
                                                const TilesetConversion& conversion, Loader& loader);

/// Writes every transition among the textures, lowest first, as a corner set for Tiled (.tsx) or Godot (.tres).
/// `inputs` are the files that the textures came from, which are never replaced.
[[nodiscard]] Result<Converted> write_blend_tileset(const std::vector<GroundTexture>& textures, const BlendStyle& style,
                                                    const std::string& path, bool replace = false,
                                                    const std::vector<File>& inputs = {});

}  // namespace tw
