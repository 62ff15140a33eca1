#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/tools/export.hpp>

#include "blend_arguments.hpp"
#include "commands.hpp"
#include "input.hpp"
#include "movement.hpp"
#include "output.hpp"

namespace tw::cli {

namespace {

struct RenderArguments {
    std::string input;
    std::optional<std::string> output;
    std::optional<std::string> second_argument;
    SourceArguments source;
    bool force = false;
    bool json = false;

    std::optional<std::string> room;
    std::optional<std::string> region;
    std::string canvas = "map";
    std::optional<std::string> viewport;
    std::optional<std::string> camera;
    std::optional<double> scale;
    std::optional<int> tile_size;
    std::optional<int> size;
    bool no_smoothing = false;
    bool anti_aliasing = false;

    SceneOptions scene;
    bool tiles_only = false;
    bool hide_tiles = false;
    bool hide_objects = false;
    bool hide_images = false;

    std::optional<double> time;
    bool animate = false;
    std::optional<double> duration;
    std::optional<int> frames;
    std::optional<double> frame_duration;

    bool blend = false;
    BlendArguments blending;
    OverlayArguments overlay;

    std::string compression = "fast";
    std::optional<int> threads;
};

std::optional<Time> time_argument(std::string_view option, std::optional<double> milliseconds) {
    if (!milliseconds) return std::nullopt;
    if (!(*milliseconds >= 0 && *milliseconds < 1e14))
        refuse_usage(fmt::format("{} takes a number of milliseconds from 0 up", option));
    return Time(std::llround(*milliseconds * 1000));
}

/// All that does not depend on the map.
PictureOptions picture_options(const RenderArguments& given) {
    PictureOptions options{.scene = given.scene,
                           .fit_content = given.canvas == "content",
                           .time = time_argument("--time", given.time).value_or(Time{}),
                           .scale = given.scale.value_or(1),
                           .tile_size = given.tile_size,
                           .fit_within = given.size,
                           .compression = given.compression == "best" ? Compression::best : Compression::fast,
                           .animate = given.animate || given.duration.has_value(),
                           .duration = time_argument("--duration", given.duration),
                           .step = time_argument("--frame-duration", given.frame_duration)};
    options.scene.tiles = !given.hide_tiles;
    options.scene.objects = !given.hide_objects && !given.tiles_only;
    options.scene.backdrops = !given.hide_images && !given.tiles_only;
    options.scene.smoothing = !given.no_smoothing;
    if (given.region) {
        const std::vector<int> n = numbers_argument("--region", *given.region, "X,Y,W,H");
        options.region = Rect{n[0], n[1], n[2], n[3]};
    }
    if (given.viewport) options.viewport = size_argument("--viewport", *given.viewport);
    if (given.camera) {
        const std::vector<int> n = numbers_argument("--camera", *given.camera, "X,Y");
        options.camera = {n[0], n[1]};
    }
    return options;
}

Result<Exported> render_document(const RenderArguments& given, PictureOptions options, const Document& document,
                                 Outputs& outputs, const Target& target, const Progress& progress) {
    Result<Exported> outcome = attempt([&] {
        Map map = document.map();
        options.scene.room = room_argument(document, given.room);
        if (given.camera && !options.viewport) {
            if (map.screen.empty())
                refuse_usage("--camera needs --viewport, since this kind of map has no screen size of its own");
            options.viewport = map.screen;
        }
        if (given.blend || given.blending.given()) require(blend_ground(map, given.blending.options()));
        given.overlay.add_to(map, options.scene.room, document.file().display());
        if (!options.scene.show_layers.empty()) options.scene.show_layers.emplace_back(overlay_layer_name);
        Exported done = require(export_picture(map, options, outputs, target, progress));
        for (Finding& finding : done.findings)
            if (finding.place.file.empty()) finding.place.file = document.file().display();
        done.findings.insert(done.findings.begin(), document.findings().begin(), document.findings().end());
        return done;
    });
    if (!outcome && outcome.error().place.file.empty()) outcome.error().place.file = document.file().display();
    return outcome;
}

/// Gathers what was drawn, for the exit status and for `--json`.
class Tally {
public:
    /// What several maps share, such as a missing tileset, is said once.
    void note(const Finding& finding) {
        if (!said_.insert(to_string(finding)).second) return;
        report(finding);
        findings_.push_back(finding);
    }

