#pragma once

#include <string>

#include "session.hpp"

namespace tw::editor {

/// The cell as its user counts it: from the top left of the room, if there is one.
Cell counted_cell(const Session& session, Cell cell, std::optional<std::size_t> room);

/// One line on a cell of the current layer: its place, content, flags and winning rule, and any object at `point`.
std::string describe_cell(const Session& session, Cell cell, Vec2 point, bool with_content);

/// Its message and its remedy, as whole sentences.
std::string sentences_of(const Finding& finding);

}  // namespace tw::editor
