#include <fmt/format.h>

#include <tilewright/formats/blank.hpp>
#include <tilewright/tools/convert.hpp>
#include <tilewright/tools/new_map.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace {

/// It fills the screen of every engine.
constexpr Size usual_map_size{40, 23};

struct NewArguments {
    std::string output;
    std::optional<GridKind> grid;
    std::optional<Stagger> stagger;
    std::optional<std::string> size;
    std::optional<std::string> cell;
    std::optional<int> margin;
    std::optional<int> spacing;
    std::optional<int> layers;
    std::optional<MapFill> fill;
    std::optional<int> seed;
    std::optional<std::string> art;
    std::optional<std::string> name;
    SourceArguments source;
    bool force = false;
    bool json = false;
};

NewMapOptions new_map_options(const NewArguments& arguments, bool as_digits) {
    NewMapOptions options{.grid = arguments.grid.value_or(GridKind::square),
                          .stagger = arguments.stagger.value_or(Stagger::rows),
                          .for_digit_map = as_digits};
    if (arguments.stagger && !Grid{options.grid}.is_staggered())
        refuse_usage("--stagger needs --grid staggered or --grid hexagonal");
    if (arguments.size) options.size = size_argument("--size", *arguments.size);
    if (arguments.cell) options.cell = size_argument("--cell", *arguments.cell);
    options.margin = arguments.margin;
    options.spacing = arguments.spacing;
    options.layers = arguments.layers.value_or(options.layers);
    if (as_digits && options.grid != GridKind::square)
        refuse_usage("a digit map has only square cells", "End its name in .tmx.");
    // A seed alone asks for terrain. A digit map has pictures only for the tiles in use, so an empty one cannot be
    // painted.
    options.fill = arguments.fill.value_or(arguments.seed || as_digits ? MapFill::noise : MapFill::empty);
    if (arguments.seed) options.seed = static_cast<std::uint32_t>(*arguments.seed);
    if (arguments.art) options.art = require(File::open(*arguments.art));
    return options;
}

/// The cut may be a guess, so the user should see it.
std::string how_it_was_cut(const Map& map) {
    const Tileset& tileset = *map.tilesets.front().tileset;
    if (tileset.file || tileset.sheets.empty() || !tileset.sheets.front()->file()) return {};
    return fmt::format("cut {} into {} of {}x{} pixels, with margin {} and spacing {}\n",
                       tileset.sheets.front()->name(), counted(tileset.count(), "tile"), tileset.tile_size.width,
                       tileset.tile_size.height, tileset.cutting.margin, tileset.cutting.spacing);
}

Exit report_new_map(const NewArguments& arguments, const Map& map, const WrittenFiles& files,
                    const std::string& headline = {}) {
    if (arguments.json)
        print(Properties{{"width", map.cells.width},
                         {"height", map.cells.height},
                         {"cell", List{map.grid.cell.width, map.grid.cell.height}},
                         {"files", List(files.begin(), files.end())}},
              true);
    else
        print(printable(fmt::format("{}wrote {}\n", headline, listed(files, 4))));
    return Exit::success;
}

/// For the formats that any map can be written in.
Exit write_generated_map(const NewArguments& arguments) {
    const std::optional<ConvertTarget> target = export_target(arguments.output);
    if (!target)
        refuse_usage(fmt::format("a new map cannot be written as \"{}\"", arguments.output),
                     "End its name in .tmx, .tmj, .ldtk, .bin, .p8, .map or .txt, or call it MapNNN in an RPG Maker "
                     "project's data folder.");
    Map map = require(new_map(new_map_options(arguments, target == ConvertTarget::digit_map)));
    if (arguments.name) map.properties.push_back({"name", *arguments.name});
    const Converted written = require(export_map(map, arguments.output, *target, {arguments.force}));
    report_new_map(arguments, map, written.files, how_it_was_cut(map));
    return report(written.losses);
}

Exit run_new(const NewArguments& arguments) {
    if (!arguments.force && File::open(arguments.output))
        refuse("file-in-the-way", {arguments.output}, "this file already exists",
               "Choose another name, or add --force to replace it.");
    BlankMap wanted{File::at(arguments.output),
                    arguments.size ? size_argument("--size", *arguments.size) : usual_map_size, arguments.name};
    if (arguments.cell) wanted.cell = size_argument("--cell", *arguments.cell);
    Loader loader(arguments.source.load_options());
    std::vector<EncodedFile> files = require(blank_map_files(wanted, loader));
    if (files.empty()) return write_generated_map(arguments);

    if (arguments.grid || arguments.stagger || arguments.layers || arguments.fill || arguments.seed || arguments.art ||
        arguments.margin || arguments.spacing)
        refuse_usage("a map of this format starts as its own editor would start it",
                     "It takes only --size, --name and --cell.");
    if (arguments.force) files.front().fate = EncodedFile::Fate::changed;
    const WrittenFiles written = require(save_encoded(files));
    return report_new_map(arguments, require(Loader(loader.options()).open(wanted.file))->map(), written);
}

}  // namespace

void add_new(Command& program) {
    Command command = program.subcommand("new", "Make a map: empty, random, or an island of seeded terrain",
                                         "tilewright new island.tmx --size 64x48 --fill noise --seed 7\n"
                                         "tilewright new board.tmx --grid hexagonal --size 20x20 --fill random\n"
                                         "tilewright new level.tmj --tileset dungeon.png --cell 16x16 --layers 3\n"
                                         "tilewright new coast.tmx --tileset terrain.tsx --fill noise\n"
                                         "tilewright new Data/Map012.rvdata2 --size 21x16 --name Cellar");
    NewArguments& arguments = command.runs(run_new);
    command
        .option("output", "MAP", arguments.output,
                "Its name picks the format: .tmx, .tmj, .ldtk, Celeste's .bin, .p8, .map,\n"
                ".txt for a digit map, or MapNNN.* in an RPG Maker project's data folder")
        .option("--name", "NAME", arguments.name, "The map's title, or that of its first room or level")
        .choice("--grid", "KIND", arguments.grid, {grid_kind_names.begin(), grid_kind_names.end()},
                "square (default), isometric, staggered, hexagonal or oblique")
        .choice("--stagger", "AXIS", arguments.stagger, {"rows", "columns"},
                "Shift rows (default; pointy hexes) or columns (flat hexes)")
        .option("--size", "WxH", arguments.size, "In cells (default 40x23; 32x24 for Tiled and digit maps)")
        .option("--cell", "WxH", arguments.cell, "In pixels (default: the tileset's, what the sheet shows, or 32x32)")
        .option("--margin", "N", arguments.margin, "Pixels around a sheet's tiles (default: what the sheet shows)")
        .option("--spacing", "N", arguments.spacing, "Pixels between a sheet's tiles (default: what the sheet shows)")
        .option("--layers", "N", arguments.layers, "How many tile layers (default 2)")
        .choice("--fill", "KIND", arguments.fill, {"empty", "random", "noise"},
                "empty (default), random, or noise: an island (default for a digit map)")
        .option("--seed", "N", arguments.seed, "The same seed gives the same map; alone it implies --fill noise")
        .option("--tileset,--sheet", "FILE", arguments.art,
                "A sheet, or a Tiled tileset and its terrains (default: generated art)")
        .option("--assets", "DIR", arguments.source.assets, "Also look here: a game install or an RTP")
        .flag("--force", arguments.force, "Replace the file if it exists")
        .flag("--json", arguments.json, "Print JSON");
}

}  // namespace tw::cli
