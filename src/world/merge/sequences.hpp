// Three versions of a sequence, such as lines of code, cut into stretches that can be merged one by one.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <tilewright/world/list_changes.hpp>

namespace tw::merging {

using Range = IndexRange;

struct Stretch {
    Range base;
    Range ours;
    Range theirs;
};

/// Gives each item a number that only equal items share.
class Numbering {
public:
    std::vector<std::size_t> operator()(const List& list);

private:
    std::unordered_map<std::string, std::size_t> known_;
};

/// Items are numbers that are equal where the things are. The stretches cover all three versions in order. Changes by
/// the two sides share one only if they overlap, or insert at the same place.
std::vector<Stretch> stretches_of(std::span<const std::size_t> base, std::span<const std::size_t> ours,
                                  std::span<const std::size_t> theirs);

}  // namespace tw::merging
