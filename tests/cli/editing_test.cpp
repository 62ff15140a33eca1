#include <tilewright/codec/image_file.hpp>

#include <map>

#include "support/support.hpp"

namespace tw::editing_test {

namespace {

using testing::HasSubstr;

constexpr std::string_view original = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" nextlayerid="3" mood="calm">
 <!-- kept -->
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer id="1" name="ground" width="4" height="3">
  <data encoding="csv">
1,1,1,1,
1,2,2,1,
1,1,1,1
</data>
 </layer>
 <objectgroup id="2" name="things">
  <object id="1" name="door" x="8" y="0" width="8" height="8"/>
  <object id="2" name="chest" x="16" y="16" width="8" height="8"/>
 </objectgroup>
</map>
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    return std::string(text).replace(text.find(from), from.size(), to);
}

std::string with_cells(std::string_view cells) { return replaced(original, "1,1,1,1,\n1,2,2,1,\n1,1,1,1", cells); }

class Editing : public testing::Test {
protected:
    Editing() {
        folder.write("tiles.png", encode_png(Image({32, 8}, test::green)));
        folder.write("tiles.tsx", R"(<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4">
<image source="tiles.png" width="32" height="8"/></tileset>)");
    }

    test::Outcome paint(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"paint", map});
        return test::run_tilewright(arguments);
    }

    test::TempFolder folder;
    std::string map = folder.write("map.tmx", original);
};

TEST_F(Editing, DiffReadsTilesThatLieInOtherFiles) {
    const auto project = [&](const std::string& name, std::string_view middle) {
        folder.write(name + "/a.ldtkl", R"({"identifier":"a","pxWid":24,"pxHei":8,"layerInstances":[{"__identifier":"t",
            "__type":"Tiles","__gridSize":8,"__cWid":3,"__cHei":1,"__tilesetDefUid":1,
            "gridTiles":[{"px":[0,0],"src":[0,0]},)" +
                                            std::string(middle) + R"(,{"px":[16,0],"src":[0,0]}]}]})");
        return folder.write(name + ".ldtk", R"({"defs":{"layers":[],"tilesets":[{"uid":1,"identifier":"s",
            "relPath":"tiles.png","pxWid":32,"pxHei":8,"tileGridSize":8}]},
            "levels":[{"identifier":"a","pxWid":24,"pxHei":8,"externalRelPath":")" +
                                                name + R"(/a.ldtkl"}]})");
    };
    const test::Outcome outcome = test::run_tilewright(
        {"diff", project("old", R"({"px":[8,0],"src":[0,0]})"), project("new", R"({"px":[8,0],"src":[0,0],"f":1})")});
    EXPECT_THAT(outcome.out, HasSubstr("1 cell,")) << outcome.err;
}

TEST_F(Editing, PaintSaysWhenItsCopyWouldBeOfNoUse) {
    const auto copy_to = [&](const char* name) {
        return paint({"--tile", "3", "--at", "0,0", "-o", folder.path(name)});
    };
    EXPECT_EQ(copy_to("beside.tmx").err, "");
    EXPECT_EQ(copy_to("far/away.tmx").err, "");
    for (const char* name : {"other.TMJ", "preview.png"}) {
        EXPECT_EQ(copy_to(name).status, 2);
        EXPECT_FALSE(File::open(folder.path(name)));
    }
}

TEST_F(Editing, ACopyNeverReplacesWhatTheMapIsDrawnFrom) {
    for (const char* name : {"tiles.tsx", "tiles.png"}) {
        const std::string bytes = folder.read(name);
        EXPECT_EQ(paint({"--tile", "3", "--at", "0,0", "-o", folder.path(name)}).status, 2);
        EXPECT_THAT(test::run_tilewright({"convert", map, folder.path(name), "--to", "same"}).err,
                    HasSubstr("[would-overwrite]"));
        EXPECT_TRUE(folder.read(name) == bytes);
    }
    EXPECT_EQ(paint({"--tile", "3", "--at", "0,0", "-o", map}).status, 0);
}

