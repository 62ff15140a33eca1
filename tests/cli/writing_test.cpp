// What the commands may and may not replace.
#include <array>
#include <filesystem>
#include <regex>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tilewright/codec/image_file.hpp>

#include "support/support.hpp"

namespace tw::test::writing {

using testing::HasSubstr;

class Commands : public testing::Test {
protected:
    Commands() {
        folder.write("sheet.png", art);
        write_map("m.tmx", "sheet.png");
    }

    void write_map(std::string_view name, std::string_view sheet) const {
        folder.write(name,
                     fmt::format(R"(<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="2" columns="2"><image source="{}" width="2" height="1"/></tileset>
<layer name="ground" width="2" height="1"><data encoding="csv">2,1</data></layer></map>)",
                                 sheet));
    }
    /// Spaces part the arguments, except between single quotes.
    Outcome run(std::string_view line) const {
        std::vector<std::string> arguments(1);
        for (bool is_quoted = false; const char c : line) {
            if (c == '\'')
                is_quoted = !is_quoted;
            else if (c == ' ' && !is_quoted)
                arguments.emplace_back();
            else
                arguments.back() += c;
        }
        return run_tilewright(arguments, {.folder = folder.path()});
    }
    Image picture_at(std::string_view name) const { return require(decode_image(folder.read(name), {})); }

    const std::string art = encode_png(picture({"rg"}));
    TempFolder folder;
};

TEST_F(Commands, ReplaceANamedFileOfAnotherKindOnlyByForce) {
    const std::string cart = encode_png(Image({160, 205}, red));
    for (const auto& [name, bytes, command] :
         std::vector<std::array<std::string, 3>>{{"b.p8.png", cart, "render m.tmx"},
                                                 {"b (1).png", cart, "path m.tmx --from 0,0 --to 1,0 -o"},
                                                 {"Makefile", "all:", "diff m.tmx m.tmx -o"},
                                                 {"package.json", R"({"name": "game"})", "convert m.tmx"},
                                                 {"notes.txt", "Remember the milk", "convert m.tmx"},
                                                 {"world.ldtk", "{}", "paint m.tmx --at 0,0 --tile 1 -o"}}) {
        folder.write(name, bytes);
        const Outcome refused = run(fmt::format("{} '{}'", command, name));
        EXPECT_EQ(refused.status, 2) << name;
        EXPECT_THAT(refused.err, HasSubstr("--force")) << name;
        EXPECT_TRUE(folder.read(name) == bytes) << name;
        EXPECT_EQ(run(fmt::format("{} '{}' --force", command, name)).status, 0) << name;
    }
}

TEST_F(Commands, ReplaceTheirOwnEarlierOutput) {
    for (const char* edit : {"--tile 1", "--tile 2"}) {
        ASSERT_EQ(run(fmt::format("paint m.tmx --at 0,0 {}", edit)).status, 0);
        for (const char* command : {"render m.tmx a.png", "render m.tmx a.gif", "render m.tmx b.png --frames 2",
                                    "render . -o out", "convert m.tmx out/a.json", "convert m.tmx out/a.txt"})
            EXPECT_EQ(run(command).err.contains("error"), false) << command;
        std::filesystem::remove(folder.path("out/a.json"));
    }
    EXPECT_EQ(picture_at("out/m.png"), picture({"gr"}));
}

TEST_F(Commands, WriteToTheNullDevice) {
#ifdef _WIN32
    const Outcome outcome = run("render m.tmx -o NUL");
#else
    const Outcome outcome = run("render m.tmx -o /dev/null");
#endif
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(File::at(folder.path()).children().size(), 2U);
}

TEST_F(Commands, AProjectsPicturesReplaceNoArtAndNoInput) {
    folder.write("m.png", art);
    write_map("town.tmx", "sheet.png");
    EXPECT_EQ(run("render . -o .").status, 1);
    EXPECT_EQ(folder.read("m.png"), art);
    EXPECT_EQ(picture_at("town.png"), picture({"gr"}));

    write_map("zoo.tmx", "town.png");
    ASSERT_EQ(run("paint town.tmx --at 0,0 --tile 1").status, 0);
    EXPECT_THAT(run("render . -o . --force").err, HasSubstr("[would-overwrite]"));
    EXPECT_EQ(picture_at("town.png"), picture({"gr"}));
    EXPECT_EQ(picture_at("m.png"), picture({"gr"}));
}

TEST_F(Commands, ConvertKeepsHandDrawnPictures) {
    ASSERT_EQ(run("convert m.tmx cave.txt").status, 0);
    const std::string drawn = encode_png(picture({"y"}));
    folder.write("cave-tiles/1-ground/1.png", drawn);
    EXPECT_THAT(run("convert m.tmx cave.txt").err, HasSubstr("[file-in-the-way]"));
    EXPECT_EQ(folder.read("cave-tiles/1-ground/1.png"), drawn);
}

