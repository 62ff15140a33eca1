// Edits written as text, for scripts and for the command line. docs/library/editing.md lists the instructions.
//
//     layer ground
//     terrain Water
//     frame 2,2,9,7
//     fill 0,0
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

/// Carries the instructions out on the document's map, all or none, and gives the number of authored cells that
/// changed. Nothing is saved.
[[nodiscard]] Result<std::size_t> run_paint_script(Document& document, const std::vector<Instruction>& script);

}  // namespace tw
