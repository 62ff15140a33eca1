// The working memory of a best-first search. It is reused, and never cleared between searches.
#pragma once

#include <cmath>
#include <limits>
#include <utility>

#include "board.hpp"
#include "rising_queue.hpp"

namespace tw::nav {

/// The steps out of a cell. `here` is the cell that a search has come to, and `there` its neighbour.
struct Forward {
    const Passage::Board* board;

    /// 1 or 0.
    unsigned allows(std::uint32_t here, std::uint32_t /*there*/, Way way) const {
        return board->steps(here) >> way.number & 1U;
    }
    double cost(std::uint32_t /*here*/, std::uint32_t there, Way way) const {
        return board->ground(there).cost * way.length;
    }
};

/// The steps into a cell, for a search that starts from its goal.
struct Backward {
    const Passage::Board* board;

    unsigned allows(std::uint32_t /*here*/, std::uint32_t there, Way way) const {
        return board->steps(there) >> way.opposite & 1U;
    }
    double cost(std::uint32_t here, std::uint32_t /*there*/, Way way) const {
        return board->ground(here).cost * way.length;
    }
};

struct NoEstimate {
    double operator()(Cell /*cell*/, std::uint32_t /*index*/) const { return 0; }
    void prefetch(std::uint32_t /*index*/) const {}
};

class Search {
public:
    struct Node {
        double cost;
        std::uint32_t parent;  ///< A start is its own parent.
        std::uint16_t search;  ///< The rest is stale unless this is the current search's number.
        std::uint8_t way;      ///< By which it was reached.
        bool done;
    };

    static constexpr std::size_t all_cells = std::numeric_limits<std::size_t>::max();

    void begin(const Passage::Board& board) {
        if (++number_ == 0 || nodes_.size() != board.layout().size()) {
            nodes_ = ZeroArray<Node>(board.layout().size());
            number_ = 1;
        }
        queue_.reset(board.lowest_cost());
        grain_ = 0;
    }

    /// Lets this search treat cells that are almost equally promising as equal, which spares the queue most of its
    /// sorting. The path is still the cheapest.
    void order_roughly(const Passage::Board& board) {
        grain_ = std::ldexp(1.0 / 16, std::ilogb(board.lowest_cost()));
        reopenings_left_ = 256;
    }

    /// Starts fetching what an `offer` for the cell would read.
    template <class Estimate>
    void prefetch(std::uint32_t index, const Estimate& estimate) const {
        __builtin_prefetch(&nodes_[index]);
        estimate.prefetch(index);
    }

    /// Half of a search's time would go in waiting for memory, so it asks early for the cells that may come next.
    template <int Reach, class Estimate>
    void prefetch_around(const Layout& layout, std::uint32_t index, const Estimate& estimate) const {
        const auto row = static_cast<std::uint32_t>(layout.bounds().width);
        if (index < Reach * (row + 1) || index + Reach * (row + 1) >= nodes_.size()) return;
#pragma GCC unroll 5
        for (int down = -Reach; down <= Reach; ++down) {
            const std::uint32_t middle = index + down * row;
            prefetch(middle, estimate);
            estimate.prefetch(middle - Reach);
            estimate.prefetch(middle + Reach);
        }
    }

    /// Null if it has not been reached.
    const Node* node(std::uint32_t index) const { return nodes_[index].search == number_ ? &nodes_[index] : nullptr; }

    /// Notes a way to a cell, if it is the best so far. `estimate(cell, index)` never overstates the cost that is left.
    template <class Estimate>
    void offer(Cell cell, std::uint32_t index, double cost, std::uint32_t parent, int way, const Estimate& estimate) {
        if (!is_best(index, cost)) return;
        Node& node = nodes_[index];
        // Where costs are all but equal, a rough order would deal with the same cells again and again.
        if (int{node.search == number_} & int{node.done} && --reopenings_left_ == 0) grain_ = 0;
        node = {cost, parent, number_, static_cast<std::uint8_t>(way), false};
        const double left = estimate(cell, index);
        // The goal's own key is exact, so it is not taken while a cheaper way to it may be waiting.
        queue_.push(left > 0 ? rounded_down(cost + left) : cost, cell);
    }

    /// Deals with cells from the most promising on, and offers the neighbours of each, until `is_last(cell, cost)`.
    /// False if it stopped before that; after `most_cells` it can be called again. `steps` is such as `Forward`.
    template <class Steps, class Estimate, class IsLast>
    bool run(const Layout& layout, const Steps& steps, const Estimate& estimate, const IsLast& is_last,
             std::size_t most_cells = all_cells) {
        if (layout.is_hexagonal()) return run_with<6>(layout, steps, estimate, is_last, most_cells);
        return layout.touching() == Touching::sides ? run_with<4>(layout, steps, estimate, is_last, most_cells)
                                                    : run_with<8>(layout, steps, estimate, is_last, most_cells);
    }

    bool is_exhausted() const { return queue_.empty(); }

    /// Gives the most promising cell that has not been dealt with. False if there is none.
    bool take(const Layout& layout, Cell& cell) {
        while (!queue_.empty()) {
            cell = queue_.pop();
            if (!std::exchange(nodes_[layout.index(cell)].done, true)) return true;
        }
        return false;
    }

private:
    bool is_best(std::uint32_t index, double cost) const {
        return static_cast<bool>(int{nodes_[index].search != number_} | int{cost < nodes_[index].cost});
    }

    /// To a multiple of the grain, if there is one: a sum this large has no bits for less.
    double rounded_down(double key) const {
        const double large = grain_ * 0x1p52;
        return key - grain_ / 2 + large - large;
    }

    template <int WayCount, class Steps, class Estimate, class IsLast>
    [[gnu::flatten]] bool run_with(const Layout& layout, const Steps& steps, const Estimate& estimate,
                                   const IsLast& is_last, std::size_t most_cells) {
        Layout::Strides spare{};
        std::array<double, WayCount> costs{};
        for (Cell cell; most_cells > 0 && take(layout, cell); --most_cells) {
            const std::uint32_t here = layout.index(cell);
            const double cost = nodes_[here].cost;
            if (is_last(cell, cost)) return true;
            const Layout::Strides& strides = layout.strides(cell, spare);
            // Which neighbours gain cannot be predicted, so all are tested without a branch.
            unsigned gains = 0;
#pragma GCC unroll 8
            for (int number = 0; number < WayCount; ++number) {
                const Way way = Way::of(number, WayCount == 6);
                const std::uint32_t there = here + strides[number];
                costs[number] = cost + steps.cost(here, there, way);
                gains |= (steps.allows(here, there, way) & unsigned{is_best(there, costs[number])}) << number;
            }
            for_each_way(gains, [&](int way) {
                prefetch_around<1>(layout, here + strides[way], estimate);
                offer(layout.neighbour(cell, way), here + strides[way], costs[way], here, way, estimate);
            });
        }
        return false;
    }

    ZeroArray<Node> nodes_;
    RisingQueue<Cell> queue_;
    std::uint16_t number_ = 0;
    double grain_ = 0;  ///< A power of two, or 0.
    std::uint32_t reopenings_left_ = 0;
};

}  // namespace tw::nav
