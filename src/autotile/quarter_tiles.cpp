#include <tilewright/autotile/quarter_tiles.hpp>

namespace tw {

namespace quarter_tiles {
namespace {

/// Sides count clockwise from the left and corners from the top left, so corner n lies between sides n and n + 1.
constexpr int floor_shape(Borders borders) {
    const std::array sides{borders.left, borders.top, borders.right, borders.bottom};
    const std::array corners{borders.top_left, borders.top_right, borders.bottom_right, borders.bottom_left};
    const auto corner = [&](int n) { return corners[n % 4] ? 1 : 0; };
    const auto first = [&](bool bordered) {
        return static_cast<int>(std::ranges::find(sides, bordered) - sides.begin());
    };

    switch (std::ranges::count(sides, true)) {
        case 0: return corner(0) + 2 * corner(1) + 4 * corner(2) + 8 * corner(3);
        case 1: return 16 + 4 * first(true) + corner(first(true) + 1) + 2 * corner(first(true) + 2);
        case 2: {
            if (borders.left == borders.right) return borders.left ? 32 : 33;
            const int side = borders.bottom && borders.left ? 3 : first(true);
            return 34 + 2 * side + corner(side + 2);
        }
        case 3: return 45 - first(false);
        default: return 46;
    }
}

constexpr Borders from_bits(int bits) {
    const auto bit = [&](int n) { return (bits >> n & 1) != 0; };
    return {bit(0), bit(1), bit(2), bit(3), bit(4), bit(5), bit(6), bit(7)};
}

constexpr auto floor_borders = [] {
    std::array<Borders, 48> table{};
    // Downward, so that of all the neighbourhoods of a shape the one without idle corners is kept.
    for (int bits = 255; bits >= 0; --bits) table[floor_shape(from_bits(bits))] = from_bits(bits);
    table[sample_shape] = from_bits(15);
    return table;
}();

/// Along one axis of an island, the half tile that a cell's first or second half is taken from.
int half_of_island(int tiles, int half, bool border_before, bool border_after) {
    const int last = 2 * tiles - 2 + half;
    if (half == 0 ? border_before : border_after) return half == 0 ? 0 : last;
    if (tiles == 2) return 2 - half;
    // A wider island has whole tiles for its edges, so a border also claims the far half of the cell.
    return border_before ? half : border_after ? last : 2 + half;
}

Cell quarter_of(QuarterBlock block, Borders borders, Cell half) {
    const int island = block_size(block).width;
    const Cell in_island{half_of_island(island, half.x, borders.left, borders.right),
                         half_of_island(island, half.y, borders.top, borders.bottom)};
    if (block == QuarterBlock::waterfall) return {in_island.x, half.y};
    if (block == QuarterBlock::wall) return in_island;
    const std::array corners{borders.top_left, borders.top_right, borders.bottom_left, borders.bottom_right};
    return corners[half.x + 2 * half.y] ? half + Cell{2 * island - 2, 0} : in_island + Cell{0, 2};
}

}  // namespace
}  // namespace quarter_tiles

Size block_size(QuarterBlock block) {
    constexpr std::array<Size, 4> sizes{{{2, 3}, {2, 2}, {2, 1}, {3, 4}}};
    return sizes[static_cast<std::size_t>(block)];
}

int shape_count(QuarterBlock block) {
    return block == QuarterBlock::wall ? 16 : block == QuarterBlock::waterfall ? 4 : 48;
}

int shape_of(QuarterBlock block, Borders borders) {
    if (block == QuarterBlock::waterfall) return borders.left + 2 * borders.right;
    if (block == QuarterBlock::wall) return borders.left + 2 * borders.top + 4 * borders.right + 8 * borders.bottom;
    return quarter_tiles::floor_shape(borders);
}

std::optional<Borders> borders_of(QuarterBlock block, int shape) {
    if (shape < 0 || shape >= shape_count(block)) return std::nullopt;
    if (block == QuarterBlock::waterfall) return Borders{.left = (shape & 1) != 0, .right = (shape & 2) != 0};
    return block == QuarterBlock::wall ? quarter_tiles::from_bits(shape) : quarter_tiles::floor_borders[shape];
}

std::optional<Quarters> quarters_of(QuarterBlock block, int shape) {
    const std::optional<Borders> borders = borders_of(block, shape);
    if (!borders) return std::nullopt;
    Quarters quarters{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
    if (shape != sample_shape)
        for (Cell& quarter : quarters) quarter = quarter_tiles::quarter_of(block, *borders, quarter);
    return quarters;
}

}  // namespace tw