TEST(Usage, AWrongCallSaysHowToPutItRight) {
    EXPECT_THAT(test::run_tilewright({"rendr", "a.tmx"}).err, HasSubstr("no command \"rendr\""));
    EXPECT_THAT(test::run_tilewright({"tileset"}).err, HasSubstr("new, preview, convert"));
    EXPECT_THAT(test::run_tilewright({"tileset", "new"}).err, HasSubstr("`tilewright tileset new --help`"));
    EXPECT_THAT(test::run_tilewright({"render", "a.tmx", "--scale", "1,5"}).err, HasSubstr("not a comma"));
}

TEST(Usage, HelpIsAlsoAWord) {
    EXPECT_EQ(test::run_tilewright({"help", "tileset", "new"}).out,
              test::run_tilewright({"tileset", "new", "--help"}).out);
    EXPECT_THAT(test::run_tilewright({"help"}).out, HasSubstr("Exit status"));
}

TEST_F(Editing, InfoNamesAMissingTileAsItWasAskedFor) {
    for (const std::string tile : {"-1", "0", "9"})
        EXPECT_THAT(test::run_tilewright({"info", map, "--tile", tile}).err, HasSubstr("the map has no tile " + tile));
}

TEST_F(Editing, ATiledMapInAJsonFileKeepsItsBytesAsTmj) {
    ASSERT_EQ(test::run_tilewright({"convert", map, folder.path("map.json")}).status, 0);
    const std::string own = replaced(folder.read("map.json"), "{", R"({ "mine": 1, )");
    EXPECT_EQ(test::run_tilewright({"convert", folder.write("map.json", own), folder.path("map.tmj")}).status, 0);
    EXPECT_EQ(folder.read("map.tmj"), own);
}

TEST_F(Editing, PaintChangesOnlyTheCellsThatItNames) {
    EXPECT_THAT(paint({"--tile", "3", "--line", "0,0,3,0", "--fill", "1,1"}).out, HasSubstr("6 cells changed"));
    EXPECT_EQ(folder.read("map.tmx"), with_cells("3,3,3,3,\n1,3,3,1,\n1,1,1,1"));
    EXPECT_EQ(paint({"--do", "tile 2", "--do", "rect 0,0,4,3", "--do", "tile 1", "--do", "frame 0,0,4,3"}).status, 0);
    EXPECT_EQ(folder.read("map.tmx"), original);
}

TEST_F(Editing, PaintWritesElsewhereWhenAsked) {
    EXPECT_EQ(paint({"--erase", "--at", "3,2", "-o", folder.path("copy.tmx")}).status, 0);
    EXPECT_EQ(folder.read("copy.tmx"), with_cells("1,1,1,1,\n1,2,2,1,\n1,1,1,0"));
    EXPECT_EQ(folder.read("map.tmx"), original);
}

TEST_F(Editing, PaintRefusesBeforeWritingAnything) {
    for (const auto& [arguments, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"--tile", "3", "--at", "0,0", "--at", "4,0"}, "cell 4,0 lies outside the map, which is 4x3"},
             {{"--tile", "3", "--rect", "2,2,2,2"}, "cell 3,3 lies outside"},
             {{"--tile", "99", "--at", "0,0"}, "tile 99"},
             {{"--tile", "x", "--at", "0,0"}, "not a tile"},
             {{"--tile", "3", "--at", "0"}, "expected X,Y"},
             {{"--tile", "3", "--at", "0,0", "--layer", "sky"}, "ground"},
             {{"--tile", "3", "--at", "0,0", "--layer", "things"}, "no cells"},
             {{"--terrain", "lava", "--at", "0,0"}, "no terrain named"},
             {{"--tile", "3"}, "say where"},
             {{"--at", "0,0"}, "say what"}}) {
        const test::Outcome outcome = paint(arguments);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(folder.read("map.tmx"), original);
}

TEST_F(Editing, AScriptRunsWholeOrNamesItsFaultyLine) {
    const std::string script = "\xef\xbb\xbf# a mirrored copy\r\ncopy 0,1,2,1\r\n  flip x\r\npaste 2, 0\r\n";
    EXPECT_THAT(paint({"--script", folder.write("bad.txt", script + "smudge 1,1\r\n")}).err, HasSubstr("bad.txt:5"));
    EXPECT_EQ(folder.read("map.tmx"), original);
    EXPECT_EQ(paint({"--script", folder.write("good.txt", script)}).status, 0);
    EXPECT_EQ(folder.read("map.tmx"), with_cells("1,1,2147483650,2147483649,\n1,2,2,1,\n1,1,1,1"));
}

