// Event commands. In a record each is one line, `{"..401": ["Hello"]}`: a dot for each indent, the code, the
// parameters.
#pragma once

#include <functional>

#include "data_file.hpp"
#include "engine.hpp"

namespace tw::rpg {

/// The codes that all five engines share.
namespace code {
inline constexpr int end = 0;
inline constexpr int message = 101;
inline constexpr int comment = 108;
inline constexpr int transfer = 201;
inline constexpr int message_line = 401;
inline constexpr int comment_line = 408;
}  // namespace code

struct Command {
    int code = 0;
    int indent = 0;
    List parameters;

    /// From a line, or from a group with `code`, `indent` and `parameters`.
    static std::optional<Command> in(const Value& value);
    Value line() const;
    /// Nothing unless that parameter is a whole number.
    std::optional<int> number(std::size_t index) const;
};

/// A command that holds more than those three, as a plugin's may, stays a group.
List read_commands(Datum list, ValueReader& values);
List stored_commands(const List& commands, Engine engine);
/// What a user typed, as lines that end with code 0. Refuses anything that is no list of commands.
List tidied_commands(const Value& typed);

/// The list with the parameters that `change` changes. Nothing if it gives false for all. It may not be asked about a
/// command that has no Mentions.
std::optional<List> with_changed_commands(const List& commands, const std::function<bool(Command&)>& change);

/// Which parameters of a command name things that can move.
struct Mentions {
    std::optional<std::size_t> map;   ///< With none, `cell` is on the map where the command runs.
    std::optional<std::size_t> cell;  ///< Its x, which y follows.
    std::vector<std::size_t> events;  ///< Their values are 0 for the event itself, and -1 for the player.
    bool hides_map = false;           ///< It takes a map and a cell from variables.
};
Mentions mentions_of(Engine engine, const Command& command);

/// Show Text, in as many boxes of four lines as it takes.
List message_commands(Engine engine, std::string_view text);
/// A direction of 0 keeps the facing.
Command transfer_command(Engine engine, int map, Cell cell, int direction);

}  // namespace tw::rpg
