#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

namespace tw {

/// The index below `count` that `is_wanted`, sought outward from where it last was. Insertions and removals shift
/// things only a little, so an index of such hints needs no repair.
template <class Test>
std::optional<std::size_t> find_near(std::size_t hint, std::size_t count, Test is_wanted) {
    hint = std::min(hint, count);
    for (std::size_t away = 0; away <= hint || hint + away < count; ++away) {
        if (hint + away < count && is_wanted(hint + away)) return hint + away;
        if (away > 0 && away <= hint && is_wanted(hint - away)) return hint - away;
    }
    return std::nullopt;
}

}  // namespace tw
