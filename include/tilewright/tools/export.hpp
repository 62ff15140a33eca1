// A map to a PNG, an APNG or a GIF, in little memory however large the picture is.
//
//     auto done = tw::export_picture(map, {.scale = 2}, "harbour.png");
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <tilewright/codec/png_writer.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/render/scene.hpp>

namespace tw {

struct PictureOptions {
    SceneOptions scene;            ///< With a room, the picture is that room's rectangle.
    bool fit_content = false;      ///< The box around all that is drawn, instead of the map's canvas.
    std::optional<Rect> region;    ///< A part of that picture, from its top left.
    std::optional<Size> viewport;  ///< What a game's screen shows instead, parallax included.
    Point camera;                  ///< That screen's top left: in the map's pixels, or from the room's top left.
    Time time{};

    double scale = 1;               ///< Sizes are rounded down.
    std::optional<int> tile_size;   ///< Scales each cell to this many pixels each way. Beats `scale`.
    std::optional<int> fit_within;  ///< Shrinks the picture to fit a square of this size. Beats both.
    Compression compression = Compression::fast;

    bool animate = false;          ///< From `time` on. A path that ends in `.gif` or `.apng` implies it.
    std::optional<Time> duration;  ///< Instead of one whole loop.
    std::optional<Time> step;      ///< Between frames. By default a frame lasts until something changes.
};

struct Exported {
    std::string path;
    Size size;
    std::size_t frames = 1;
    Findings findings;  ///< An error among them means that stand-ins were drawn.
};

/// The path's extension picks the format. It replaces another picture, but none of the map's own. If this fails or is
/// cancelled, no file is left and an old one is untouched.
[[nodiscard]] Result<Exported> export_picture(const Map& map, const PictureOptions& options, const std::string& path,
                                              const Progress& progress = {}, const SaveOptions& saving = {});
/// As one of the outputs of a larger job, which commits them.
[[nodiscard]] Result<Exported> export_picture(const Map& map, const PictureOptions& options, Outputs& outputs,
                                              const Target& target, const Progress& progress = {});

/// Called for each map of a project, in order.
using ExportReport = std::function<void(const File& map, const Result<Exported>& outcome)>;
/// Makes a map's picture; it may run for several maps at once.
using MapExporter = std::function<Result<Exported>(Document& document, Outputs& outputs, const Target& target)>;

/// Draws every map into `folder`, under its path in the project with `extension` for its own. A map that fails does
/// not stop the others, and shared sheets are decoded once. No picture takes its name until all maps have been read,
/// since any of them may be drawn from the file of that name.
[[nodiscard]] Result<> export_project(const Project& project, Loader& loader, const std::string& folder,
                                      const std::string& extension, const MapExporter& export_map,
                                      const ExportReport& report, const Progress& progress = {},
                                      const SaveOptions& saving = {});

}  // namespace tw
