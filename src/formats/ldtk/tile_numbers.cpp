#include "tile_numbers.hpp"

#include <array>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/core/text.hpp>

namespace tw::ldtk {

namespace {

constexpr std::string_view stack_prefix = "stack.";
constexpr std::array<std::string_view, 4> flip_endings{"", "x", "y", "xy"};

}  // namespace

std::string spell_tile(Tile tile, std::uint32_t first_id) {
    return tile.empty() ? "-" : fmt::format("{}{}", std::int64_t{tile.id()} - first_id, flip_endings[flips_of(tile)]);
}

std::optional<Tile> parse_tile(std::string_view text, std::uint32_t first_id) {
    if (text == "-") return Tile{};
    int flips = 3;
    while (!text.ends_with(flip_endings[flips])) --flips;
    const auto id = parse_number<std::uint32_t>(text.substr(0, text.size() - flip_endings[flips].size()));
    if (!id || *id >= Tile::id_mask / 2) return std::nullopt;
    return flipped({*id + first_id}, flips);
}

std::string spell_stack(std::span<const Tile> stack, std::uint32_t first_id) {
    return fmt::to_string(
        fmt::join(stack | std::views::transform([=](Tile tile) { return spell_tile(tile, first_id); }), " "));
}

std::vector<Tile> parse_stack(std::string_view text) {
    std::vector<Tile> stack;
    for (const std::string_view word : split(trim(text), ' ')) {
        const std::optional<Tile> tile = parse_tile(word, 1);
        if (!tile || tile->empty()) return {};
        stack.push_back(*tile);
    }
    return stack;
}

std::string stack_name(Cell cell) { return fmt::format("{}{},{}", stack_prefix, cell.x, cell.y); }

std::optional<Cell> stacked_cell(std::string_view field_name) {
    return field_name.starts_with(stack_prefix) ? parse_pair<Cell>(field_name.substr(stack_prefix.size()), ',')
                                                : std::nullopt;
}

Numbers renumbered(const Numbers& cells, int by) {
    if (by == 0) return cells;
    Numbers moved;
    cells.for_each([&](Cell cell, std::uint32_t number) { moved.set(cell, number + by); });
    return moved;
}

}  // namespace tw::ldtk
