#include "commands.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "records.hpp"

namespace tw::rpg {

namespace {

constexpr std::string_view command_class = "RPG::EventCommand";

bool is_line(const Value& value) { return value.get<Properties>() && value.get<Properties>()->size() == 1; }

Value line_of(int code, int indent, Value parameters) {
    Properties line;
    line.push_back({std::string(indent, '.') + std::to_string(code), std::move(parameters)});
    return line;
}

bool is_indent(int indent) { return indent >= 0 && std::cmp_less_equal(indent, limits::nesting); }

/// Most commands are text, whose parameters are not worth copying.
bool may_mention(const Value& value) {
    if (!is_line(value)) return true;
    const std::string& name = value.get<Properties>()->front().name;
    return name.size() >= 3 && (name[name.size() - 3] == '2' || name.ends_with("111") || name.ends_with("122"));
}

}  // namespace

std::optional<Command> Command::in(const Value& value) {
    const auto* group = value.get<Properties>();
    if (!group) return std::nullopt;
    if (is_line(value)) {
        const auto& [name, parameters, type] = group->front();
        const std::size_t indent = std::min(name.find_first_not_of('.'), name.size());
        const std::optional<int> code = parse_number<int>(std::string_view(name).substr(indent));
        if (!code || !parameters.get<List>()) return std::nullopt;
        return Command{*code, static_cast<int>(indent), *parameters.get<List>()};
    }
    const Value* code = find(*group, "code");
    const Value* indent = find(*group, "indent");
    const Value* parameters = find(*group, "parameters");
    if (!code || !code->get<std::int64_t>() || !parameters || !parameters->get<List>()) return std::nullopt;
    return Command{whole(*code), indent && is_indent(whole(*indent)) ? whole(*indent) : 0, *parameters->get<List>()};
}

Value Command::line() const { return line_of(code, indent, parameters); }

std::optional<int> Command::number(std::size_t index) const {
    if (index >= parameters.size() || !parameters[index].get<std::int64_t>()) return std::nullopt;
    return whole(parameters[index]);
}

List read_commands(Datum list, ValueReader& values) {
    List commands;
    for (const Datum command : list.items()) {
        std::optional<int> code;
        std::optional<int> indent;
        Datum parameters;
        const std::vector<Datum::Member> members = command.members();
        for (const auto& [name, value] : members) {
            if (name == "code") code = value.integer();
            if (name == "indent") indent = value.integer();
            if (name == "parameters") parameters = value;
        }
        const bool is_plain = members.size() == 3 && code && indent && is_indent(*indent) && parameters.is_list() &&
                              (command.ruby_class().empty() || command.ruby_class() == command_class);
        commands.push_back(is_plain ? line_of(*code, *indent, values(parameters)) : values(command));
    }
    return commands;
}

List stored_commands(const List& commands, Engine engine) {
    List stored;
    stored.reserve(commands.size());
    for (const Value& value : commands) {
        std::optional<Command> command = is_line(value) ? Command::in(value) : std::nullopt;
        if (!command) {
            stored.push_back(value);
            continue;
        }
        Properties fields;
        if (!uses_json(engine)) fields.push_back({"class", command_class});
        fields.push_back({"code", command->code});
        fields.push_back({"indent", command->indent});
        fields.push_back({"parameters", std::move(command->parameters)});
        stored.emplace_back(std::move(fields));
    }
    return stored;
}

List tidied_commands(const Value& typed) {
    const auto wrong = [](const Value& value, std::string_view what) {
        refuse(
            "bad-value", {}, fmt::format("{} is no {}", to_json(value).substr(0, 200), what),
            R"(A list of commands is such as [{"121":[1,1,0]},{"230":[60]}], with a dot before a code for each indent.)");
    };
    if (!typed.get<List>()) wrong(typed, "list of commands");
    List commands;
    bool is_ended = false;
    for (const Value& item : *typed.get<List>()) {
        const std::optional<Command> command = Command::in(item);
        if (!command || !is_indent(command->indent)) wrong(item, "command");
        const auto is_known = [](const Property& field) { return names_include("code indent parameters", field.name); };
        commands.push_back(is_line(item) || std::ranges::all_of(*item.get<Properties>(), is_known) ? command->line()
                                                                                                   : item);
        is_ended = command->code == code::end && command->indent == 0;
    }
    if (!is_ended) commands.push_back(Command{}.line());
    return commands;
}

std::optional<List> with_changed_commands(const List& commands, const std::function<bool(Command&)>& change) {
    std::optional<List> changed;
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (!may_mention(commands[i])) continue;
        std::optional<Command> command = Command::in(commands[i]);
        if (!command || !change(*command)) continue;
        if (!changed) changed = commands;
        Properties group = *commands[i].get<Properties>();
        set(group, is_line(commands[i]) ? group.front().name : "parameters", std::move(command->parameters));
        (*changed)[i] = std::move(group);
    }
    return changed;
}

Mentions mentions_of(Engine engine, const Command& command) {
    const auto is = [&](std::size_t index, int value) { return command.number(index) == value; };
    const bool xp = engine == Engine::xp;
    const int code = command.code;
    Mentions found;
    if (code == code::transfer || (code == 202 && !xp)) {  // 202 places a vehicle.
        const std::size_t how = code == code::transfer ? 0 : 1;
        found.hides_map = !is(how, 0);
        if (!found.hides_map) found = {how + 1, how + 2};
    } else if (code == (xp ? 202 : 203)) {  // Places an event, or swaps two.
        found.events = {0};
        if (is(1, 0)) found.cell = 2;
        if (is(1, 2)) found.events.push_back(2);
    } else if (code == 285 && is(2, 0)) {  // Asks about a cell.
        found.cell = 3;
    } else if (xp ? code == 207 || code == 209 : code == 205 || code == 212 || code == 213) {  // Routes and effects.
        found.events = {0};
    } else if (code == 111 && is(0, 6)) {  // A branch on which way it faces.
        found.events = {1};
    } else if (code == 122 && engine <= Engine::vx && is(3, 6)) {  // A variable takes its place or direction.
        found.events = {4};
    } else if (code == 122 && engine > Engine::vx && is(3, 3) && is(4, 5)) {
        found.events = {5};
    }
    if (found.cell && !(command.number(*found.cell) && command.number(*found.cell + 1))) found.cell.reset();
    return found;
}

List message_commands(Engine engine, std::string_view text) {
    constexpr std::size_t lines_in_a_box = 4;
    constexpr int at_the_bottom = 2;
    // A typed \n ends a line, but \n[1] is how a message names an actor.
    std::string broken(text);
    for (std::size_t at = broken.find("\\n"); at != std::string::npos; at = broken.find("\\n", at + 1))
        if (!std::string_view(broken).substr(at + 2).starts_with('[')) broken.replace(at, 2, "\n");
    List commands;
    std::size_t count = 0;
    for (const std::string_view line : split_lines(broken)) {
        const bool starts_box = count++ % lines_in_a_box == 0;
        if (starts_box && engine != Engine::xp) {
            Command box{code::message, 0, {"", 0, 0, at_the_bottom}};
            if (engine == Engine::mz) box.parameters.emplace_back("");
            commands.push_back(box.line());
        }
        commands.push_back(
            Command{starts_box && engine == Engine::xp ? code::message : code::message_line, 0, {line}}.line());
    }
    return commands;
}

Command transfer_command(Engine engine, int map, Cell cell, int direction) {
    Command command{code::transfer, 0, {0, map, cell.x, cell.y, direction}};
    if (engine != Engine::vx) command.parameters.emplace_back(0);  // The usual fade.
    return command;
}

}  // namespace tw::rpg
