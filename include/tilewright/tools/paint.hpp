// Edits written as text, for scripts and for the command line. docs/library/editing.md lists the instructions.
//
//     layer ground
//     terrain Water
//     frame 2,2,9,7
//     add-object Boat 48,64
//     set speed=2
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tilewright/formats/document.hpp>

namespace tw {

struct Instruction {
    std::string verb;
    std::string argument;
    Place place;  ///< For messages.
};

/// One instruction to a line. Blank lines and lines that start with `#` are left out.
std::vector<Instruction> parse_paint_script(std::string_view text, const std::string& file);

/// What a script did besides painting.
struct ScriptEffects {
    std::vector<Address> added;  ///< Those that are still there, in the order of adding.
    std::size_t records = 0;  ///< How many were added, removed or changed. One that goes with another does not count.
    Findings notes;           ///< What could not be followed.
};

/// Carries the instructions out on the document, all or none, and gives the number of authored cells that changed.
/// Nothing is saved.
[[nodiscard]] Result<std::size_t> run_paint_script(Document& document, const std::vector<Instruction>& script,
                                                   ScriptEffects* effects = nullptr);

}  // namespace tw
