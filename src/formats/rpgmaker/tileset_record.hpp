// A tileset as a data file holds it, and what its numbers mean.
#pragma once

#include <algorithm>

#include <tilewright/formats/tileset_list.hpp>

#include "data_file.hpp"
#include "engine.hpp"

namespace tw::rpg {

/// VX has one tileset, whose flags are in System. It goes by this id.
inline constexpr int vx_tileset_id = 1;

/// The tables are indexed by tile id, and may be short: what they lack is 0.
struct TilesetRecord : TilesetSummary {
    Engine engine = Engine::vx_ace;
    std::vector<std::uint32_t> flags;
    std::vector<std::uint32_t> priorities;  ///< These two are XP's.
    std::vector<std::uint32_t> terrain_tags;

    /// With no name and no sheets, and the flags that suit the standard layout.
    static TilesetRecord blank(Engine engine, int id);
    static TilesetRecord of_vx(std::vector<std::uint32_t> flags);
    /// Nothing if there is no such tileset. `root` is that of Tilesets, or for VX that of System.
    static std::optional<TilesetRecord> read(Engine engine, Datum root, int id);
    static std::vector<TilesetRecord> read_all(Engine engine, Datum root);

    bool is_blank() const { return name.empty() && std::ranges::all_of(sheets, &std::string::empty); }
    /// How many ids it has flags or art for, not counting the rows of an XP sheet that lack flags.
    std::uint32_t id_count() const;
    std::uint32_t flags_of(std::uint32_t tile) const { return tile < flags.size() ? flags[tile] : 0; }
    Traits traits_of(std::uint32_t tile) const;
    /// Whether it is drawn as a table, with legs.
    bool is_table(std::uint32_t tile) const;

    void set_flags(std::uint32_t tile, std::uint32_t value);
    /// Refuses what the engine has no flag for. Bits that mean nothing stay as they are.
    void set_traits(std::uint32_t tile, Traits traits);
};

/// The names of the fields that hold a tileset's tables.
std::vector<std::string_view> table_fields(Engine engine);

}  // namespace tw::rpg
