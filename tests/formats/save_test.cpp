#include <csignal>
#include <filesystem>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/history.hpp>

#include "support/support.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace tw::save_test {

namespace {

namespace fs = std::filesystem;

constexpr Kind whole{.name = "file"};

/// Encodes to whatever it was given.
class Prepared final : public Document {
public:
    explicit Prepared(std::vector<EncodedFile> given) : Document(given.front().file), files(std::move(given)) {}
    std::string kind() const override { return "test"; }
    Record read_records() const override { return Record(whole); }
    std::vector<EncodedFile> write(const Revision& /*revision*/) const override { return files; }

    std::vector<EncodedFile> files;
};

class Saving : public testing::Test {
protected:
    EncodedFile change(std::string_view name, std::string bytes) const {
        return {require(File::open(folder.write(name, "old"))), std::move(bytes), digest_of("old")};
    }
    std::size_t file_count() const { return require(File::open(folder.path())).children().size(); }

    test::TempFolder folder;
};

TEST_F(Saving, WritesEveryChangedFileInPlace) {
    const auto written = save(Prepared({change("map", "new map"), change("tilesets", "new tilesets")}));
    ASSERT_TRUE(written) << written.error();
    EXPECT_THAT(*written, testing::ElementsAre(testing::EndsWith("map"), testing::EndsWith("tilesets")));
    EXPECT_EQ(folder.read("map"), "new map");
    EXPECT_EQ(folder.read("tilesets"), "new tilesets");
    EXPECT_EQ(file_count(), 2U);
}

TEST_F(Saving, OneReadOnlyFileStopsThemAll) {
    const Prepared document({change("map", "new"), change("tilesets", "new")});
    fs::permissions(folder.path("tilesets"), fs::perms::owner_read);
    EXPECT_FALSE(save(document));
    EXPECT_EQ(folder.read("map"), "old");
    EXPECT_EQ(file_count(), 2U);
}

TEST_F(Saving, AnotherFileThatHasNotChangedIsLeftAlone) {
    const Prepared document({change("map", "new"), change("tilesets", "old")});
    fs::permissions(folder.path("tilesets"), fs::perms::owner_read);
    EXPECT_EQ(save(document).value_or(WrittenFiles{}).size(), 1U);
}

TEST_F(Saving, WhatIsNotOnTheDiskCanOnlyBeSavedElsewhere) {
    const Prepared document({{*File::in_memory({{"map", "old"}}).find("map"), "new"}});
    EXPECT_EQ(save(document).error().code, "read-only-file");
    ASSERT_TRUE(save_as(document, folder.path("copy")));
    EXPECT_EQ(folder.read("copy"), "new");
}

TEST_F(Saving, ElsewhereLeavesTheOriginalsAlone) {
    const Prepared document({change("map", "new map"), change("tilesets", "new tilesets")});
    ASSERT_TRUE(save_as(document, folder.path("out/copy")));
    EXPECT_EQ(folder.read("out/tilesets"), "new tilesets");
    EXPECT_EQ(save_as(document, folder.path("copy")).error().code, "file-in-the-way");
    EXPECT_EQ(folder.read("map") + folder.read("tilesets"), "oldold");
}

TEST_F(Saving, RefusesIfAnyOfItsFilesHasChangedSinceItWasRead) {
    for (const char* touched : {"map", "tilesets"}) {
        const Prepared document({change("map", "new"), change("tilesets", "new")});
        folder.write(touched, "odd");
        EXPECT_EQ(save(document).error().code, "changed-on-disk");
        EXPECT_THAT(folder.read("map") + folder.read("tilesets"), testing::AnyOf("oddold", "oldodd"));
        EXPECT_TRUE(save(document, {.force = true}));
        EXPECT_EQ(folder.read("map") + folder.read("tilesets"), "newnew");
    }
}

TEST_F(Saving, OneStepChangesCreatesAndRemovesAndCanBeRepeated) {
    using enum EncodedFile::Fate;
    const EncodedFile project = change("project", "first");
    Prepared document({project,
                       {project.file.parent().child("levels").child("cave"), "first", {}, created},
                       {change("cellar", "").file, {}, digest_of("old"), removed}});
    folder.write("cellar", "someone's edit");
    EXPECT_EQ(save(document).error().code, "changed-on-disk");
    EXPECT_EQ(file_count(), 2U);

    folder.write("cellar", "old");
    EXPECT_EQ(require(save(document)).size(), 2U);
    EXPECT_FALSE(File::open(folder.path("cellar")));
    document.files[0].bytes = document.files[1].bytes = "second";
    require(save(document));
    EXPECT_EQ(folder.read("project") + folder.read("levels/cave"), "secondsecond");
}

TEST_F(Saving, OfTwoDocumentsOfOneFileTheLaterSaveIsRefused) {
    const std::string path = folder.write("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    const DocumentPtr document = require(open_document(path));
    require(save(*document));
    folder.write("a.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n");
    EXPECT_EQ(save(*document).error().code, "changed-on-disk");
    EXPECT_EQ(save_as(*document, folder.path("x/../a.map")).error().code, "changed-on-disk");
}

TEST_F(Saving, ACompanionReplacesOnlyAPictureThatIsAsWeWroteIt) {
    const auto write = [&](const char* name, Color color) {
        return write_with_companions(folder.path(name), R"(<map tilewidth="1"/>)",
                                     {{"a.png", encode_png(Image({1, 1}, color))}});
    };
    ASSERT_TRUE(write("a.tmx", test::red));
    ASSERT_TRUE(write("a.tmx", test::blue));
    EXPECT_EQ(require(decode_image(folder.read("a.png"), {})), test::picture({"b"}));
    EXPECT_EQ(write("other.tmx", test::red).error().code, "file-in-the-way");

    // A paint program may keep chunks that it does not know.
    const std::string ours = folder.read("a.png");
    std::string repainted = encode_png(test::picture({"g"}));
    repainted.replace(repainted.size() - 12, 12, ours.substr(ours.size() - 28));
    folder.write("a.png", repainted);
    EXPECT_EQ(write("a.tmx", test::red).error().code, "file-in-the-way");
    EXPECT_EQ(folder.read("a.png"), repainted);
}

TEST_F(Saving, ACompanionCannotLeaveTheFolder) {
    for (const char* name : {"../up.png", "sub/../../up.png", "/up.png", "..\\up.png", "C:up.png", "", "A.tmx"})
        EXPECT_FALSE(write_with_companions(folder.path("out/a.tmx"), "map", {{name, "sheet"}})) << name;
    EXPECT_EQ(file_count(), 0U);
}

TEST_F(Saving, TheManualsExampleDigsAMoat) {
    const std::string path =
        folder.write("keep.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2"><image source="t.png" width="16" height="8"/></tileset>
<layer name="ground" width="4" height="4"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer></map>)");
    auto document = tw::require(tw::open_document(path));  // `require` throws the error of a Result
    tw::Map& map = document->map();
    const tw::LayerId ground = tw::require(map.find_layer("ground"));

    tw::History history(map);
    auto edit = history.begin("Dig moat");
    tw::require(edit.paint(ground, tw::ring(map.grid, {2, 2}, 1), tw::Ink::exact(2)));
    edit.commit();

    tw::require(tw::save(*document));
    EXPECT_THAT(folder.read("keep.tmx"), testing::HasSubstr("1,1,1,1,1,2,2,2,1,2,1,2,1,2,2,2"));
}

#ifndef _WIN32

/// A write past 100 bytes fails, and raises SIGXFSZ.
[[noreturn]] void save_with_little_space(const Document& document, void (*on_overflow)(int)) {
    const rlimit limit{100, 100};
    setrlimit(RLIMIT_FSIZE, &limit);
    static_cast<void>(std::signal(SIGXFSZ, on_overflow));
    const auto saved = save(document);
    std::_Exit(!saved && saved.error().code == "unwritable-file" ? 7 : 0);
}

TEST_F(Saving, AFullDiskLeavesEveryOldFileWhole) {
    // Small enough to sit in a buffer, so that the failure comes as late as it can.
    for (const bool main_overflows : {true, false}) {
        const Prepared document({change("map", std::string(main_overflows ? 500 : 5, 'x')),
                                 change("tilesets", std::string(main_overflows ? 5 : 500, 'x'))});
        EXPECT_EXIT(save_with_little_space(document, SIG_IGN), testing::ExitedWithCode(7), "");
        EXPECT_EQ(folder.read("map") + folder.read("tilesets"), "oldold");
        EXPECT_EQ(file_count(), 2U);
    }
}

TEST_F(Saving, AWriterKilledHalfWayLeavesTheOldFileAndItsPermissions) {
    const Prepared document({change("map", std::string(100'000, 'x'))});
    const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(folder.path("map"), permissions);
    const auto die = [](int /*signal*/) { static_cast<void>(std::raise(SIGKILL)); };
    EXPECT_EXIT(save_with_little_space(document, die), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(folder.read("map"), "old");
    EXPECT_EQ(fs::status(folder.path("map")).permissions(), permissions);

    ASSERT_TRUE(save(document));
    EXPECT_EQ(folder.read("map").size(), 100'000U);
    EXPECT_EQ(fs::status(folder.path("map")).permissions(), permissions);
}

#endif

}  // namespace

}  // namespace tw::save_test
