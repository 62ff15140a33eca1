// What differs between the RPG Makers, and how they number their tiles.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/autotile/quarter_tiles.hpp>

namespace tw::rpg {

enum class Engine { xp, vx, vx_ace, mv, mz };

constexpr bool uses_json(Engine engine) { return engine >= Engine::mv; }

/// How many maps, or tilesets, the editor holds.
constexpr int most_entries(Engine engine) { return engine == Engine::mz ? 2000 : 999; }
constexpr bool is_marshal(std::string_view extension) {
    return extension == ".rvdata2" || extension == ".rvdata" || extension == ".rxdata";
}
/// MV stands for MZ too: only their System tells them apart.
constexpr Engine engine_of(std::string_view extension) {
    if (extension == ".json") return Engine::mv;
    return extension == ".rxdata" ? Engine::xp : extension == ".rvdata" ? Engine::vx : Engine::vx_ace;
}

struct EngineFacts {
    std::string_view name;
    std::string_view tileset_folder;
    std::string_view character_folder;
    std::string_view parallax_folder;
    Size screen;
    int tile_layers = 3;
    int planes = 3;  ///< In a map's table: the tile layers, then shadows and regions.
    int lift = 0;    ///< Pixels by which a character stands above its cell's bottom edge.
};
const EngineFacts& facts_of(Engine engine);

/// The order of drawing, as passes.
namespace pass {
inline constexpr std::uint8_t ground = 0;
inline constexpr std::uint8_t walkers = 1;
inline constexpr std::uint8_t stars = 2;
inline constexpr std::uint8_t overhead = 3;
inline constexpr std::uint8_t fog = 4;
}  // namespace pass

inline constexpr std::uint32_t shapes_per_kind = 48;
inline constexpr std::uint32_t standard_id_count = 8192;

/// One of a tileset's sheets, and the ids that are cut from it.
struct Slot {
    std::string_view name;
    std::uint32_t first_id = 0;
    std::uint32_t count = 0;
    Size tiles;  ///< The sheet's standard size.
    bool autotiles = false;

    constexpr bool holds(std::uint32_t id) const { return id >= first_id && id - first_id < count; }
};
/// In the order of a tileset's sheet names.
std::span<const Slot> slots_of(Engine engine);
std::optional<std::size_t> slot_holding(Engine engine, std::uint32_t id);
/// Where a plain tile lies on its sheet, in tiles.
Cell place_on_sheet(const Slot& slot, std::uint32_t id);

enum class Material { water, waterfall, ground, roof, wall, wall_top };

/// An autotile: 48 ids in a row, one for each shape.
struct Autotile {
    std::uint32_t number = 0;  ///< Among all the tileset's kinds.
    std::uint32_t index = 0;   ///< On its sheet.
    std::uint32_t first_id = 0;
    std::size_t slot = 0;
    Material material = Material::ground;
    QuarterBlock block = QuarterBlock::floor;
    Cell origin;  ///< Of its block on the sheet, in tiles.
    Cell step;    ///< From one frame's block to the next; zero if it is still.

    bool is_wet() const { return material == Material::water || material == Material::waterfall; }
    bool casts_shadow() const { return material >= Material::roof; }
    /// Whether it is one of the A2 kinds that are laid over other ground.
    bool is_overlay() const { return block == QuarterBlock::floor && material == Material::ground && index % 8 >= 4; }
};
std::span<const Autotile> kinds_of(Engine engine);
/// Null for a plain tile.
const Autotile* kind_of(Engine engine, std::uint32_t id);
/// Which of its frames are shown, in turn. Not for XP, where the picture decides.
std::vector<int> frame_order(const Autotile& kind);
/// The sides that the editor closes when the tile is marked as blocked.
std::uint8_t blocking_sides(Engine engine, std::uint32_t id);
/// `A2:3` is the fourth kind on sheet A2.
std::string name_of(Engine engine, const Autotile& kind);

}  // namespace tw::rpg
