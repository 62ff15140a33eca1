// Three versions of a sequence, such as lines of code, cut into stretches that can be merged one by one.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tw::merging {

struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
};

struct Stretch {
    Range base;
    Range ours;
    Range theirs;
};

/// Items are numbers that are equal where the things are. The stretches cover all three versions in order. Changes by
/// the two sides share one only if they overlap, or insert at the same place.
std::vector<Stretch> stretches_of(std::span<const std::size_t> base, std::span<const std::size_t> ours,
                                  std::span<const std::size_t> theirs);

}  // namespace tw::merging
