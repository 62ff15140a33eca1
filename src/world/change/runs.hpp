// Comparing stores of cells, whether they hold tiles or plain numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include <tilewright/world/delta.hpp>

namespace tw {

/// Appends what differs in the chunk whose top left is `corner`.
template <class T>
void add_runs(const CellStore<T>& before, const CellStore<T>& after, Cell corner, std::vector<CellRun>& runs) {
    constexpr int side = CellStore<T>::chunk_side;
    static constexpr typename CellStore<T>::Chunk nothing{};
    const auto or_nothing = [](const auto* chunk) { return chunk ? chunk->data() : nothing.data(); };
    const T* old = or_nothing(before.chunk_at(corner));
    const T* now = or_nothing(after.chunk_at(corner));
    for (int y = 0; y < side && old != now; ++y, old += side, now += side) {
        if (std::memcmp(old, now, side * sizeof(T)) == 0) continue;
        for (int x = 0, end = 1; x < side; x = end++) {
            if (old[x] == now[x]) continue;
            while (end < side && old[end] == old[x] && now[end] == now[x]) ++end;
            runs.push_back({corner + Cell{x, y}, end - x, std::bit_cast<std::uint32_t>(old[x]),
                            std::bit_cast<std::uint32_t>(now[x])});
        }
    }
}

template <class T>
std::vector<CellRun> all_runs(const CellStore<T>& before, const CellStore<T>& after) {
    std::vector<CellRun> runs;
    for (const CellRect chunk : before.chunks()) add_runs(before, after, chunk.origin(), runs);
    for (const CellRect chunk : after.chunks())
        if (!before.chunk_at(chunk.origin())) add_runs(before, after, chunk.origin(), runs);
    return runs;
}

template <class T>
void write_run(CellStore<T>& store, const CellRun& run) {
    std::array<T, CellStore<T>::chunk_side> row;
    row.fill(std::bit_cast<T>(run.after));
    store.write_row(run.start, std::span<const T>(row).first(run.length));
}

inline void invert(std::vector<CellRun>& runs) {
    for (CellRun& run : runs) std::swap(run.before, run.after);
}

}  // namespace tw
