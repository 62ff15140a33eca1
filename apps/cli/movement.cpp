#include "movement.hpp"

#include <fmt/format.h>

#include "input.hpp"
#include "output.hpp"

namespace tw::cli {

namespace movement {

namespace {

/// Each in the order of its enum, or of the bits of `side`.
std::vector<std::string> mover_names() { return {"walker", "boat", "ship", "airship"}; }
std::vector<std::string> diagonal_names() { return {"none", "no-corner-cutting", "past-one-corner", "always"}; }
std::vector<std::string> direction_names() { return {"down", "left", "right", "up"}; }

std::size_t index_in(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, fold_case(trim(name))) - names.begin();
}

template <class Enum>
Enum named(std::string_view option, const std::vector<std::string>& names, std::string_view name) {
    if (index_in(names, name) == names.size())
        refuse_usage(fmt::format("{} takes one of {}, not \"{}\"", option, listed(names), name));
    return static_cast<Enum>(index_in(names, name));
}

std::vector<Selector> selectors(const std::vector<std::string>& texts) {
    std::vector<Selector> all;
    all.reserve(texts.size());
    for (const std::string& text : texts) all.push_back(require(parse_selector(text)));
    return all;
}

/// What follows the last `=`.
std::string_view setting_of(std::string_view text) {
    return text.contains('=') ? text.substr(text.rfind('=') + 1) : "";
}
Selector subject_of(std::string_view text) { return require(parse_selector(text.substr(0, text.rfind('=')))); }

}  // namespace

}  // namespace movement

void MovementArguments::declare(Command& command) {
    command.section("Movement (WHAT is layer:NAME, tile:ID, value:N, flag:N, property:NAME[=VALUE] or type:CLASS)")
        .option("--block", "WHAT", blocks, "This blocks too; join conditions with commas")
        .option("--open", "WHAT", opens, "This does not block, nor does what lies under it")
        .option("--cost", "WHAT=N", costs, "A step into this costs N instead of 1")
        .option("--one-way", "WHAT=DIR", one_ways, "This is never crossed against up, down, left or right")
        .option("--platform", "WHAT", platforms, "This is solid only from above")
        .option("--diagonals", "RULE", diagonals, "none, no-corner-cutting, past-one-corner or always")
        .option("--mover", "KIND", mover, "walker, boat, ship or airship")
        .flag("--no-defaults", no_defaults, "Only the rules given here block or cost")
        .flag("--no-objects", no_objects, "Ignore events and other objects")
        .section("Options");
}

PassageOptions MovementArguments::options(std::optional<std::size_t> room) const {
    PassageOptions made{.room = room,
                        .objects = !no_objects,
                        .defaults = !no_defaults,
                        .blocks = movement::selectors(blocks),
                        .opens = movement::selectors(opens),
                        .platforms = movement::selectors(platforms)};
    if (mover) made.mover = movement::named<Mover>("--mover", movement::mover_names(), *mover);
    if (diagonals) made.diagonals = movement::named<Diagonals>("--diagonals", movement::diagonal_names(), *diagonals);
    for (const std::string& text : costs) {
        const std::optional<double> cost = parse_number<double>(movement::setting_of(text));
        if (!cost) refuse_usage(fmt::format("--cost takes WHAT=NUMBER, such as layer:mud=3, not \"{}\"", text));
        made.costs.push_back({movement::subject_of(text), *cost});
    }
    for (const std::string& text : one_ways) {
        const std::size_t direction = movement::index_in(movement::direction_names(), movement::setting_of(text));
        if (direction >= 4)
            refuse_usage(
                fmt::format("--one-way takes WHAT=up, down, left or right, such as tile:7=down, not \"{}\"", text));
        made.one_ways.push_back({movement::subject_of(text), static_cast<std::uint8_t>(1U << direction)});
    }
    return made;
}

void OverlayArguments::declare(Command& command) {
    command.section("Overlays")
        .option("--overlay", "KIND", kinds,
                "grid, collision, passage, objects, reach, regions (the connected parts),\n"
                "or values (painted RPG Maker region ids and LDtk IntGrid values)")
        .one_of(overlay_names())
        .option("--from", "X,Y", from, "Where reach starts, instead of at the spawn points")
        .option("--budget", "COST", budget, "How far reach goes");
    movement.declare(command);
}

void OverlayArguments::add_to(Map& map, std::optional<std::size_t> room, const std::string& file) const {
    if ((from || budget) &&
        std::ranges::none_of(kinds, [](const auto& kind) { return parse_overlay(kind) == Overlay::reach; }))
        refuse_usage("--from and --budget need --overlay reach");
    if (budget && (std::isnan(*budget) || *budget < 0)) refuse_usage("--budget takes a cost from 0 up");
    OverlayOptions options{.movement = movement.options(room), .budget = budget.value_or(no_limit)};
    if (kinds.empty() && movement != MovementArguments{})
        refuse_usage("rules of movement show only in an overlay", "Add --overlay passage.");
    if (from) options.from = cell_argument("--from", *from);
    Findings warnings;
    for (const std::string& kind : kinds) {
        Result<Findings> added = add_overlay(map, *parse_overlay(kind), options);
        if (!added) added.error().place.file = file;
        for (const Finding& warning : require(std::move(added)))
            if (!std::ranges::contains(warnings, warning)) warnings.push_back(warning);
    }
    for (Finding& warning : warnings) warning.place.file = file;
    report(warnings);
}

Passage MovementArguments::passage(const Document& document, const PassageOptions& options) {
    Passage made = require_in(document, Passage::make(document.map(), options));
    // A map that is not whole may lack the very tiles that block.
    for (const Finding& finding : document.findings())
        if (finding.severity == Severity::error) report(finding);
    for (Finding warning : made.findings()) {
        warning.place.file = document.file().display();
        report(warning);
    }
    return made;
}

}  // namespace tw::cli