TEST_F(Editing, AScriptResizesAndArrangesLayers) {
    const std::string script = "resize -1,0,6,3\nadd-layer roofs\nopacity 0.5\nmove-layer -1\ntile 4\nat 5,2";
    const test::Outcome outcome = paint({"--script", folder.write("edits.txt", script)});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string dump = test::run_tilewright({"dump", map, "--json"}).out;
    const std::map<std::string, std::string> expected{{"/width", "6"},
                                                      {"/height", "3"},
                                                      {"/holds/1/name", "ground"},
                                                      {"/holds/2/name", "roofs"},
                                                      {"/holds/2/opacity", "0.5"},
                                                      {"/holds/3/name", "things"},
                                                      {"/holds/3/holds/0/x", "16"},
                                                      {"/holds/3/holds/0/y", "0"}};
    for (const auto& [pointer, value] : expected) EXPECT_EQ(test::json_at(dump, pointer), value) << pointer;
    EXPECT_THAT(folder.read("map.tmx"), HasSubstr("<!-- kept -->"));
}

TEST_F(Editing, DiffListsCellsObjectsAndSettings) {
    std::string changed = replaced(with_cells("1,1,1,1,\n1,2,4,1,\n1,1,1,1"), R"(x="8")", R"(x="9")");
    changed = replaced(replaced(changed, R"(id="2" name="chest")", R"(id="3" name="key")"), R"(name="ground")",
                       R"(name="ground" opacity="0.5")");
    const test::Outcome outcome = test::run_tilewright({"diff", map, folder.write("new.tmx", changed)});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out,
              "layer ground, cell 2,1: 2 -> 4\n"
              "layer things: changed object door #1\n"
              "    x: 8 -> 9\n"
              "layer things: added object key #3\n"
              "layer things: removed object chest #2\n"
              "layer ground: opacity: (none) -> 0.5\n"
              "Changed: 1 cell, 3 objects, 1 setting.\n");
}

TEST_F(Editing, DiffDrawsWithTheArtOfTheFileThatHasIt) {
    const std::string stray = folder.write("elsewhere/new.tmx", with_cells("1,1,1,1,\n1,2,4,1,\n1,1,1,1"));
    const test::Outcome outcome = test::run_tilewright({"diff", map, stray, "-o", folder.path("d.png"), "--json"});
    EXPECT_EQ(outcome.out,
              R"({"cells":[{"layer":"ground","x":2,"y":1,"before":"2","after":"4"}],"objects":[],"settings":[]})"
              "\n");
    const Image picture = require(decode_image(folder.read("d.png"), "d.png"));
    EXPECT_EQ((picture[{15, 8}]), test::green);
    EXPECT_GT((picture[{16, 8}].r), 200);
}

TEST_F(Editing, ACopyOutsideItsProjectDumpsAndComparesTheSame) {
    folder.copy_from(test::source_path("examples/cave"));
    const test::TempFolder elsewhere;
    for (const std::string name : {"Maps/cave.bin", "map.tmx"}) {
        const std::string copy = elsewhere.write("Xy12Zq_" + name.substr(name.find('/') + 1), folder.read(name));
        const test::Outcome dumped = test::run_tilewright({"dump", copy});
        EXPECT_EQ(dumped.status, 0);
        EXPECT_THAT(dumped.out, HasSubstr("rows"));
        EXPECT_EQ(dumped.out, test::run_tilewright({"dump", folder.path(name)}).out);
        EXPECT_EQ(test::run_tilewright({"diff", copy, folder.path(name)}).out, "No differences.\n");
    }
}

TEST_F(Editing, OnePaintedCellChangesOneLineOfTheDump) {
    const std::string before = test::run_tilewright({"dump", map}).out;
    paint({"--tile", "4", "--at", "1,1"});
    EXPECT_EQ(test::run_tilewright({"dump", map}).out, replaced(before, "1    2    2", "1    4    2"));
}

