// What leaves the editor: new maps, pictures, TMX, and the map for the player.
#include <QProcess>

#include <tilewright/tools/diff.hpp>

#include "dialogs/dialogs.hpp"
#include "window_fixture.hpp"

namespace tw::editor::tests {

TEST_F(Editor, MakesANewMapAndExportsIt) {
    answer(
        "Create", [&] { keys("Ctrl+N"); },
        [&](QWidget& form) {
            form.findChild<QComboBox*>("Grid")->setCurrentIndex(3);
            form.findChild<QComboBox*>("Fill")->setCurrentIndex(2);
            form.findChild<QSpinBox*>("Width")->setValue(9);
            form.findChild<QLineEdit*>("Save as")->setText(qt(folder.path("new")));
        });
    ASSERT_NE(window->current(), nullptr);
    settle();
    EXPECT_EQ(session().map().grid.kind, GridKind::hexagonal);
    EXPECT_EQ(recent_origins().front().path, qt(folder.path("new.tmx")));
    answer(
        "Export", [&] { keys("Ctrl+E"); },
        [&](QWidget& form) { form.findChild<QLineEdit*>("Save as")->setText(qt(folder.path("out.png"))); });
    EXPECT_EQ(require(probe_image(folder.read("out.png"), "out.png")).size, session().map().canvas.size());
}

TEST_F(Editor, ANewMapsSheetIsCutAsItsPreviewShows) {
    Image sheet({2 + 6 * 16 + 5 * 2, 2 + 4 * 16 + 3 * 2});
    for (int i = 0; i < 24; ++i)
        for (int pixel = 0; pixel < 16 * 16; ++pixel)
            sheet[{1 + i % 6 * 18 + pixel % 16, 1 + i / 6 * 18 + pixel / 16}] =
                distinct_color(i + (pixel % 3 == 0 ? 1 : 0));
    require(save_png(sheet, folder.path("spaced.png")));
    answer(
        "Create", [&] { keys("Ctrl+N"); },
        [&](QWidget& form) {
            form.findChild<QLineEdit*>("Sheet or terrain set")->setText(qt(folder.path("spaced.png")));
            EXPECT_EQ(form.findChild<QLabel*>("cutting summary")->text(), "6 × 4 tiles");
            const QImage guessed = form.findChild<QLabel*>("cutting")->grab().toImage();
            form.findChild<QSpinBox*>("Tile height")->setValue(34);
            EXPECT_NE(form.findChild<QLabel*>("cutting")->grab().toImage(), guessed);
            form.findChild<QLineEdit*>("Save as")->setText(qt(folder.path("new")));
            keep_picture(form, "new-map");
        });
    const Tileset& tileset = *session().map().tilesets.at(0).tileset;
    EXPECT_EQ(tileset.tile_size, (Size{16, 34}));
    EXPECT_EQ(tileset.cutting, (Tileset::Cutting{6, 2, 1, 2}));
}

TEST_F(Editor, ExportsUnsavedWorkAsTmxAndOpensIt) {
    open_example("village");
    const std::string original = folder.read("Data/Map001.rvdata2");
    keys("E");
    drag({1, 1}, {1, 1});
    answer(
        "Save", [&] { keys("Ctrl+Shift+E"); },
        [&](QWidget& dialog) { dialog.findChild<QLineEdit*>("fileNameEdit")->setText(qt(folder.path("town"))); });
    EXPECT_THAT(part<QLabel>("words").text().toStdString(), HasSubstr("Wrote town.tmx and "));
    EXPECT_THAT(part<QLabel>("words").text().toStdString(), HasSubstr("is left behind"));
    EXPECT_TRUE(folder.read("Data/Map001.rvdata2") == original);

    part<QAbstractButton>("Open It").click();
    ASSERT_TRUE(QTest::qWaitFor([&] { return session().file().name() == "town.tmx"; }, patience_ms));
    const CellLayer& ground = *session().map().layer(require(session().map().find_layer("0")))->cells();
    EXPECT_TRUE(ground.tiles.at({1, 1}).empty());
    EXPECT_FALSE(ground.tiles.at({2, 1}).empty());
}

TEST_F(Editor, CancelReachesTheJobBehindAProgressBar) {
    answer("Cancel", [&] {
        run_with_progress(window.get(), "Waiting", [](const Progress& progress) {
            while (progress(0.5)) QTest::qSleep(1);
        });
    });
}

TEST_F(Editor, PlayHandsOverTheUnsavedMapAndThePointersCell) {
    qputenv("SDL_VIDEODRIVER", "dummy");
    open_tmx();
    keys("E");
    drag({1, 1}, {1, 1});
    hover({4, 5});
    part<QAction>("Play").trigger();
    auto& player = part<QProcess>({});
    const QStringList arguments = player.arguments();
    EXPECT_TRUE(arguments.contains("--at=4,5"));
    const std::string content =
        require(require(File::open(arguments[arguments.indexOf("--content") + 1].toStdString())).read());
    EXPECT_EQ(
        compare(*require(open_document(folder.path("map.tmx"))), *require(Loader().open(session().file(), content)))
            .cells.size(),
        1U);
    player.kill();
    player.waitForFinished();
}

}  // namespace tw::editor::tests
