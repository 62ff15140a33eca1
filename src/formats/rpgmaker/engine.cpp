#include "engine.hpp"

#include <fmt/format.h>

#include <tilewright/formats/rpgmaker.hpp>
#include <tilewright/world/tile.hpp>

namespace tw::rpg {

namespace {

constexpr std::array<Slot, 9> standard_slots{{{"A1", 2048, 768, {16, 12}, true},
                                              {"A2", 2816, 1536, {16, 12}, true},
                                              {"A3", 4352, 1536, {16, 8}, true},
                                              {"A4", 5888, 2304, {16, 15}, true},
                                              {"A5", 1536, 128, {8, 16}},
                                              {"B", 0, 256, {16, 16}},
                                              {"C", 256, 256, {16, 16}},
                                              {"D", 512, 256, {16, 16}},
                                              {"E", 768, 256, {16, 16}}}};

/// XP's one sheet of plain tiles is as long as its author likes, up to the greatest id that a Table holds.
constexpr std::array<Slot, 8> xp_slots{{{"tiles", 384, 32768 - 384, {8, 0}},
                                        {"auto1", 48, 48, {3, 4}, true},
                                        {"auto2", 96, 48, {3, 4}, true},
                                        {"auto3", 144, 48, {3, 4}, true},
                                        {"auto4", 192, 48, {3, 4}, true},
                                        {"auto5", 240, 48, {3, 4}, true},
                                        {"auto6", 288, 48, {3, 4}, true},
                                        {"auto7", 336, 48, {3, 4}, true}}};

constexpr void lay_out_water(Autotile& kind, int index) {
    kind.material = Material::water;
    if (index < 4) {
        kind.origin = {index < 2 ? 0 : 6, 3 * (index % 2)};
        kind.step = {index < 2 ? 2 : 0, 0};
        return;
    }
    kind.origin = {8 * (index / 4 % 2) + 6 * (index % 2), 6 * (index / 8) + 3 * (index / 2 % 2)};
    kind.step = {2, 0};
    if (index % 2 == 0) return;
    kind.material = Material::waterfall;
    kind.block = QuarterBlock::waterfall;
    kind.step = {0, 1};
}

constexpr Autotile standard_kind(std::uint32_t number) {
    Autotile kind{.number = number, .first_id = standard_slots[0].first_id + number * shapes_per_kind};
    while (!standard_slots[kind.slot].holds(kind.first_id)) ++kind.slot;
    kind.index = (kind.first_id - standard_slots[kind.slot].first_id) / shapes_per_kind;
    const int index = static_cast<int>(kind.index);
    const int row = index / 8;
    const bool side = row % 2 == 1;
    const std::array tops{0, 3 * row, 2 * row, 5 * (row / 2) + 3 * (row % 2)};
    kind.origin = {2 * (index % 8), tops[kind.slot]};
    if (kind.slot == 0) lay_out_water(kind, index);
    if (kind.slot < 2) return kind;
    kind.material = side ? Material::wall : kind.slot == 2 ? Material::roof : Material::wall_top;
    if (kind.material != Material::wall_top) kind.block = QuarterBlock::wall;
    return kind;
}

constexpr auto standard_kinds = [] {
    std::array<Autotile, 128> kinds{};
    for (std::uint32_t number = 0; number < kinds.size(); ++number) kinds[number] = standard_kind(number);
    return kinds;
}();

constexpr auto xp_kinds = [] {
    std::array<Autotile, 7> kinds{};
    for (std::uint32_t n = 0; n < kinds.size(); ++n)
        kinds[n] = {n, 0, xp_slots[n + 1].first_id, n + 1, Material::ground, QuarterBlock::wide_floor, {}, {3, 0}};
    return kinds;
}();

}  // namespace

const EngineFacts& facts_of(Engine engine) {
    static constexpr std::array<EngineFacts, 5> facts{{
        {"RPG Maker XP", "Graphics/Tilesets", "Graphics/Characters", "Graphics/Panoramas", {640, 480}, 3, 3, 0},
        {"RPG Maker VX", "Graphics/System", "Graphics/Characters", "Graphics/Parallaxes", {544, 416}, 3, 3, 4},
        {"RPG Maker VX Ace", "Graphics/Tilesets", "Graphics/Characters", "Graphics/Parallaxes", {544, 416}, 3, 4, 4},
        {"RPG Maker MV", "img/tilesets", "img/characters", "img/parallaxes", {816, 624}, 4, 6, 6},
        {"RPG Maker MZ", "img/tilesets", "img/characters", "img/parallaxes", {816, 624}, 4, 6, 6},
    }};
    return facts[static_cast<std::size_t>(engine)];
}

std::span<const Slot> slots_of(Engine engine) {
    return engine == Engine::xp ? std::span<const Slot>(xp_slots) : standard_slots;
}

std::optional<std::size_t> slot_holding(Engine engine, std::uint32_t id) {
    const auto slots = slots_of(engine);
    const auto found = std::ranges::find_if(slots, [&](const Slot& slot) { return slot.holds(id); });
    return found == slots.end() ? std::nullopt : std::optional<std::size_t>(found - slots.begin());
}

Cell place_on_sheet(const Slot& slot, std::uint32_t id) {
    const int index = static_cast<int>(id - slot.first_id);
    // A sheet that is 16 tiles wide is two strips of 8.
    return slot.tiles.width == 8 ? Cell{index % 8, index / 8} : Cell{index % 8 + 8 * (index / 128), index / 8 % 16};
}

std::span<const Autotile> kinds_of(Engine engine) {
    return engine == Engine::xp ? std::span<const Autotile>(xp_kinds) : standard_kinds;
}

const Autotile* kind_of(Engine engine, std::uint32_t id) {
    const auto kinds = kinds_of(engine);
    if (id < kinds[0].first_id) return nullptr;
    const std::size_t number = (id - kinds[0].first_id) / shapes_per_kind;
    return number < kinds.size() ? &kinds[number] : nullptr;
}

std::uint8_t blocking_sides(Engine engine, std::uint32_t id) {
    const Autotile* kind = kind_of(engine, id);
    if (!kind || kind->material != Material::wall_top || engine == Engine::vx) return side::all;
    const auto shape = static_cast<int>(id - kind->first_id);
    if (shape == sample_shape) return side::all;
    // A wall top can be walked along. Its lower edge is left to the wall below, so that a ladder can lead up there.
    const Borders rim = *borders_of(kind->block, shape);
    return (rim.left ? side::left : 0) | (rim.top ? side::up : 0) | (rim.right ? side::right : 0);
}

std::vector<int> frame_order(const Autotile& kind) {
    if (kind.step == Cell{}) return {0};
    if (kind.material == Material::waterfall) return {0, 1, 2};
    return {0, 1, 2, 1};
}

std::string name_of(Engine engine, const Autotile& kind) {
    const std::string_view sheet = slots_of(engine)[kind.slot].name;
    return engine == Engine::xp ? std::string(sheet) : fmt::format("{}:{}", sheet, kind.index);
}

std::vector<AutotileSheet> autotile_sheets() {
    std::vector<AutotileSheet> sheets;
    for (const Autotile& kind : standard_kinds) {
        if (kind.index == 0) sheets.push_back({standard_slots[kind.slot].name, standard_slots[kind.slot].tiles, {}});
        sheets.back().autotiles.push_back({kind.block, kind.origin, kind.step, frame_order(kind)});
    }
    return sheets;
}

}  // namespace tw::rpg
