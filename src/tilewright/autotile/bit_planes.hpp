// Matching patterns of cells at 64 places in one step.
//
// A plane has a bit for each cell of an area, set where the cell's value is in some set: "a wall", "not empty". A
// pattern is a list of tests, each of one plane at one offset, so it fits where some shifted rows of bits all agree.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <tilewright/core/geometry.hpp>

namespace tw {

struct BitTest {
    std::uint32_t plane = 0;
    Cell offset;  ///< From the place that is tried.
    bool wanted = true;

    friend bool operator==(const BitTest&, const BitTest&) = default;
};

/// Threads may share it for reading. In a row of words, bit i of word n stands for the cell 64 n + i further right.
class BitPlanes {
public:
    /// The planes whose sets hold a value. Asked once for each different value among 64 cells.
    using PlanesOf = std::function<std::span<const std::uint32_t>(std::uint32_t value)>;

    BitPlanes() = default;
    BitPlanes(std::size_t count, CellRect area) { reset(count, area); }
    /// Clears every bit, and keeps the memory.
    void reset(std::size_t count, CellRect area);

    CellRect area() const { return area_; }

    /// Sets the bits for one whole row of the area. Several layers of values may be added, each with its own planes.
    void add_row(int y, std::span<const std::uint32_t> values, const PlanesOf& planes_of);
    void set(std::uint32_t plane, Cell cell, bool value);

    /// The 64 cells from `start`, which lies in the area. Those beyond its right edge are clear.
    std::uint64_t window(std::uint32_t plane, Cell start) const {
        return shifted(words_.data() + index(plane, start), (start.x - area_.x) & 63);
    }
    /// False if a test wants a plane that never had a bit set, so that the pattern fits nowhere.
    bool may_fit(std::span<const BitTest> tests) const;
    /// Of the places in the row from `start`, keeps those where every test holds, and says whether any are left. For
    /// the first place of each word, every test must fall in the area.
    bool narrow(std::span<const BitTest> tests, Cell start, std::span<std::uint64_t> places) const;

private:
    static std::uint64_t shifted(const std::uint64_t* word, int shift) {
        return word[0] >> shift | word[1] << 1 << (63 - shift);
    }
    std::size_t index(std::uint32_t plane, Cell cell) const {
        return (std::size_t{plane} * area_.height + (cell.y - area_.y)) * stride_ + ((cell.x - area_.x) >> 6);
    }

    CellRect area_;
    std::size_t stride_ = 0;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint8_t> is_used_;
};

/// The row of words that stands for `count` places, with those set that are `first`, `first + step` and so on.
void fill_places(std::vector<std::uint64_t>& places, int count, int first = 0, int step = 1);

/// Calls `visit` with the number of each place that is set, from left to right.
template <class Visit>
void for_each_place(std::span<const std::uint64_t> places, Visit visit) {
    for (std::size_t word = 0; word < places.size(); ++word)
        for (std::uint64_t bits = places[word]; bits != 0; bits &= bits - 1)
            visit(static_cast<int>(64 * word) + std::countr_zero(bits));
}

}  // namespace tw
