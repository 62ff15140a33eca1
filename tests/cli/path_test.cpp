#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

#include "support/support.hpp"

namespace tw::test::path_command {

using testing::HasSubstr;

class PathCommand : public testing::Test {
public:
    TempFolder folder;
    std::string map = folder.write("a.map", "type octile\nheight 2\nwidth 5\nmap\n.S.@.\n...@.\n");

    Outcome path_to(const std::string& goal, std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"path", map, "--from", "0,0", "--to", goal});
        return run_tilewright(more);
    }
};

TEST_F(PathCommand, PrintsTheLengthAndTheCells) {
    EXPECT_EQ(path_to("2,0").out, "length 2, 2 steps\n0,0 1,0 2,0\n");
    EXPECT_THAT(path_to("1,1", {"--json"}).out, HasSubstr(R"("length":1.414214,"cells":[[0,0],[1,1]])"));
}

TEST_F(PathCommand, FollowsTheUsersRules) {
    EXPECT_THAT(path_to("2,0", {"--cost", "type:swamp=9"}).out, HasSubstr("0,0 1,1 2,0"));
    EXPECT_THAT(path_to("2,0", {"--block", "tile:S", "--diagonals", "none"}).out, HasSubstr("length 4,"));
    EXPECT_THAT(path_to("2,0", {"--one-way", "tile:S=left", "--diagonals", "none"}).out, HasSubstr("length 4,"));
    EXPECT_EQ(path_to("4,0", {"--open", "tile:@"}).status, 0);
    EXPECT_THAT(path_to("2,0", {"--block", "tile:W"}).err, HasSubstr("nothing on this map matches tile:W"));
    EXPECT_EQ(path_to("2,0", {"--cost", "tile:S"}).status, 2);
}

TEST_F(PathCommand, SaysInWordsWhyThereIsNoPath) {
    for (const auto& [goal, status, words] :
         {std::tuple("4,0", 1, "no path from 0,0 to 4,0: the way is shut at 3,0 by tile @"),
          std::tuple("3,0", 1, "the goal 3,0 is inside a wall or something else that blocks: tile @"),
          std::tuple("5,0", 2, "off the map, whose cells go from 0,0 to 4,1")}) {
        const Outcome outcome = path_to(goal);
        EXPECT_EQ(outcome.status, status);
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
}

TEST_F(PathCommand, EndsInFrontOfADoorInAWall) {
    const auto door = [](int x, int priority) {
        return fmt::format(R"({{"name":"EV","x":{},"y":0,"pages":[{{"priorityType":{},"trigger":1,
"list":[{{"code":201,"parameters":[0,1,1,1,0,0]}}]}}]}})",
                           x, priority);
    };
    folder.write("data/Tilesets.json", R"([null,{"flags":[16,0,15],"tilesetNames":[]}])");
    folder.write("data/Map001.json",
                 R"({"tilesetId":1,"scrollType":0,"width":3,"height":2,"data":[2,1,2,1,1,1],"events":[null,)" +
                     door(0, 0) + "," + door(2, 1) + "]}");
    const auto walk = [&](const char* goal) {
        return run_tilewright({"path", folder.path("data/Map001.json"), "--from", "2,1", "--to", goal});
    };
    EXPECT_EQ(walk("2,0").out, "length 0, 0 steps, then facing event 2 \"EV\"\n2,1\n");
    // An event below characters has to be stood on.
    EXPECT_THAT(walk("0,0").err, HasSubstr("blocks: tile 2 on layer \"0\""));
}

TEST_F(PathCommand, NamesTheObjectInADoorwayRatherThanTheNearerWall) {
    map = folder.write("a.tmx", R"(<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"/>
<layer name="walls" width="3" height="3"><data encoding="csv">0,1,0,0,1,0,0,0,0</data></layer>
<objectgroup name="obstacles"><object id="7" name="Guard" x="9" y="17" width="6" height="6"/></objectgroup></map>)");
    EXPECT_THAT(path_to("2,0").err, HasSubstr(R"(shut at 1,2 by object 7 "Guard" on layer "obstacles")"));
    EXPECT_EQ(json_at(path_to("1,1", {"--json"}).out, "/obstacle/layer"), "walls");
}

TEST_F(PathCommand, DrawsTheRoute) {
    EXPECT_EQ(path_to("2,0", {"-o", folder.path("route.png")}).status, 0);
    const Image image = require(decode_image(folder.read("route.png"), "route"));
    EXPECT_EQ((image[{24, 8}]), Color::rgb(0xff9010));
}

TEST_F(PathCommand, AnswersScenariosInOrderAndRefusesAnotherMaps) {
    const std::string own = folder.write("a.scen", "version 1\n0 a.map 5 2 0 0 2 0 2\n0 a.map 5 2 0 0 0 1 1\n");
    EXPECT_EQ(run_tilewright({"path", map, "--scenarios", own}).out, "2\n1\n");
    const std::string other = folder.write("b.scen", "version 1\n0 b.map 9 9 0 0 2 0 2\n");
    EXPECT_THAT(run_tilewright({"path", map, "--scenarios", other}).err, HasSubstr("for a map of 9x9 cells"));
}

TEST_F(PathCommand, PassagePrintsADigitForEachCell) {
    EXPECT_EQ(run_tilewright({"passage", map}).out, "57301\ncea08\n");
    EXPECT_EQ(run_tilewright({"passage", map, "--kind", "cell"}).out, "fff0f\nfff0f\n");
}

}  // namespace tw::test::path_command
