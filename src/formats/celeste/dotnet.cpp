#include "dotnet.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace tw::celeste {

namespace {

class IntroSort {
public:
    explicit IntroSort(std::span<const int> keys) : keys_(keys) {}

    void sort(std::span<std::size_t> items, int depth_left) const {
        if (items.size() < 2) return;
        if (items.size() <= 3) {
            order(items[0], items[1]);
            order(items[0], items.back());
            order(items[1], items.back());
        } else if (items.size() <= 16 || depth_left == 0) {
            // Where .NET would turn to heapsort, ties may differ. It takes keys made for the purpose to get there.
            std::ranges::stable_sort(items, {}, [&](std::size_t item) { return keys_[item]; });
        } else {
            const std::size_t pivot = partition(items);
            sort(items.first(pivot), depth_left - 1);
            sort(items.subspan(pivot + 1), depth_left - 1);
        }
    }

private:
    void order(std::size_t& a, std::size_t& b) const {
        if (keys_[a] > keys_[b]) std::swap(a, b);
    }

    std::size_t partition(std::span<std::size_t> items) const {
        const std::size_t last = items.size() - 1;
        order(items[0], items[last / 2]);
        order(items[0], items[last]);
        order(items[last / 2], items[last]);
        const int pivot = keys_[items[last / 2]];
        std::swap(items[last / 2], items[last - 1]);
        for (std::size_t low = 1, high = last - 2;; ++low, --high) {
            while (keys_[items[low]] < pivot) ++low;
            while (keys_[items[high]] > pivot) --high;
            std::swap(items[low], items[low < high ? high : last - 1]);
            if (low >= high) return low;
        }
    }

    std::span<const int> keys_;
};

}  // namespace

std::vector<std::size_t> dotnet_sort_order(std::span<const int> keys) {
    std::vector<std::size_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    IntroSort(keys).sort(order, 2 * static_cast<int>(std::bit_width(keys.size())));
    return order;
}

DotnetRandom::DotnetRandom(std::int32_t seed) {
    std::int32_t a = table_[55] = 161803398 - std::abs(seed);
    std::int32_t b = 1;
    for (int i = 1; i < 55; ++i) {
        table_[21 * i % 55] = b;
        a = std::exchange(b, lifted(a - b));
    }
    for (int round = 0; round < 4; ++round)
        for (int i = 1; i <= 55; ++i) table_[i] = lifted(table_[i] - table_[1 + (i + 30) % 55]);
}

}  // namespace tw::celeste
