#include "landmarks.hpp"

#include <tilewright/nav/field.hpp>

namespace tw::nav {

namespace {

constexpr std::int16_t highest = std::numeric_limits<std::int16_t>::max();

template <class Visit>
void for_each_open_cell(const Passage::Board& board, Visit visit) {
    for (const CellRect area : board.areas())
        for_each_cell(area, [&](Cell cell) {
            if (const std::uint32_t index = board.layout().index(cell); board.ground(index).is_open())
                visit(cell, index);
        });
}

/// In each region, the cell that scores highest. No path leaves a region, so each can have landmarks of its own.
template <class Score>
std::vector<Cell> best_of_each_region(const Passage::Board& board, const Regions& regions, Score score) {
    std::vector<Cell> best(regions.count());
    std::vector<double> scores(regions.count(), -1);
    for_each_open_cell(board, [&](Cell cell, std::uint32_t index) {
        const std::uint32_t region = regions.at(cell) - 1;
        if (const double own = score(cell, index); own > scores[region]) {
            scores[region] = own;
            best[region] = cell;
        }
    });
    return best;
}

}  // namespace

Landmarks::Landmarks(const Passage& passage, const Regions& regions) : heights_(passage.board().layout().size()) {
    const Passage::Board& board = passage.board();
    Field field;
    field.spread_from(passage, best_of_each_region(board, regions, [](Cell, std::uint32_t) { return 0.0; }));
    if (field.cells().empty()) return;
    std::vector<Cell> marks =
        best_of_each_region(board, regions, [&](Cell cell, std::uint32_t) { return field.distance(cell).value_or(0); });

    // What is further than the scale allows, or out of reach, counts as just that far: still a valid bound.
    const auto store = [&](int slot, int sign) {
        for_each_open_cell(board, [&](Cell cell, std::uint32_t index) {
            const double height = std::min<double>(field.distance(cell).value_or(no_limit) / unit_, highest);
            const auto whole = static_cast<std::int16_t>(height);
            if (whole != height) rounding_ = 1;
            heights_[index][slot] = static_cast<std::int16_t>(sign * whole);
        });
    };
    for (int mark = 0; mark < count; ++mark) {
        field.spread_from(passage, marks);
        // A power of two, so that whole costs need no rounding.
        if (mark == 0) unit_ = std::exp2(std::ceil(std::log2((*field.distance(field.cells().back()) + 1) / highest)));
        store(mark, 1);
        if (!board.is_uniform()) field.flow_to(passage, marks);
        store(count + mark, -1);
        marks = best_of_each_region(board, regions, [&](Cell, std::uint32_t index) {
            return static_cast<double>(std::ranges::min(std::span(heights_[index]).first(mark + 1)));
        });
    }
}

}  // namespace tw::nav
