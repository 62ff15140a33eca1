#include <random>

#include <tilewright/nav/collision.hpp>

#include "maps.hpp"

namespace tw::nav_test {

namespace {

Collision side_view(std::string_view lines) {
    Map map = drawn(lines);
    map.movement.side_view = true;
    return require(Collision::make(map));
}

}  // namespace

TEST(Collision, NoSpeedTunnelsThroughAWall) {
    const Collision walls = side_view("......#..");
    for (const double speed : {100.0, 1e4, 1e9, 1e15}) {
        const Hit hit = walls.sweep({1, 1, 6, 6}, {speed, 0}).value();
        EXPECT_EQ(hit.position, (Vec2{90, 1}));
        EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
        EXPECT_EQ(hit.cell, (Cell{6, 0}));
    }
    EXPECT_EQ(walls.sweep({1e7, 1, 6, 6}, {-1e9, 0}).value().position, (Vec2{112, 1}));
    EXPECT_FALSE(walls.sweep({1, 1, 6, 6}, {88, 0}));
    EXPECT_FALSE(walls.sweep({1, 1, 6, 6}, {-1e15, 0}));
    EXPECT_FALSE(walls.sweep({1, 1, 6, 6}, {std::nan(""), 0}));
}

TEST(Collision, ABoxSlidesOverTheSeamsOfAFloorAndStopsAtAWall) {
    const Collision walls = side_view(".....#\n######");
    RectF box{0, 8, 8, 8};
    for (int frame = 1; frame <= 18; ++frame) {
        const Slide slide = walls.move(box, {4, 1});
        box = slide.box;
        ASSERT_EQ(box, (RectF{4.0 * frame, 8, 8, 8}));
    }
    EXPECT_EQ(walls.move(box, {4, 1}).touched, side::down | side::right);
    EXPECT_EQ(walls.move(box, {4, 1}).box, box);
}

TEST(Collision, ABoxFitsAGapOfExactlyItsSize) {
    EXPECT_EQ(side_view("...\n#.#\n...").move({16, 0, 16, 16}, {0, 32}).box.y, 32);
}

TEST(Collision, APlatformHoldsOnlyWhatComesDownOnIt) {
    const Collision walls = side_view("...\n.-.\n...");
    EXPECT_EQ(walls.move({20, 0, 8, 8}, {0, 500}).box.y, 8);
    EXPECT_TRUE(walls.sweep({20, 0, 8, 8}, {0, 500})->platform);
    EXPECT_EQ(walls.move({20, 0, 8, 8}, {0, 30}, Platforms::drop_through).box.y, 30);
    EXPECT_FALSE(walls.sweep({20, 36, 8, 8}, {0, -36}));
    EXPECT_FALSE(walls.sweep({0, 12, 8, 8}, {40, 0}));
    EXPECT_FALSE(walls.sweep({20, 12, 8, 8}, {0, 20}));
    EXPECT_FALSE(walls.overlaps({20, 12, 8, 8}));
}

TEST(Collision, ABoxClimbsASlopeAndRestsOnAPartTile) {
    const Collision walls = side_view(".....\n./##_\n#####");
    RectF box{0, 24, 8, 8};
    for (int frame = 0; frame < 24; ++frame) box = walls.move(box, {3, 0.5}).box;
    EXPECT_GT(box.x, 34);
    EXPECT_EQ(box.bottom(), 16);
    EXPECT_EQ(walls.move({68, 0, 8, 8}, {0, 99}).box.bottom(), 26);
}

TEST(Collision, AMovingBoxNeverEndsInsideAnything) {
    std::mt19937 random(3);
    const auto within = [&](double size) { return (static_cast<double>(random() % 20001) / 10000 - 1) * size; };
    for (const Grid& grid :
         {Grid{}, Grid{.kind = GridKind::isometric, .cell = {32, 16}},
          Grid{.kind = GridKind::hexagonal, .cell = {20, 20}, .hex_side = 10},
          Grid{.kind = GridKind::hexagonal, .cell = {20, 20}, .stagger = Stagger::columns, .hex_side = 10}}) {
        const Collision walls = require(Collision::make(drawn(".......\n.#..]..\n...../.\n.._..#.\n/..#...", grid)));
        RectF box = RectF{grid.center({3, 1}).x, grid.center({3, 1}).y, 0, 0}.grown(2.35);
        int contacts = 0;
        for (int frame = 0; frame < 300; ++frame) {
            const double speed = frame % 3 ? 12 : 300;
            const Slide slide = walls.move(box, {within(speed), within(speed)});
            box = slide.box;
            contacts += slide.touched != 0 ? 1 : 0;
            ASSERT_FALSE(walls.overlaps(box)) << box << " in frame " << frame;
        }
        EXPECT_GT(contacts, 80);
    }
}

TEST(Collision, RaysStopAtTheFirstSurface) {
    const Collision walls = side_view("...#\n...#\n./-.");
    const Hit hit = walls.cast_ray({8, 16}, {200, 16}).value();
    EXPECT_NEAR(hit.position.x, 48, 1e-9);
    EXPECT_NEAR(hit.time, 40.0 / 192, 1e-6);
    EXPECT_NEAR(walls.cast_ray({20, 0}, {20, 99})->position.y, 44, 1e-4);
    EXPECT_EQ(walls.cast_ray({56, 8}, {0, 8})->time, 0);
    EXPECT_FALSE(walls.cast_ray({48, 8}, {0, 8}));
    EXPECT_TRUE(walls.cast_ray({40, 0}, {40, 47})->platform);
    EXPECT_TRUE(walls.can_see({40, 0}, {40, 47}));
    EXPECT_FALSE(side_view(".#\n#.").can_see({8, 8}, {24, 24}));
}

TEST(Collision, UnderfootIsWhatTheBoxStandsOn) {
    const Collision walls = side_view("...\n#..");
    EXPECT_EQ(walls.underfoot({14, 8, 8, 8})->surface, 3);
    EXPECT_FALSE(walls.underfoot({16, 8, 8, 8}));
    EXPECT_FALSE(walls.underfoot({4, 6, 8, 8}));
    EXPECT_EQ(require(Collision::make(drawn("..\n.~"))).underfoot({20, 8, 8, 12})->surface, 7);
}

TEST(Collision, TheOutsideIsSolidFromAboveAndChangesShowAtOnce) {
    Collision walls = require(Collision::make(drawn("...")));
    EXPECT_EQ(walls.move({4, 4, 8, 8}, {999, 0}).box.right(), 48);
    walls.passage().set({1, 0}, Ground::wall());
    EXPECT_EQ(walls.move({4, 4, 8, 8}, {999, 0}).box.right(), 16);
}

TEST(Collision, SolidCellsMergeIntoFewRectangles) {
    const Collision walls = side_view("####.\n####-\n#../#");
    EXPECT_THAT(walls.solid_rectangles(),
                testing::ElementsAre(CellRect{0, 0, 4, 2}, CellRect{0, 2, 1, 1}, CellRect{4, 2, 1, 1}));
    const std::vector<Obstacle> others = walls.obstacles();
    ASSERT_EQ(others.size(), 2);
    EXPECT_THAT(others[0].points, testing::ElementsAre(Vec2{64, 16}, Vec2{80, 16}));
    EXPECT_THAT(others[1].points, testing::UnorderedElementsAre(Vec2{48, 48}, Vec2{64, 32}, Vec2{64, 48}));
}

}  // namespace tw::nav_test
