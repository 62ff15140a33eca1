#include <atomic>
#include <csignal>
#include <filesystem>
#include <thread>

#include <tilewright/core/output_file.hpp>

#include "core/system_files.hpp"
#include "support/support.hpp"
#include "support/zip.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace tw::test::outputs {

namespace fs = std::filesystem;

class Writing : public testing::Test {
protected:
    Target named(std::string_view name) const { return Target::named(folder.path(name)); }
    Target edited(std::string_view name, std::string_view as_read = "old") const {
        return Target::edited(folder.path(name), folder.path("main"), digest_of(as_read));
    }
    std::size_t entries() const { return File::at(folder.path()).children().size(); }

    TempFolder folder;
};

TEST_F(Writing, LeavesTheOldFileAndNothingElseUnlessCommitted) {
    folder.write("map", "old");
    {
        Outputs outputs;
        require(outputs.write(edited("map"), "new"));
        require(outputs.write(named("new/folder/map"), "new"));
    }
    EXPECT_EQ(folder.read("map"), "old");
    EXPECT_EQ(entries(), 1U);
}

TEST_F(Writing, ReplacesOnlyWhatIsEmptyTheSameOrOfItsKind) {
    folder.write("empty", "");
    folder.write("same", "new");
    folder.write("kin", "old");
    folder.write("other", "precious");
    const auto is_kin = [](const File& file) { return file.read() == "old"; };
    Outputs outputs;
    for (const char* name : {"empty", "same", "kin"})
        EXPECT_TRUE(outputs.write(Target::named(folder.path(name), is_kin), "new"));
    EXPECT_EQ(outputs.write(Target::named(folder.path("other"), is_kin), "new").error().code, "file-in-the-way");
    EXPECT_TRUE(Outputs(true).write(named("other"), "new"));
    EXPECT_FALSE(Outputs(true).write(Target::created(folder.path("other"), folder.path()), "new"));
}

TEST_F(Writing, NeverReplacesAnInputHoweverItsPathIsSpelled) {
    const File sheet = require(File::open(folder.write("art/sheet.png", "art")));
    const File zipped_map =
        require(File::open(folder.write("mod.zip", zipped({{"Maps/a.bin", "map"}})) + "/Maps/a.bin"));
    folder.link("linked", "art");
    folder.link("soft.png", "art/sheet.png");
    fs::create_hard_link(folder.path("art/sheet.png"), folder.path("hard.png"));
    for (const char* name : {"art/sheet.png", "art/../art/./sheet.png", "nowhere/../art/sheet.png", "linked/sheet.png",
                             "soft.png", "hard.png", "mod.zip"}) {
        Outputs outputs(true);
        outputs.protect({sheet, zipped_map});
        EXPECT_EQ(outputs.write(named(name), "new").error_or(Finding{}).code, "would-overwrite") << name;
    }
}

TEST_F(Writing, AnInputThatBecomesKnownLaterIsKeptToo) {
    const File sheet = require(File::open(folder.write("cave.png", "art")));
    Outputs outputs(true);
    require(outputs.write(named("cave.png"), "new"));
    require(outputs.write(named("town.png"), "new"));
    outputs.protect({sheet});
    EXPECT_EQ(outputs.commit().error().code, "would-overwrite");
    EXPECT_TRUE(outputs.withdraw_refused().contains(folder.path("cave.png")));
    require(outputs.commit());
    EXPECT_EQ(folder.read("cave.png") + folder.read("town.png"), "artnew");
}

