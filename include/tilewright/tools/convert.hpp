// Writing a document in its own format or in another.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/parallel.hpp>
#include <tilewright/formats/converted.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/save.hpp>

namespace tw {

enum class ConvertTarget { same, tiled, digit_map, character_grid, godot };

struct ConvertOptions {
    /// By default the path's extension says: the input's own, `.tmx`, `.tmj`, `.tscn`, or `.txt` for a digit map, which
    /// with a rule file in `load` is a character grid.
    std::optional<ConvertTarget> target;
    std::optional<std::string> layer;  ///< The one that becomes a character grid; needed if there are several.
    std::optional<std::size_t> room;
    bool embed = false;  ///< As in `TiledOptions`.
    LoadOptions load;    ///< Those that the document was opened with.
    bool force = false;  ///< See `SaveOptions`.
};

/// The format that the path's extension names, of those that any map can be written in.
std::optional<ConvertTarget> export_target(const std::string& path);
/// For one of those targets.
[[nodiscard]] Result<Converted> export_map(const Map& map, const std::string& path, ConvertTarget target,
                                           const SaveOptions& saving = {});

/// Whether the path's extension is that of the document's own format.
bool names_own_format(const Document& document, const std::string& path);

/// Names what the document holds beyond its map, and so loses in another format.
std::optional<Finding> left_behind(const Document& document);

/// In its own format an unedited document keeps every byte. Its tilesets, rules and art are never replaced.
[[nodiscard]] Result<Converted> convert(const Document& document, const std::string& path,
                                        const ConvertOptions& options = {});

/// In its own format, so a name that promises another is refused. Warns if the copy has lost its way to its art.
[[nodiscard]] Result<Converted> save_copy(const Document& document, const std::string& path,
                                          const ConvertOptions& options = {});

/// Whether converting the document to `path` calls for `convert_project`: the target has projects, and the path is a
/// folder, or has no extension and the map is a world of maps.
bool converts_as_project(const Document& document, const std::string& path, std::optional<ConvertTarget> target);
/// Whether each room has layers of its own, as in an LDtk project, so that in a project it becomes a map.
bool is_world_of_maps(const Map& map);
/// `input` is a folder, a zip or one file, and the target is `tiled` or `godot`. The maps share their tilesets, and
/// their links name each other. One that cannot be read is an error among the losses.
[[nodiscard]] Result<Converted> convert_project(const File& input, const std::string& folder,
                                                const ConvertOptions& options, const Progress& progress = {});

}  // namespace tw
