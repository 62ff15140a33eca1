// What the commands that edit a file share: where the result goes, and running their instructions as one step.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/core/output_file.hpp>
#include <tilewright/tools/paint.hpp>

#include "input.hpp"

namespace tw::cli {

struct EditedFile {
    std::string file;
    std::optional<std::string> output;
    bool force = false;
    bool json = false;
    SourceArguments source;

    /// `value` names the file in the help.
    void declare(Command& command, const std::string& value = "MAP");
    /// Saves in place, or as `-o` says.
    WrittenFiles write(const Document& document) const;
    /// Runs the script, saves, and says what was done.
    Exit run(const std::vector<Instruction>& script) const;
};

/// `--name`, `--position`, `--size`, `--rotation`, `--set` and `--unset`.
struct FieldArguments {
    std::optional<std::string> name;
    std::optional<std::string> position;
    std::optional<std::string> size;
    std::optional<std::string> rotation;
    std::vector<std::string> assignments;
    std::vector<std::string> removals;

    void declare(Command& command, bool can_turn);
    std::vector<Instruction> instructions() const;
};

}  // namespace tw::cli