TEST_F(Writing, FollowsOnlyTheLinksThatTheUserNamed) {
    folder.write("mine/note", "old");
    fs::create_directory(folder.path("download"));
    folder.link("download/file", "../mine/note");
    folder.link("download/dangling", "../mine/new");
    folder.link("download/folder", "../mine");
    for (const char* name : {"download/file", "download/dangling", "download/folder/new"})
        EXPECT_EQ(
            Outputs(true).write(Target::companion(folder.path(name), folder.path("download")), "new").error().code,
            "unnamed-link");
    EXPECT_EQ(Outputs().write(edited("download/file"), "new").error().code, "unnamed-link");
    EXPECT_TRUE(Outputs(true).write(edited("download/file"), "new"));
    EXPECT_TRUE(Outputs().write(
        Target::companion(folder.path("download/folder/art"), folder.path("download/folder/map")), "new"));

    require(write_file(folder.path("download/file"), "new"));
    EXPECT_TRUE(system::is_link(folder.path("download/file")));
    EXPECT_EQ(folder.read("mine/note"), "new");
}

TEST_F(Writing, AFailureHalfWayTakesBackWhatWasDone) {
    for (const char* name : {"main", "tilesets", "gone"}) folder.write(name, "old");
    {
        Outputs outputs(true);
        require(outputs.write(edited("main"), "new"));
        require(outputs.write(edited("tilesets"), "new"));
        require(outputs.write(named("added"), "new"));
        require(outputs.remove(edited("gone")));
        fs::remove(folder.path("main"));
        folder.write("main/no file can take this folder's name", "x");
        EXPECT_EQ(outputs.commit().error().code, "unwritable-file");
    }
    EXPECT_EQ(folder.read("tilesets") + folder.read("gone"), "oldold");
    EXPECT_EQ(entries(), 3U);
}

TEST_F(Writing, NoEditIsLostAmongManyWriters) {
    const File counter = require(File::open(folder.write("main", "")));
    std::atomic<std::size_t> saved = 0;
    {
        std::vector<std::jthread> writers;
        writers.reserve(4);
        for (int i = 0; i < 4; ++i)
            writers.emplace_back([&] {
                for (int round = 0; round < 25; ++round) {
                    const std::string before = require(counter.read());
                    Target target = edited("main", before);
                    target.durability = Durability::cached;
                    if (Outputs outputs; outputs.write(target, before + 'x') && outputs.commit()) ++saved;
                }
            });
    }
    EXPECT_GT(saved, 0U);
    EXPECT_EQ(folder.read("main").size(), saved);
}

TEST_F(Writing, KeepsPermissionsAndSecondNames) {
    fs::permissions(folder.write("map", "old"), fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
    const fs::perms own = fs::status(folder.path("map")).permissions();
    require(write_file(folder.path("map"), "new"));
    EXPECT_EQ(fs::status(folder.path("map")).permissions(), own);
    fs::create_hard_link(folder.path("map"), folder.path("twin"));
    require(write_file(folder.path("map"), "n"));
    EXPECT_EQ(folder.read("twin"), "n");
    EXPECT_EQ(entries(), 2U);
}

TEST_F(Writing, RefusesAReadOnlyFile) {
    fs::permissions(folder.write("map", "old"), fs::perms::owner_read);
    EXPECT_FALSE(write_file(folder.path("map"), "new"));
    EXPECT_EQ(folder.read("map"), "old");
}

#ifndef _WIN32

TEST_F(Writing, AnAdministratorsSaveKeepsTheOwner) {
    const std::string path = folder.write("map", "old");
    if (chown(path.c_str(), 1235, 1236) != 0) GTEST_SKIP() << "only an administrator can give a file away";
    require(write_file(path, "new"));
    struct stat facts{};
    ASSERT_EQ(stat(path.c_str(), &facts), 0);
    EXPECT_EQ(std::pair(facts.st_uid, facts.st_gid), std::pair(1235U, 1236U));
}

TEST_F(Writing, ASignalLeavesNoLitter) {
    const auto write_until = [&](int signal) {
        Outputs outputs;
        require(outputs.write(named("new/first"), "whole"));
        require(
            outputs.stream(named("second"), [&](const ByteSink& /*sink*/) { static_cast<void>(std::raise(signal)); }));
    };
    EXPECT_EXIT(write_until(SIGTERM), testing::KilledBySignal(SIGTERM), "");
    EXPECT_EQ(entries(), 0U);
}

#endif

}  // namespace tw::test::outputs
