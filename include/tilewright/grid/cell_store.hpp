// A value for every cell of an endless grid, stored only where it is not empty.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include <tilewright/core/geometry.hpp>

namespace tw {

/// Sparse chunks of 32x32 cells; `T{}` is empty. Copies share their chunks until one is written to, so a copy is
/// cheap and another thread may read it while this store changes.
template <class T>
class CellStore {
public:
    static constexpr int chunk_side = 32;
    using Chunk = std::array<T, chunk_side * chunk_side>;

    T at(Cell cell) const {
        const Chunk* chunk = chunk_at(cell);
        return chunk ? (*chunk)[index_in_chunk(cell)] : T{};
    }

    void set(Cell cell, T value) {
        if (at(cell) != value) writable_chunk(cell)[index_in_chunk(cell)] = value;
    }

    /// The cells from `start` rightward. Gives false if they are known to be all empty.
    bool read_row(Cell start, std::span<T> out) const {
        bool any = false;
        for_each_stretch(start, out, [&](Cell cell, std::span<T> part) {
            if (const Chunk* chunk = chunk_at(cell)) {
                std::copy_n(chunk->begin() + index_in_chunk(cell), part.size(), part.begin());
                any = true;
            } else {
                std::ranges::fill(part, T{});
            }
        });
        return any;
    }

    void write_row(Cell start, std::span<const T> values) {
        for_each_stretch(start, values, [&](Cell cell, std::span<const T> part) {
            if (std::ranges::any_of(part, [](T value) { return value != T{}; }) || chunk_at(cell))
                std::ranges::copy(part, writable_chunk(cell).begin() + index_in_chunk(cell));
        });
    }

    /// Row after row, `area.width` values each.
    void write(CellRect area, std::span<const T> values) {
        for (int y = 0; y < area.height; ++y)
            write_row({area.x, area.y + y}, values.subspan(static_cast<std::size_t>(y) * area.width, area.width));
    }

    /// The chunk that holds the cell, row after row; null if none is stored.
    const Chunk* chunk_at(Cell cell) const {
        const auto found = chunks_.find(key_of(cell));
        return found == chunks_.end() ? nullptr : found->second.get();
    }
    static constexpr int index_in_chunk(Cell cell) {
        return (cell.y & (chunk_side - 1)) * chunk_side + (cell.x & (chunk_side - 1));
    }

    /// The stored chunks, top to bottom and then left to right. A chunk whose cells were all cleared may be among them.
    std::vector<CellRect> chunks() const {
        std::vector<CellRect> areas;
        areas.reserve(chunks_.size());
        for (const auto& entry : chunks_) areas.push_back(area_of(entry.first));
        std::ranges::sort(areas, [](CellRect a, CellRect b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
        return areas;
    }

    /// A box around all that was ever stored, in whole chunks. Costs nothing.
    CellRect extent() const { return extent_; }

    /// The smallest box around the cells that are not empty.
    CellRect used_bounds() const {
        CellRect bounds;
        for_each([&](Cell cell, T) { bounds = bounds.united({cell.x, cell.y, 1, 1}); });
        return bounds;
    }

    /// Calls `visit(cell, value)` for each cell that is not empty, chunk by chunk.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const CellRect area : chunks()) {
            const Chunk& chunk = *chunk_at(area.origin());
            for (int i = 0; i < chunk_side * chunk_side; ++i)
                if (chunk[i] != T{}) visit(Cell{area.x + i % chunk_side, area.y + i / chunk_side}, chunk[i]);
        }
    }

    /// The cells that differ, in reading order. Chunks that the two stores share cost nothing.
    std::vector<Cell> differences(const CellStore& other) const {
        std::vector<Cell> cells;
        const auto compare = [&](CellRect area, const Chunk& chunk, const Chunk* twin) {
            for (int i = 0; &chunk != twin && i < chunk_side * chunk_side; ++i)
                if (chunk[i] != (twin ? (*twin)[i] : T{}))
                    cells.push_back({area.x + i % chunk_side, area.y + i / chunk_side});
        };
        for (const auto& [key, chunk] : chunks_) compare(area_of(key), *chunk, other.chunk_at(area_of(key).origin()));
        for (const auto& [key, chunk] : other.chunks_)
            if (!chunks_.contains(key)) compare(area_of(key), *chunk, nullptr);
        std::ranges::sort(cells, [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
        return cells;
    }

    friend bool operator==(const CellStore& a, const CellStore& b) { return a.is_within(b) && b.is_within(a); }

private:
    bool is_within(const CellStore& other) const {
        static constexpr Chunk nothing{};
        return std::all_of(chunks_.begin(), chunks_.end(), [&](const auto& entry) {
            const Chunk* twin = other.chunk_at(area_of(entry.first).origin());
            return twin == entry.second.get() || *entry.second == (twin ? *twin : nothing);
        });
    }

    static constexpr std::uint64_t key_of(Cell cell) {
        constexpr std::uint32_t corner = ~std::uint32_t{chunk_side - 1};
        return std::uint64_t{static_cast<std::uint32_t>(cell.y) & corner} << 32 |
               (static_cast<std::uint32_t>(cell.x) & corner);
    }
    static constexpr CellRect area_of(std::uint64_t key) {
        return {static_cast<int>(key), static_cast<int>(key >> 32), chunk_side, chunk_side};
    }

    template <class Span, class Visit>
    static void for_each_stretch(Cell start, Span row, Visit visit) {
        while (!row.empty()) {
            const auto count = std::min<std::size_t>(row.size(), chunk_side - (start.x & (chunk_side - 1)));
            visit(start, row.first(count));
            row = row.subspan(count);
            start.x += static_cast<int>(count);
        }
    }

    Chunk& writable_chunk(Cell cell) {
        std::shared_ptr<Chunk>& chunk = chunks_[key_of(cell)];
        if (!chunk) {
            chunk = std::make_shared<Chunk>();
            extent_ = extent_.united(area_of(key_of(cell)));
        } else if (chunk.use_count() > 1) {
            chunk = std::make_shared<Chunk>(*chunk);
        }
        return *chunk;
    }

    std::unordered_map<std::uint64_t, std::shared_ptr<Chunk>> chunks_;
    CellRect extent_;
};

}  // namespace tw
