#include <fmt/format.h>

#include <tilewright/tools/site.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct SiteArguments {
    std::string input;
    std::string output;
    SiteOptions options;
    bool no_markers = false;
    bool json = false;
    SourceArguments source;
};

Exit run_site(const SiteArguments& given) {
    Loader loader(given.source.load_options());
    ProgressBar bar("Drawing");
    SiteOptions options = given.options;
    options.markers = !given.no_markers;
    options.progress = bar.callback();
    const Result<Site> outcome = write_site(require(File::open(given.input)), loader, given.output, options);
    bar.clear();
    const auto [page, maps, tiles, findings] = require(outcome);
    const Exit status = report(findings);
    if (given.json)
        print(Properties{{"page", page}, {"maps", maps}, {"tiles", tiles}, {"findings", to_value(findings)}}, true);
    else
        print(fmt::format("wrote {}: {} in {}\n", printable(page), counted(maps, "map"), counted(tiles, "tile")));
    return status;
}

}  // namespace

void add_site(Command& program) {
    Command command = program.subcommand("site", "Write a map, a mod or a game as a zoomable web page",
                                         "tilewright site world.tmx -o www\n"
                                         "tilewright site MyMod.zip --assets ~/Celeste --title \"My Mod\" -o www");
    SiteArguments& a = command.runs(run_site);
    command.option("input", "", a.input, "A map, or a mod, project or folder of maps")
        .option("-o,--output", "DIR", a.output, "The folder for index.html and the rest")
        .required()
        .option("--title", "TEXT", a.options.title, "Instead of the input's name")
        .option("--show-layer", "NAME", a.options.scene.show_layers, "Only these layers or groups")
        .option("--hide-layer", "NAME", a.options.scene.hide_layers, "Not these layers or groups")
        .flag("--no-markers", a.no_markers, "Leave out the names and properties of objects, and the doors")
        .flag("--json", a.json, "Print what was written as JSON");
    declare_force(command, a.options.saving.force);
    a.source.declare(command);
}

}  // namespace tw::cli
