// For formats whose layers are given, so that only their cells can be saved.
#pragma once

#include <tilewright/formats/document.hpp>

namespace tw {

/// Throws a Refusal if `now` differs from `before` in its grid, in how many tilesets it has, or in its layers' number,
/// order, kind or settings.
void require_same_layout(const Map& before, const Map& now, const Document& document);

}  // namespace tw
