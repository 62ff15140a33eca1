#include <fmt/format.h>

#include <tilewright/tools/merge.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct MergeArguments {
    std::string base;
    std::string ours;
    std::string theirs;
    std::optional<std::string> output;
    std::optional<std::string> name;
    std::optional<std::string> picture;
    std::optional<double> scale;
    bool takes_ours = false;
    bool takes_theirs = false;
    bool force = false;
    bool json = false;
    SourceArguments source;
};

void print_clashes(const Merged& merged, const MergeArguments& arguments) {
    if (arguments.json) {
        List conflicts;
        for (const Clash& clash : merged.clashes) conflicts.push_back(to_value(clash));
        print(Properties{{"conflicts", std::move(conflicts)}}, true);
        return;
    }
    for (const Clash& clash : merged.clashes) print(to_text(clash) + "\n");
    const std::string name = printable(arguments.name.value_or(arguments.output.value_or(arguments.ours)));
    if (!arguments.output)
        print(fmt::format("{}. Only the picture was written; add -o to merge.\n",
                          counted(merged.clashes.size(), "conflict")));
    else if (merged.clashes.empty())
        print(fmt::format("{}: merged with no conflict.\n", name));
    else
        print(fmt::format("{}: {}, where {} was kept. All else is merged.\n", name,
                          counted(merged.clashes.size(), "conflict"),
                          arguments.takes_theirs ? "their side" : "our side"));
}

Exit run_merge(const MergeArguments& arguments) {
    if (arguments.takes_ours && arguments.takes_theirs) refuse_usage("give only one of --ours and --theirs");
    if (!arguments.output && !arguments.picture)
        refuse_usage("say where the result goes, with -o", "It may be OURS itself.");
    const File base = require(File::open(arguments.base));
    const File ours = require(File::open(arguments.ours));
    const File theirs = require(File::open(arguments.theirs));
    MergeOptions options{.load = arguments.source.load_options()};
    if (arguments.name) options.place = File::at(*arguments.name);
    if (arguments.takes_theirs)
        options.choose = [](const Clash& /*clash*/, std::size_t /*index*/) { return Side::theirs; };

    const Merged merged = require(merge_files(base, ours, theirs, options));
    // The picture comes first, since the result may replace ours.
    if (arguments.picture)
        report(
            require(draw_clashes(base, ours, theirs, options, *arguments.picture, arguments.scale, arguments.force)));
    if (arguments.output)
        require(save_merged(merged, base, ours, theirs, *arguments.output,
                            {.force = arguments.force, .load = options.load}));
    report(merged.notes);
    print_clashes(merged, arguments);
    return merged.clashes.empty() || arguments.takes_ours || arguments.takes_theirs ? Exit::success
                                                                                    : Exit::found_something;
}

}  // namespace

void add_merge(Command& program) {
    Command command = program.subcommand("merge", "Combine two people's changes to one file, and list the conflicts",
                                         "tilewright merge base.tmx mine.tmx yours.tmx -o town.tmx\n"
                                         "tilewright merge base.bin mine.bin yours.bin --picture conflicts.png");
    auto& arguments = command.runs(run_merge);
    command.option("base", "BASE", arguments.base, "The version that both started from")
        .option("our-version", "OURS", arguments.ours, "Our version, whose bytes are kept where nothing changed")
        .option("their-version", "THEIRS", arguments.theirs, "Their version")
        .option("-o,--output", "OUT", arguments.output, "Where the result goes; it may be OURS")
        .flag("--ours", arguments.takes_ours, "Settle every conflict for our side")
        .flag("--theirs", arguments.takes_theirs, "Settle every conflict for their side")
        .option("--picture", "PNG", arguments.picture, "Draw the two sides with the conflicts marked")
        .option("--scale", "F", arguments.scale, "Enlarge or shrink the picture")
        .option("--name", "PATH", arguments.name, "Where the file belongs, if these are temporary copies")
        .flag("--json", arguments.json, "Print JSON");
    declare_force(command, arguments.force);
    arguments.source.declare(command);
}

}  // namespace tw::cli
