#include <fmt/core.h>

#include <tilewright/formats/digit_map.hpp>
#include <tilewright/formats/tiled.hpp>
#include <tilewright/tools/new_map.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

struct NewArguments {
    std::string output;
    std::optional<std::string> grid;
    std::optional<std::string> stagger;
    std::optional<std::string> size;
    std::optional<std::string> cell;
    std::optional<int> layers;
    std::optional<std::string> fill;
    std::optional<int> seed;
    std::optional<std::string> art;
    bool force = false;
    bool json = false;
};

/// In the order of their enums.
const std::vector<std::string>& new_grid_names() {
    static const std::vector<std::string> names{"square", "isometric", "staggered", "hexagonal", "oblique"};
    return names;
}

NewMapOptions new_map_options(const NewArguments& arguments) {
    NewMapOptions options;
    if (arguments.grid)
        options.grid =
            static_cast<GridKind>(std::ranges::find(new_grid_names(), *arguments.grid) - new_grid_names().begin());
    if (arguments.stagger == "columns") options.stagger = Stagger::columns;
    if (arguments.stagger && !Grid{options.grid}.is_staggered())
        refuse_usage("--stagger needs --grid staggered or --grid hexagonal");
    if (arguments.size) options.size = size_argument("--size", *arguments.size);
    if (arguments.cell) options.cell = size_argument("--cell", *arguments.cell);
    options.layers = arguments.layers.value_or(options.layers);
    // A seed alone asks for terrain.
    const std::string fill = arguments.fill.value_or(arguments.seed ? "noise" : "empty");
    options.fill = fill == "noise" ? MapFill::noise : fill == "random" ? MapFill::random : MapFill::empty;
    if (arguments.seed) options.seed = static_cast<std::uint32_t>(*arguments.seed);
    if (arguments.art) options.art = require(File::open(*arguments.art));
    return options;
}

Exit run_new(const NewArguments& arguments) {
    const std::string lower = fold_case(arguments.output);
    const bool as_digits = lower.ends_with(".txt");
    if (!as_digits && !lower.ends_with(".tmx") && !lower.ends_with(".tmj") && !lower.ends_with(".json"))
        refuse_usage(fmt::format("a new map cannot be written as \"{}\"", arguments.output),
                     "End its name in .tmx, in .tmj, or in .txt for a digit map.");
    if (!arguments.force && File::open(arguments.output))
        refuse("file-in-the-way", {arguments.output}, "this file already exists",
               "Choose another name, or add --force to replace it.");

    const Map map = require(new_map(new_map_options(arguments)));
    const auto finish = [&](const auto& written) {
        if (arguments.json)
            print(Properties{{"width", map.cells.width},
                             {"height", map.cells.height},
                             {"files", List(written.files.begin(), written.files.end())}},
                  true);
        else
            print(printable(fmt::format("wrote {}\n", listed(written.files, 4))));
        return report(written.losses);
    };
    return as_digits ? finish(require(write_digit_map(map, arguments.output)))
                     : finish(require(write_tiled(map, arguments.output)));
}

}  // namespace

void add_new(Command& program) {
    Command command = program.subcommand("new", "Make a map: empty, random, or an island of seeded terrain",
                                         "tilewright new island.tmx --size 64x48 --fill noise --seed 7\n"
                                         "tilewright new board.tmx --grid hexagonal --size 20x20 --fill random\n"
                                         "tilewright new level.tmj --tileset dungeon.png --cell 16x16 --layers 3\n"
                                         "tilewright new coast.tmx --tileset terrain.tsx --fill noise");
    NewArguments& arguments = command.runs(run_new);
    command.option("output", "MAP", arguments.output, "The file to write: .tmx, .tmj, or .txt for a digit map")
        .option("--grid", "KIND", arguments.grid, "square (default), isometric, staggered, hexagonal or oblique")
        .one_of(new_grid_names())
        .option("--stagger", "AXIS", arguments.stagger, "Shift rows (default; pointy hexes) or columns (flat hexes)")
        .one_of({"rows", "columns"})
        .option("--size", "WxH", arguments.size, "In cells (default 32x24)")
        .option("--cell", "WxH", arguments.cell, "In pixels (default: the tileset's, or 32x32 on a square grid)")
        .option("--layers", "N", arguments.layers, "How many tile layers (default 2)")
        .option("--fill", "KIND", arguments.fill, "empty (default), random, or noise: an island with scattered objects")
        .one_of({"empty", "random", "noise"})
        .option("--seed", "N", arguments.seed, "The same seed gives the same map; alone it implies --fill noise")
        .option("--tileset", "FILE", arguments.art,
                "A sheet, or a Tiled tileset and its terrains (default: generated art)")
        .flag("--force", arguments.force, "Replace the file if it exists")
        .flag("--json", arguments.json, "Print JSON");
}

}  // namespace tw::cli
