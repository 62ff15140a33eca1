// A map's rules, for those who show them. Masks are in formats/mask_book.hpp, and patterns in
// formats/pattern_rules.hpp.
#pragma once

#include <tilewright/formats/mask_book.hpp>
#include <tilewright/world/lookup.hpp>

namespace tw {

/// Whether the layer's rules are tried in turn, and so give `CellRules::verdicts`.
bool gives_verdicts(const Map& map, const Layer& layer);
/// Those of every such layer in the scope, from the front, for a cell that counts from the top left of the room.
[[nodiscard]] Result<List> verdicts_at(const Map& map, const Scope& scope, Cell cell);

}  // namespace tw
