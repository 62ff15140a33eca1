#include <fmt/format.h>

#include <tilewright/tools/dump.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct DumpArguments {
    std::string file;
    bool or_text = false;
    bool json = false;
    SourceArguments source;
};

Exit run_dump(const DumpArguments& arguments) {
    const File file = require(File::open(arguments.file));
    const Result<Value> facts =
        attempt([&] { return dump(*require(open_apart(file, arguments.source.load_options()))); });
    if (facts || !arguments.or_text) {
        print(require(facts), arguments.json);
        return Exit::success;
    }
    const std::string bytes = require(file.read());
    const Digest digest = digest_of(bytes);
    print(bytes.contains('\0') ? printable(fmt::format("unreadable: {}\n{} bytes with the sum {:016x}\n",
                                                       facts.error().message, digest.size, digest.crc))
                               : bytes);
    return Exit::success;
}

}  // namespace

void add_dump(Command& program) {
    Command command = program.subcommand("dump", "Print all that a file holds as stable, readable text",
                                         "tilewright dump Data/Map004.rvdata2");
    auto& arguments = command.runs(run_dump);
    command.option("file", "FILE", arguments.file, "A map, a tileset or a rule file")
        .flag("--or-text", arguments.or_text, "Print a file that cannot be read as it is, so that git can go on")
        .flag("--json", arguments.json, "Print JSON");
    arguments.source.declare(command);
}

}  // namespace tw::cli
