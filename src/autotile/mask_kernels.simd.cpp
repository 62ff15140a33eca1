#include "mask_kernels.hpp"

#include <tilewright/core/hash.hpp>

#include <tilewright/core/vector_unit.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask_kernels.simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::masks::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Shorts = hn::CappedTag<std::uint16_t, row_slack / 2>;
using Words = hn::CappedTag<std::uint32_t, row_slack / 4>;
using Indexes = hn::RebindToSigned<Words>;

namespace {

/// `usual` for every terrain that is not listed.
HWY_INLINE hn::Vec<Shorts> bits_of(hn::Vec<Shorts> ids, std::span<const TerrainBits> listed, hn::Vec<Shorts> usual) {
    const Shorts d;
    for (const TerrainBits entry : listed)
        usual = hn::IfThenElse(ids == hn::Set(d, entry.terrain), hn::Set(d, entry.bits), usual);
    return usual;
}

HWY_INLINE hn::Vec<Shorts> table_entry(const std::uint16_t* kinds, std::ptrdiff_t stride, hn::Vec<Shorts> joins) {
    const Shorts d;
    const auto zero = hn::Zero(d);
    const auto joined = [&](std::ptrdiff_t offset) HWY_ATTR { return hn::LoadU(d, kinds + offset) & joins; };
    auto apart = zero;
    // A true comparison is -1, so subtracting it shifts a one in.
    const auto shift_in = [&](std::ptrdiff_t offset)
                              HWY_ATTR { apart = apart + apart - hn::VecFromMask(d, joined(offset) == zero); };
    shift_in(stride + 1);
    shift_in(stride);
    shift_in(stride - 1);
    shift_in(1);
    shift_in(-1);
    shift_in(-stride + 1);
    shift_in(-stride);
    shift_in(-stride - 1);
    const auto cross = hn::Min(hn::Min(joined(-2), joined(2)), hn::Min(joined(-2 * stride), joined(2 * stride)));
    return hn::IfThenElse((apart | cross) == zero, hn::Set(d, rim_entry), apart);
}

}  // namespace

void mark_kinds(TerrainId* ids, std::size_t count, TerrainId last, std::span<const TerrainBits> own_kinds,
                std::uint16_t* kinds) {
    const Shorts d;
    for (std::size_t x = 0; x < count; x += hn::Lanes(d)) {
        auto id = hn::LoadU(d, ids + x);
        id = hn::IfThenZeroElse(id > hn::Set(d, last), id);
        hn::StoreU(id, d, ids + x);
        hn::StoreU(bits_of(id, own_kinds, hn::Min(id, hn::Set(d, common_kind))), d, kinds + x);
    }
}

void look_up_pools(const ScanRow& row, const Pool* tables, std::span<Pool> pools) {
    const Shorts d;
    for (std::size_t x = 0; x < pools.size(); x += hn::Lanes(d)) {
        const auto joins = bits_of(hn::LoadU(d, row.ids + x), row.joins, hn::Set(d, 0xffff));
        hn::StoreU(table_entry(row.kinds + x, row.stride, joins), d, row.entries + x);
    }
    // A gather is no quicker here than plain loads.
    const TerrainId* ids = row.ids;
    const std::uint16_t* entries = row.entries;
    Pool* out = pools.data();
    HWY_UNROLL(4)
    for (std::size_t x = 0, count = pools.size(); x < count; ++x)
        out[x] = tables[std::size_t{ids[x]} * table_entries + entries[x]];
}

void pick_variants(std::span<const Pool> pools, Cell start, std::uint32_t seed, const std::uint32_t* all_tiles,
                   std::uint32_t* tiles) {
    const Words d;
    const std::size_t lanes = hn::Lanes(d);
    const auto* bits = reinterpret_cast<const std::uint32_t*>(pools.data());
    // This is hash_cell, whose first step is a sum that grows evenly along the row.
    auto sum = (hn::Iota(d, 0) + hn::Set(d, static_cast<std::uint32_t>(start.x))) * hn::Set(d, 0x9e3779b1U) +
               hn::Set(d, static_cast<std::uint32_t>(start.y) * 0x85ebca77U + seed * 0xc2b2ae3dU);
    const auto step = hn::Set(d, static_cast<std::uint32_t>(lanes) * 0x9e3779b1U);
    std::size_t x = 0;
    for (; x + lanes <= pools.size(); x += lanes, sum += step) {
        auto hash = (sum ^ hn::ShiftRight<15>(sum)) * hn::Set(d, 0x2c1b3c6dU);
        hash = (hash ^ hn::ShiftRight<13>(hash)) * hn::Set(d, 0x297a2d39U);
        hash = hash ^ hn::ShiftRight<16>(hash);
        const auto pool = hn::LoadU(d, bits + x);
        const auto size = pool & hn::Set(d, (1U << Pool::size_bits) - 1);
        const auto index = hn::ShiftRight<32 - Pool::size_bits>(hn::ShiftRight<Pool::size_bits>(hash) * size);
        const auto slot = hn::ShiftRight<Pool::size_bits>(pool) + index;
        hn::StoreU(hn::GatherIndex(d, all_tiles, hn::BitCast(Indexes(), slot)), d, tiles + x);
    }
    for (; x < pools.size(); ++x) {
        const std::uint32_t hash = hash_cell(start + Cell{static_cast<int>(x), 0}, seed);
        tiles[x] = all_tiles[pools[x].first() + variant_index(hash, pools[x])];
    }
}

}  // namespace tw::masks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::masks {

void mark_kinds(TerrainId* ids, std::size_t count, TerrainId last, std::span<const TerrainBits> own_kinds,
                std::uint16_t* kinds) {
    TW_DISPATCH(mark_kinds)(ids, count, last, own_kinds, kinds);
}

void look_up_pools(const ScanRow& row, const Pool* tables, std::span<Pool> pools) {
    TW_DISPATCH(look_up_pools)(row, tables, pools);
}

void pick_variants(std::span<const Pool> pools, Cell start, std::uint32_t seed, const std::uint32_t* all_tiles,
                   std::uint32_t* tiles) {
    TW_DISPATCH(pick_variants)(pools, start, seed, all_tiles, tiles);
}

}  // namespace tw::masks
#endif
