#include "sequences.hpp"

#include <algorithm>
#include <array>

namespace tw::merging {

namespace {

using Items = std::span<const std::size_t>;

/// Myers' shortest edit script. Its memory grows with the square of the edits, so past a bound all is one hunk.
std::vector<Hunk> shortest_edit(Items base, Items side) {
    constexpr std::ptrdiff_t most_edits = 4000;
    const std::ptrdiff_t width = std::ssize(base);
    const std::ptrdiff_t height = std::ssize(side);
    // How far along the base each diagonal gets with so many edits.
    std::vector<std::vector<std::ptrdiff_t>> reach;
    const auto is_insertion = [&](std::ptrdiff_t edits, std::ptrdiff_t i) {
        return i == 0 || (i < edits && reach[edits - 1][i - 1] < reach[edits - 1][i]);
    };
    std::ptrdiff_t last = -1;
    for (std::ptrdiff_t edits = 0; last < 0; ++edits) {
        if (edits > most_edits) return {{{0, base.size()}, {0, side.size()}}};
        reach.emplace_back(edits + 1);
        for (std::ptrdiff_t i = 0; i <= edits && last < 0; ++i) {
            std::ptrdiff_t x = edits == 0               ? 0
                               : is_insertion(edits, i) ? reach[edits - 1][i]
                                                        : reach[edits - 1][i - 1] + 1;
            std::ptrdiff_t y = x - (2 * i - edits);
            for (; x < width && y < height && base[x] == side[y]; ++y) ++x;
            reach[edits][i] = x;
            if (x == width && y == height) last = i;
        }
    }

    std::vector<Hunk> hunks;
    for (std::ptrdiff_t edits = std::ssize(reach) - 1, i = last; edits > 0; --edits) {
        const bool inserts = is_insertion(edits, i);
        if (!inserts) --i;
        const auto x = static_cast<std::size_t>(reach[edits - 1][i]);
        const auto y = static_cast<std::size_t>(reach[edits - 1][i] - (2 * i - (edits - 1)));
        const Hunk step{{x, x + (inserts ? 0 : 1)}, {y, y + (inserts ? 1 : 0)}};
        if (hunks.empty() || hunks.back().base.begin != step.base.end || hunks.back().side.begin != step.side.end)
            hunks.push_back(step);
        hunks.back().base.begin = x;
        hunks.back().side.begin = y;
    }
    std::ranges::reverse(hunks);
    return hunks;
}

std::vector<Hunk> hunks_of(Items base, Items side) {
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(base, side).in1 - base.begin());
    base = base.subspan(start);
    side = side.subspan(start);
    const auto tail = static_cast<std::size_t>(
        std::mismatch(base.rbegin(), base.rend(), side.rbegin(), side.rend()).first - base.rbegin());
    std::vector<Hunk> hunks = shortest_edit(base.first(base.size() - tail), side.first(side.size() - tail));
    for (Hunk& hunk : hunks)
        hunk = {{hunk.base.begin + start, hunk.base.end + start}, {hunk.side.begin + start, hunk.side.end + start}};
    return hunks;
}

/// One side's hunks, taken in order.
struct Walker {
    std::vector<Hunk> hunks;
    std::size_t next = 0;
    std::size_t shift = 0;  ///< From a place in the base to the side's, modulo the size of the type.

    const Hunk* peek() const { return next < hunks.size() ? &hunks[next] : nullptr; }
    void take(Range& covered) {
        covered.end = std::max(covered.end, hunks[next].base.end);
        shift = hunks[next].side.end - hunks[next].base.end;
        ++next;
    }
    bool joins(Range covered) const {
        const Hunk* hunk = peek();
        return hunk && (hunk->base.begin < covered.end || (covered.size() == 0 && hunk->base.end == covered.end));
    }
};

}  // namespace

std::vector<std::size_t> Numbering::operator()(const List& list) {
    std::vector<std::size_t> numbers;
    numbers.reserve(list.size());
    for (const Value& item : list) numbers.push_back(known_.try_emplace(to_json(item), known_.size()).first->second);
    return numbers;
}

std::vector<Stretch> stretches_of(Items base, Items ours, Items theirs) {
    std::array<Walker, 2> sides{{{hunks_of(base, ours)}, {hunks_of(base, theirs)}}};
    std::vector<Stretch> stretches;
    Stretch done;
    const auto cut_at = [&](std::size_t end) {
        done = {{done.base.end, end}, {done.ours.end, end + sides[0].shift}, {done.theirs.end, end + sides[1].shift}};
        stretches.push_back(done);
    };
    while (sides[0].peek() || sides[1].peek()) {
        const auto order = [&](const Walker& side) {
            return side.peek() ? std::pair(side.peek()->base.begin, side.peek()->base.end) : std::pair(~0UZ, 0UZ);
        };
        Walker& first = order(sides[0]) <= order(sides[1]) ? sides[0] : sides[1];
        Range covered = first.peek()->base;
        cut_at(covered.begin);
        first.take(covered);
        while (sides[0].joins(covered) || sides[1].joins(covered)) sides[sides[0].joins(covered) ? 0 : 1].take(covered);
        cut_at(covered.end);
    }
    cut_at(base.size());
    return stretches;
}

}  // namespace tw::merging

std::vector<tw::Hunk> tw::hunks_between(const List& before, const List& after) {
    merging::Numbering numbered;
    return merging::hunks_of(numbered(before), numbered(after));
}
