#include <algorithm>

#include <fmt/format.h>

#include <tilewright/tools/rule_book.hpp>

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

/// For rules that live in the map's own file.
Exit explain_own_rules(const Arguments& arguments, const Document& document, std::optional<std::size_t> room) {
    const Map& map = document.map();
    if (!arguments.explain)
        refuse_usage("name a cell with --explain X,Y", "`tilewright rules` runs all of this file's rules.");
    if (!room && map.rooms.size() > 1) refuse_usage("name a room with --room", "`tilewright info` lists them.");
    const Cell cell = cell_argument("--explain", *arguments.explain);
    List verdicts = require_in(document, verdicts_at(map, {room, arguments.layer}, cell));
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
    if (std::ranges::none_of(map.layers, has_mask_rules)) {
        if (std::ranges::any_of(map.layers, [&](const Layer& layer) { return gives_verdicts(map, layer); }))
            return explain_own_rules(arguments, *document, room);
        refuse("no-rules", {arguments.input},
               fmt::format("this file ({}) is not autotiled by a rule file", document->kind()),
               "Give a Celeste map, an LDtk project with auto layers, or a character grid with --rules.");
    }
    LayerId id = std::ranges::find_last_if(map.layers, has_mask_rules).front().id;
    if (arguments.layer) id = require_in(*document, map.find_layer(*arguments.layer));
    const Layer& layer = *map.layer(id);
    const CellRect area = room ? map.rooms[*room].cells : map.cells;
    if (arguments.explain) {
        const Cell cell = cell_to_explain(arguments, area, room.has_value());
        const Properties verdict = require_in(*document, mask_verdict(layer, area.origin() + cell));
        if (arguments.json)
            print(verdict, true);
        else
            print_verdict(verdict, cell);
    } else {
        if (!room && !map.rooms.empty()) refuse_usage("name a room with --room", "`tilewright info` lists them.");
        require_in(*document, write_winning_masks(layer, area, arguments.json, standard_output));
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
