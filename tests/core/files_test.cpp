#include <filesystem>

#include <tilewright/core/byte_reader.hpp>
#include <tilewright/core/paths.hpp>

#include "support/support.hpp"
#include "support/zip.hpp"

namespace tw::test::files {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string content(const File& folder, std::string_view path) { return require(folder.find(path).value().read()); }

TEST(File, IsFoundInAnyLetterCaseAndWithEitherSlash) {
    const TempFolder folder;
    folder.write("Graphics/Höhle/Wand.PNG", "wall");
    EXPECT_EQ(content(require(File::open(folder.path())), "graphics\\HÖHLE\\wand.png"), "wall");
}

TEST(File, AnExactNameBeatsAnotherCase) {
    const File root = File::in_memory({{"Spider.png", "upper"}, {"spider.png", "lower"}});
    EXPECT_EQ(content(root, "Spider.png"), "upper");
    EXPECT_EQ(content(root, "spider.png"), "lower");
}

TEST(File, IsFoundInTheSecondOfTwoFoldersThatDifferOnlyInCase) {
    const File root = File::in_memory({{"maps/a", "1"}, {"Maps/b", "2"}});
    EXPECT_EQ(content(root, "maps/b"), "2");
}

TEST(File, AnEarlierRootBeatsAnExactNameInALaterOne) {
    const std::vector roots{File::in_memory({{"spider.png", "project"}}), File::in_memory({{"Spider.png", "stock"}})};
    EXPECT_EQ(require(find_in(roots, "Spider.png").value().read()), "project");
}

TEST(File, APathLeadsIntoAZip) {
    const TempFolder folder;
    const std::string zip = folder.write("mod.zip", zipped({{"Maps\\a.bin", "map"}, {"Graphics/b.png", "art"}}));
    const File map = require(File::open(zip + "/maps/A.bin"));
    EXPECT_EQ(require(map.read()), "map");
    EXPECT_EQ(content(map.parent(), "../Graphics/b.png"), "art");
    EXPECT_FALSE(map.disk_path());
}

TEST(File, NoNameInAZipLeadsOutOfIt) {
    const TempFolder folder;
    const File zip =
        require(File::open(folder.write("mod.zip", zipped({{"../../evil.tmx", "x"}, {"/etc/b.tmx", "y"}}))));
    std::vector<std::string> paths;
    for (const File& file : zip.files_below()) paths.push_back(file.path_from(zip));
    EXPECT_THAT(paths, testing::ElementsAre("etc/b.tmx", "evil.tmx"));
}

TEST(File, ADamagedZipEntryIsRefused) {
    const TempFolder folder;
    std::string bytes = zipped({{"a.txt", "precious"}});
    bytes[bytes.find("precious")] = 'P';
    EXPECT_EQ(require(File::open(folder.write("mod.zip", bytes) + "/a.txt")).read().error().code, "unreadable-file");
}

TEST(FileWord, IsNeverTheNameOfOneOfWindowsDevices) {
    for (const std::string name : {"con", "NUL", "Aux", "prn", "COM1", "lpt9"}) EXPECT_EQ(file_word(name), name + '_');
    for (const std::string name : {"console", "com", "com10", "map1"}) EXPECT_EQ(file_word(name), name);
}

TEST(File, AMissingFileIsNamed) { EXPECT_THAT(to_string(File::open("no/such.tmx").error()), HasSubstr("no/such.tmx")); }

TEST(File, ARingOfLinkedFoldersIsListedOnce) {
    const TempFolder folder;
    folder.write("a/map.tmx", "x");
    folder.link("a/again", folder.path());
    EXPECT_EQ(require(File::open(folder.path())).files_below().size(), 1U);
}

TEST(File, ALinkedFolderIsPartOfTheProjectThatLinksToIt) {
    const TempFolder folder;
    folder.write("game/sheet.png", "the game's");
    folder.write("store/sheet.png", "the store's");
    folder.write("store/maps/map.tmx", "x");
    folder.link("game/maps", "../store/maps");
    folder.link("game/up", "..");
    const File game = require(File::open(folder.path("game")));
    const File map = require(File::open(folder.path("game/maps/map.tmx")));
    EXPECT_EQ(content(map.parent(), "../sheet.png"), "the game's");
    EXPECT_THAT(game.files_below(), testing::ElementsAre(map, game.child("sheet.png")));
    // A path that the user typed means what it does in the shell.
    EXPECT_EQ(require(require(File::open(folder.path("game/maps/../sheet.png"))).read()), "the store's");
}

TEST(File, IsFoundWithItsAccentsInEitherForm) {
    const TempFolder folder;
    folder.write("fore\u0302t/\u00e9t\u00e9.png", "disk");
    EXPECT_EQ(content(require(File::open(folder.path())), "for\u00eat/e\u0301te\u0301.png"), "disk");
    EXPECT_EQ(content(File::in_memory({{"fore\u0302t.png", "zip"}}), "For\u00eat.png"), "zip");
}

TEST(File, WhatMacOsAddsIsNotListed) {
    const File root = File::in_memory({{"a/m.tmx", "map"}, {"a/._m.tmx", "?"}, {"__MACOSX/a/._m.tmx", "?"}});
    EXPECT_THAT(root.files_below(), testing::ElementsAre(*root.find("a/m.tmx")));
}

TEST(File, ANewFileInALargeFolderIsFoundAtOnce) {
    const TempFolder folder;
    for (int i = 0; i < 150; ++i) folder.write("Map" + std::to_string(i), std::to_string(i));
    const File root = require(File::open(folder.path()));
    EXPECT_EQ(content(root, "map7"), "7");
    fs::remove(folder.path("Map7"));
    folder.write("new", "new");
    EXPECT_FALSE(root.find("map7"));
    EXPECT_EQ(content(root, "new"), "new");
}

TEST(Text, ConflictMarkersAreFoundAtAnyOffset) {
    for (std::size_t length = 0; length < 20; ++length) {
        const std::string before = length == 0 ? ""
                                               : std::string(length - 1, length % 2 == 0 ? '<' : 'x').substr(0, 6) +
                                                     std::string(length, 'x') + "\n";
        const Result<Text> text =
            decode_text(before + "<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> theirs\r\n", "a.tmx");
        ASSERT_FALSE(text) << length;
        EXPECT_EQ(text.error().code, "conflict-markers");
        EXPECT_EQ(text.error().place.line, length == 0 ? 1 : 2);
    }
    EXPECT_TRUE(decode_text("-- <<<<<<< a banner\n=======\n>>>>>>>\n", "a.p8"));
    EXPECT_TRUE(decode_text("<<<<<<<<\n>>>>>>>>\n", "arrows.txt"));
}

TEST(Path, SplitsAtEitherSlashAndAtTheLastDotOfItsName) {
    const auto parts = [](std::string_view path) {
        const auto [folder, stem, extension, name] = split_path(path);
        return folder + '|' + stem + '|' + extension + '|' + name;
    };
    EXPECT_EQ(parts("a/b\\Cart.p8.PNG"), "a/b\\|Cart.p8|.png|Cart.p8.PNG");
    EXPECT_EQ(parts("v1.2/map"), "v1.2/|map||map");
    EXPECT_EQ(parts(""), "|||");
}

TEST(ByteReader, NamesTheByteWhereTheDataEnds) {
    ByteReader reader(std::string_view("\1\2\3", 3), "a.bin");
    EXPECT_EQ(reader.read<std::uint16_t>(), 0x0201);
    EXPECT_THAT(to_string(attempt([&] { reader.read<std::uint16_t>(); }).error()), HasSubstr("a.bin: error: byte 2"));
}

}  // namespace tw::test::files