TEST_F(Commands, ATiledMapIsNotWrittenWhereAGameExpectsItsOwn) {
    folder.write("data/Tilesets.json", "[null]");
    folder.write("data/MapInfos.json", "[null]");
    for (const char* command : {"convert m.tmx data/Map021.json", "convert m.tmx data/System.json"})
        EXPECT_THAT(run(command).err, HasSubstr("[misleading-name]")) << command;
    EXPECT_FALSE(File::open(folder.path("data/Map021.json")));
}

TEST_F(Commands, ALinkedFolderIsReadAndWrittenAsItIsSpelled) {
    write_map("store/maps/a.tmx", "../sheet.png");
    folder.link("maps", "store/maps");
    EXPECT_EQ(run("convert maps/a.tmx maps/b.tmj").status, 0);
    EXPECT_THAT(folder.read("store/maps/b.tmj"), testing::ContainsRegex(R"("\.\.\\?/sheet\.png")"));
    EXPECT_EQ(run("render maps/b.tmj b.png").status, 0);
}

TEST_F(Commands, AShortcutToAProjectsFolderFindsItsArt) {
    write_map("game/maps/a.tmx", "../art.png");
    folder.write("game/art.png", art);
    folder.link("shortcut", "game/maps");
    EXPECT_EQ(run("render shortcut/a.tmx a.png").status, 0);
}

TEST_F(Commands, HidingAnUnknownLayerIsOnlyAWarning) {
    const Outcome outcome = run("render m.tmx a.png --hide-layer roofs");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("warning"), HasSubstr("roofs"), HasSubstr("ground")));
    EXPECT_EQ(run("render m.tmx a.png --show-layer roofs").status, 2);
}

TEST_F(Commands, CheckPassesOverStrayFiles) {
    for (const char* name : {"._m.tmx", ".#m.tmx", "m.tmx~", "m.tmx.orig", "__MACOSX/._m.tmx", "world/backups/m.tmx"})
        folder.write(name, R"(<map tilewidth="1"><cut off)");
    folder.link("dangling.tmx", "gone.tmx");
    ASSERT_EQ(run("render m.tmx m.p8.png").status, 0);
    EXPECT_EQ(run("check .").out, "Checked 1 file: nothing to report.\n");
}

TEST_F(Commands, ConflictMarkersAreCalledWhatTheyAreInEveryTextFormat) {
    const std::string conflict = "<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> theirs\n";
    for (const auto& [name, start] :
         std::vector<std::pair<std::string, std::string>>{{"a.tmx", "<map>\n"},
                                                          {"a.tmj", "{\n"},
                                                          {"a.ldtk", "{\n"},
                                                          {"Map001.json", "{\n"},
                                                          {"a.p8", "pico-8 cartridge\n"},
                                                          {"a.map", "type octile\n"},
                                                          {"a.txt", "001001\n"},
                                                          {"ForegroundTiles.xml", "<Data>\n"},
                                                          {"a.tres", "[gd_resource type=\"TileSet\" format=3]\n"}}) {
        folder.write(name, start + conflict);
        EXPECT_THAT(run("check " + name).out, testing::AllOf(HasSubstr(name + ":2:"), HasSubstr("[conflict-markers]")));
    }
}

TEST_F(Commands, EveryCodeOfTheChecksCanBeIgnored) {
    const std::regex finding(
        R"re((?:Severity::\w+|\b(?:warn|error|note|add|report)\w*)[,(]\s*"([a-z]+(?:-[a-z0-9]+)+)")re");
    std::set<std::string> codes;
    for (const File& file : File::at(source_path("src")).files_below()) {
        const std::string text = file.name().contains("check") ? require(file.read()) : "";
        for (auto match = std::sregex_iterator(text.begin(), text.end(), finding); match != std::sregex_iterator();
             ++match)
            codes.insert("--ignore " + match->str(1));
    }
    EXPECT_GT(codes.size(), 20U);
    EXPECT_EQ(run(fmt::format("check m.tmx {}", fmt::join(codes, " "))).err, "") << "list it in a table of the manual";
}

TEST_F(Commands, AnUnknownCodeCannotBeIgnored) {
    EXPECT_EQ(run("check m.tmx --ignore missing-stock-art --ignore truncated --ignore bad-json").status, 0);
    const Outcome outcome = run("check m.tmx --ignore missing-stock-arts");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("missing-stock-art,"));
}

}  // namespace tw::test::writing
