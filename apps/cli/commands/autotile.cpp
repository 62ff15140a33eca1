#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/formats/celeste/layer_rules.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli::autotile {

namespace {

struct Arguments {
    std::string input;
    SourceArguments sources;
    std::optional<std::string> room;
    std::string layer = "fg";
    std::optional<std::string> explain;
    bool json = false;
};

void print_verdict(const Properties& verdict, Cell cell) {
    const auto text = [](const Properties& fields, std::string_view name) {
        return *find(fields, name)->get<std::string>();
    };
    const auto rule = [&](const Properties& fields) {
        return fmt::format("  line {:<4} {}", *find(fields, "line")->get<std::int64_t>(), text(fields, "mask"));
    };
    std::string out = fmt::format("Cell {},{} is {}\n", cell.x, cell.y, text(verdict, "summary"));
    if (const Value* scan = find(verdict, "scan")) {
        out += "\nAround it:\n";
        for (const Value& row : *scan->get<List>()) out += fmt::format("  {}\n", *row.get<std::string>());
        if (const auto* winner = find(verdict, "winner")->get<Properties>())
            out += fmt::format("\nWinner:\n{}  tiles {}\n", rule(*winner), text(*winner, "tiles"));
        out += "\nThe other rules, in the game's order:\n";
        for (const Value& loser : *find(verdict, "losers")->get<List>())
            out += fmt::format("{}  {}\n", rule(*loser.get<Properties>()), text(*loser.get<Properties>(), "reason"));
    }
    print(printable(out));
}

/// As text, a pool is the line of its rule.
std::string spell_pool(const celeste::TilePool* pool, bool as_json) {
    if (!as_json) return fmt::format(" {:>3}", pool && pool->line > 0 ? std::to_string(pool->line) : "!");
    List tiles;
    if (pool)
        for (const Cell tile : pool->tiles) tiles.emplace_back(List{tile.x, tile.y});
    return to_json(tiles);
}

/// Row by row, since a grid may have millions of cells.
void print_pools(const celeste::LayerRules& rules, const Layer& layer, CellRect area, bool as_json) {
    const std::string air = as_json ? "null" : "   .";
    const std::string separator = as_json ? "," : "";
    std::map<const celeste::TilePool*, std::string> spelled;
    // Each call of `pools` also reads the rows around, so it is given many at once.
    constexpr int band_rows = 32;
    std::vector<const celeste::TilePool*> band;
    const auto spell_row = [&](int y) {
        const std::size_t in_band = (y - area.y) % band_rows;
        if (in_band == 0) band = rules.pools(layer, CellRect{area.x, y, area.width, band_rows}.intersected(area));
        std::string row;
        Cell cell{area.x, y};
        for (const celeste::TilePool* pool : std::span(band).subspan(in_band * area.width, area.width)) {
            const auto [entry, is_new] = spelled.try_emplace(pool);
            if (is_new) entry->second = spell_pool(pool, as_json);
            if (cell.x > area.x) row += separator;
            row += !pool && layer.cells()->values.at(cell) == 0 ? air : entry->second;
            ++cell.x;
        }
        return row;
    };
    if (!as_json) {
        print(fmt::format("Lines of {} (. is air, ! has no rule):\n", printable(rules.rule_file().name)));
        for (int y = area.y; y < area.bottom(); ++y) print(spell_row(y) + "\n");
        return;
    }
    print(fmt::format(R"({{"width":{},"height":{},"cells":[)", area.width, area.height));
    for (int y = area.y; y < area.bottom(); ++y) print(fmt::format("{}[{}]", y > area.y ? "," : "", spell_row(y)));
    print("]}\n");
}

Exit run_autotile(const Arguments& arguments) {
    const DocumentPtr document = arguments.sources.open_map(arguments.input);
    const Map& map = document->map();
    const auto room = room_argument(*document, arguments.room);
    auto id = map.find_layer(arguments.layer);
    if (std::ranges::none_of(map.layers, celeste::LayerRules::of))
        refuse("no-rules", {arguments.input},
               fmt::format("this file ({}) is not autotiled by a rule file", document->kind()),
               "Give a Celeste map, or a character grid with --rules.");
    const Layer& layer = *map.layer(require_in(*document, std::move(id)));
    const celeste::LayerRules* rules = celeste::LayerRules::of(layer);
    if (!rules) refuse_usage(fmt::format("the layer {} is not autotiled", layer.name), "Use fg or bg.");
    if (!rules->source())
        refuse("missing-rules", {arguments.input},
               fmt::format("{} is missing or cannot be read", rules->rule_file().name),
               "Add --assets with Celeste's folder, or with the mod that has it.");

    const CellRect area = room ? map.rooms[*room].cells : map.cells;
    if (arguments.explain) {
        const Cell cell = cell_argument("--explain", *arguments.explain);
        if (!area.contains(area.origin() + cell))
            refuse_usage(fmt::format("cell {},{} is outside the {}x{} {}", cell.x, cell.y, area.width, area.height,
                                     room ? "room" : "map"));
        const Properties verdict = rules->verdict(layer, area.origin() + cell);
        if (arguments.json)
            print(verdict, true);
        else
            print_verdict(verdict, cell);
    } else {
        if (!room && !map.rooms.empty()) refuse_usage("name a room with --room", "`tilewright info` lists them.");
        print_pools(*rules, layer, area, arguments.json);
    }
    return report(document->findings());
}

}  // namespace

}  // namespace tw::cli::autotile

namespace tw::cli {

void add_autotile(Command& program) {
    Command command = program.subcommand("autotile", "Show which rule each cell gets, or why one cell got its rule",
                                         "tilewright autotile grid.txt --rules ForegroundTiles.xml\n"
                                         "tilewright autotile grid.txt --rules ForegroundTiles.xml --json\n"
                                         "tilewright autotile Maps/cave.bin --room entrance --explain 12,18");
    auto& arguments = command.runs(autotile::run_autotile);
    command.option("input", "GRID", arguments.input, "A character grid or a Celeste map")
        .option("--room", "NAME", arguments.room, "The room of a Celeste map")
        .option("--layer", "NAME", arguments.layer, "fg (the default) or bg")
        .option("--explain", "X,Y", arguments.explain, "Say which rule won this cell, and why the others lost")
        .flag("--json", arguments.json, "Print JSON: each cell's pool of sheet cells");
    arguments.sources.declare(command);
}

}  // namespace tw::cli
