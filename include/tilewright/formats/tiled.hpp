// Writing any map or tileset in Tiled's formats. To save a Tiled map that was opened, use its Document instead.
//
//     const auto written = tw::write_tiled(map, "out/cave.tmx");
//     if (!written) return report(written.error());
//     for (const tw::Finding& loss : written->losses) report(loss);
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/parallel.hpp>
#include <tilewright/formats/converted.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

struct TiledOptions {
    /// For engines that load one file: tilesets go inside the map, templates are written out, cells are plain numbers.
    bool embed = false;
    Progress progress;
    SaveOptions saving;
};

/// Writes TMJ if the path ends in `.tmj` or `.json`, and otherwise TMX. Tileset files and pictures on the disk are
/// named by relative paths where Tiled can use them as they are. All other art goes into the folder `<stem>-tiles`
/// beside the map. Nothing is written if `progress` cancels.
[[nodiscard]] Result<Converted> write_tiled(const Map& map, const std::string& path, const Progress& progress = {},
                                            SaveOptions options = {});

/// Whether the document is a Tiled map, tileset or template, and the path has an extension for such a one.
bool is_other_spelling(const Document& document, const std::string& path);
/// If it is, all that the document holds is written in that syntax. Any other is written as its map is.
[[nodiscard]] Result<Converted> write_tiled(const Document& document, const std::string& path,
                                            TiledOptions options = {});

/// The text of a `.tsx` file, with animations, collision shapes, properties, traits and Wang sets. The tileset must be
/// cut from one sheet, with no composed tiles. `image_path` leads from the `.tsx` file to that sheet.
[[nodiscard]] Result<std::string> encode_tsx(const Tileset& tileset, std::string_view image_path);

}  // namespace tw
