#include "statements.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/world/record.hpp>

#include "commands.hpp"
#include "game.hpp"

namespace tw::rpg {

namespace {

using CodeName = std::pair<int, std::string_view>;

constexpr auto shared_code_names = std::to_array<CodeName>({{101, "Say"},
                                                            {102, "Offer choices"},
                                                            {103, "Ask for a number"},
                                                            {108, "Comment"},
                                                            {111, "If"},
                                                            {112, "Loop"},
                                                            {113, "Leave the loop"},
                                                            {115, "Stop here"},
                                                            {117, "Common event"},
                                                            {118, "Label"},
                                                            {119, "Jump to"},
                                                            {121, "Switch"},
                                                            {122, "Variable"},
                                                            {123, "Self switch"},
                                                            {124, "Timer"},
                                                            {125, "Gold"},
                                                            {126, "Items"},
                                                            {127, "Weapons"},
                                                            {128, "Armour"},
                                                            {129, "Party"},
                                                            {201, "Transfer"},
                                                            {231, "Show picture"},
                                                            {232, "Move picture"},
                                                            {235, "Erase picture"},
                                                            {236, "Weather"},
                                                            {241, "Play music"},
                                                            {242, "Fade music"},
                                                            {245, "Play ambience"},
                                                            {249, "Play jingle"},
                                                            {250, "Play sound"},
                                                            {301, "Battle"},
                                                            {302, "Shop"},
                                                            {303, "Ask for a name"},
                                                            {311, "Change HP"},
                                                            {313, "Change state"},
                                                            {314, "Recover all"},
                                                            {351, "Open the menu"},
                                                            {352, "Open saving"},
                                                            {353, "Game over"},
                                                            {354, "To the title"},
                                                            {355, "Script"},
                                                            {356, "Plugin"},
                                                            {357, "Plugin"},
                                                            {402, "When"},
                                                            {403, "When cancelled"},
                                                            {404, "End"},
                                                            {411, "Else"},
                                                            {412, "End"},
                                                            {413, "Repeat"},
                                                            {601, "If won"},
                                                            {602, "If escaped"},
                                                            {603, "If lost"},
                                                            {604, "End"},
                                                            {223, "Tint the screen"},
                                                            {224, "Flash the screen"},
                                                            {225, "Shake the screen"}});
constexpr auto later_code_names = std::to_array<CodeName>({{105, "Scrolling text"},
                                                           {202, "Place vehicle"},
                                                           {203, "Place event"},
                                                           {204, "Scroll the map"},
                                                           {205, "Move route"},
                                                           {211, "Transparency"},
                                                           {212, "Animation"},
                                                           {213, "Balloon"},
                                                           {214, "Erase this event"},
                                                           {221, "Fade out"},
                                                           {222, "Fade in"},
                                                           {230, "Wait"}});
constexpr auto xp_code_names = std::to_array<CodeName>({{106, "Wait"},
                                                        {116, "Erase this event"},
                                                        {202, "Place event"},
                                                        {203, "Scroll the map"},
                                                        {207, "Animation"},
                                                        {208, "Transparency"},
                                                        {209, "Move route"},
                                                        {210, "Wait for moves"}});

std::string name_of_code(int code, Engine engine) {
    const auto own =
        engine == Engine::xp ? std::span<const CodeName>(xp_code_names) : std::span<const CodeName>(later_code_names);
    for (const std::span<const CodeName> names : {std::span<const CodeName>(shared_code_names), own})
        if (const auto found = std::ranges::find(names, code, &CodeName::first); found != names.end())
            return std::string(found->second);
    return fmt::format("Command {}", code);
}

/// A further line of the command before it.
bool is_further_line(int code) {
    return std::ranges::contains(std::array{401, 405, 408, 505, 509, 605, 655, 657}, code);
}

/// Also a further branch, or the end of the branches.
bool continues(int code) { return code >= 400 && code < 700; }

std::string switch_state(const Command& command, std::size_t index) {
    return command.number(index) == 0 ? "on" : "off";
}

/// The lines of a message, a comment or a script, of which the first may lie in the command itself.
std::string text_in(std::span<const Command> lines, Engine engine) {
    const int code = lines.front().code;
    std::string text;
    const auto own = lines.subspan(code == 105 || (code == code::message && engine != Engine::xp) ? 1 : 0);
    for (const Command& line : own)
        text += (&line == own.data() ? "" : "\n") + (line.parameters.empty() ? "" : spelled(line.parameters.front()));
    return text;
}

/// For a command that has no wording of its own.
std::string plain_details(std::span<const Command> lines) {
    std::vector<std::string> words;
    for (const Value& parameter : lines.front().parameters) {
        const Value* name = parameter.get<Properties>() ? find(*parameter.get<Properties>(), "name") : nullptr;
        if (name || !parameter.get<Properties>()) words.push_back(spelled(name ? *name : parameter));
    }
    if (lines.size() > 1) words.push_back(counted(lines.size() - 1, "line"));
    return fmt::format("{}", fmt::join(words, ", "));
}

std::string details_of(std::span<const Command> lines, Engine engine) {
    const Command& command = lines.front();
    const List& given = command.parameters;
    const auto word = [&](std::size_t index) { return index < given.size() ? spelled(given[index]) : ""; };
    const auto span = [&] { return word(0) == word(1) ? word(0) : word(0) + " to " + word(1); };
    if (std::ranges::contains(std::array{101, 105, 108, 355}, command.code)) return text_in(lines, engine);
    if (command.code == 402) return word(1);
    if (command.code == 403) return {};
    if (command.code == 121) return span() + " " + switch_state(command, 2);
    if (command.code == 123) return word(0) + " " + switch_state(command, 1);
    if (command.code == 111 && (command.number(0) == 0 || command.number(0) == 2))
        return fmt::format("{}switch {} is {}", command.number(0) == 2 ? "self " : "", word(1),
                           switch_state(command, 2));
    if (const int how = command.number(2).value_or(-1);
        command.code == 122 && command.number(3) == 0 && how >= 0 && how < 6)
        return fmt::format("{} {} {}", span(), std::array{"=", "+=", "-=", "*=", "/=", "%="}.at(how), word(4));
    if (command.code == 125 && command.number(1) == 0) return (command.number(0) == 0 ? "+" : "-") + word(2);
    if (command.code >= 126 && command.code <= 128 && command.number(2) == 0)
        return fmt::format("{}{} of number {}", command.number(1) == 0 ? "+" : "-", word(3), word(0));
    if (command.code == 102 && !given.empty() && given[0].get<List>()) {
        const auto choices = *given[0].get<List>() | std::views::transform(spelled) | std::ranges::to<std::vector>();
        return fmt::format("{}", fmt::join(choices, " / "));
    }
    return plain_details(lines);
}

Statement statement_of(std::span<const Command> lines, Engine engine, const File& file) {
    const Command& command = lines.front();
    Statement statement{.role = command.code == code::end ? Statement::Role::ending
                                : continues(command.code) ? Statement::Role::part
                                                          : Statement::Role::whole,
                        .depth = command.indent};
    if (command.code == code::end) return statement;
    std::string details = details_of(lines, engine);
    if (command.code == code::message) statement.text = details;
    if (const Mentions place = mentions_of(engine, command);
        command.code == code::transfer && place.map && place.cell) {
        const Cell cell{*command.number(*place.cell), *command.number(*place.cell + 1)};
        const int map = command.number(*place.map).value_or(0);
        statement.link = Link{map_file_name(map, file.extension()), cell};
        details = fmt::format("to map {} at {},{}", map, cell.x, cell.y);
    }
    statement.caption = name_of_code(command.code, engine) + (details.empty() ? "" : ": " + details);
    return statement;
}

/// With whatever else a plugin keeps in it.
Value with_command(const Value& item, const Command& command) {
    if (item.get<Properties>()->size() == 1) return command.line();
    Properties group = *item.get<Properties>();
    set(group, "indent", command.indent);
    set(group, "parameters", command.parameters);
    return group;
}

}  // namespace

std::vector<Statement> statements_of(const List& items, Engine engine, const File& file) {
    std::vector<Command> commands;
    for (const Value& item : items) {
        std::optional<Command> command = Command::in(item);
        if (!command) return {};
        commands.push_back(std::move(*command));
    }
    std::vector<Statement> statements;
    for (std::size_t first = 0, next = 0; first < commands.size(); first = next) {
        for (next = first + 1; next < commands.size() && is_further_line(commands[next].code);) ++next;
        Statement& statement =
            statements.emplace_back(statement_of(std::span(commands).subspan(first, next - first), engine, file));
        const auto is_within = [&](const Command& later) {
            return later.indent > statement.depth || (later.indent == statement.depth && continues(later.code));
        };
        std::size_t end = next;
        while (statement.role == Statement::Role::whole && end < commands.size() && is_within(commands[end])) ++end;
        statement.first = first;
        statement.count = end - first;
    }
    return statements;
}

List restated(std::span<const Value> items, const Statement& wanted, Engine engine, const File& file) {
    List made(std::from_range, items);
    const std::optional<Command> old = items.empty() ? std::nullopt : Command::in(items.front());
    // A face and a window stay as they were. One box stays one, though a plugin may let it hold more than four lines.
    if (wanted.text && old) {
        made.resize(engine == Engine::xp ? 0 : 1);
        for (const std::string_view line : split(*wanted.text, '\n'))
            made.push_back(Command{made.empty() ? code::message : code::message_line, old->indent, {line}}.line());
    } else if (wanted.text) {
        made = message_commands(engine, *wanted.text);
    }
    if (wanted.link) {
        const std::optional<int> map = map_id_of(file.parent().child(wanted.link->map));
        if (!map) refuse("bad-value", {}, fmt::format("{} is no numbered map of this project", wanted.link->map));
        Command command = transfer_command(engine, *map, wanted.link->cell, 0);
        if (old) {
            const List place = std::exchange(command, *old).parameters;
            std::copy_n(place.begin(), 4, command.parameters.begin());
        }
        made = List{old ? with_command(items.front(), command) : command.line()};
    }
    const int step = made.empty() ? 0 : wanted.depth - Command::in(made.front())->indent;
    for (Value& item : made) {
        Command command = *Command::in(item);
        command.indent += step;
        item = with_command(item, command);
    }
    return made;
}

}  // namespace tw::rpg
