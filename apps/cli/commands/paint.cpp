#include <array>
#include <cstdio>

#include "../editing.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct PaintArguments {
    EditedFile edit;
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

Exit run_paint(const PaintArguments& arguments) { return arguments.edit.run(instructions_of(arguments)); }

}  // namespace

void add_paint(Command& program) {
    Command command =
        program.subcommand("paint", "Paint cells, or run a script of any edits, and save, with all else untouched",
                           "tilewright paint Map004.rvdata2 --layer 2 --at 3,4 --tile 77\n"
                           "tilewright paint cave.bin --room a-01 --layer fg --rect 2,18,12,3 --tile 3 -o cave2.bin\n"
                           "tilewright paint village.tmx --layer ground --line 0,9,30,14 --terrain Water\n"
                           "tilewright paint village.tmx --do \"resize 0,0,64,48\" --do \"add-layer roofs\"\n"
                           "tilewright paint village.tmx --script edits.txt");
    auto& arguments = command.runs(run_paint);
    arguments.edit.declare(command);
    command.option("--room", "NAME", arguments.room, "The room whose cells are meant")
        .option("--layer", "NAME", arguments.layer, "The layer; needed if there are several");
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
                "fill, copy X,Y,W,H, flip x|y, turn left|right, paste X,Y, rules [X,Y,W,H], resize X,Y,W,H,\n"
                "add-layer NAME, remove-layer NAME, move-layer STEPS, rename-layer NAME,\n"
                "visible on|off, opacity F, object ID, select PATH, add-object TYPE X,Y,\n"
                "add-room NAME X,Y,W,H, add KIND [TYPE], duplicate, remove, reorder STEPS,\n"
                "set KEY=VALUE, unset KEY, name N, position X,Y, size WxH, rotation D")
        .option("--script", "FILE", arguments.script, "Instructions, one to a line; - reads standard input");
}

}  // namespace tw::cli
