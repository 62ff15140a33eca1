#include <tilewright/tools/info.hpp>

#include "commands.hpp"
#include "input.hpp"
#include "output.hpp"

namespace tw::cli {

namespace {

struct InfoArguments {
    std::string input;
    SourceArguments source;
    std::optional<int> tile;
    bool json = false;
};

Exit run_info(const InfoArguments& given) {
    const File input = require(File::open(given.input));
    Loader loader(given.source.load_options());
    if (input.is_folder()) {
        if (given.tile) refuse_usage("--tile needs a map or a file of tilesets, not a folder");
        print(summarize(loader.open_project(input)), given.json);
        return Exit::success;
    }
    const DocumentPtr document = require(loader.open(input));
    print(given.tile ? require(summarize_tile(*document, *given.tile)) : summarize(*document), given.json);
    // The facts are true whatever art is missing, so this is not the job finding something.
    report(document->findings());
    return Exit::success;
}

}  // namespace

void add_info(Command& program) {
    Command command = program.subcommand("info", "Say what a map, a tileset file or a project holds",
                                         "tilewright info Maps/cave.bin\n"
                                         "tilewright info world.tmx --json\n"
                                         "tilewright info Data/Tilesets.rvdata2 --tile 2816");
    InfoArguments& a = command.runs(run_info);
    command.option("input", "", a.input, "A map, a rule or tileset file, or a folder or zip")
        .option("--tile", "ID", a.tile, "Explain one tile: its passage and other flags")
        .flag("--json", a.json, "Print JSON");
    a.source.declare(command);
}

}  // namespace tw::cli
