#include "landmarks.hpp"

#include <tilewright/core/parallel.hpp>
#include <tilewright/core/system.hpp>

#include "search.hpp"

namespace tw::nav {

namespace {

constexpr std::int16_t highest = std::numeric_limits<std::int16_t>::max();

/// An open cell, and its height above the landmarks so far.
struct Candidate {
    std::uint32_t index = 0;
    std::uint32_t region = 0;
    std::int16_t nearest = highest;
    std::int16_t furthest = 0;

    /// Landmarks do best when they are far apart, and on the rim, where paths lead toward them and not past them.
    double merit() const {
        const double square = furthest * furthest;
        return square * square * furthest * nearest;
    }
};

std::vector<Candidate> candidates_of(const Passage::Board& board, const Regions& regions) {
    std::vector<Candidate> candidates;
    candidates.reserve(board.open_cells());
    for (const CellRect area : board.areas())
        for_each_cell(area, [&](Cell cell) {
            if (const std::uint32_t index = board.layout().index(cell); board.ground(index).is_open())
                candidates.push_back({index, regions.at(cell) - 1});
        });
    return candidates;
}

/// In each region, the cell that scores highest. No path leaves a region, so each can have landmarks of its own.
template <class Score>
std::vector<std::uint32_t> best_of_each_region(const std::vector<Candidate>& candidates, const Regions& regions,
                                               Score score) {
    std::vector<std::uint32_t> best(regions.count());
    std::vector<double> scores(regions.count(), -1);
    for (const Candidate& candidate : candidates)
        if (const double own = std::invoke(score, candidate); own > scores[candidate.region]) {
            scores[candidate.region] = own;
            best[candidate.region] = candidate.index;
        }
    return best;
}

/// Leaves in `search` the distance of every cell that can be reached, and gives the longest.
template <class Steps>
double measure(const Passage::Board& board, const std::vector<std::uint32_t>& marks, Search& search) {
    search.begin(board);
    for (const std::uint32_t index : marks) search.offer(board.layout().cell(index), index, 0, index, 0, NoEstimate{});
    double longest = 0;
    search.run(board.layout(), Steps{&board}, NoEstimate{}, [&](Cell /*cell*/, double cost) {
        longest = cost;
        return false;
    });
    return longest;
}

}  // namespace

Landmarks::Landmarks(const Passage::Board& board, const Regions& regions)
    : directions_(board.is_uniform() ? 1 : 2), heights_(board.layout().size() * directions_) {
    if (board.open_cells() > board.layout().size() / 2) system::expect_to_fill(&heights_[0], bytes());
    std::vector<Candidate> candidates = candidates_of(board, regions);
    std::array<Search, 2> searches;

    // The first landmark is the cell furthest from any one.
    measure<Forward>(board, best_of_each_region(candidates, regions, &Candidate::merit), searches[0]);
    std::vector<std::uint32_t> marks = best_of_each_region(candidates, regions, [&](const Candidate& candidate) {
        const Search::Node* node = searches[0].node(candidate.index);
        return node ? node->cost : 0;
    });

    // What is further than the scale allows, or out of reach, counts as just that far: still a valid bound.
    const auto height_of = [&](const Search::Node* node) {
        const double height = node ? std::min<double>(node->cost / unit_, highest) : highest;
        const auto whole = static_cast<std::int16_t>(height);
        if (whole != height) rounding_ = 1;
        return whole;
    };
    for (int mark = 0; mark < count; ++mark) {
        std::array<double, 2> longest{};
        parallel_for(directions_, [&](std::size_t direction) {
            longest[direction] =
                (direction == 0 ? measure<Forward> : measure<Backward>)(board, marks, searches[direction]);
        });
        // A power of two, so that whole costs need no rounding.
        if (mark == 0) unit_ = std::exp2(std::ceil(std::log2((std::max(longest[0], longest[1]) + 1) / highest)));
        for (Candidate& candidate : candidates) {
            for (std::size_t direction = 0; direction < directions_; ++direction)
                heights_[slot(candidate.index, direction)][mark] = height_of(searches[direction].node(candidate.index));
            candidate.nearest = std::min(candidate.nearest, outward(candidate.index)[mark]);
            candidate.furthest = std::max(candidate.furthest, outward(candidate.index)[mark]);
        }
        marks = best_of_each_region(candidates, regions, &Candidate::merit);
    }
}

}  // namespace tw::nav
