#include <tilewright/tools/diff.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct DiffArguments {
    std::string before;
    std::string after;
    std::optional<std::string> picture;
    std::optional<std::string> room;
    std::optional<double> scale;
    bool force = false;
    bool json = false;
    SourceArguments source;
};

Exit run_diff(const DiffArguments& arguments) {
    if (!arguments.picture && (arguments.room || arguments.scale))
        refuse_usage("--room and --scale are for the picture", "Add -o changes.png.");
    const File before = require(File::open(arguments.before));
    const File after = require(File::open(arguments.after));
    const LoadOptions options = arguments.source.load_options();
    const Difference difference = require(compare_files(before, after, options));
    if (arguments.picture)
        report(require(draw_difference(before, after, options,
                                       {arguments.room, arguments.scale.value_or(1), arguments.force},
                                       *arguments.picture)));
    require(arguments.json ? write_json(difference, standard_output) : write_text(difference, standard_output));
    if (arguments.json) print("\n");
    if (difference.empty() && before.read() != after.read())
        report(Finding{.severity = Severity::note,
                       .code = "bytes-differ",
                       .message = "the files' bytes differ, in their layout or in parts that are not compared"});
    return difference.empty() ? Exit::success : Exit::found_something;
}

}  // namespace

void add_diff(Command& program) {
    Command command = program.subcommand("diff", "List the cells, objects and settings that differ between two files",
                                         "tilewright diff old/Map004.rvdata2 Data/Map004.rvdata2\n"
                                         "tilewright diff cave.bin cave2.bin -o changes.png");
    auto& arguments = command.runs(run_diff);
    command.option("before", "A", arguments.before, "The earlier version")
        .option("after", "B", arguments.after, "The later version")
        .option("-o,--output", "PNG", arguments.picture, "Draw B with the changes marked")
        .option("--room", "NAME", arguments.room, "Draw this room; by default, those that changed")
        .option("--scale", "F", arguments.scale, "Enlarge or shrink the picture")
        .flag("--json", arguments.json, "Print JSON");
    declare_force(command, arguments.force);
    arguments.source.declare(command);
}

}  // namespace tw::cli
