#include <fmt/format.h>

#include <tilewright/tools/export.hpp>
#include <tilewright/tools/route.hpp>

#include "commands.hpp"
#include "input.hpp"
#include "movement.hpp"
#include "output.hpp"

namespace tw::cli {

namespace {

struct PathArguments {
    std::string input;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::optional<std::string> scenarios;
    std::optional<std::string> room;
    std::optional<std::string> output;
    std::optional<double> scale;
    bool force = false;
    bool json = false;
    MovementArguments movement;
    SourceArguments source;
};

/// Some scenario files give only two decimals.
constexpr double scenario_tolerance = 0.011;

/// Without the noise in the last digits.
double tidy_length(double length) { return std::round(length * 1e6) / 1e6; }

Exit run_scenarios(const PathArguments& given, Pathfinder& finder) {
    const File file = require(File::open(*given.scenarios));
    const std::vector<Scenario> scenarios = require(load_scenarios(file));
    const Passage& passage = finder.passage();
    std::vector<std::optional<double>> found = require(solve_scenarios(finder, scenarios, file));
    List lengths;
    std::string text;
    std::size_t differing = 0;
    std::size_t missing = 0;
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
        found[i] = found[i].transform(tidy_length);
        lengths.push_back(found[i] ? Value(*found[i]) : Value());
        text += found[i] ? fmt::format("{}\n", *found[i]) : "none\n";
        if (found[i]) {
            differing += std::abs(*found[i] - scenarios[i].length) > scenario_tolerance ? 1 : 0;
        } else if (missing++ == 0) {
            const Result<> ends =
                passage.check_standing(passage.origin() + scenarios[i].from, "the start").and_then([&] {
                    return passage.check_standing(passage.origin() + scenarios[i].to, "the goal");
                });
            report({Severity::error,
                    "no-path",
                    {file.display(), scenarios[i].line},
                    ends ? "there is no path for this scenario" : ends.error().message});
        }
    }
    if (differing > 0)
        report({Severity::note,
                "other-length",
                {file.display()},
                fmt::format("{} of {} differ from the file's", differing, counted(scenarios.size(), "length"))});
    if (given.json)
        print(Properties{{"lengths", std::move(lengths)}, {"differing", differing}, {"without_path", missing}}, true);
    else
        print(text);
    return missing > 0 ? Exit::found_something : Exit::success;
}

void draw_path(const PathArguments& given, const Document& document, const Passage& passage,
               const OverlayOptions& options, const std::optional<Path>& path) {
    Map map = document.map();
    // Where there is no path, show how far one gets.
    if (path)
        add_route(map, passage, path->cells);
    else
        require_in(document, add_overlay(map, Overlay::reach, options));
    const PictureOptions picture{.scene = {.room = options.movement.room}, .scale = given.scale.value_or(1)};
    report(require_in(document, export_picture(map, picture, *given.output, {}, {given.force, sources_of(document)}))
               .findings);
}

void print_answer(const Route& answer, const Map& map, Cell origin, bool as_json) {
    const std::optional<Path>& path = answer.path;
    const auto counted_cell = [&](Cell cell) { return List{cell.x - origin.x, cell.y - origin.y}; };
    List cells;
    std::string text;
    for (const Cell cell : path ? path->cells : std::vector<Cell>{}) {
        cells.emplace_back(counted_cell(cell));
        text += fmt::format("{}{},{}", text.empty() ? "" : " ", cell.x - origin.x, cell.y - origin.y);
    }
    if (!as_json) {
        if (!path) return;
        const Object* door = answer.door;
        const std::string ending =
            door ? fmt::format(", then facing {} {} \"{}\"", door->type, door->id, door->name) : "";
        print(printable(fmt::format("length {}, {}{}\n{}\n", tidy_length(path->length),
                                    counted(cells.size() - 1, "step"), ending, text)));
        return;
    }
    Properties fields{{"length", path ? Value(tidy_length(path->length)) : Value()}, {"cells", std::move(cells)}};
    if (answer.door) fields.push_back({"door", answer.door->id});
    if (const auto& found = answer.obstacle) {
        const Layer* layer = map.layer(found->layer);
        fields.push_back({"obstacle", Properties{{"cell", counted_cell(found->cell)},
                                                 {"layer", layer ? Value(layer->name) : Value()},
                                                 {"what", found->what}}});
    }
    print(std::move(fields), true);
}

Exit run_path(const PathArguments& given) {
    if (given.scenarios ? given.from || given.to || given.output : !given.from || !given.to)
        refuse_usage("give either --from X,Y and --to X,Y, or --scenarios FILE alone");
    const auto document = given.source.open_map(given.input);
    const PassageOptions options = given.movement.options(room_argument(*document, given.room));
    Pathfinder finder(MovementArguments::passage(*document, options));
    if (given.scenarios) return run_scenarios(given, finder);

    const Passage& passage = finder.passage();
    const Cell origin = passage.origin();
    const Cell from = cell_argument("--from", *given.from);
    const Cell to = cell_argument("--to", *given.to);
    Route answer =
        require_in(*document, find_route(document->map(), finder, origin + from, origin + to, options.objects));
    const bool searched = answer.path || answer.failure.code == "no-path";
    if (given.output && searched) draw_path(given, *document, passage, {options, from}, answer.path);
    print_answer(answer, document->map(), origin, given.json);
    if (answer.path) return Exit::success;
    answer.failure.place.file = document->file().display();
    if (searched)
        answer.failure.remedy = given.output ? "The picture shows in red what cannot be reached."
                                             : "Add -o reach.png to see how far one gets.";
    report(answer.failure);
    return Exit::found_something;
}

}  // namespace

void add_path(Command& program) {
    Command command =
        program.subcommand("path", "Find the cheapest path between two cells",
                           "tilewright path Data/Map001.rvdata2 --from 3,4 --to 20,11 -o route.png\n"
                           "tilewright path world.tmx --from 0,0 --to 9,9 --block layer:water --cost type:mud=3\n"
                           "tilewright path arena.map --scenarios arena.map.scen");
    PathArguments& a = command.runs(run_path);
    command.option("map", "", a.input, "A map")
        .option("--from", "X,Y", a.from, "The start, from the top left of the map or room")
        .option("--to", "X,Y", a.to, "The goal")
        .option("--room", "NAME", a.room, "Stay in this room")
        .option("--scenarios", "FILE", a.scenarios,
                "Instead, print the length for each query of a Moving AI .scen file")
        .option("-o,--output", "PNG", a.output, "Draw the route on the map")
        .option("--scale", "F", a.scale, "Enlarge or shrink that picture")
        .flag("--json", a.json, "Print the result as JSON");
    declare_force(command, a.force);
    a.movement.declare(command);
    a.source.declare(command);
}

}  // namespace tw::cli
