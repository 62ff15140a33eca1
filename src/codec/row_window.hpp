// Filtered rows that wait to be compressed, behind the earlier bytes that deflate may point back to.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

namespace tw {

class RowWindow {
public:
    /// How far deflate can point back.
    static constexpr std::uint32_t reach = 32 << 10;
    /// This many bytes before and after the rows may be read, and those after them written.
    static constexpr std::uint32_t margin = 128;

    explicit RowWindow(std::size_t most_pending)
        : memory_(std::make_unique_for_overwrite<std::uint8_t[]>(margin + reach + most_pending + margin)) {
        std::fill_n(memory_.get(), margin, 0);
    }

    /// Forgets all rows. The size of the next ones includes the filter's byte, if they have one.
    void start(std::uint32_t row_size) {
        row_size_ = row_size;
        dropped_ = first_ = end_ = 0;
    }
    /// Room for one more row.
    std::uint8_t* add_row() { return data() + (end_ += row_size_) - row_size_; }
    /// Before compressing, so that what an earlier band left here cannot change the output.
    void clear_margin() { std::fill_n(data() + end_, margin, 0); }
    /// After compressing: the pending rows become earlier bytes.
    void slide() {
        const std::uint32_t gone = end_ - std::min(end_, reach);
        std::shift_left(data(), data() + end_, gone);
        dropped_ += gone;
        first_ = end_ -= gone;
    }

    const std::uint8_t* data() const { return memory_.get() + margin; }
    std::uint8_t* data() { return memory_.get() + margin; }
    /// The pending rows lie between these offsets.
    std::uint32_t first() const { return first_; }
    std::uint32_t end() const { return end_; }
    std::span<const std::uint8_t> pending() const { return {data() + first_, data() + end_}; }
    std::uint32_t row_size() const { return row_size_; }
    /// How many bytes of the band came before `data()`.
    std::uint32_t dropped() const { return dropped_; }

private:
    std::unique_ptr<std::uint8_t[]> memory_;
    std::uint32_t row_size_ = 0;
    std::uint32_t dropped_ = 0;
    std::uint32_t first_ = 0;
    std::uint32_t end_ = 0;
};

}  // namespace tw