TEST_F(Editing, ARecordsPathLeadsIntoATilesetFileAndToATileThatItDoesNotMention) {
    const auto record = [&](std::vector<std::string> words) {
        words.insert(words.begin(), "record");
        words.insert(words.begin() + 2, map);
        return test::run_tilewright(words).err;
    };
    EXPECT_EQ(record({"set", "--at", "tileset/tile:2", "--set", "depth=3"}), "");
    EXPECT_EQ(record({"set", "--at", "tileset", "--set", "fillmode=preserve-aspect-fit"}), "");
    EXPECT_THAT(folder.read("tiles.tsx"),
                testing::AllOf(HasSubstr(R"(name="depth" type="int" value="3")"), HasSubstr("fillmode")));
    EXPECT_EQ(folder.read("map.tmx"), original);
    EXPECT_THAT(record({"add", "--kind", "layer", "--type", "sky"}), HasSubstr("tiles, objects, image, group"));
    EXPECT_EQ(record({"add", "--kind", "layer", "--type", "group"}), "");
    EXPECT_THAT(folder.read("map.tmx"), HasSubstr("<group id=\"3\"/>"));
}

TEST_F(Editing, ConvertKeepsTheBytesButForThePaths) {
    const test::Outcome outcome = test::run_tilewright({"convert", map, folder.path("out/copy.TMX")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(folder.read("out/copy.TMX"), replaced(original, "tiles.tsx", "../tiles.tsx"));
    EXPECT_EQ(test::run_tilewright({"convert", map, folder.path("out/map.bin")}).status, 2);
}

TEST_F(Editing, ACharacterGridComesBackFromTmx) {
    const std::string rules = test::source_path("examples/cave/Graphics/ForegroundTiles.xml");
    const std::string grid = folder.write("grid.txt", "0ss0\nmmbb\n");
    EXPECT_EQ(test::run_tilewright({"paint", grid, "--rules", rules, "--terrain", "a", "--at", "3,0"}).status, 0);
    EXPECT_EQ(test::run_tilewright({"convert", grid, folder.path("grid.tmx"), "--rules", rules}).status, 0);
    const test::Outcome back = test::run_tilewright(
        {"convert", folder.path("grid.tmx"), folder.path("back.txt"), "--rules", rules, "--layer", "fg"});
    ASSERT_EQ(back.status, 0) << back.err;
    EXPECT_THAT(split_lines(folder.read("back.txt")), testing::ElementsAre("0ssa", "mmbb"));
}

TEST_F(Editing, ALineEndInALayersNameStaysOnItsLineOfADiff) {
    const std::string before = folder.write("a.tmx", replaced(original, R"(name="ground")", R"(name="a&#10;b")"));
    const std::string after = folder.path("b.tmx");
    ASSERT_EQ(
        test::run_tilewright({"paint", before, "--layer", "a\nb", "--at", "1,1", "--tile", "0", "-o", after}).status,
        0);
    EXPECT_THAT(test::run_tilewright({"diff", before, after}).out, HasSubstr("layer a b, cell 1,1"));
}

TEST_F(Editing, ConvertCarriesCellsOverAndListsTheRest) {
    ASSERT_EQ(test::run_tilewright({"convert", map, folder.path("map.tmj")}).status, 0);
    const std::string difference = test::run_tilewright({"diff", map, folder.path("map.tmj"), "--json"}).out;
    EXPECT_EQ(test::json_at(difference, "/cells"), "[]");
    EXPECT_EQ(test::json_at(difference, "/objects"), "[]");

    const test::Outcome digits = test::run_tilewright({"convert", map, folder.path("digits.txt")});
    EXPECT_EQ(digits.status, 0);
    EXPECT_THAT(digits.err, HasSubstr("things"));
    EXPECT_THAT(folder.read("digits.txt"), HasSubstr("000001001000"));

    const test::TempFolder elsewhere;
    const std::string stray = elsewhere.write("copy.txt", replaced(folder.read("digits.txt"), "001001", "001000"));
    EXPECT_THAT(test::run_tilewright({"diff", folder.path("digits.txt"), stray}).out, HasSubstr("cell 2,1: 1 -> 0"));
}

}  // namespace

}  // namespace tw::editing_test
