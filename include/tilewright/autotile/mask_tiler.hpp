// Mask rules, compiled. Which pool a cell gets is one step, and which of its tiles shows is another.
//
//     const auto tiler = tw::MaskTiler::compile({rock, moss});  // terrains 1 and 2
//     std::vector<std::uint32_t> tiles(cells.size());
//     tiler->tile({.area = {0, 0, 40, 23}, .cells = cells}, seed, tiles);
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tilewright/autotile/mask_rules.hpp>
#include <tilewright/core/finding.hpp>

namespace tw {

/// The tiles that a cell may show, as a stretch of the tiler's one list. The default is no pool at all.
struct Pool {
    static constexpr int size_bits = 12;
    std::uint32_t bits = 0;

    /// Differs from pool to pool, and is below `MaskTiler::pool_slots()`.
    constexpr std::uint32_t first() const { return bits >> size_bits; }
    constexpr std::uint32_t size() const { return bits & ((1U << size_bits) - 1); }
    constexpr explicit operator bool() const { return bits != 0; }
    friend constexpr bool operator==(Pool, Pool) = default;
};

/// Never changes once made, is cheap to copy, and may be used from several threads.
class MaskTiler {
public:
    /// The first terrain has id 1. In a grid, an id past the last terrain counts as air.
    [[nodiscard]] static Result<MaskTiler> compile(std::vector<MaskTerrain> terrains);

    std::span<const MaskTerrain> terrains() const;
    /// How many cells away a change can alter a cell's pool.
    int reach() const;

    /// The pool of each cell of `area`, row after row; none for air, and where no rule matches.
    /// With `rooms`, a cell past the scan counts as connected unless one room holds both it and the cell in question,
    /// so that the interior runs up to a room's edge.
    void choose_pools(const TerrainGrid& grid, CellRect area, std::span<Pool> pools,
                      std::optional<std::span<const CellRect>> rooms = {}) const;
    /// A tile from each pool, by a hash of the cell and the seed; 0 where there is none.
    void choose_variants(std::span<const Pool> pools, CellRect area, std::uint32_t seed,
                         std::span<std::uint32_t> tiles) const;
    /// Both steps for a whole grid.
    void tile(const TerrainGrid& grid, std::uint32_t seed, std::span<std::uint32_t> tiles) const;

    /// What `choose_variants` gives for one cell.
    std::uint32_t variant(Pool pool, Cell cell, std::uint32_t seed) const;
    std::span<const std::uint32_t> tiles_of(Pool pool) const;
    /// A terrain's pool by its number there, and back.
    Pool pool(TerrainId terrain, std::size_t number) const;
    std::size_t number_of(TerrainId terrain, Pool pool) const;
    std::size_t pool_slots() const;

    struct Tables;

private:
    explicit MaskTiler(std::shared_ptr<const Tables> tables) : tables_(std::move(tables)) {}

    std::shared_ptr<const Tables> tables_;
};

}  // namespace tw
