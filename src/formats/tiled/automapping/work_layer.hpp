// A layer as the rules see it while they run. The map stays as it is until they are done.
#pragma once

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "rule_map.hpp"

namespace tw::tiled::automap {

/// Holds only the chunks that were written, so its cost does not depend on the size of the map.
class WorkLayer {
public:
    using Chunk = CellStore<Tile>::Chunk;
    static constexpr int side = CellStore<Tile>::chunk_side;

    /// Borrows the lowest layer of that name and kind, if the map has one.
    WorkLayer(const Map& map, Target target);

    const Target& target() const { return target_; }
    /// Null if the map lacks it.
    const Layer* original() const { return original_; }
    bool is_locked() const { return is_locked_; }

    /// Null if it is known to be empty.
    const Chunk* chunk_at(Cell cell) const;
    Tile at(Cell cell) const;

    /// After this, threads may write to these rows at once, each within its own row of chunks.
    void open_rows(int top, int bottom);
    Chunk& own_chunk(Cell cell);

    /// Calls `visit(corner, chunk)` for each chunk that may have changed.
    template <class Visit>
    void for_each_written(Visit visit) const {
        for (const auto& [y, strip] : strips_)
            for (const auto& [x, chunk] : strip) visit(Cell{x, y}, chunk);
    }

private:
    Target target_;
    const Layer* original_ = nullptr;
    bool is_locked_ = false;
    std::map<int, std::unordered_map<int, Chunk>> strips_;
};

/// Writes cells within one area, looking up each chunk only once.
class Pen {
public:
    Pen(WorkLayer& layer, CellRect area);

    Tile& operator[](Cell cell) {
        if (chunks_.empty()) [[unlikely]]
            chunks_.resize(span_.size().area());
        WorkLayer::Chunk*& chunk =
            chunks_[static_cast<std::size_t>((cell.y >> 5) - span_.y) * span_.width + ((cell.x >> 5) - span_.x)];
        if (!chunk) [[unlikely]]
            chunk = &layer_->own_chunk(cell);
        return (*chunk)[CellStore<Tile>::index_in_chunk(cell)];
    }

    /// Writes the cells from `start` rightward whose bits are set.
    void fill(Cell start, std::uint64_t places, Tile tile) {
        while (places != 0) {
            const int skipped = std::countr_zero(places);
            start.x += skipped;
            places >>= skipped;
            const int room = WorkLayer::side - (start.x & (WorkLayer::side - 1));
            const std::uint64_t all = (std::uint64_t{1} << room) - 1;
            Tile* const row = &(*this)[start];
            if ((places & all) == all)
                std::fill_n(row, room, tile);
            else
                for (std::uint64_t bits = places & all; bits != 0; bits &= bits - 1) row[std::countr_zero(bits)] = tile;
            places &= ~all;
        }
    }

private:
    static_assert(WorkLayer::side == 1 << 5);

    WorkLayer* layer_;
    CellRect span_;  ///< In chunks.
    std::vector<WorkLayer::Chunk*> chunks_;
};

}  // namespace tw::tiled::automap
