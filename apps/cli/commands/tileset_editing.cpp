#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <tilewright/tools/tileset_editing.hpp>

#include "../input.hpp"
#include "../output.hpp"
#include "commands.hpp"

namespace tw::cli {

namespace tileset_editing {

namespace {

struct Switch {
    const char* option;
    std::optional<bool> FlagChange::* flag;
    const char* help;
};

constexpr std::array<Switch, 7> switches{{
    {"--ladder", &FlagChange::ladder, "A walker on it faces up"},
    {"--bush", &FlagChange::bush, "It half hides a walker's feet"},
    {"--counter", &FlagChange::counter, "The action key reaches across it; on A2 it is drawn as a table"},
    {"--damage", &FlagChange::damage, "Each step on it hurts"},
    {"--boat", &FlagChange::boat, "The boat may enter"},
    {"--ship", &FlagChange::ship, "The ship may enter"},
    {"--airship", &FlagChange::airship, "The airship may land"},
}};

struct Arguments {
    std::string file;
    std::optional<int> id;
    TilesetChange change;  ///< The options that need no parsing.
    std::optional<std::string> mode;
    std::vector<std::string> sheets;
    std::vector<std::string> tiles;
    std::optional<std::string> flags;
    std::optional<std::string> blocked_sides;
    bool force = false;
    bool json = false;
};

std::unique_ptr<TilesetList> open_list(const Arguments& given) {
    return require(open_tileset_list(require(File::open(given.file))));
}

int mode_argument(const TilesetList& list, const std::string& text) {
    if (const auto number = parse_number<int>(text)) return *number;
    const std::vector<std::string> names = list.mode_names();
    const auto found = std::ranges::find(names, fold_case(text));
    if (found == names.end())
        refuse_usage(fmt::format("there is no mode \"{}\"", text),
                     names.empty() ? "These tilesets have no mode." : "The modes are " + listed(names) + ".");
    return static_cast<int>(found - names.begin());
}

std::uint16_t flags_argument(const std::string& text) {
    const bool hex = fold_case(text).starts_with("0x");
    const char* last = text.data() + text.size();
    std::uint16_t flags = 0;
    if (const auto [end, error] = std::from_chars(text.data() + (hex ? 2 : 0), last, flags, hex ? 16 : 10);
        error != std::errc{} || end != last)
        refuse_usage(fmt::format("--flags takes a number from 0 to 65535, such as 1551 or 0x60f, not \"{}\"", text));
    return flags;
}

std::uint8_t sides_argument(const std::string& text) {
    constexpr std::array<std::string_view, 5> names{"down", "left", "right", "up", "none"};
    unsigned sides = 0;
    for (const std::string_view word : split(text, ',')) {
        const auto index = std::ranges::find(names, trim(word)) - names.begin();
        if (index == std::ssize(names))
            refuse_usage(fmt::format("--block takes sides such as left,up, or none, not \"{}\"", text));
        sides |= 1U << index;
    }
    return sides & side::all;
}

TilesetChange change_of(const TilesetList& list, const Arguments& given) {
    TilesetChange change = given.change;
    if (given.mode) change.mode = mode_argument(list, *given.mode);
    for (const std::string& sheet : given.sheets) {
        const std::size_t equals = sheet.find('=');
        if (equals == std::string::npos)
            refuse_usage(fmt::format("--sheet takes SLOT=NAME, not \"{}\"", sheet),
                         "The slots are " + listed(list.slot_names(), 9) + ".");
        change.sheets.emplace_back(sheet.substr(0, equals), sheet.substr(equals + 1));
    }
    for (const std::string& tiles : given.tiles)
        for (const std::string_view part : split(tiles, ',')) change.tiles.emplace_back(part);
    if (given.flags) change.flags.flags = flags_argument(*given.flags);
    if (given.blocked_sides) change.flags.blocked_sides = sides_argument(*given.blocked_sides);
    return change;
}

Exit say_done(const Arguments& given, const TilesetList& list, std::string_view verb, int id) {
    if (given.json)
        print(Properties{{"id", id}, {"file", list.file().display()}}, true);
    else
        print(printable(fmt::format("{} tileset {} in {}\n", verb, id, list.file().display())));
    return Exit::success;
}

Exit run_add(const Arguments& given) {
    const auto list = open_list(given);
    return say_done(given, *list, "added", require(add_tileset(*list, change_of(*list, given))));
}

Exit run_set(const Arguments& given) {
    const auto list = open_list(given);
    const TilesetChange change = change_of(*list, given);
    if (change == TilesetChange{}) refuse_usage("say what to change", "Add --help to see what can be.");
    require(change_tileset(*list, *given.id, change));
    return say_done(given, *list, "changed", *given.id);
}

Exit run_remove(const Arguments& given) {
    const auto list = open_list(given);
    const std::size_t before = list->tilesets().size();
    require(remove_tileset(*list, *given.id, given.force ? WhenInUse::remove_anyway : WhenInUse::refuse));
    return say_done(given, *list, list->tilesets().size() < before ? "removed" : "blanked", *given.id);
}

Exit run_list(const Arguments& given) {
    const auto list = open_list(given);
    const std::vector<std::string> slots = list->slot_names();
    const std::vector<std::string> modes = list->mode_names();
    List facts;
    std::string text;
    for (const TilesetSummary& tileset : list->tilesets()) {
        facts.emplace_back(Properties{{"id", tileset.id},
                                      {"name", tileset.name},
                                      {"mode", tileset.mode},
                                      {"sheets", List(tileset.sheets.begin(), tileset.sheets.end())},
                                      {"note", tileset.note}});
        const bool has_mode = tileset.mode >= 0 && tileset.mode < std::ssize(modes);
        text += fmt::format("{:3}  {}{}\n", tileset.id, tileset.name.empty() ? "(no name)" : tileset.name,
                            has_mode ? " (" + modes[tileset.mode] + ")" : "");
        for (std::size_t i = 0; i < slots.size(); ++i)
            if (!tileset.sheets[i].empty()) text += fmt::format("       {:2}  {}\n", slots[i], tileset.sheets[i]);
    }
    if (given.json)
        print(Properties{{"tilesets", std::move(facts)}}, true);
    else
        print(printable(text));
    return Exit::success;
}

Arguments& declare_common(Command& command, Exit (*action)(const Arguments&)) {
    Arguments& a = command.runs(action);
    command.option("file", "", a.file, "An RPG Maker Tilesets file, or its project or one of its maps")
        .flag("--json", a.json, "Print JSON");
    return a;
}

void declare_changes(Command& command, Arguments& a) {
    command.option("--mode", "MODE", a.mode, "field, area or vx: which layer the editor paints ground on")
        .option("--note", "TEXT", a.change.note, "Its note")
        .option("--sheet", "SLOT=NAME", a.sheets, "Repeatable. Slots are A1-A5 and B-E; in XP, tiles and auto1-auto7")
        .section("Flags")
        .option("--tile", "TILES", a.tiles,
                "Repeatable: ids (8 or 8-15), autotiles with all their shapes (A2:3), sheets (B)")
        .flag("--all-shapes", a.change.all_shapes, "An autotile's id stands for all its 48 shapes")
        .option("--flags", "N", a.flags, "All the flags as one number")
        .choice("--passage", "open|blocked|star", a.change.flags.passage, {"open", "blocked", "star"},
                "A star is drawn over walkers, and the tiles below decide")
        .option("--block", "SIDES", a.blocked_sides, "Block exactly these of down,left,right,up");
    for (const auto& [option, flag, help] : switches)
        command.choice(option, "on|off", a.change.flags.*flag, {"off", "on"}, help);
    command.option("--terrain-tag", "N", a.change.flags.terrain_tag, "0 to 15; the editor offers 0 to 7")
        .option("--priority", "N", a.change.flags.priority, "XP only: 0 to 5");
}

}  // namespace

}  // namespace tileset_editing

void add_tileset_editing(Command& tileset) {
    using namespace tileset_editing;
    Command list = tileset.subcommand("list", "List an RPG Maker project's tilesets and their sheets",
                                      "tilewright tileset list Data/Tilesets.rvdata2");
    declare_common(list, run_list);

    Command add = tileset.subcommand(
        "add", "Append a tileset to an RPG Maker project",
        "tilewright tileset add Data/Tilesets.rvdata2 --name Forest --sheet A2=Forest_A2 --sheet B=Trees");
    auto& added = declare_common(add, run_add);
    declare_changes(add.option("--name", "NAME", added.change.name, "Its name").required(), added);

    Command set =
        tileset.subcommand("set", "Change an RPG Maker tileset's name, sheets or flags",
                           "tilewright tileset set Data/Tilesets.rvdata2 --id 1 --tile 8 --passage open --ladder on\n"
                           "tilewright tileset set data/Tilesets.json --id 2 --tile A2:4 --bush on\n"
                           "tilewright tileset set . --id 3 --name Caves --sheet C=Crystals");
    auto& changed = declare_common(set, run_set);
    set.option("--id", "ID", changed.id, "The tileset, as `tileset list` numbers it").required();
    declare_changes(set.option("--name", "NAME", changed.change.name, "Its name"), changed);

    Command remove =
        tileset.subcommand("remove", "Remove an RPG Maker tileset; all but the last leave a blank, so that ids stay",
                           "tilewright tileset remove Data/Tilesets.rvdata2 --id 5");
    auto& removed = declare_common(remove, run_remove);
    remove.option("--id", "ID", removed.id, "The tileset")
        .required()
        .flag("--force", removed.force, "Even if maps use it");
}

}  // namespace tw::cli
