#include <tilewright/autotile/bit_planes.hpp>

#include <algorithm>

#include <tilewright/core/hash.hpp>

#include "support/support.hpp"

namespace tw::test::bit_planes {

TEST(BitPlanes, APatternFitsWhereAPlainLoopSaysSoOnEachVectorTarget) {
    const auto value_at = [](Cell cell) { return hash_cell(cell, 1) % 3; };
    // Plane 0 is "1", plane 1 is "not 0", and plane 2 is a value that never occurs.
    const std::vector<std::vector<std::uint32_t>> planes_of{{}, {0, 1}, {1}};
    const std::vector<BitTest> tests{{0, {0, 0}}, {1, {-3, 1}}, {0, {66, 0}, false}};
    for (const int width : {70, 133, 134, 700}) {
        BitPlanes planes(3, {-9, 4, width, 2});
        for (const int y : {4, 5}) {
            std::vector<std::uint32_t> row(width);
            for (int x = 0; x < width; ++x) row[x] = value_at({x - 9, y});
            planes.add_row(y, row, [&](std::uint32_t value) { return std::span(planes_of[value]); });
        }
        std::vector<std::uint64_t> places;
        fill_places(places, width - 69);
        const bool any = planes.narrow(tests, {-6, 4}, places);
        std::vector<int> found;
        for_each_place(places, [&](int i) { found.push_back(i - 6); });

        std::vector<int> expected;
        for (int x = -6; x < width - 75; ++x)
            if (value_at({x, 4}) == 1 && value_at({x - 3, 5}) != 0 && value_at({x + 66, 4}) != 1) expected.push_back(x);
        EXPECT_EQ(found, expected);
        EXPECT_EQ(any, !expected.empty());
        EXPECT_TRUE(planes.may_fit(tests));
        EXPECT_FALSE(planes.may_fit(std::vector<BitTest>{{2}}));
    }
}

TEST(BitPlanes, PlacesMayBeEverySoMany) {
    std::vector<std::uint64_t> places;
    fill_places(places, 66, 1, 32);
    EXPECT_THAT(places, testing::ElementsAre(0x200000002, 2));
}

}  // namespace tw::test::bit_planes
