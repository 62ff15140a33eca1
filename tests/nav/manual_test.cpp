// The code that docs/library/movement.md quotes.
#include <map>

#include <tilewright/nav/collision.hpp>
#include <tilewright/nav/field.hpp>
#include <tilewright/nav/pathfinder.hpp>

#include "maps.hpp"

namespace tw::nav_test::manual {

struct Unit {
    Cell cell;
    std::vector<Cell> route;
    RectF box;
    Vec2 speed;
    int footstep = 0;
};

TEST(MovementManual, PathsRangesAndFlows) {
    Map map = Map::blank({}, {20, 10});
    map.add_tileset(test_tiles());
    map.add_tile_layer("water", ".", key);
    Unit ferry;
    tw::Pathfinder finder =
        tw::require(tw::Pathfinder::make(map, {.blocks = {{.layer = "water"}}, .costs = {{{.type = "mud"}, 3}}}));
    if (const auto path = finder.find({2, 3}, {17, 9})) ferry.route = path->cells;
    EXPECT_EQ(ferry.route.size(), 22);

    const Passage& passage = finder.passage();
    const Cell knight{10, 9};
    const Cell a{1, 0};
    const Cell b{0, 1};
    const std::vector<Cell> exits{{19, 0}};
    std::vector<Unit> crowd{{.cell = a}};
    std::map<Cell, double> labels;
    const tw::Field range = tw::reach(passage, knight, 5);  // all that 5 movement points reach
    for (const tw::Cell cell : range.cells()) labels[cell] = *range.distance(cell);

    tw::Field flow;  // one search steers a whole crowd
    flow.flow_to(passage, exits);
    for (Unit& unit : crowd) unit.cell = flow.next(unit.cell).value_or(unit.cell);

    const bool same_island = finder.regions().joined(a, b);
    EXPECT_EQ(labels.size(), 36);
    EXPECT_EQ(crowd[0].cell, (Cell{2, 0}));
    EXPECT_TRUE(same_island);
}

TEST(MovementManual, Collision) {
    const Map map = drawn(".~#");
    Unit hero{.box = {4, 4, 8, 8}, .speed = {100, 0}};
    const double seconds = 1;
    const tw::Collision walls = tw::require(tw::Collision::make(map));
    const tw::Slide slide = walls.move(hero.box, hero.speed * seconds);
    hero.box = slide.box;
    if (const auto floor = walls.underfoot(hero.box)) hero.footstep = floor->surface;
    EXPECT_EQ(hero.box.right(), 32);
    EXPECT_EQ(hero.footstep, 7);
}

}  // namespace tw::nav_test::manual
