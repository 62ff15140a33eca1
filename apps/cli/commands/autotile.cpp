#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include <tilewright/formats/celeste/layer_rules.hpp>
#include <tilewright/world/shapes.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli::autotile {

namespace {

struct Arguments {
    std::string input;
    SourceArguments sources;
    std::optional<std::string> room;
    std::optional<std::string> layer;
    std::optional<std::string> explain;
    bool json = false;
};

const std::string& text_in(const Properties& fields, std::string_view name) {
    return *find(fields, name)->get<std::string>();
}

void print_verdict(const Properties& verdict, Cell cell) {
    const auto rule = [&](const Properties& fields) {
        return fmt::format("  line {:<4} {}", *find(fields, "line")->get<std::int64_t>(), text_in(fields, "mask"));
    };
    std::string out = fmt::format("Cell {},{} is {}\n", cell.x, cell.y, text_in(verdict, "summary"));
    if (const Value* scan = find(verdict, "scan")) {
        out += "\nAround it:\n";
        for (const Value& row : *scan->get<List>()) out += fmt::format("  {}\n", *row.get<std::string>());
        if (const auto* winner = find(verdict, "winner")->get<Properties>())
            out += fmt::format("\nWinner:\n{}  tiles {}\n", rule(*winner), text_in(*winner, "tiles"));
        out += "\nThe other rules, in the game's order:\n";
        for (const Value& loser : *find(verdict, "losers")->get<List>())
            out += fmt::format("{}  {}\n", rule(*loser.get<Properties>()), text_in(*loser.get<Properties>(), "reason"));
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

Cell cell_to_explain(const Arguments& arguments, CellRect area, bool is_room) {
    const Cell cell = cell_argument("--explain", *arguments.explain);
    if (!area.contains(area.origin() + cell))
        refuse_usage(fmt::format("cell {},{} is outside the {}x{} {}", cell.x, cell.y, area.width, area.height,
                                 is_room ? "room" : "map"));
    return cell;
}

void print_verdicts(const List& verdicts, Cell cell) {
    std::string out;
    for (const Value& each : verdicts) {
        const Properties& verdict = *each.get<Properties>();
        out += fmt::format("{}Cell {},{} of {}: {}\n", out.empty() ? "" : "\n", cell.x, cell.y,
                           text_in(verdict, "layer"), text_in(verdict, "summary"));
        std::optional<std::string> group;
        for (const Value& loser : *find(verdict, "losers")->get<List>()) {
            const Properties& rule = *loser.get<Properties>();
            if (!group) out += "\nThe other rules, in the order in which they are tried:\n";
            if (group != text_in(rule, "group")) out += fmt::format("  {}\n", group.emplace(text_in(rule, "group")));
            out += fmt::format("    rule {:<5} {}\n", to_json(*find(rule, "rule")), text_in(rule, "reason"));
        }
    }
    print(printable(out));
}

bool gives_verdicts(const Map& map, const Layer& layer) {
    const CellLayer* cells = layer.cells();
    return cells && !rules_of(*cells).verdicts(map, layer, cells->bounds.origin()).empty();
}

/// For rules that live in the map's own file.
Exit explain_own_rules(const Arguments& arguments, const Document& document, std::optional<std::size_t> room) {
    const Map& map = document.map();
    if (!arguments.explain)
        refuse_usage("name a cell with --explain X,Y", "`tilewright rules` runs all of this file's rules.");
    if (!room && map.rooms.size() > 1) refuse_usage("name a room with --room", "`tilewright info` lists them.");
    const LayerId named = arguments.layer ? require_in(document, map.find_layer(*arguments.layer, room)) : 0;
    List verdicts;
    const Cell cell = cell_argument("--explain", *arguments.explain);
    for (const Layer& layer : map.layers | std::views::reverse) {
        if (named != 0 ? layer.id != named : !is_paintable(layer) || !belongs_to(layer, room.value_or(0))) continue;
        if (!gives_verdicts(map, layer)) continue;
        const CellRect area = layer.cells()->bounds;
        verdicts.append_range(
            rules_of(*layer.cells()).verdicts(map, layer, area.origin() + cell_to_explain(arguments, area, true)));
    }
    if (verdicts.empty()) refuse_usage(fmt::format("{} has no rules", arguments.layer.value_or("this room")));
    if (arguments.json)
        print(Properties{{"layers", std::move(verdicts)}}, true);
    else
        print_verdicts(verdicts, cell);
    return report(document.findings());
}

Exit run_autotile(const Arguments& arguments) {
    const auto document = arguments.sources.open_map(arguments.input);
    const Map& map = document->map();
    const auto room = room_argument(*document, arguments.room);
    if (std::ranges::none_of(map.layers, celeste::LayerRules::of)) {
        if (std::ranges::any_of(map.layers, [&](const Layer& layer) { return gives_verdicts(map, layer); }))
            return explain_own_rules(arguments, *document, room);
        refuse("no-rules", {arguments.input},
               fmt::format("this file ({}) is not autotiled by a rule file", document->kind()),
               "Give a Celeste map, an LDtk project with auto layers, or a character grid with --rules.");
    }
    const Layer& layer = *map.layer(require_in(*document, map.find_layer(arguments.layer.value_or("fg"))));
    const celeste::LayerRules* rules = celeste::LayerRules::of(layer);
    if (!rules) refuse_usage(fmt::format("the layer {} is not autotiled", layer.name), "Use fg or bg.");
    if (!rules->source())
        refuse("missing-rules", {arguments.input},
               fmt::format("{} is missing or cannot be read", rules->rule_file().name),
               "Add --assets with Celeste's folder, or with the mod that has it.");

    const CellRect area = room ? map.rooms[*room].cells : map.cells;
    if (arguments.explain) {
        const Cell cell = cell_to_explain(arguments, area, room.has_value());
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
                                         "tilewright autotile Maps/cave.bin --room entrance --explain 12,18\n"
                                         "tilewright autotile world.ldtk --room Level_0 --layer Walls --explain 4,7");
    auto& arguments = command.runs(autotile::run_autotile);
    command.option("input", "GRID", arguments.input, "A character grid, a Celeste map or an LDtk project")
        .option("--room", "NAME", arguments.room, "The Celeste room or LDtk level")
        .option("--layer", "NAME", arguments.layer, "Celeste: fg (the default) or bg. LDtk: all with rules by default")
        .option("--explain", "X,Y", arguments.explain, "Say which rule won this cell, and why the others lost")
        .flag("--json", arguments.json, "Print JSON: each cell's pool of sheet cells");
    arguments.sources.declare(command);
}

}  // namespace tw::cli
