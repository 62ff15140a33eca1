#include <tilewright/autotile/quarter_tiles.hpp>

#include <set>

#include "support/support.hpp"

namespace tw::quarter_tiles_test {

constexpr QuarterBlock floor_block = QuarterBlock::floor;

TEST(QuarterTiles, AllNeighbourhoodsComeToFortySevenFloorShapes) {
    std::set<int> shapes;
    for (int around = 0; around < 512; ++around)
        shapes.insert(shape_of(
            floor_block, Borders::around([&](Cell step) { return (around >> (4 + step.x + 3 * step.y) & 1) != 0; })));
    EXPECT_EQ(shapes.size(), 47U);
    EXPECT_EQ(*shapes.rbegin(), 46);
}

TEST(QuarterTiles, ShapesHaveTheFormatsNumbers) {
    EXPECT_EQ(shape_of(floor_block, {.top_left = true, .bottom_left = true}), 9);
    EXPECT_EQ(shape_of(floor_block, {.top = true, .top_left = true, .bottom_right = true}), 21);
    EXPECT_EQ(shape_of(floor_block, {.top = true, .bottom = true}), 33);
    EXPECT_EQ(shape_of(floor_block, {.left = true, .bottom = true, .top_right = true}), 41);
    EXPECT_EQ(shape_of(floor_block, {.left = true, .top = true, .right = true}), 42);
    EXPECT_EQ(shape_of(QuarterBlock::wall, {.top = true, .right = true}), 6);
    EXPECT_EQ(shape_of(QuarterBlock::waterfall, {.top = true, .right = true}), 2);
}

TEST(QuarterTiles, AShapesBordersGiveThatShape) {
    for (const QuarterBlock block :
         {floor_block, QuarterBlock::wall, QuarterBlock::waterfall, QuarterBlock::wide_floor}) {
        for (int shape = 0; shape < std::min(shape_count(block), sample_shape); ++shape)
            EXPECT_EQ(shape_of(block, *borders_of(block, shape)), shape);
        EXPECT_FALSE(quarters_of(block, shape_count(block)));
        EXPECT_FALSE(quarters_of(block, -1));
    }
}

TEST(QuarterTiles, QuartersComeFromTheIslandAndTheCornerTile) {
    EXPECT_EQ(quarters_of(floor_block, 0), (Quarters{{{2, 4}, {1, 4}, {2, 3}, {1, 3}}}));
    EXPECT_EQ(quarters_of(floor_block, 35), (Quarters{{{0, 2}, {1, 2}, {0, 3}, {3, 1}}}));
    EXPECT_EQ(quarters_of(floor_block, sample_shape), (Quarters{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}));
    EXPECT_EQ(quarters_of(QuarterBlock::wall, 12), (Quarters{{{2, 2}, {3, 2}, {2, 3}, {3, 3}}}));
    EXPECT_EQ(quarters_of(QuarterBlock::waterfall, 1), (Quarters{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}));
}

TEST(QuarterTiles, InAWideBlockABorderClaimsTheWholeTileUnlessItsOppositeIsThereToo) {
    EXPECT_EQ(quarters_of(QuarterBlock::wide_floor, 1), (Quarters{{{4, 0}, {3, 4}, {2, 5}, {3, 5}}}));
    EXPECT_EQ(quarters_of(QuarterBlock::wide_floor, 24), (Quarters{{{4, 4}, {5, 4}, {4, 5}, {5, 5}}}));
    EXPECT_EQ(quarters_of(QuarterBlock::wide_floor, 32), (Quarters{{{0, 4}, {5, 4}, {0, 5}, {5, 5}}}));
}

}  // namespace tw::quarter_tiles_test
