#include <array>
#include <cstdio>

#include <fmt/format.h>

#include <tilewright/formats/save.hpp>
#include <tilewright/tools/convert.hpp>
#include <tilewright/tools/paint.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct PaintArguments {
    std::string map;
    std::optional<std::string> output;
    std::optional<std::string> room;
    std::optional<std::string> layer;
    std::optional<std::string> tile;
    std::optional<std::string> terrain;
    bool erase = false;
    std::vector<std::string> cells;
    std::vector<std::string> lines;
    std::vector<std::string> rectangles;
    std::vector<std::string> frames;
    std::vector<std::string> fills;
    std::vector<std::string> instructions;
    std::optional<std::string> script;
    bool force = false;
    bool json = false;
    SourceArguments source;
};

std::vector<Instruction> read_paint_script(const std::string& path) {
    if (path != "-") return parse_paint_script(require(require(File::open(path)).read_text()).utf8, path);
    std::string bytes;
    std::array<char, 4096> block{};
    while (!std::feof(stdin) && !std::ferror(stdin))
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stdin));
    return parse_paint_script(require(decode_text(std::move(bytes), "standard input")).utf8, "standard input");
}

std::vector<Instruction> instructions_of(const PaintArguments& arguments) {
    const int inks = (arguments.tile ? 1 : 0) + (arguments.terrain ? 1 : 0) + (arguments.erase ? 1 : 0);
    if (inks > 1) refuse_usage("give only one of --tile, --terrain and --erase");
    std::vector<Instruction> script;
    if (arguments.room) script.push_back({"room", *arguments.room});
    if (arguments.layer) script.push_back({"layer", *arguments.layer});
    if (arguments.tile) script.push_back({"tile", *arguments.tile});
    if (arguments.terrain) script.push_back({"terrain", *arguments.terrain});
    if (arguments.erase) script.push_back({"erase"});

    const std::size_t choices = script.size();
    const auto add = [&](const char* verb, const std::vector<std::string>& given) {
        for (const std::string& argument : given) script.push_back({verb, argument});
    };
    add("rect", arguments.rectangles);
    add("frame", arguments.frames);
    add("line", arguments.lines);
    add("at", arguments.cells);
    add("fill", arguments.fills);
    if (script.size() > choices && inks == 0) refuse_usage("say what to paint, with --tile, --terrain or --erase");
    for (const std::string& text : arguments.instructions)
        std::ranges::move(parse_paint_script(text, {}), std::back_inserter(script));
    if (arguments.script)
        std::ranges::move(read_paint_script(*arguments.script), std::back_inserter(script));
    else if (script.size() == choices)
        refuse_usage("say where to paint, with --at, --line, --rect, --frame, --fill, --do or --script");
    return script;
}

/// Warns if the copy has lost its way to its tilesets or art.
WrittenFiles save_copy(const Document& document, const PaintArguments& arguments) {
    const std::string& path = *arguments.output;
    for (const std::string_view other : {".tmx", ".tmj", ".json", ".txt", ".p8", ".png", ".gif"})
        if (fold_case(path).ends_with(other) && !names_own_format(document, path))
            refuse_usage(fmt::format("paint saves in the map's own format, so the copy cannot be a {} file", other),
                         fmt::format("End its name in {}, then use `tilewright convert` or `tilewright render`.",
                                     document.file().extension()));
    Converted copy = require(
        convert(document, path,
                {.target = ConvertTarget::same, .load = arguments.source.load_options(), .force = arguments.force}));
    report(copy.losses);
    return std::move(copy.files);
}

Exit run_paint(const PaintArguments& arguments) {
    const std::vector<Instruction> script = instructions_of(arguments);
    const DocumentPtr document = arguments.source.open_map(arguments.map);
    if (!document->abilities().save) require(document->encode());
    const std::size_t changed = require_in(*document, run_paint_script(*document, script));
    const WrittenFiles files =
        arguments.output ? save_copy(*document, arguments) : require(save(*document, {arguments.force}));
    if (arguments.json)
        print(Properties{{"cells", changed}, {"files", List(files.begin(), files.end())}}, true);
    else
        print(printable(fmt::format("{} changed; wrote {}\n", counted(changed, "cell"), listed(files, files.size()))));
    return Exit::success;
}

}  // namespace

void add_paint(Command& program) {
    Command command =
        program.subcommand("paint", "Edit a map's cells and save it, with all else untouched",
                           "tilewright paint Map004.rvdata2 --layer 2 --at 3,4 --tile 77\n"
                           "tilewright paint cave.bin --room a-01 --layer fg --rect 2,18,12,3 --tile 3 -o cave2.bin\n"
                           "tilewright paint village.tmx --layer ground --line 0,9,30,14 --terrain Water\n"
                           "tilewright paint village.tmx --do \"resize 0,0,64,48\" --do \"add-layer roofs\"\n"
                           "tilewright paint village.tmx --script edits.txt");
    auto& arguments = command.runs(run_paint);
    command.option("map", "MAP", arguments.map, "The map, which is changed in place unless -o is given")
        .option("-o,--output", "FILE", arguments.output, "Save here instead, in the same format")
        .option("--room", "NAME", arguments.room, "The room whose cells are meant")
        .option("--layer", "NAME", arguments.layer, "The layer; needed if there are several")
        .flag("--json", arguments.json, "Print the result as JSON");
    declare_force(command, arguments.force);
    command.section("What to paint")
        .option("--tile", "T", arguments.tile, "Exactly this tile: the format's own id or character")
        .option("--terrain", "NAME", arguments.terrain,
                "A terrain, by its name or one of its tiles; neighbours are fitted")
        .flag("--erase", arguments.erase, "Take away what is there; neighbours are fitted")
        .section("Where (repeatable; painted in this order)")
        .option("--rect", "X,Y,W,H", arguments.rectangles, "A filled rectangle")
        .option("--frame", "X,Y,W,H", arguments.frames, "A rectangle's outermost cells")
        .option("--line", "X1,Y1,X2,Y2", arguments.lines, "A line, through any number of cells")
        .option("--at", "X,Y", arguments.cells, "One cell")
        .option("--fill", "X,Y", arguments.fills, "All like cells that are joined to this one")
        .section("Scripts")
        .option("--do", "TEXT", arguments.instructions,
                "One instruction: room, layer, tile, terrain, erase, at, line, rect, frame,\n"
                "fill, copy X,Y,W,H, flip x|y, turn left|right, paste X,Y, resize X,Y,W,H,\n"
                "add-layer NAME, remove-layer NAME, move-layer STEPS, rename-layer NAME,\n"
                "visible on|off, opacity F")
        .option("--script", "FILE", arguments.script, "Instructions, one to a line; - reads standard input");
    arguments.source.declare(command);
}

}  // namespace tw::cli
