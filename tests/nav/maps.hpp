// Small maps drawn as text.
#pragma once

#include <tilewright/nav/passage.hpp>

#include "support/support.hpp"

namespace tw::nav_test {

/// Tile n + 1 is the nth of these: floor, wall, platform, ladder, a slope that rises to the right, the lower half of
/// a cell, mud (cost 3, surface 7), a cell closed on its right, and one that is entered from above and left downward.
inline constexpr std::string_view key = ".#-H/_~]v";

inline Tile tile_for(char character) { return {static_cast<std::uint32_t>(key.find(character) + 1)}; }

inline Tileset test_tiles() {
    Tileset tiles = Tileset::cut("tiles", Sheet::from_image("tiles", Image({16 * 9, 16})), {16, 16});
    tiles.traits = {{},
                    {.blocked = side::all, .flags = 1, .surface = 3},
                    {.platform = true},
                    {.ladder = true},
                    {},
                    {},
                    {.flags = 4, .surface = 7},
                    {.blocked = side::right}};
    tiles.details[4].collision = {{.kind = ShapeKind::polygon, .points = {{0, 16}, {16, 0}, {16, 16}}}};
    tiles.details[5].collision = {{.position = {0, 10}, .size = {16, 6}}};
    tiles.details[6] = {.type = "mud", .properties = {{"Move Cost", 3}, {"biome", "swamp"}}};
    tiles.details[8].properties = {{"enter_from", "up"}, {"exit_from", "down"}};
    return tiles;
}

inline Map drawn(std::string_view lines, const Grid& grid = {}) {
    const std::vector<std::string_view> rows = split_lines(lines);
    Map map = Map::blank(grid, {static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
    map.add_tileset(test_tiles());
    map.add_tile_layer("ground", lines, key);
    return map;
}

/// `.` for open cells, `#` for others inside the map and a space outside.
inline std::string open_cells(const Passage& passage) {
    std::string text;
    const CellRect bounds = passage.bounds();
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        if (y > bounds.y) text += '\n';
        for (int x = bounds.x; x < bounds.right(); ++x)
            text += passage.at({x, y}).is_open() ? '.' : (passage.at({x, y}).inside ? '#' : ' ');
    }
    return text;
}

inline std::string open_cells(const Map& map, const PassageOptions& options = {}) {
    return open_cells(require(Passage::make(map, options)));
}

}  // namespace tw::nav_test
