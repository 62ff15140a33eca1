#include <fmt/format.h>

#include <tilewright/tools/convert.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct ConvertArguments {
    std::string input;
    std::string output;
    std::optional<ConvertTarget> target;
    std::optional<std::string> layer;
    std::optional<std::string> room;
    bool embed = false;
    bool force = false;
    bool json = false;
    SourceArguments source;
};

Converted converted(const ConvertArguments& arguments) {
    const File input = require(File::open(arguments.input));
    const DocumentPtr document = input.is_folder() ? nullptr : arguments.source.open(arguments.input);
    const ConvertOptions options{.target = arguments.target,
                                 .layer = arguments.layer,
                                 .room = document ? room_argument(*document, arguments.room) : std::nullopt,
                                 .embed = arguments.embed,
                                 .load = arguments.source.load_options(),
                                 .force = arguments.force};
    if (document && !converts_as_project(*document, arguments.output, arguments.target))
        return require_in(*document, convert(*document, arguments.output, options));
    if (arguments.room) refuse_usage("--room works on one map at a time");
    ProgressBar bar("Converting");
    return require(convert_project(input, arguments.output, options, bar.callback()));
}

Exit run_convert(const ConvertArguments& arguments) {
    const auto [files, losses] = converted(arguments);
    const Exit status = report(losses);
    if (arguments.json)
        print(Properties{{"files", List(files.begin(), files.end())}, {"losses", to_value(losses)}}, true);
    else
        for (const std::string& file : files) print(fmt::format("wrote {}\n", printable(file)));
    return status;
}

}  // namespace

void add_convert(Command& program) {
    Command command =
        program.subcommand("convert", "Write a map or a project in another format, and list what that cannot hold",
                           "tilewright convert Data/Map004.rvdata2 out/town.tmx\n"
                           "tilewright convert village.tmx my-game/village.tscn\n"
                           "tilewright convert MyGame my-game --to godot\n"
                           "tilewright convert village.tmx maps/village.txt\n"
                           "tilewright convert village.tmx web/village.tmj --embed\n"
                           "tilewright convert cave.tmx cave.txt --rules ForegroundTiles.xml");
    auto& arguments = command.runs(run_convert);
    command
        .option("input", "IN", arguments.input, "Any file that Tilewright reads, or a mod, project or folder of maps")
        .option("output", "OUT", arguments.output,
                "The extension picks the format: IN's own (the same bytes), .tmx, .tmj, .tscn,\n"
                "or .txt for a digit map, which with --rules is a character grid.\n"
                "A folder for a project")
        .choice("--to", "KIND", arguments.target, {"same", "tiled", "digit-map", "character-grid", "godot"},
                "Whatever the extension: same, tiled, godot, digit-map or character-grid.\n"
                "A project needs tiled or godot")
        .option("--layer", "NAME", arguments.layer, "The layer that becomes a character grid")
        .option("--room", "NAME", arguments.room, "The room that becomes a character grid")
        .flag("--embed", arguments.embed,
              "For web engines: tilesets inside the map, templates written out, cells as numbers")
        .flag("--json", arguments.json, "Print the files and the losses as JSON");
    declare_force(command, arguments.force);
    arguments.source.declare(command);
}

}  // namespace tw::cli
