// What a cell shows, and what a kind of tile means for drawing order and movement.
#pragma once

#include <cstdint>

namespace tw {

/// A tile's number among all the tilesets of its map, with its flips. The bits are those of a Tiled gid.
struct Tile {
    static constexpr std::uint32_t flip_x = 1U << 31;
    static constexpr std::uint32_t flip_y = 1U << 30;
    /// Swaps the axes, before the flips. On a hexagonal grid it turns the tile 60 degrees clockwise, after them.
    static constexpr std::uint32_t transpose = 1U << 29;
    /// On a hexagonal grid, turns the tile 120 degrees clockwise.
    static constexpr std::uint32_t turn_120 = 1U << 28;
    static constexpr std::uint32_t id_mask = turn_120 - 1;

    std::uint32_t bits = 0;

    constexpr std::uint32_t id() const { return bits & id_mask; }
    constexpr std::uint32_t flips() const { return bits & ~id_mask; }
    /// Id 0 is never drawn.
    constexpr bool empty() const { return id() == 0; }
    friend constexpr bool operator==(Tile, Tile) = default;
};

/// Sides of a square cell, as bits of a set.
namespace side {
inline constexpr std::uint8_t down = 1;
inline constexpr std::uint8_t left = 2;
inline constexpr std::uint8_t right = 4;
inline constexpr std::uint8_t up = 8;
inline constexpr std::uint8_t all = 15;
}  // namespace side

struct Traits {
    std::uint8_t blocked = 0;  ///< The sides that cannot be crossed, either way. `side::all` is a solid cell.
    bool see_through = false;  ///< Has no say in passage: the layers below decide.
    bool platform = false;     ///< Solid only from above.
    bool ladder = false;
    bool bush = false;
    bool counter = false;
    bool damage = false;
    bool blocks_boat = false;
    bool blocks_ship = false;
    bool blocks_landing = false;
    std::uint8_t flags = 0;     ///< Eight bits whose meaning is the game's own.
    std::uint16_t surface = 0;  ///< What lies underfoot: a terrain tag or a footstep sound. 0 is none.

    std::uint8_t pass = 0;       ///< Added to the layer's pass, so that the tile is drawn later.
    std::uint8_t sort_rows = 0;  ///< In the map's sorted pass, the tile sorts as if it stood this many rows lower.

    friend constexpr bool operator==(const Traits&, const Traits&) = default;
};

}  // namespace tw
