#include <tilewright/tools/dump.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct DumpArguments {
    std::string file;
    bool json = false;
    SourceArguments source;
};

Exit run_dump(const DumpArguments& arguments) {
    const File file = require(File::open(arguments.file));
    print(dump(*require(open_apart(file, arguments.source.load_options()))), arguments.json);
    return Exit::success;
}

}  // namespace

void add_dump(Command& program) {
    Command command = program.subcommand("dump", "Print all that a file holds as stable, readable text",
                                         "tilewright dump Data/Map004.rvdata2\n"
                                         "git config diff.tilewright.textconv \"tilewright dump\"");
    auto& arguments = command.runs(run_dump);
    command.option("file", "FILE", arguments.file, "A map, a tileset or a rule file")
        .flag("--json", arguments.json, "Print JSON");
    arguments.source.declare(command);
}

}  // namespace tw::cli
