#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/scenarios.hpp>
#include <tilewright/world/history.hpp>

#include "laws.hpp"
#include "support/support.hpp"

namespace tw::movingai_test {

using testing::HasSubstr;

namespace {

File holding(std::string bytes) { return *File::in_memory({{"a.map", std::move(bytes)}}).find("a.map"); }
Result<DocumentPtr> opened(std::string bytes) { return Loader().open(holding(std::move(bytes))); }

}  // namespace

TEST(MovingAi, GroundAndSwampAreOpenAndTheRestBlocks) {
    const DocumentPtr document = require(opened("type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n"));
    const Map& map = document->map();
    EXPECT_EQ(map.cells, (CellRect{0, 0, 7, 1}));
    for (int x = 0; x < 7; ++x)
        EXPECT_EQ(map.traits_of(map.layers[0].cells()->tiles.at({x, 0})).blocked, x < 3 ? 0 : side::all) << x;
}

TEST(MovingAi, SavingChangesOnlyThePaintedCharacter) {
    const std::string source = "\xef\xbb\xbfType  octile\r\nwidth 2\r\nheight 2 \r\nmap\r\n.@ \r\nT.";
    const DocumentPtr document = require(opened(source));
    EXPECT_EQ(require(document->encode()).at(0).bytes, source);
    CellStore<Tile>& tiles = document->map().layers[0].cells()->tiles;
    tiles.set({0, 1}, tiles.at({1, 0}));
    EXPECT_EQ(require(document->encode()).at(0).bytes, source.substr(0, source.size() - 2) + "@.");
    tiles.set({0, 1}, {});
    EXPECT_EQ(document->encode().error().code, "cannot-save");
}

TEST(MovingAi, GrowsWithGroundAndHoldsNoFlags) {
    const DocumentPtr document = require(opened("type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n.@\r\nTT\r\n"));
    History history(document->map());
    Edit edit = history.begin("Change");
    require(edit.resize({-1, 0, 10, 1}));
    EXPECT_EQ(require(document->encode()).at(0).bytes, "type octile\r\nheight 1\r\nwidth 10\r\nmap\r\n..@.......\r\n");
    require(edit.resize({1, 0, 2, 3}));
    EXPECT_EQ(require(document->encode()).at(0).bytes,
              "type octile\r\nheight 3\r\nwidth 2\r\nmap\r\n.@\r\n..\r\n..\r\n");
    EXPECT_THAT(edit.set_traits(std::array{Tile{1}}, {.ladder = true}).error().message, HasSubstr("flags"));
}

TEST(MovingAi, EditsAndMergesHold) {
    const File file = *File::in_memory({{"a.map", "type octile\nheight 4\nwidth 5\nmap\n.@.GT\nTT..S\n.WW.O\n@..S.\n"}})
                           .find("a.map");
    test::expect_edits_hold(file);
    test::expect_merges_hold(file);
}

TEST(MovingAi, ADamagedMapIsRefusedAtItsLine) {
    const auto complaint = [](const std::string& rest) { return to_string(opened("type octile\n" + rest).error()); };
    EXPECT_THAT(complaint("height 2\nwidth 2\nmap\n..\n"), HasSubstr(":5: error: the map ends after 1 of its 2 rows"));
    EXPECT_THAT(complaint("height 1\nwidth 2\nmap\n...\n"), HasSubstr(":5: error: this row has 3 cells, not 2"));
    EXPECT_THAT(complaint("height 1\nwidth 2\nmap\n.é\n"), HasSubstr(":5:2: error: \"é\" is not a kind of cell"));
    EXPECT_THAT(complaint("height 1\nwidth 1\nmap\n.\n.\n"), HasSubstr(":6: error: there are more rows"));
    EXPECT_THAT(complaint("height -1\n"), HasSubstr(":2: error: the height is not a number"));
    EXPECT_THAT(complaint("height 999999\nwidth 999999\nmap\n"), HasSubstr("too many"));
    EXPECT_THAT(complaint(""), HasSubstr("the header does not end"));
}

TEST(MovingAi, ScenariosMayUseTabsOrSpaces) {
    const auto scenarios = require(load_scenarios(
        holding("version 1.0\r\n0\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.83\r\n\r\n1 a.map 9 8 0 0 5 0 5")));
    ASSERT_EQ(scenarios.size(), 2);
    EXPECT_EQ(std::tuple(scenarios[0].map_size, scenarios[0].from, scenarios[0].to, scenarios[0].length),
              std::tuple(Size{9, 8}, Cell{1, 2}, Cell{3, 4}, 2.83));
    EXPECT_EQ(scenarios[1].line, 4);
    EXPECT_EQ(load_scenarios(holding("version 1\n0 a.map 9 8 1 2 3 4\n")).error().place.line, 2);
    EXPECT_THAT(load_scenarios(holding("type octile\n")).error().message, HasSubstr("not a scenario file"));
}

}  // namespace tw::movingai_test
