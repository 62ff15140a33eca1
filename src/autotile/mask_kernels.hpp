// The vector loops of MaskTiler. Each works on one row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tilewright/autotile/mask_tiler.hpp>

namespace tw::masks {

/// How far past its end a scratch row may be read and written, in cells.
inline constexpr std::size_t row_slack = 128;

/// A terrain's table has an entry for each set of neighbours that are not connected, the top left one in bit 0.
/// Entry 0 is deep inside; one more at the end is for the rim, where a cell two steps away is not connected.
inline constexpr std::uint32_t rim_entry = 256;
inline constexpr std::uint32_t table_entries = 257;

/// Terrains that some rule tells apart have a bit each. All others share this one, and air has none.
inline constexpr std::uint16_t common_kind = 1;

struct TerrainBits {
    TerrainId terrain = 0;
    std::uint16_t bits = 0;
};

/// Turns ids above `last` into air, and gives each cell its kind. Both rows are scratch.
void mark_kinds(TerrainId* ids, std::size_t count, TerrainId last, std::span<const TerrainBits> own_kinds,
                std::uint16_t* kinds);

struct ScanRow {
    const TerrainId* ids;
    const std::uint16_t* kinds;  ///< With two more cells and rows on every side.
    std::ptrdiff_t stride;
    std::span<const TerrainBits> joins;  ///< The kinds that a terrain connects to, if not to all.
    std::uint16_t* entries;              ///< Scratch.
};
void look_up_pools(const ScanRow& row, const Pool* tables, std::span<Pool> pools);

/// The same picks as `variant_index`, for the cells from `start` rightward.
void pick_variants(std::span<const Pool> pools, Cell start, std::uint32_t seed, const std::uint32_t* all_tiles,
                   std::uint32_t* tiles);

constexpr std::uint32_t variant_index(std::uint32_t hash, Pool pool) {
    return ((hash >> Pool::size_bits) * pool.size()) >> (32 - Pool::size_bits);
}

}  // namespace tw::masks
