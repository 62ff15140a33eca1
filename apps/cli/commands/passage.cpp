#include "commands.hpp"
#include "input.hpp"
#include "movement.hpp"
#include "output.hpp"

namespace tw::cli {

namespace {

struct PassageArguments {
    std::string input;
    std::string kind = "step";
    std::optional<std::string> room;
    bool objects = false;
    bool json = false;
    MovementArguments movement;
    SourceArguments source;
};

unsigned passage_digit(const Passage& passage, Cell cell, std::string_view kind) {
    if (kind == "step") return passage.step_sides(cell);
    const Ground& ground = passage.at(cell);
    if (kind == "cell") return ground.is_open() ? ground.leave : 0;
    if (kind == "landing") return ground.landing ? 1 : 0;
    if (kind == "surface") return std::min<unsigned>(ground.surface, 35);
    return (ground.ladder ? 1 : 0) | (ground.bush ? 2 : 0) | (ground.counter ? 4 : 0) | (ground.damage ? 8 : 0);
}

Exit run_passage(const PassageArguments& given) {
    const auto document = given.source.open_map(given.input);
    PassageOptions options = given.movement.options(room_argument(*document, given.room));
    options.objects = options.objects && given.objects;
    const Passage passage = MovementArguments::passage(*document, options);

    const CellRect bounds = passage.bounds();
    List rows;
    std::string row(bounds.width, '0');
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        for (int x = 0; x < bounds.width; ++x)
            row[x] = "0123456789abcdefghijklmnopqrstuvwxyz"[passage_digit(passage, {bounds.x + x, y}, given.kind)];
        if (given.json)
            rows.emplace_back(row);
        else
            print(row + '\n');
    }
    if (given.json) {
        const Cell corner = bounds.origin() - passage.origin();
        print(Properties{{"kind", given.kind},
                         {"x", corner.x},
                         {"y", corner.y},
                         {"width", bounds.width},
                         {"height", bounds.height},
                         {"rows", std::move(rows)}},
              true);
    }
    return Exit::success;
}

}  // namespace

void add_passage(Command& program) {
    Command command = program.subcommand("passage", "Print where one can walk, as a digit for each cell",
                                         "tilewright passage Data/Map001.rvdata2\n"
                                         "tilewright passage Data/Map001.rvdata2 --kind cell --mover boat\n"
                                         "tilewright passage game.p8 --no-defaults --block flag:1");
    PassageArguments& a = command.runs(run_passage);
    command.option("map", "", a.input, "A map")
        .option("--kind", "KIND", a.kind,
                "step: the ways one can step, adding 1 down, 2 left, 4 right, 8 up (default)\n"
                "cell: the same for the cell alone, whatever lies beside it\n"
                "attr: 1 ladder, 2 bush, 4 counter, 8 damage\n"
                "surface: the terrain tag or footstep sound in base 36, z for 35 or more\n"
                "landing: 1 where an airship may land")
        .one_of({"step", "cell", "attr", "surface", "landing"})
        .option("--room", "NAME", a.room, "Only this room")
        .flag("--objects", a.objects, "Count events and other objects too, as path does")
        .flag("--json", a.json, "Print the rows as JSON");
    a.movement.declare(command);
    a.source.declare(command);
}

}  // namespace tw::cli
