// Where two versions of a list differ, as a text diff finds it.
#pragma once

#include <cstddef>
#include <vector>

#include <tilewright/core/value.hpp>

namespace tw {

/// From `begin` up to `end`.
struct IndexRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
};

/// Some items of the earlier version, and what the later has in their place.
struct Hunk {
    IndexRange base;
    IndexRange side;
};

/// In order. All that lies between them is equal.
std::vector<Hunk> hunks_between(const List& before, const List& after);

}  // namespace tw
