// Tilesets, merges, and the recovery of every kind of change.
#include <QDataStream>
#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include "window_fixture.hpp"

namespace tw::editor::tests {

class EditorRecords : public Editor {
protected:
    void open_with_tileset_file() const {
        write_sheet(test::red);
        const std::string text = tmx(R"(orientation="orthogonal")");
        const std::size_t start = text.find("<tileset");
        const std::string tileset = text.substr(start, text.find(" <layer") - start);
        folder.write("tiles.tsx", replaced(tileset, R"( firstgid="1")", ""));
        folder.write("map.tmx", replaced(text, tileset, R"(<tileset firstgid="1" source="tiles.tsx"/>)"));
        open("map.tmx");
        raise("Tileset");
    }

    void right_click_tile(int index) const {
        auto& grid = dynamic_cast<SwatchGrid&>(part<QAbstractScrollArea>("tileset sheet"));
        QTest::mouseClick(grid.viewport(), Qt::RightButton, {}, grid.box_of(index).center());
        catch_up();
    }

    int git(const QString& words) const {
        return QProcess::execute(
            "git", QStringList{"-C", qt(folder.path()), "-c", "user.name=Test", "-c", "user.email=test@example.org"} +
                       words.split(' '));
    }
};

TEST_F(EditorRecords, ATilesetGetsTerrainsShapesAndFrames) {
    open_with_tileset_file();
    const std::string original = folder.read("tiles.tsx");
    answer("Add", [&] { press("Add Terrain Set"); });
    click_swatch("tileset sheet", 1, {0.9, 0.1});
    click_swatch("tileset sheet", 1, {0.1, 0.9});
    keep_picture(*window, "terrains");

    part<QComboBox>("tileset task").setCurrentText("Collision");
    catch_up();
    click_swatch("tileset sheet", 2);
    auto& pad = part<QWidget>("shape pad");
    QTest::mousePress(&pad, Qt::LeftButton, {}, {8, 88});
    QTest::mouseRelease(&pad, Qt::LeftButton, {}, {168, 168});
    part<QComboBox>("shape kind").setCurrentText("Polygon");
    for (const QPoint corner : {QPoint(8, 8), QPoint(88, 8), QPoint(8, 48), QPoint(8, 8)})
        QTest::mouseClick(&pad, Qt::LeftButton, {}, corner);
    keep_picture(*window, "collision");

    part<QComboBox>("tileset task").setCurrentText("Animation");
    catch_up();
    for (const int tile : {0, 1}) right_click_tile(tile);
    keep_picture(*window, "animation");
    keys("Ctrl+S");
    const Map saved = require(load_map(folder.path("map.tmx")));
    const Tileset& tileset = *saved.tilesets[0].tileset;
    EXPECT_EQ(tileset.wang_sets.at(0).tiles.at(1), (WangSet::Labels{0, 1, 0, 0, 0, 1, 0, 0}));
    EXPECT_EQ(tileset.details.at(2).collision.at(0).bounds(), (RectF{0, 8, 16, 8}));
    EXPECT_EQ(tileset.details.at(2).collision.at(1).points, (std::vector<Vec2>{{0, 0}, {8, 0}, {0, 4}}));
    EXPECT_EQ(tileset.details.at(2).animation.frames.at(1).tile, 1);

    keys("Ctrl+R");
    while (session().history().can_undo()) keys("Ctrl+Z");
    keys("Ctrl+S");
    EXPECT_EQ(folder.read("tiles.tsx"), original);
}

TEST_F(EditorRecords, ASheetIsAddedAsItsPreviewCutsIt) {
    open_with_tileset_file();
    require(save_png(Image({64, 32}, test::yellow), folder.path("sand.png")));
    answer(
        "Add", [&] { press("Add Tileset"); },
        [&](QWidget& form) {
            form.findChild<QLineEdit*>("Sheet or tileset")->setText(qt(folder.path("sand.png")));
            for (const char* side : {"Tile width", "Tile height"}) form.findChild<QSpinBox*>(side)->setValue(16);
        });
    EXPECT_EQ(session().map().tilesets.at(1).tileset->cutting, (Tileset::Cutting{4, 2}));
}

TEST_F(EditorRecords, ACrashLosesNoChangeInAnyFile) {
    open_with_tileset_file();
    answer("Add", [&] { press("Add Terrain Set"); });
    keys("S");
    pull({164, 104}, Vec2{132, 104});
    settle();
    restore_after_a_crash();
    keys("Ctrl+S");
    EXPECT_THAT(folder.read("map.tmx"), HasSubstr(R"(x="128")"));
    EXPECT_THAT(folder.read("tiles.tsx"), HasSubstr("<wangset "));
}

TEST_F(EditorRecords, TheFirstKindOfRecoveryFileStillOpens) {
    write_sheet(test::red);
    const std::string text = tmx(R"(orientation="orthogonal")");
    const QDir unsaved(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
    unsaved.mkpath(".");
    QFile file(unsaved.filePath("first.work"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    QDataStream out(&file);
    out.setVersion(QDataStream::Qt_6_0);
    out << quint32{0x54570110} << QVariant(QVariantMap{{"path", qt(folder.write("map.tmx", text))}})
        << QByteArray::fromStdString(replaced(text, ">1,1,", ">1,3,")) << quint32{2};
    const std::array<char, 16> ladder{0, 0, 0, 1};
    out.writeRawData(ladder.data(), ladder.size());
    file.close();
    restore_after_a_crash();
    EXPECT_EQ(at({1, 0}), 3U);
    EXPECT_TRUE(session().map().traits_of({2}).ladder);
}

TEST_F(EditorRecords, AConflictedMapIsSettledClashByClash) {
    write_sheet(test::red);
    const std::string base = tmx(R"(orientation="orthogonal")");
    const auto commit = [&](std::string_view cells, std::string_view x) {
        folder.write("map.tmx", replaced(replaced(base, ">1,1,1,", cells), R"(x="160")", x));
        ASSERT_EQ(git("add ."), 0);
        ASSERT_EQ(git("commit -q --no-gpg-sign -m version"), 0);
    };
    ASSERT_EQ(git("init -q -b ours"), 0);
    commit(">1,1,1,", R"(x="160")");
    git("checkout -q -b theirs");
    commit(">3,1,3,", R"(x="32")");
    git("checkout -q ours");
    commit(">2,1,1,", R"(x="96")");
    ASSERT_EQ(git("merge -q theirs"), 1);

    open("map.tmx");
    ASSERT_EQ(part<QTreeWidget>("clashes").topLevelItemCount(), 2);
    EXPECT_EQ(at({0, 0}), 2U);
    EXPECT_EQ(at({2, 0}), 3U);
    keys("E");
    drag({5, 5}, {5, 5});
    click_row("clashes", "cell 0,0");
    press("Take Theirs");
    keep_picture(*window, "merge");
    click_row("clashes", "door");
    press("Take Ours");
    EXPECT_THAT(part<QLabel>("clash count").text().toStdString(), HasSubstr("All is settled"));
    keys("Ctrl+S");
    EXPECT_THAT(folder.read("map.tmx"),
                testing::AllOf(HasSubstr(">3,1,3,"), HasSubstr("1,0,1"), HasSubstr(R"(x="96")")));
}

}  // namespace tw::editor::tests
