// The working memory of a best-first search. It is reused, and never cleared between searches.
#pragma once

#include <utility>
#include <vector>

#include "board.hpp"

namespace tw::nav {

/// A radix heap: keys never fall below the last one taken. Of equal keys the newest comes first, so a search that
/// meets many equally good cells follows one of them to its end.
template <class Item>
class RisingQueue {
public:
    void clear() {
        for (std::vector<Entry>& bucket : buckets_) bucket.clear();
        filled_ = 0;
        last_ = 0;
    }
    bool empty() const { return filled_ == 0; }

    /// The key is below 2^63. One that is too low counts as the last one taken.
    void push(std::uint64_t key, Item item) { place({std::max(key, last_), item}); }

    Item pop() {
        if (!(filled_ & 1)) {
            std::vector<Entry>& lowest = buckets_[std::countr_zero(filled_)];
            filled_ &= filled_ - 1;
            last_ = lowest.front().key;
            for (const Entry& entry : lowest) last_ = std::min(last_, entry.key);
            for (const Entry& entry : lowest) place(entry);
            lowest.clear();
        }
        const Item item = buckets_[0].back().item;
        buckets_[0].pop_back();
        if (buckets_[0].empty()) filled_ &= filled_ - 1;
        return item;
    }

private:
    struct Entry {
        std::uint64_t key;
        Item item;
    };

    void place(const Entry& entry) {
        const auto bucket = std::bit_width(entry.key ^ last_);
        buckets_[bucket].push_back(entry);
        filled_ |= std::uint64_t{1} << bucket;
    }

    std::array<std::vector<Entry>, 64> buckets_;
    std::uint64_t filled_ = 0;
    std::uint64_t last_ = 0;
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

    void begin(const Layout& layout) {
        if (++number_ == 0 || nodes_.size() != layout.size()) {
            nodes_ = ZeroArray<Node>(layout.size());
            number_ = 1;
        }
        queue_.clear();
    }

    /// Null if it has not been reached.
    const Node* node(std::uint32_t index) const { return nodes_[index].search == number_ ? &nodes_[index] : nullptr; }

    /// Notes a way to a cell, if it is the best so far. `estimate(cell, index)` never overstates the cost that is left.
    template <class Estimate>
    void offer(Cell cell, std::uint32_t index, double cost, std::uint32_t parent, int way, const Estimate& estimate) {
        Node& node = nodes_[index];
        if (node.search == number_ && node.cost <= cost) return;
        node = {cost, parent, number_, static_cast<std::uint8_t>(way), false};
        // Positive doubles are in the same order as their bits.
        queue_.push(std::bit_cast<std::uint64_t>(cost + estimate(cell, index)), cell);
    }

    /// The most promising cell that has not been dealt with.
    std::optional<Cell> take(const Layout& layout) {
        while (!queue_.empty()) {
            const Cell cell = queue_.pop();
            if (!std::exchange(nodes_[layout.index(cell)].done, true)) return cell;
        }
        return std::nullopt;
    }

    /// Offers each neighbour that can be stepped to.
    template <class Estimate>
    void step_from(const Passage::Board& board, Cell cell, const Estimate& estimate) {
        const Layout& layout = board.layout();
        const std::uint32_t parent = layout.index(cell);
        const double cost = nodes_[parent].cost;
        for_each_way(board.steps(parent), [&](int way) {
            const Cell next = layout.neighbour(cell, way);
            const std::uint32_t next_index = layout.index(next);
            offer(next, next_index, cost + board.ground(next_index).cost * layout.length(way), parent, way, estimate);
        });
    }

private:
    ZeroArray<Node> nodes_;
    RisingQueue<Cell> queue_;
    std::uint16_t number_ = 0;
};

}  // namespace tw::nav
