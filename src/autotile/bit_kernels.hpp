// The inner loops of BitPlanes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tw::bits {

struct Group {
    std::uint32_t value;
    std::uint64_t places;
};

/// Sorts the `wanted` ones among 64 values into groups of equal ones, and gives the number of groups.
std::size_t group_equals(const std::uint32_t* values, std::uint64_t wanted, Group* groups);

/// Keeps the places whose bit in `row`, `shift` bits on, differs from `inverted`. False if none is left. Reads one word
/// more than there are places.
bool keep_agreeing(const std::uint64_t* row, int shift, std::uint64_t inverted, std::span<std::uint64_t> places);

}  // namespace tw::bits
