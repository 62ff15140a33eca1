#include <tilewright/core/system.hpp>

#include <csignal>
#include <thread>

#include <tilewright/core/output_file.hpp>
#include <tilewright/core/paths.hpp>

#include "core/windows/api.hpp"
#include "support/support.hpp"

namespace tw::test::windows_system {

using testing::ElementsAre;
using testing::HasSubstr;

class OnWindows : public testing::Test {
protected:
    /// As another program would, which allows only `sharing` meanwhile.
    windows::Handle hold(std::string_view name, DWORD sharing) const {
        return windows::owned(CreateFileW(windows::wide(folder.path(name)).c_str(), GENERIC_READ, sharing, nullptr,
                                          OPEN_EXISTING, 0, nullptr));
    }
    std::size_t entries() const { return File::at(folder.path()).children().size(); }

    TempFolder folder;
};

TEST_F(OnWindows, ASaveWaitsForAProgramThatSoonLetsGo) {
    folder.write("map", "old");
    const std::jthread scanner([held = hold("map", 0)] mutable {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        held.reset();
    });
    require(write_file(folder.path("map"), "new"));
    EXPECT_EQ(folder.read("map"), "new");
}

TEST_F(OnWindows, ASaveGoesIntoAFileThatAnotherProgramKeepsOpen) {
    folder.write("map", "older");
    const windows::Handle held = hold("map", FILE_SHARE_READ | FILE_SHARE_WRITE);
    require(write_file(folder.path("map"), "new"));
    EXPECT_EQ(folder.read("map"), "new");
    EXPECT_EQ(entries(), 1U);
}

TEST_F(OnWindows, AFileThatAnotherProgramLocksIsNamedAndNothingIsSaved) {
    Outputs outputs(true);
    for (const char* name : {"map", "tilesets"})
        require(outputs.write(Target::named(folder.write(name, "old")), "new"));
    const windows::Handle held = hold("map", FILE_SHARE_READ);
    EXPECT_THAT(to_string(outputs.commit().error_or(Finding{})),
                HasSubstr("map: error: another program has the file open"));
    EXPECT_EQ(folder.read("map") + folder.read("tilesets"), "oldold");
}

TEST_F(OnWindows, AHiddenFileStaysHidden) {
    const std::wstring path = windows::wide(folder.write("map", "old"));
    SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_HIDDEN);
    if (!(GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_HIDDEN)) GTEST_SKIP() << "this disk cannot hide a file";
    folder.write("map", "new");
    EXPECT_TRUE(GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_HIDDEN);
}

TEST_F(OnWindows, AForbiddenNameIsRefused) {
    for (const char* name : {"a:b.png", "what?.png", "a|b/c.png"})
        EXPECT_THAT(write_file(folder.path(name), "x").error_or(Finding{}).message, HasSubstr("forbids")) << name;
    EXPECT_EQ(entries(), 0U);
}

TEST_F(OnWindows, CtrlCLeavesNoLitter) {
    // A death test runs in a new process, which makes a folder of its own.
    const ScopedVariable first("TILEWRIGHT_TEST_FOLDER",
                               system::variable("TILEWRIGHT_TEST_FOLDER").value_or(folder.path()));
    const auto write_until_stopped = [&] {
        std::filesystem::remove(folder.path());
        static_cast<void>(Outputs().stream(Target::named(*system::variable("TILEWRIGHT_TEST_FOLDER") + "/picture"),
                                           [](const ByteSink& /*sink*/) { std::raise(SIGINT); }));
    };
    EXPECT_EXIT(write_until_stopped(), testing::ExitedWithCode(3), "");
    EXPECT_EQ(entries(), 0U);
}

TEST_F(OnWindows, AFileIsFoundUnderTheNameThatItHas) {
    folder.write("Art/Sheet.png", "x");
    const File top = File::at(folder.path());
    EXPECT_EQ(top.find("art/SHEET.PNG").value().path_from(top), "Art/Sheet.png");
    EXPECT_FALSE(top.find("not\xff-utf8"));
    EXPECT_FALSE(top.find("art/*.png"));
}

TEST_F(OnWindows, WildcardsMatchWholeNamesInAnyCase) {
    for (const char* name : {"a/One.TMX", "a/two.tmx_old", "a/.#one.tmx", "b/ü.tmx"}) folder.write(name, "x");
    EXPECT_THAT(system::expand_wildcards(folder.path("*/*.tmx")),
                ElementsAre(folder.path("a/One.TMX"), folder.path("b/ü.tmx")));
    EXPECT_THAT(system::expand_wildcards(folder.path("?\\?.tmx")), ElementsAre(folder.path("b\\ü.tmx")));
    EXPECT_THAT(system::expand_wildcards(folder.path("*.none")), ElementsAre(folder.path("*.none")));
}

TEST(WindowsPaths, HaveOneSpelling) {
    for (const char* path : {R"(c:\Maps\.\old\..\a.tmx)", R"(\\?\C:\Maps\a.tmx)", "C:/Maps//a.tmx/"})
        EXPECT_EQ(absolute_path(path), "C:/Maps/a.tmx") << path;
    for (const char* path : {R"(\\host\share\a.tmx)", R"(\\?\UNC\host\share\a.tmx)"})
        EXPECT_EQ(absolute_path(path), "//host/share/a.tmx") << path;
    EXPECT_EQ(absolute_path("c:\\"), "C:/");
}

TEST(WindowsPaths, TheWayToAnotherDriveIsTheWholePath) {
    const std::string way = File::at("D:/Art/sheet.png").path_from(File::at("C:/Maps"));
    EXPECT_EQ(way, "D:/Art/sheet.png");
    EXPECT_TRUE(leads_outside(way));
}

}  // namespace tw::test::windows_system
