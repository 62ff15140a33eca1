// A bit for each cell and each of the four straight ways, so that a straight run is found 64 cells at a time.
#pragma once

#include <vector>

#include "layout.hpp"

namespace tw::nav {

class Stops {
public:
    explicit Stops(CellRect bounds)
        : origin_(bounds.origin()), strides_{bounds.width / 64 + 1, bounds.height / 64 + 1} {
        for (int way = 0; way < 4; ++way)
            words_[way] = ZeroArray<std::uint64_t>(static_cast<std::size_t>(strides_[way % 2]) *
                                                   (way % 2 ? bounds.width : bounds.height));
    }

    /// Makes the cell a stop for these ways and for no others.
    void set(Cell cell, unsigned ways) {
        for (int way = 0; way < 4; ++way) {
            const auto [line, at] = place_of(cell, way);
            std::uint64_t& word = words_[way][line + at / 64];
            word = (word & ~(std::uint64_t{1} << at % 64)) | std::uint64_t{ways >> way & 1} << at % 64;
        }
    }

    /// Steps to the next stop beyond the cell. There has to be one.
    int run(Cell cell, int way) const {
        const auto [line, at] = place_of(cell, way);
        const std::uint64_t* word = &words_[way][line + at / 64];
        const int within = static_cast<int>(at % 64);
        if (way < 2) {
            if (const std::uint64_t ahead = *word >> within >> 1) return std::countr_zero(ahead) + 1;
            int steps = 64 - within;
            while (*++word == 0) steps += 64;
            return steps + std::countr_zero(*word);
        }
        if (const std::uint64_t behind = *word << (63 - within) << 1) return std::countl_zero(behind) + 1;
        int steps = within + 1;
        while (*--word == 0) steps += 64;
        return steps + std::countl_zero(*word);
    }

private:
    /// The first word of the cell's row or column, and its bit in that.
    std::pair<std::size_t, unsigned> place_of(Cell cell, int way) const {
        const Cell own = cell - origin_;
        if (way % 2) return {own.x * strides_[1], own.y};
        return {own.y * strides_[0], own.x};
    }

    Cell origin_;
    std::array<int, 2> strides_;
    std::array<ZeroArray<std::uint64_t>, 4> words_;
};

}  // namespace tw::nav
