#include <tilewright/autotile/mask_tiler.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include <tilewright/core/hash.hpp>

#include "mask_tables.hpp"

namespace tw::masks {

namespace {

using Rooms = std::optional<std::span<const CellRect>>;

/// Chooses pools row by row, downward. It keeps the kinds of the rows around the current one.
class RowScanner {
public:
    RowScanner(const MaskTiler::Tables& tables, const TerrainGrid& grid, CellRect area, Rooms rooms)
        : tables_(tables),
          grid_(grid),
          rooms_(rooms),
          left_(area.x),
          y_(area.y),
          width_(area.width),
          stride_(area.width + 2 * margin + row_slack),
          ids_(stride_ * kept_rows),
          kinds_(stride_ * kept_rows),
          entries_(stride_) {
        for (int row = 0; row < 2 * margin; ++row) load_row(y_ - margin + row, row);
    }

    void next_row(std::span<Pool> pools) {
        if (row_ + margin == kept_rows) wind_back();
        load_row(y_ + margin, row_ + margin);
        const std::size_t start = row_ * stride_ + margin;
        look_up_pools(
            {&ids_[start], &kinds_[start], static_cast<std::ptrdiff_t>(stride_), tables_.joins, entries_.data()},
            tables_.entries.data(), pools);
        if (rooms_ || !tables_.all_tabled) revise(&ids_[start], pools);
        ++row_;
        ++y_;
    }

private:
    static constexpr int margin = 2;
    static constexpr int kept_rows = 16;

    void wind_back() {
        const auto kept = static_cast<std::ptrdiff_t>(stride_ * 2 * margin);
        std::copy(ids_.end() - kept, ids_.end(), ids_.begin());
        std::copy(kinds_.end() - kept, kinds_.end(), kinds_.begin());
        row_ = margin;
    }

    void load_row(int y, int row) {
        TerrainId* ids = &ids_[row * stride_];
        const CellRect area = grid_.area;
        const int first = left_ - margin;
        const int count = width_ + 2 * margin;
        const int inside = std::clamp(area.x - first, 0, count);
        const int past = std::clamp(area.right() - first, 0, count);
        const auto source = grid_.cells.subspan(
            static_cast<std::size_t>(std::clamp(y - area.y, 0, area.height - 1)) * area.width, area.width);
        std::fill_n(ids, inside, source.front());
        if (inside < past) std::copy_n(source.begin() + (first + inside - area.x), past - inside, ids + inside);
        std::fill(ids + past, ids + count, source.back());
        mark_kinds(ids, count, static_cast<TerrainId>(tables_.terrains.size()), tables_.own_kinds,
                   &kinds_[row * stride_]);
    }

    /// Settles the cells that the tables could not.
    void revise(const TerrainId* ids, std::span<Pool> pools) const {
        for (int x = 0; x < width_; ++x) {
            if (pools[x] == untabled)
                pools[x] = match({left_ + x, y_}, ids[x]);
            else if (rooms_ && entries_[x] == rim_entry && ids[x] != 0 && !terrain(ids[x]).interior.empty())
                pools[x] = interior_pool({left_ + x, y_}, ids[x]);
        }
    }

    const MaskTerrain& terrain(TerrainId id) const { return tables_.terrains[id - 1]; }

    TerrainId id_at(Cell cell) const {
        const TerrainId id = grid_.at(cell);
        return id <= tables_.terrains.size() ? id : 0;
    }

    Pool match(Cell cell, TerrainId self) const {
        const MaskTerrain& own = terrain(self);
        std::array<TerrainId, most_scan_cells> scan;
        ScanBits solid;
        bool all_connected = true;
        std::size_t next = 0;
        for (int dy = -own.scan.height / 2; dy <= own.scan.height / 2; ++dy)
            for (int dx = -own.scan.width / 2; dx <= own.scan.width / 2; ++dx, ++next) {
                const TerrainId id = scan[next] = id_at(cell + Cell{dx, dy});
                const bool connected = id == self || own.connects(self, id);
                all_connected = all_connected && connected;
                solid[next] = connected;
            }
        if (all_connected && !own.interior.empty()) return interior_pool(cell, self);

        const CompiledTerrain& compiled = tables_.compiled[self - 1];
        const auto passes = [&](BitRule::Letter letter) { return own.passes(letter.symbol, self, scan[letter.cell]); };
        const auto rule = std::ranges::find_if(compiled.rules, [&](const BitRule& candidate) {
            return (solid & candidate.fixed) == candidate.ones && std::ranges::all_of(candidate.letters, passes);
        });
        return rule == compiled.rules.end() ? Pool{} : compiled.pools[rule - compiled.rules.begin()];
    }

