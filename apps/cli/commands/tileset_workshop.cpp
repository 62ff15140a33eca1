// tileset new, preview, convert and blend.
#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/tools/tileset_new.hpp>
#include <tilewright/tools/tileset_preview.hpp>

#include "../blend_arguments.hpp"
#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace workshop {
namespace {

const std::vector<std::string> kind_names{"celeste", "rpgmaker", "tiled", "godot"};

std::optional<File> file_argument(const std::optional<std::string>& path) {
    return path ? std::optional(require(File::open(*path))) : std::nullopt;
}

std::optional<Color> color_argument(std::string_view option, const std::optional<std::string>& text) {
    if (!text) return std::nullopt;
    const std::optional<Color> color = parse_color(*text);
    if (!color) refuse_usage(fmt::format("{} takes a colour such as 8a6f5c, not \"{}\"", option, *text));
    return color;
}

void declare_assets(Command& command, SourceArguments& source) {
    command.option("--assets", "DIR", source.assets,
                   "Also look here for sheets: a game install, another mod or its zip");
}

/// Lists the files, after `headline` for people and with `more` for programs.
Exit finish(const std::vector<std::string>& files, const Findings& findings, bool json, Properties more = {},
            const std::string& headline = {}) {
    if (json) {
        set(more, "files", List(files.begin(), files.end()));
        set(more, "findings", to_value(findings));
        print(more, true);
        return Exit::success;
    }
    report(findings);
    std::string text = headline;
    for (const std::string& file : files) text += fmt::format("wrote {}\n", file);
    print(printable(text));
    return Exit::success;
}

struct ChoiceArguments {
    std::string input;
    TilesetChoice choice;
    SourceArguments source;