    void add(const File& map, const Result<Exported>& outcome) {
        for (const Finding& finding : outcome ? outcome->findings : Findings{outcome.error()}) note(finding);
        if (outcome)
            pictures_.emplace(outcome->path, Properties{{"map", map.display()},
                                                        {"file", outcome->path},
                                                        {"width", outcome->size.width},
                                                        {"height", outcome->size.height},
                                                        {"frames", outcome->frames}});
    }

    std::size_t drawn() const { return pictures_.size(); }

    Exit finish(bool as_json) const {
        List pictures;
        for (const auto& entry : pictures_) pictures.push_back(entry.second);
        if (as_json) print(Properties{{"pictures", std::move(pictures)}, {"findings", to_value(findings_)}}, true);
        if (pictures_.empty()) return Exit::refused;
        return has_errors(findings_) ? Exit::found_something : Exit::success;
    }

private:
    std::map<std::string, Value> pictures_;
    Findings findings_;
    std::set<std::string> said_;
};

void render_project(const RenderArguments& given, const File& folder, const std::string& output, Tally& tally) {
    if (given.frames) refuse_usage("--frames works on one map at a time");
    if (const std::string extension = split_path(output).extension; extension == ".png" || extension == ".gif")
        refuse_usage(fmt::format("{} holds maps, so the output must be a folder", given.input),
                     "Name one map to make one picture.");
    Loader loader(given.source.load_options());
    const Project project = loader.open_project(folder);
    if (project.maps.empty()) require(loader.open(folder));

    const PictureOptions options = picture_options(given);
    ProgressBar bar(counted(project.maps.size(), "map"));
    require(export_project(
        project, loader, output, ".png",
        [&](Document& document, Outputs& outputs, const Target& target) {
            return render_document(given, options, document, outputs, target, {});
        },
        [&](const File& map, const Result<Exported>& outcome) {
            bar.clear();
            tally.add(map, outcome);
        },
        bar.callback(), {given.force}));
    if (!given.json)
        print(printable(
            fmt::format("Drew {} of {} into {}\n", tally.drawn(), counted(project.maps.size(), "map"), output)));
}

void render_map(const RenderArguments& given, const std::string& output, Tally& tally) {
    PictureOptions options = picture_options(given);
    const auto document = given.source.open_map(given.input);
    for (const std::string& name : given.scene.show_layers) require_in(*document, document->map().find_layer(name));
    // tmxrasterizer's users hide one list of layers in all of their maps.
    for (const std::string& name : given.scene.hide_layers) {
        Result<LayerId> layer = document->map().find_layer(name);
        if (layer) continue;
        layer.error().severity = Severity::warning;
        layer.error().place.file = document->file().display();
        tally.note(layer.error());
    }
    if (given.frames.value_or(1) < 1) refuse_usage("--frames needs a number above zero");

    const int count = given.frames.value_or(1);
    const PathParts parts = split_path(output);
    const std::size_t stem_end = parts.folder.size() + parts.stem.size();
    ProgressBar bar("Drawing");
    Outputs outputs(given.force);
    outputs.protect(sources_of(*document));
    for (int frame = 0; frame < count; ++frame) {
        const Target target = given.frames
                                  ? picture_target(std::string(output).insert(stem_end, std::to_string(frame)), output)
                                  : picture_target(output);
        const Result<Exported> outcome =
            render_document(given, options, *document, outputs, target,
                            [&, show = bar.callback()](double done) { return show((frame + done) / count); });
        bar.clear();
        // What was wrong with the file may be why there is nothing to draw.
        if (!outcome) report(document->findings());
        tally.add(document->file(), require(outcome));
        options.time += options.step.value_or(std::chrono::milliseconds(100));
    }
    require(outputs.commit());
}

Exit run_render(const RenderArguments& given) {
    if (given.output.has_value() == given.second_argument.has_value())
        refuse_usage("name one output, as in: tilewright render MAP -o picture.png");
    const std::string& output = given.output ? *given.output : *given.second_argument;
    Tally tally;
    with_threads(given.threads.value_or(0), [&] {
        const File input = require(File::open(given.input));
        input.is_folder() ? render_project(given, input, output, tally) : render_map(given, output, tally);
    });
    return tally.finish(given.json);
}

}  // namespace

void add_render(Command& program) {
    Command command = program.subcommand("render", "Draw a map, or every map of a project, as a PNG or an animation",
                                         "tilewright render Maps/cave.bin -o cave.png\n"
                                         "tilewright render Maps/cave.bin --room grotto --scale 3 -o grotto.png\n"
                                         "tilewright render world.tmx --size 1024 -o overview.png\n"
                                         "tilewright render Data/Map001.rvdata2 --assets ~/RTP -o water.gif\n"
                                         "tilewright render grid.txt --rules ForegroundTiles.xml -o grid.png\n"
                                         "tilewright render MyMod.zip -o pictures");
    RenderArguments& a = command.runs(run_render);
    command.option("input", "", a.input, "A map, or a mod, project or folder of maps")
        .option("out", "", a.second_argument, "The same as --output")
        .option("-o,--output", "PATH", a.output, "A .png or .gif file; a folder for a project")
        .option("--compression", "fast|best", a.compression, "Trade speed for a smaller file")
        .one_of({"fast", "best"})
        .option("--threads", "N", a.threads, "Use at most this many cores")
        .flag("--json", a.json, "Print what was drawn as JSON");
    declare_force(command, a.force);
    command.section("Which part")
        .option("--room", "NAME", a.room, "One Celeste room, LDtk level or map of a world")
        .option("--region", "X,Y,W,H", a.region, "These pixels, from the top left of the map or room")
        .option("--canvas", "map|content", a.canvas, "The map's own canvas, or the box around all that is drawn")
        .one_of({"map", "content"})
        .option("--viewport", "WxH", a.viewport, "What a game's screen shows, with parallax and backdrops")
        .option("--camera", "X,Y", a.camera, "That screen's top left");
    command.section("Which layers")
        .flag("--tiles-only", a.tiles_only, "No objects, decals, backdrops or background colour")
        .option("--show-layer", "NAME", a.scene.show_layers, "Only these layers or groups")
        .option("--hide-layer", "NAME", a.scene.hide_layers, "Not these layers or groups")
        .option("--show-object", "NAME", a.scene.show_objects, "Only these objects")
        .option("--hide-object", "NAME", a.scene.hide_objects, "Not these objects")
        .flag("--hide-tile-layers", a.hide_tiles, "No tile layers")
        .flag("--hide-object-layers", a.hide_objects, "No object layers")
        .flag("--hide-image-layers", a.hide_images, "No image layers or background colour")
        .flag("--ignore-visibility", a.scene.hidden_layers, "Hidden layers too");
    command.section("How large")
        .option("-s,--scale", "F", a.scale, "Whole-number enlargement is always crisp")
        .option("-t,--tilesize", "N", a.tile_size, "Scale each cell to N pixels")
        .option("--size", "N", a.size, "Shrink to fit N x N")
        .flag("--no-smoothing", a.no_smoothing, "Never mix pixels when scaling or turning")
        .flag("-a,--anti-aliasing", a.anti_aliasing, "Accepted as tmxrasterizer's; outlines are always smooth");
    command.section("When")
        .option("--time,--advance-animations", "MS", a.time, "Animation and scrolling at this time")
        .flag("--animate", a.animate, "One whole loop as an APNG; .gif implies it")
        .option("--duration", "MS", a.duration, "Animate for this long instead")
        .option("--frames", "N", a.frames, "N stills, numbered from 0")
        .option("--frame-duration", "MS", a.frame_duration, "The time from one frame or still to the next");
    command.section("Transitions").flag("--blend", a.blend, "Generate borders between plain ground textures");
    a.blending.declare(command);
    a.overlay.declare(command);
    a.source.declare(command);
}

}  // namespace tw::cli
