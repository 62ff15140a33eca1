// Opening and closing, and files that change or break meanwhile.
#include <filesystem>

#include <QMimeData>

#include <tilewright/tools/rule_book.hpp>

#include "window_fixture.hpp"

namespace tw::editor::tests {

TEST_F(Editor, OpensWhatIsDroppedAndSaysWhatIsWrongWithTheRest) {
    write_sheet(test::red);
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(qt(folder.write("map.tmx", tmx(R"(orientation="orthogonal")")))),
                   QUrl::fromLocalFile(qt(folder.path("tiles.png")))});
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &files, {}, {});
    QDropEvent drop({5, 5}, Qt::CopyAction, &files, {}, {});
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &drop);
    EXPECT_NE(window->current(), nullptr);
    EXPECT_THAT(part<QLabel>("words").text().toStdString(), HasSubstr("tiles.png"));
}

TEST_F(Editor, AsksOnceForStockArtAndRemembersTheFolder) {
    folder.copy_from(test::source_path("examples/cave"));
    home.write("game/" + std::string(cave_rules), folder.read(cave_rules));
    std::filesystem::remove(folder.path(cave_rules));
    open({});
    ASSERT_TRUE(shows("stock art"));
    answer(
        "Choose",
        [&] {
            part<QAbstractButton>("Choose Folder…").click();
            QApplication::processEvents();
        },
        [&](QWidget& dialog) { dialog.findChild<QLineEdit*>("fileNameEdit")->setText(qt(home.path("game"))); });
    start();
    open({});
    EXPECT_FALSE(shows("stock art"));
    EXPECT_FALSE(list_terrain_rules(*session().layer()).empty());
}

TEST_F(Editor, ABrokenFileKeepsTheLastGoodPicture) {
    open_example("cave");
    const Map* good = &session().map();
    for (const char* name : {cave_rules, "Graphics/Atlases/Gameplay/tilesets/cave/slate.png"}) {
        const std::string whole = folder.read(name);
        for (const std::size_t length : {whole.size() / 2, 0UZ}) {
            folder.write(name, whole.substr(0, length));
            window->current()->poll_files();
            EXPECT_TRUE(shows("fault")) << name << length;
            EXPECT_EQ(&session().map(), good);
        }
        folder.write(name, whole);
        EXPECT_TRUE(QTest::qWaitFor([&] { return !shows("fault"); }, patience_ms));
        settle();
        good = &session().map();
    }
}

TEST_F(Editor, AsksBeforeClosingWithChangesOrOverwritingOthers) {
    open_tmx();
    keys("E");
    drag({1, 1}, {1, 1});
    answer("Cancel", [&] { EXPECT_FALSE(window->close()); });

    const std::string theirs = replaced(folder.read("map.tmx"), "kept", "theirs");
    folder.write("map.tmx", theirs);
    EXPECT_TRUE(QTest::qWaitFor([&] { return shows("conflict"); }, patience_ms));
    answer("Cancel", [&] { keys("Ctrl+S"); });
    EXPECT_EQ(folder.read("map.tmx"), theirs);
    answer("Overwrite", [&] { keys("Ctrl+S"); });
    EXPECT_THAT(folder.read("map.tmx"), HasSubstr("1,0,1"));
    EXPECT_FALSE(shows("conflict"));
    EXPECT_TRUE(window->close());
}

TEST_F(Editor, OffersUnsavedWorkBackAfterACrash) {
    open_example("village");
    keys("E");
    drag({1, 1}, {1, 1});
    raise("Flags");
    click_swatch("flags", 0);
    const Traits changed = session().map().traits_of({2048});
    settle();
    EXPECT_TRUE(Recovery::abandoned().empty()) << "its editor still runs";

    start();  // The old window goes without being closed.
    window->offer_recoveries();
    part<QAbstractButton>("Restore").click();
    ASSERT_TRUE(QTest::qWaitFor([&] { return window->current() != nullptr; }, patience_ms));
    settle();
    EXPECT_EQ(at({1, 1}), 0U);
    EXPECT_EQ(session().map().traits_of({2048}), changed);
    EXPECT_TRUE(window->isWindowModified());
    keys("Ctrl+S");
    start();
    EXPECT_TRUE(Recovery::abandoned().empty());
}

TEST_F(Editor, TheCommandTakesAScreenshot) {
    const std::string out = folder.path("window.png");
    const test::Outcome outcome =
        test::run_tilewright({"edit", test::source_path("examples/cave"), "--screenshot", out, "--size", "1100x700"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(require(probe_image(folder.read("window.png"), out)).size, (Size{1100, 700}));
    EXPECT_EQ(test::run_tilewright({"edit", out, "--screenshot", folder.path("none.png")}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path("none.png")));
}

}  // namespace tw::editor::tests
