#include <tilewright/codec/image_file.hpp>

#include "support/support.hpp"

namespace tw::games_test {

namespace {

using test::run_program;
using test::source_path;
using testing::HasSubstr;
using testing::StartsWith;

std::string recording(const std::string& name) {
    return require(require(File::open(source_path("tests/games/recordings/" + name + ".txt"))).read());
}

/// What the program prints after so many steps of this input.
std::string played(const std::string& program, const std::string& input, int frames,
                   std::vector<std::string> arguments = {}) {
    const test::TempFolder folder;
    arguments.insert(arguments.end(),
                     {"--replay", folder.write("input.txt", input), "--frames", std::to_string(frames)});
    const test::Outcome outcome = run_program(program, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

Image screenshot(const std::string& program, std::vector<std::string> arguments) {
    const test::TempFolder folder;
    arguments.insert(arguments.end(), {"--frames", "2", "--screenshot", folder.path("shot.png")});
    const test::Outcome outcome = run_program(program, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return require(decode_image(folder.read("shot.png"), "shot.png"));
}

TEST(Play, HandsEachArgumentToThePlayerAsItIs) {
    for (const std::string room : {R"(a "b\" c\)", R"(\\)", "é"}) {
        const test::Outcome outcome =
            test::run_tilewright({"play", source_path("examples/cave/Maps/cave.bin"), "--room", room, "--frames", "1"});
        EXPECT_THAT(outcome.err, HasSubstr('"' + room + '"'));
    }
}

TEST(Tunnel, IsWonByJumpingInTime) {
    EXPECT_EQ(played("tilewright-tunnel", recording("tunnel-win"), 1400), "won at 1800 with 12 rings\n");
}

TEST(Tunnel, IsLostAtTheFirstGapAndStartsAgain) {
    EXPECT_THAT(played("tilewright-tunnel", recording("tunnel-loss"), 300), StartsWith("lost at 21"));
    EXPECT_THAT(played("tilewright-tunnel", recording("tunnel-loss") + "290 press space", 300),
                StartsWith("ready at 32"));
}

TEST(Tactics, IsWonAndTheOgresDeathCutsTheSecondFlurryShort) {
    EXPECT_EQ(played("tilewright-tactics", recording("tactics-win"), 1400),
              "won: knight 3, imp 0, ogre 0 after 4 blows\n");
}

TEST(Tactics, IsLostByStandingStill) {
    EXPECT_THAT(played("tilewright-tactics", recording("tactics-loss"), 1700),
                StartsWith("lost: knight 0, imp 5, ogre 10"));
}

TEST(Tactics, TheOtherAnswerIsFoundWhereItLiesAfterAResize) {
    const std::string input = "50 screen 500,300\n120 pointer 210,284\n121 press mouse_left\n122 release mouse_left";
    EXPECT_THAT(played("tilewright-tactics", input, 130), StartsWith("playing: knight 9, imp 0"));
}

TEST(Cavern, IsWonByDiggingAndTheRockComesBackForANewGame) {
    EXPECT_THAT(played("tilewright-cavern", recording("cavern-win"), 1000), StartsWith("won"));
    EXPECT_EQ(played("tilewright-cavern",
                     recording("cavern-win") + "1000 press enter\n1040 press right\n1082 release right", 1200),
              "digging at 14,18 with 0 gems\n");
}

TEST(Cavern, IsLostWhenTheLanternBurnsOut) {
    EXPECT_THAT(played("tilewright-cavern", recording("cavern-loss"), 1400), StartsWith("digging"));
    EXPECT_THAT(played("tilewright-cavern", recording("cavern-loss"), 1600), StartsWith("lost"));
}

TEST(Games, TakeAScreenshotWithNoDisplay) {
    EXPECT_EQ(screenshot("tilewright-tunnel", {}).size(), (Size{128, 128}));
    EXPECT_EQ(screenshot("tilewright-cavern", {}).size(), (Size{320, 180}));
    EXPECT_EQ(screenshot("tilewright-tactics", {"--size", "700x900"}).size(), (Size{350, 450}));
    const Image first = screenshot("first_game", {});
    EXPECT_GE(std::ranges::count(first.pixels(), white), 6 * 8);
}

TEST(Games, NameWhatIsWrongWithACall) {
    for (const auto& [word, message] : {std::pair{"--frames=many", "whole number"},
                                        {"--size=0x9", "from 1 to"},
                                        {"--frames", "needs a value"},
                                        {"--fast", "not an option"},
                                        {"--replay=none.txt", "none.txt"}}) {
        const test::Outcome outcome = run_program("tilewright-tunnel", {word});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

const std::string cave = source_path("examples/cave/Maps/cave.bin");
const std::string village = source_path("examples/village/Data/Map001.rvdata2");

TEST(Play, GoesThroughADoorAndComesBack) {
    EXPECT_THAT(played("tilewright", "1 press up\n50 release up", 90, {"play", village}),
                StartsWith("Map002.rvdata2: 8,"));
    EXPECT_EQ(played("tilewright", "1 press up\n4 release up\n30 press down\n34 release down", 60,
                     {"play", village, "--at", "15,6"}),
              "Map001.rvdata2: 15,6\n");
}

TEST(Play, GoesThroughTheDoorOfAConvertedGame) {
    const test::TempFolder folder;
    for (const std::string name : {"Map001", "Map002"})
        test::run_tilewright(
            {"convert", source_path("examples/village/Data/" + name + ".rvdata2"), folder.path(name + ".tmx")});
    EXPECT_THAT(played("tilewright", "1 press up\n50 release up", 90, {"play", folder.path("Map001.tmx")}),
                StartsWith("Map002.tmx: 8,"));
}

TEST(Play, RunsFromRoomToRoom) {
    EXPECT_THAT(played("tilewright", "1 press right", 50, {"play", cave, "--room", "entrance", "--at", "36,15"}),
                StartsWith("cave.bin, room grotto"));
}

TEST(Play, AClickWalksAPath) {
    EXPECT_EQ(played("tilewright", "2 pointer 244,88\n3 press mouse_left", 200, {"play", cave}),
              "cave.bin, room entrance: 30,13\n");
}

TEST(Play, AKeyShowsCollisionBoxes) {
    const test::TempFolder folder;
    const auto after = [&](const std::string& input) {
        return screenshot("tilewright-player", {cave, "--replay", folder.write("keys.txt", input)});
    };
    EXPECT_FALSE(after("1 press c") == after(""));
    EXPECT_TRUE(after("1 press c\n1 release c\n2 press c") == after(""));
}

TEST(Play, TakesUnsavedBytesAndTheUsersRules) {
    const test::TempFolder folder;
    const auto map_of = [](const std::string& row) { return "type octile\nheight 1\nwidth 4\nmap\n" + row + "\n"; };
    const std::string map = folder.write("row.map", map_of("..@."));
    const std::string unsaved = folder.write("unsaved", map_of("...."));
    EXPECT_EQ(played("tilewright-player", "1 press right", 60, {map, "--at", "0,0"}), "row.map: 1,0\n");
    EXPECT_EQ(played("tilewright-player", "1 press right", 60, {map, "--at", "0,0", "--content", unsaved}),
              "row.map: 3,0\n");
    EXPECT_EQ(played("tilewright", "1 press right", 60, {"play", map, "--at", "0,0", "--no-defaults"}),
              "row.map: 3,0\n");
}

TEST(Play, RefusesAStartInsideAWall) {
    const test::Outcome outcome = test::run_tilewright({"play", cave, "--at", "0,0", "--frames", "1"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("the start"));
}

TEST(Play, RefusesAnUnknownMover) {
    EXPECT_THAT(run_program("tilewright-player", {cave, "--mover", "horse", "--frames", "1"}).err,
                HasSubstr("--mover takes one of walker, boat"));
}

TEST(Play, ARecordingHoldsWhatWasReplayed) {
    const test::TempFolder folder;
    const std::string walked = played("tilewright", "1 press left\n30 release left", 60,
                                      {"play", village, "--record", folder.path("keys.txt")});
    EXPECT_NE(walked, played("tilewright", "", 60, {"play", village}));
    EXPECT_EQ(walked, played("tilewright", folder.read("keys.txt"), 60, {"play", village}));
}

TEST(Guide, ItsProgramsWork) {
    const test::TempFolder folder;
    EXPECT_EQ(trim(run_program("find_path", {}).out), "0,0 0,1 0,2 1,2 2,2 2,1 2,0 3,0 4,0 4,1 4,2 costs 10");
    EXPECT_EQ(run_program("draw_map", {cave, folder.path("cave.png")}).status, 0);
    EXPECT_EQ(run_program("edit_map", {cave, "fg", folder.path("dug.bin")}).status, 0);
    EXPECT_FALSE(folder.read("dug.bin") == require(require(File::open(cave)).read()));
}

}  // namespace

}  // namespace tw::games_test