    void declare(Command& command) {
        command
            .option("input", "FILE", input,
                    "A Celeste rule file, an RPG Maker sheet (A1 to A4) or block, or a Tiled tileset")
            .choice("--from", "KIND", choice.kind, kind_names,
                    "celeste, rpgmaker or tiled (default: told from the file)")
            .option("--only", "NAME", choice.only,
                    "Repeatable: a Celeste id, an RPG Maker autotile from 0, or a Wang set or terrain");
        declare_assets(command, source);
    }
};

struct NewArguments {
    TilesetRecipe recipe;
    ModPlacement placement;
    std::optional<std::string> output, mod, texture, block, sheet, color, edge;
    SourceArguments source;
    bool json = false;
};

Exit run_new(const NewArguments& arguments) {
    TilesetRecipe recipe = arguments.recipe;
    recipe.texture = file_argument(arguments.texture);
    recipe.block = file_argument(arguments.block);
    recipe.sheet = file_argument(arguments.sheet);
    recipe.color = color_argument("--color", arguments.color);
    recipe.edge = color_argument("--edge", arguments.edge);

    const ModPlacement& place = arguments.placement;
    if (arguments.mod && arguments.output) refuse_usage("give either -o or --into, not both");
    if (!arguments.mod && (place.background || place.rule_file || place.like || !place.maps.empty()))
        refuse_usage("--background, --rule-file, --like and --map need --into MOD");
    if (place.animation_file && place.maps.empty()) refuse_usage("--animations needs --map");

    Loader loader(arguments.source.load_options());
    const MadeTileset made =
        require(arguments.mod ? add_tileset_to_mod(recipe, *file_argument(arguments.mod), place, loader)
                              : new_tileset(recipe, arguments.output.value_or(recipe.name + ".xml")));
    Properties facts;
    std::string headline;
    if (made.id) {
        set(facts, "id", *made.id);
        if (made.copy_of) set(facts, "copy", *made.copy_of);
        headline = fmt::format("{} has the id {}{}\n", recipe.name, *made.id,
                               made.copy_of ? " and copies the rules of " + *made.copy_of : "");
    }
    return finish(made.files, made.findings, arguments.json, facts, headline);
}

void add_new_tileset(Command& tileset) {
    Command command =
        tileset.subcommand("new", "Make a complete autotile set: a sheet and its rules",
                           "tilewright tileset new rock --color 8a6f5c --layout y\n"
                           "tilewright tileset new grass --block five-pieces.png -o grass.tsx\n"
                           "tilewright tileset new me/ice --texture ice.png --into MyMod --map Maps/a.bin\n"
                           "tilewright tileset new me/lava --into MyMod --like s --color c8502d");
    NewArguments& arguments = command.runs(run_new);
    command.option("name", "NAME", arguments.recipe.name, "The sheet's name; for Celeste, its path below tilesets/")
        .option("-o,--output", "FILE", arguments.output, "Celeste .xml (default: NAME.xml), Tiled .tsx or Godot .tres")
        .choice("--layout", "KIND", arguments.recipe.layout, {"game", "blob", "y", "corners"},
                "game (Celeste's own), y, blob (47 cases) or corners (16 tiles)")
        .option("--tile-size", "N", arguments.recipe.tile_side,
                "In pixels, for Tiled and Godot (default: the art's, or 16)")
        .option("--id", "CHAR", arguments.recipe.id, "The Celeste id (default: a free one)")
        .option("--sound", "N", arguments.recipe.sound, "The Celeste footstep sound: 3 dirt, 5 wood, 8 brick...")
        .flag("--force", arguments.recipe.replace, "Replace files that are already there")
        .flag("--json", arguments.json, "Print JSON")
        .section("Art")
        .option("--color", "HEX", arguments.color, "A flat colour; with other art, recolours that")
        .option("--edge", "HEX", arguments.edge, "The outline's colour (default: a darker shade)")
        .option("--texture", "PNG", arguments.texture, "One texture, which gets an outline and shading")
        .option("--block", "PNG", arguments.block, "An RPG Maker block of 2x3 tiles, or five pieces in a line")
        .option("--sheet", "PNG", arguments.sheet, "A finished sheet, which only needs its rules")
        .section("Adding it to a Celeste mod")
        .option("--into", "MOD", arguments.mod, "Put the sheet in this mod, and append the tileset to its rule file")
        .option("--rule-file", "XML", arguments.placement.rule_file, "Which one, if the mod has several")
        .flag("--background", arguments.placement.background, "It is a background tileset")
        .option("--like", "ID", arguments.placement.like, "Copy this tileset, with --color or a repainted --sheet")
        .option("--map", "BIN", arguments.placement.maps, "Repeatable: point this map at the rule file")
        .option("--animations", "XML", arguments.placement.animation_file, "Point the maps at this animation file too");
    declare_assets(command, arguments.source);
}

struct PreviewArguments {
    ChoiceArguments from;
    std::optional<std::string> output;
    std::optional<std::string> show;
    std::optional<int> scale;
    bool force = false;
    bool json = false;
};

Exit run_preview(const PreviewArguments& arguments) {
    const File input = require(File::open(arguments.from.input));
    const std::string output = arguments.output.value_or(input.stem() + "-preview.png");
    if (!fold_case(output).ends_with(".png")) refuse_usage("a preview is written as a .png file");
    Loader loader(arguments.from.source.load_options());
    const TilesetPreview preview = require(preview_tileset(
        input, {arguments.from.choice, arguments.show != "rules", arguments.show != "shape", arguments.scale}, loader));
    Outputs outputs(arguments.force);
    outputs.protect(preview.inputs);
    require(
        write_png(preview.picture, outputs, arguments.output ? picture_target(output) : picture_target(output, ".")));
    return finish(require(outputs.commit()), preview.findings, arguments.json,
                  {{"tilesets", List(preview.shown.begin(), preview.shown.end())}});
}

void add_preview(Command& tileset) {
    Command command = tileset.subcommand(
        "preview", "Draw autotiles on a shape that holds every case, and each rule beside its tiles",
        "tilewright tileset preview examples/cave/Graphics/ForegroundTiles.xml --only m -o moss.png\n"
        "tilewright tileset preview Outside_A2.png --show shape");
    PreviewArguments& arguments = command.runs(run_preview);
    arguments.from.declare(command);
    command.option("-o,--output", "PNG", arguments.output, "The picture (default: the input's name and -preview.png)")
        .option("--show", "PART", arguments.show, "Only the shape, or only the rules")
        .one_of({"shape", "rules"})
        .option("--scale", "N", arguments.scale, "Enlarge the tiles this many times (default: to 24 to 64 pixels)")
        .flag("--json", arguments.json, "Print JSON");
    declare_force(command, arguments.force);
}

struct ConvertArguments {
    ChoiceArguments from;
    std::string output;
    std::optional<TilesetKind> to;
    std::optional<int> tile_side;
    bool replace = false;
    bool json = false;
};

Exit run_convert(const ConvertArguments& arguments) {
    Loader loader(arguments.from.source.load_options());
    const Converted written =
        require(convert_tileset(require(File::open(arguments.from.input)), arguments.output,
                                {arguments.from.choice, arguments.to, arguments.tile_side, arguments.replace}, loader));
    return finish(written.files, written.losses, arguments.json);
}

void add_convert_tileset(Command& tileset) {
    Command command =
        tileset.subcommand("convert", "Carry autotiles among Celeste, RPG Maker, Tiled and Godot",
                           "tilewright tileset convert Outside_A2.png -o outside.tsx\n"
                           "tilewright tileset convert ForegroundTiles.xml --only m -o Moss_A2.png\n"
                           "tilewright tileset convert ground.tsx -o ground.tres --from tiled --to godot");
    ConvertArguments& arguments = command.runs(run_convert);
    arguments.from.declare(command);
    command.option("-o,--output", "FILE", arguments.output, "Celeste .xml, RPG Maker .png, Tiled .tsx or Godot .tres")
        .required()
        .choice("--to", "KIND", arguments.to, kind_names,
                "celeste, rpgmaker, tiled or godot (default: by the extension)")
        .option("--tile-size", "N", arguments.tile_side, "In pixels: 32 for VX Ace, 48 for MV and MZ")
        .flag("--force", arguments.replace, "Replace files that are already there")
        .flag("--json", arguments.json, "Print JSON");
}

struct BlendSetArguments {
    std::vector<std::string> inputs;
    std::string output;
    BlendArguments blend;
    SourceArguments source;
    bool replace = false;
    bool json = false;
};

/// Adds the files that they come from to `inputs`.
std::vector<GroundTexture> textures_argument(const BlendSetArguments& arguments, std::vector<File>& inputs) {
    if (arguments.inputs.size() == 1) {
        const auto document = arguments.source.open_map(arguments.inputs.front());
        inputs = sources_of(*document);
        return require_in(*document, ground_textures(document->map(), arguments.blend.options()));
    }
    if (arguments.blend.layer || arguments.blend.order)
        refuse_usage(
            "--blend-layer and --blend-order are for a map; pictures lie in the order in which they are given");
    std::vector<GroundTexture> textures;
    for (const std::string& path : arguments.inputs) {
        const File& file = inputs.emplace_back(require(File::open(path)));
        textures.push_back({file.stem(), require(load_image(file))});
    }
    return textures;
}

Exit run_blend(const BlendSetArguments& arguments) {
    std::vector<File> inputs;
    const std::vector<GroundTexture> textures = textures_argument(arguments, inputs);
    const Converted written = require(
        write_blend_tileset(textures, arguments.blend.options().style, arguments.output, arguments.replace, inputs));
    return finish(written.files, written.losses, arguments.json);
}

void add_blend(Command& tileset) {
    Command command = tileset.subcommand("blend", "Generate every transition among plain textures, as a Wang set",
                                         "tilewright tileset blend water.png sand.png grass.png -o ground.tsx\n"
                                         "tilewright tileset blend island.tmx --blend-edge crisp -o ground.tres");
    BlendSetArguments& arguments = command.runs(run_blend);
    command.option("input", "FILE", arguments.inputs, "Two or more pictures, lowest first; or one map, for its ground")
        .option("-o,--output", "FILE", arguments.output, "Tiled .tsx or Godot .tres")
        .required()
        .flag("--force", arguments.replace, "Replace files that are already there")
        .flag("--json", arguments.json, "Print JSON");
    arguments.blend.declare(command);
    arguments.source.declare(command);
}

}  // namespace
}  // namespace workshop

void add_tileset_workshop(Command& tileset) {
    workshop::add_new_tileset(tileset);
    workshop::add_preview(tileset);
    workshop::add_convert_tileset(tileset);
    workshop::add_blend(tileset);
}

}  // namespace tw::cli
