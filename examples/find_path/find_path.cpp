// Builds a map in code, and prints the shortest way through it.
#include <cstdio>

#include <tilewright/nav/pathfinder.hpp>

int main() {
    tw::Map map = tw::Map::blank({.cell = {16, 16}}, {5, 3});
    tw::Tileset tiles = tw::Tileset::cut("tiles", tw::Sheet::from_image("tiles", tw::Image({32, 16})), {16, 16});
    tiles.traits = {{}, {.blocked = tw::side::all}};
    map.add_tileset(std::move(tiles));
    map.add_tile_layer("ground",
                       ".#...\n"
                       ".#.#.\n"
                       "...#.",
                       ".#");

    const auto finder = tw::Pathfinder::make(map);
    const auto path = finder ? finder->find({0, 0}, {4, 2}) : std::nullopt;
    if (!path) return 1;
    for (const tw::Cell cell : path->cells) std::printf("%d,%d ", cell.x, cell.y);
    std::printf("costs %g\n", path->length);
}
