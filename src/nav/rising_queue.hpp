// The queue of a best-first search, whose keys never fall below the last one taken.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace tw::nav {

/// Keys up to 32 steps ahead go to a ring of narrow buckets, each a short sorted list, and the rest to a binary heap.
/// Of equal keys the newest comes first, so a search that meets many equally good cells follows one of them to its end.
template <class Item>
class RisingQueue {
public:
    /// Call this first. `step` is about the least that a step costs, and matters only for speed.
    void reset(double step) {
        for (; filled_words_ != 0; filled_words_ &= filled_words_ - 1) {
            const int word = std::countr_zero(filled_words_);
            for (; filled_[word] != 0; filled_[word] &= filled_[word] - 1)
                heads_[word * 64 + std::countr_zero(filled_[word])] = none;
        }
        entries_.assign(1, {.key = std::numeric_limits<double>::infinity()});
        heap_.clear();
        free_ = none;
        pushed_ = 0;
        front_ = 0;
        last_ = 0;
        scale_ = buckets_per_step / step;
        reach_ = (bucket_count - 2) / scale_;
    }
    bool empty() const { return filled_words_ == 0 && heap_.empty(); }

    /// A key that is too low counts as the last one taken.
    void push(double key, Item item) {
        key = std::max(key, last_);
        if (free_ == none) add_free_entry();
        const unsigned bucket = bucket_of(key);
        std::uint32_t* link = &heads_[bucket];
        for (int passed = 0; entries_[*link].key < key && passed < longest_walk; ++passed) link = &entries_[*link].next;
        if (key - last_ >= reach_ || entries_[*link].key < key) {
            push_to_heap(key, item);
            return;
        }
        const std::uint32_t fresh = std::exchange(free_, entries_[free_].next);
        entries_[fresh] = {key, item, ++pushed_, std::exchange(*link, fresh)};
        filled_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
        filled_words_ |= std::uint64_t{1} << bucket / 64;
    }

    Item pop() {
        const unsigned bucket = first_filled();
        const std::uint32_t first = heads_[bucket];
        Entry& entry = entries_[first];
        if (!heap_.empty() && is_later(entry, heap_.front())) return pop_from_heap();
        front_ = bucket;
        last_ = entry.key;
        heads_[bucket] = std::exchange(entry.next, std::exchange(free_, first));
        filled_[bucket / 64] ^= std::uint64_t{heads_[bucket] == none} << bucket % 64;
        filled_words_ ^= std::uint64_t{filled_[bucket / 64] == 0} << bucket / 64;
        return entry.item;
    }

private:
    static constexpr unsigned bucket_count = 64 * 64;
    static constexpr double buckets_per_step = 128;
    static constexpr int longest_walk = 12;
    /// The first entry ends every list, and its key is infinite.
    static constexpr std::uint32_t none = 0;

    struct Entry {
        double key = 0;
        Item item{};
        std::uint32_t number = 0;
        std::uint32_t next = none;
    };

    static bool is_later(const Entry& a, const Entry& b) {
        return a.key != b.key ? a.key > b.key : a.number < b.number;
    }

    unsigned bucket_of(double key) const {
        // Beyond this, rounding could carry a key right round the ring.
        constexpr double highest = 0x1p48;
        return static_cast<unsigned>(static_cast<std::int64_t>(std::min(key * scale_, highest))) % bucket_count;
    }

    /// An empty one if all are.
    unsigned first_filled() const {
        if (const std::uint64_t ahead = filled_[front_ / 64] >> front_ % 64) return front_ + std::countr_zero(ahead);
        const int next = static_cast<int>(front_ / 64 + 1);
        const unsigned word = (next + std::countr_zero(std::rotr(filled_words_, next))) % 64U;
        return word * 64 + std::countr_zero(filled_[word]) % 64U;
    }

    [[gnu::noinline]] void add_free_entry() {
        free_ = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
    }

    [[gnu::noinline]] void push_to_heap(double key, Item item) {
        heap_.push_back({key, item, ++pushed_});
        std::ranges::push_heap(heap_, [](const Entry& a, const Entry& b) { return is_later(a, b); });
    }

    [[gnu::noinline]] Item pop_from_heap() {
        std::ranges::pop_heap(heap_, [](const Entry& a, const Entry& b) { return is_later(a, b); });
        const Entry entry = heap_.back();
        heap_.pop_back();
        last_ = entry.key;
        front_ = bucket_of(last_);
        return entry.item;
    }

    std::vector<Entry> entries_;
    std::uint32_t free_ = none;  ///< The list of unused entries.
    std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(bucket_count);
    /// A bit for each bucket that holds anything, and one for each word of those.
    std::array<std::uint64_t, bucket_count / 64> filled_{};
    std::uint64_t filled_words_ = 0;
    std::vector<Entry> heap_;

    std::uint32_t pushed_ = 0;
    unsigned front_ = 0;  ///< The bucket of `last_`.
    double last_ = 0;
    double scale_ = 1;
    double reach_ = 0;
};

}  // namespace tw::nav
