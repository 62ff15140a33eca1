#include <tilewright/tools/diff.hpp>

#include "support/support.hpp"

namespace tw::diff_test {

TEST(Compare, SeesIntoEachOfTwoRoomsOfOneName) {
    const auto with_twins = [] {
        DocumentPtr document = require(open_document(test::source_path("examples/cave/Maps/cave.bin")));
        document->map().rooms[1].name = document->map().rooms[0].name;
        return document;
    };
    const DocumentPtr before = with_twins();
    const DocumentPtr after = with_twins();
    EXPECT_TRUE(compare(*before, *after).empty());

    Map& map = after->map();
    map.layer(require(map.find_layer("fg")))->cells()->values.set(map.rooms[1].cells.origin() + Cell{3, 2}, 'Q');
    const Difference difference = compare(*before, *after);
    ASSERT_EQ(difference.cells.size(), 1U);
    EXPECT_EQ(difference.cells.begin()->cell, (Cell{3, 2}));
    EXPECT_EQ(difference.cells.begin()->after, "Q");
}

}  // namespace tw::diff_test
