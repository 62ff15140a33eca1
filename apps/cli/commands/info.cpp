#include <fmt/format.h>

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

/// A map's ids run through all its tilesets. In a file of tilesets, each has a tile of that number.
Value tile_facts(const Document& document, int tile) {
    const auto id = static_cast<std::uint32_t>(tile);
    if (document.has_map()) {
        const std::optional<TileRef> found = document.map().find_tile({id});
        if (found && tile >= 0)
            if (Result<Properties> facts = summarize_tile(*found->tileset, found->number)) return std::move(*facts);
        refuse("unknown-tile", {document.file().display()}, fmt::format("the map has no tile {}", tile));
    }
    List tiles;
    for (const TilesetSlot& slot : document.map().tilesets)
        if (Result<Properties> facts = summarize_tile(*slot.tileset, id)) tiles.emplace_back(std::move(*facts));
    if (tiles.empty())
        refuse("unknown-tile", {document.file().display()}, fmt::format("no tileset here has a tile {}", tile));
    return Properties{{"tiles", std::move(tiles)}};
}

Exit run_info(const InfoArguments& given) {
    const File input = require(File::open(given.input));
    Loader loader(given.source.load_options());
    if (input.is_folder()) {
        if (given.tile) refuse_usage("--tile needs a map or a file of tilesets, not a folder");
        print(summarize(loader.open_project(input)), given.json);
        return Exit::success;
    }
    const DocumentPtr document = require(loader.open(input));
    print(given.tile ? tile_facts(*document, *given.tile) : summarize(*document), given.json);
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