    Pool interior_pool(Cell cell, TerrainId self) const {
        const MaskTerrain& own = terrain(self);
        const auto joined = [&](int dx, int dy) {
            const Cell far = cell + Cell{dx, dy};
            const auto holds_both = [&](CellRect room) { return room.contains(cell) && room.contains(far); };
            return own.connects(self, id_at(far)) || (rooms_ && std::ranges::none_of(*rooms_, holds_both));
        };
        int depth = 0;
        for (; depth + 1 < std::ssize(own.interior); ++depth) {
            const int dx = own.scan.width / 2 + depth + 1;
            const int dy = own.scan.height / 2 + depth + 1;
            if (!joined(-dx, 0) || !joined(dx, 0) || !joined(0, -dy) || !joined(0, dy)) break;
        }
        return tables_.compiled[self - 1].pools[own.rules.size() + depth];
    }

    const MaskTiler::Tables& tables_;
    const TerrainGrid& grid_;
    Rooms rooms_;
    int left_;
    int y_;
    int width_;
    int row_ = margin;  ///< Where row `y_` is kept.
    std::size_t stride_;
    std::vector<TerrainId> ids_;
    std::vector<std::uint16_t> kinds_;
    std::vector<std::uint16_t> entries_;
};

}  // namespace

}  // namespace tw::masks

namespace tw {

std::span<const MaskTerrain> MaskTiler::terrains() const { return tables_->terrains; }

int MaskTiler::reach() const { return tables_->reach; }

void MaskTiler::choose_pools(const TerrainGrid& grid, CellRect area, std::span<Pool> pools,
                             std::optional<std::span<const CellRect>> rooms) const {
    if (area.empty()) return;
    masks::RowScanner scanner(*tables_, grid, area, rooms);
    for (std::size_t y = 0; std::cmp_less(y, area.height); ++y)
        scanner.next_row(pools.subspan(y * area.width, area.width));
}

void MaskTiler::choose_variants(std::span<const Pool> pools, CellRect area, std::uint32_t seed,
                                std::span<std::uint32_t> tiles) const {
    for (int y = 0; y < area.height && area.width > 0; ++y) {
        const std::size_t start = static_cast<std::size_t>(y) * area.width;
        masks::pick_variants(pools.subspan(start, area.width), {area.x, area.y + y}, seed, tables_->tiles.data(),
                             &tiles[start]);
    }
}

void MaskTiler::tile(const TerrainGrid& grid, std::uint32_t seed, std::span<std::uint32_t> tiles) const {
    const CellRect area = grid.area;
    if (area.empty()) return;
    masks::RowScanner scanner(*tables_, grid, area, {});
    std::vector<Pool> pools(area.width);
    for (int y = 0; y < area.height; ++y) {
        scanner.next_row(pools);
        choose_variants(pools, {area.x, area.y + y, area.width, 1}, seed,
                        tiles.subspan(static_cast<std::size_t>(y) * area.width));
    }
}

std::uint32_t MaskTiler::variant(Pool pool, Cell cell, std::uint32_t seed) const {
    return tables_->tiles[pool.first() + masks::variant_index(hash_cell(cell, seed), pool)];
}

std::span<const std::uint32_t> MaskTiler::tiles_of(Pool pool) const {
    return {tables_->tiles.data() + pool.first(), pool.size()};
}

Pool MaskTiler::pool(TerrainId terrain, std::size_t number) const {
    return tables_->compiled[terrain - 1].pools[number];
}

std::size_t MaskTiler::number_of(TerrainId terrain, Pool pool) const {
    const std::vector<Pool>& pools = tables_->compiled[terrain - 1].pools;
    return std::ranges::lower_bound(pools, pool.bits, {}, &Pool::bits) - pools.begin();
}

std::size_t MaskTiler::pool_slots() const { return tables_->tiles.size(); }

}  // namespace tw
