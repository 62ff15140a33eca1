// Drives the real window with mouse and keys, off screen.
#include <filesystem>

#include <QAbstractButton>
#include <QApplication>

#include <QLineEdit>
#include <QMimeData>
#include <QProcess>
#include <QSettings>
#include <QTest>

#include <fmt/core.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/output_file.hpp>
#include <tilewright/tools/diff.hpp>
#include <tilewright/tools/tileset_editing.hpp>
#include <tilewright/world/shapes.hpp>

#include "support/support.hpp"
#include "widgets/dialogs.hpp"
#include "widgets/look.hpp"
#include "widgets/main_window.hpp"
#include "widgets/rules_panel.hpp"

namespace tw::editor::editor_test {

namespace {

using testing::HasSubstr;

constexpr int patience_ms = 60'000;
constexpr const char* cave_rules = "Graphics/ForegroundTiles.xml";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string tmx(std::string_view grid) {
    std::string cells = "1";
    for (int i = 1; i < 120; ++i) cells += ",1";
    return fmt::format(R"(<map {} width="12" height="10" tilewidth="16" tileheight="16" nextlayerid="3">
 <!-- kept -->
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="tiles.png" width="32" height="32"/>
 </tileset>
 <layer id="1" name="ground" width="12" height="10"><data encoding="csv">{}</data></layer>
 <objectgroup id="2" name="things"><object id="1" name="door" x="160" y="100" width="8" height="8"/></objectgroup>
</map>
)",
                       grid, cells);
}

class Editor : public testing::Test {
protected:
    static void SetUpTestSuite() {
        static int argc = 1;
        static std::string name = "test_editor";
        static char* argv = name.data();
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Never destroyed: Qt cannot take that after `main` has returned.
        static const auto* const application = new QApplication(argc, &argv);
        ASSERT_NE(application, nullptr);
        QApplication::setOrganizationName("Tilewright");
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        apply_theme();
    }

    Editor() {
        qputenv("XDG_DATA_HOME", home.path().c_str());
        qputenv("XDG_CONFIG_HOME", home.path().c_str());
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, qt(home.path()));
        start();
    }

    void start() {
        window.reset();
        window = std::make_unique<MainWindow>();
        window->resize(1000, 640);
        window->show();
        window->activateWindow();
        window->findChild<QAction*>("Animation")->setEnabled(true);
        window->findChild<QAction*>("Animation")->trigger();
    }

    void settle() const {
        QApplication::processEvents();
        ASSERT_TRUE(QTest::qWaitFor([&] { return window->is_settled(); }, patience_ms));
    }

    void open(std::string_view relative) const {
        require(window->open({qt(folder.path(relative))}));
        settle();
    }

    void write_sheet(Color second) const {
        Image sheet({32, 32}, test::green);
        sheet.fill({16, 0, 16, 16}, second);
        sheet.fill({0, 16, 16, 16}, test::blue);
        require(save_png(sheet, folder.path("tiles.png")));
    }

    void open_tmx(std::string_view grid = R"(orientation="orthogonal")") const {
        write_sheet(test::red);
        folder.write("map.tmx", tmx(grid));
        open("map.tmx");
    }

    void open_example(const std::string& name) const {
        folder.copy_from(test::source_path("examples/" + name));
        open({});
    }

    template <class T>
    T& part(const QString& name) const {
        T* found = window->findChild<T*>(name);
        if (!found) throw std::runtime_error("the window shows no " + name.toStdString());
        return *found;
    }
    Session& session() const { return window->current()->session(); }
    Canvas& canvas() const { return window->canvas(); }
    const CellLayer& cells() const { return *session().layer()->cells(); }
    Cell in_room(Cell cell) const {
        return cell + (session().room() ? session().map().rooms[*session().room()].cells.origin() : Cell{});
    }
    std::uint32_t at(Cell cell) const { return cells().authored_at(in_room(cell)); }
    bool shows(const QString& notice) const { return window->findChild<QWidget*>(notice) != nullptr; }

    QImage picture() const {
        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(&canvas(), &leave);
        return canvas().grab().toImage();
    }

    void keys(const char* sequence) const {
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
        QTest::keySequence(&canvas(), QKeySequence(sequence));
        QApplication::processEvents();
    }

    void hover(Cell cell, Qt::MouseButtons held = {}) const {
        const QPoint place = canvas().position_of(in_room(cell));
        QMouseEvent move(QEvent::MouseMove, place, canvas().mapToGlobal(place), Qt::NoButton, held, {});
        QApplication::sendEvent(&canvas(), &move);
    }

    /// In one jump, as a fast hand does. The pointer then leaves, so that no preview shows.
    void drag(Cell from, Cell to, Qt::MouseButton button = Qt::LeftButton) const {
        QTest::mousePress(&canvas(), button, {}, canvas().position_of(in_room(from)));
        hover(to, button);
        QTest::mouseRelease(&canvas(), button, {}, canvas().position_of(in_room(to)));
        picture();
        QApplication::processEvents();
    }

    void click_swatch(const QString& grid_name, int index, QPointF within = {0.5, 0.5}) const {
        auto& grid = dynamic_cast<SwatchGrid&>(part<QAbstractScrollArea>(grid_name));
        grid.scroll_to(index);
        const QRect box = grid.box_of(index);
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {},
                          box.topLeft() + QPointF(box.width() * within.x(), box.height() * within.y()).toPoint());
        QApplication::processEvents();
    }

    void click_row(const QString& tree_name, const QString& text, int column = 0) const {
        auto& tree = part<QTreeWidget>(tree_name);
        QTreeWidgetItemIterator item(&tree);
        while (*item && !((*item)->text(0) + (*item)->text(1)).contains(text)) ++item;
        ASSERT_NE(*item, nullptr) << text.toStdString();
        tree.scrollToItem(*item);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                          {tree.columnViewportPosition(column) + tree.columnWidth(column) / 2,
                           tree.visualItemRect(*item).center().y()});
        QApplication::processEvents();
    }

    void raise(const QString& dock) const {
        part<QDockWidget>(dock).show();
        part<QDockWidget>(dock).raise();
        QApplication::processEvents();
    }

    /// Fills in the dialog that `cause` brings up, and presses that button.
    void answer(const QString& button_text, const std::function<void()>& cause,
                const std::function<void(QWidget&)>& fill = {}) const {
        bool answered = false;
        QTimer looks;
        QObject::connect(&looks, &QTimer::timeout, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (!dialog || std::exchange(answered, true)) return;
            if (fill) fill(*dialog);
            for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>())
                if (button->text().remove('&').contains(button_text)) {
                    button->click();
                    return;
                }
            ADD_FAILURE() << "no button " << button_text.toStdString();
            dialog->close();
        });
        looks.start(5);
        cause();
        EXPECT_TRUE(answered);
        window->activateWindow();
        QApplication::processEvents();
    }

    void expect_picture_to_change(const std::function<void()>& cause) const {
        const QImage before = picture();
        cause();
        EXPECT_TRUE(QTest::qWaitFor([&] { return picture() != before; }, patience_ms));
    }

    /// Paints a line with that swatch, undoes and redoes it, reloads (by `change_art`, if given), saves and reopens.
    void work_through(const std::string& map, int swatch, Cell from, Cell to, const std::function<void()>& change_art) {
        const std::string original = folder.read(map);
        const QImage untouched = picture();
        click_swatch("palette", swatch);
        const CellLayer before = cells();
        drag(from, to);
        const std::vector<Cell> stroke = line(cells().grid, in_room(from), in_room(to));
        const Brush brush = window->current()->toolbox().brush();
        const auto is_painted = [&](Cell cell) {
            return brush.terrain
                       ? rules_of(cells()).terrain_at(session().map(), *session().layer(), cell) == brush.terrain
                       : cells().authored_at(cell) == brush.patch.entries[0].authored;
        };
        EXPECT_TRUE(std::ranges::all_of(stroke, is_painted));
        EXPECT_NE(picture(), untouched);
        EXPECT_TRUE(window->isWindowModified());

        keys("Ctrl+Z");
        EXPECT_EQ(picture(), untouched);
        EXPECT_FALSE(window->isWindowModified());
        keys("Ctrl+Y");
        change_art ? expect_picture_to_change(change_art) : keys("Ctrl+R");
        EXPECT_TRUE(std::ranges::all_of(stroke, is_painted));

        keys("Ctrl+S");
        const std::string saved = folder.read(map);
        EXPECT_NE(saved, original);
        keys("Ctrl+Z");
        EXPECT_TRUE(before.authored == Authored::tiles ? cells().tiles == before.tiles
                                                       : cells().values == before.values);
        keys("Ctrl+S");
        EXPECT_EQ(folder.read(map), original);
        keys("Ctrl+Y");
        keys("Ctrl+S");
        EXPECT_EQ(folder.read(map), saved);

        keys("Ctrl+W");
        EXPECT_EQ(window->current(), nullptr);
        open(map);
        EXPECT_TRUE(std::ranges::all_of(stroke, is_painted));
        const DocumentPtr first = require(Loader().open(session().file(), original));
        EXPECT_TRUE(compare(*first, session().document()).objects.empty());
    }

    void invert(const std::string& sheet) const {
        Image image = require(decode_image(folder.read(sheet), sheet));
        for (Color& color : image.pixels()) color.r = 255 - color.r;
        require(save_png(image, folder.path(sheet)));
    }

    test::TempFolder home;
    test::TempFolder folder;
    std::unique_ptr<MainWindow> window;
};

TEST_F(Editor, WorksThroughACelesteMod) {
    open_example("cave");
    EXPECT_EQ(session().layer()->name, "fg");
    work_through("Maps/cave.bin", 1, {8, 8}, {20, 11}, [&] {
        require(write_file(folder.path(cave_rules), replaced(folder.read(cave_rules), "cave/amethyst", "cave/brick")));
    });
}

TEST_F(Editor, WorksThroughAVxAceProject) {
    open_example("village");
    work_through("Data/Map001.rvdata2", 0, {2, 2}, {12, 5}, [&] { invert("Graphics/Tilesets/Village_A2.png"); });
}

TEST_F(Editor, WorksThroughADigitMap) {
    require(save_png(Image({32, 32}, test::blue), folder.path("ground/0.png")));
    require(save_png(Image({32, 32}, test::yellow), folder.path("ground/1.png")));
    folder.write("maps/map1.txt", "000000000000\r\n000000000000\r\n000000000001\r\n");
    open({});
    work_through("maps/map1.txt", 1, {0, 0}, {3, 1}, [&] { invert("ground/0.png"); });
}

TEST_F(Editor, WorksThroughAHexagonalTmx) {
    open_tmx(R"(orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd")");
    work_through("map.tmx", 1, {1, 1}, {9, 6}, [&] { write_sheet(test::yellow); });
    EXPECT_THAT(folder.read("map.tmx"), HasSubstr("<!-- kept -->"));
}

TEST_F(Editor, WorksThroughACartWhoseArtIsInItself) {
    std::string cart = "pico-8 cartridge // http://www.pico-8.com\nversion 41\n__lua__\nprint(1)\n__gfx__\n";
    for (int row = 0; row < 8; ++row) cart += "0000000088888888cccccccc" + std::string(104, '0') + "\n";
    cart += "__map__\n" + std::string(254, '0') + "02\n";
    folder.write("game.p8", cart);
    open("game.p8");
    expect_picture_to_change([&] { folder.write("game.p8", replaced(cart, "cccccccc", "bbbbbbbb")); });
    settle();
    work_through("game.p8", 1, {3, 3}, {40, 20}, nullptr);
    EXPECT_THAT(folder.read("game.p8"), HasSubstr("print(1)"));
}

TEST_F(Editor, ThePreviewIsShownButNeverKept) {
    open_tmx();
    click_swatch("palette", 1);
    hover({3, 3});
    EXPECT_EQ(canvas().grab().toImage().pixelColor(canvas().position_of({3, 3})), QColor(Qt::red));
    EXPECT_THAT(part<QLabel>("position").text().toStdString(), HasSubstr("tile 1"));
    keys("Ctrl+S");
    EXPECT_EQ(folder.read("map.tmx"), tmx(R"(orientation="orthogonal")"));
    EXPECT_FALSE(session().history().can_undo());
}

TEST_F(Editor, ToolsWorkOnAnIsometricGrid) {
    open_tmx(R"(orientation="isometric")");
    click_swatch("palette", 1);
    keys("P");
    drag({1, 1}, {3, 2});
    EXPECT_EQ(flood_cells(session().map(), *session().layer(), {1, 1}, Likeness::exact).size(), 6U);
    click_swatch("palette", 2);
    keys("L");
    drag({5, 0}, {5, 9});
    keys("F");
    drag({9, 9}, {9, 9});
    EXPECT_EQ(flood_cells(session().map(), *session().layer(), {9, 9}, Likeness::exact).size(), 70U);
    keys("E");
    drag({1, 1}, {1, 1});
    EXPECT_EQ(at({1, 1}), 0U);

    keys("R");
    drag({0, 1}, {2, 1});
    for (const char* key : {"Ctrl+C", "Ctrl+V", "X"}) keys(key);
    drag({8, 5}, {8, 5});
    EXPECT_EQ((std::array{at({7, 5}), at({8, 5}), at({9, 5})}), (std::array{2 | Tile::flip_x, 3U, 1 | Tile::flip_x}));
    drag({2, 2}, {2, 2}, Qt::RightButton);
    drag({0, 9}, {0, 9});
    EXPECT_EQ(at({0, 9}), 2U);
}

TEST_F(Editor, PanningAndZoomingLeaveNoSeams) {
    open_example("village");
    const QPoint anchor = canvas().position_of({5, 5});
    for (const int notches : {-120, -120, 480}) {
        QWheelEvent wheel(anchor, canvas().mapToGlobal(anchor), {}, {0, notches}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&canvas(), &wheel);
        EXPECT_LE((canvas().position_of({5, 5}) - anchor).manhattanLength(), 8);
        for (const char* key : {"Right", "Down", "Left", "Up"}) keys(key);
        drag({5, 5}, {7, 6});
        settle();
        const QImage pieced = picture();
        keys("Ctrl+R");
        settle();
        EXPECT_EQ(picture(), pieced);
    }
}

TEST_F(Editor, LayersAreLockedHiddenAddedMovedAndFaded) {
    open_tmx();
    click_swatch("palette", 1);
    for (const int column : {1, 2}) {
        click_row("layers", "ground", column);
        drag({1, 1}, {1, 1});
        EXPECT_EQ(at({1, 1}), 1U);
        click_row("layers", "ground", column);
    }
    keys("Ctrl+Shift+N");
    drag({1, 1}, {1, 1});
    keys("Ctrl+Shift+Down");
    part<QSlider>("opacity").setValue(40);
    keys("Ctrl+S");
    const Map saved = require(load_map(folder.path("map.tmx")));
    EXPECT_EQ(saved.layers[0].name, "Layer 1");
    EXPECT_EQ(saved.layers[0].opacity, 0.4);
    EXPECT_EQ(saved.layers[0].cells()->tiles.at({1, 1}).id(), 2U);

    answer(
        "Resize", [&] { part<QAction>("Resize Map").trigger(); },
        [](QWidget& form) { form.findChild<QSpinBox*>("Move content right")->setValue(2); });
    EXPECT_EQ(at({3, 1}), 2U);
}

TEST_F(Editor, ABrokenFileKeepsTheLastGoodPicture) {
    open_example("cave");
    const Map* good = &session().map();
    for (const char* name : {cave_rules, "Graphics/Atlases/Gameplay/tilesets/cave/slate.png"}) {
        const std::string whole = folder.read(name);
        for (const std::size_t length : {whole.size() / 2, std::size_t{0}}) {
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

TEST_F(Editor, AProblemLeadsToItsCaseAndPickingTilesWritesTheRule) {
    folder.copy_from(test::source_path("examples/cave"));
    const std::string gapped =
        replaced(folder.read(cave_rules), "    <set mask=\"x0x-010-x0x\" tiles=\"0,10;1,10;2,10;3,10\"/>\n", "");
    folder.write(cave_rules, gapped);
    open({});
    part<QAbstractButton>("problem count").click();
    QApplication::processEvents();
    click_row("problems", "ForegroundTiles.xml, line 3");
    auto& rules = part<QListWidget>("rules");
    ASSERT_NE(rules.currentItem(), nullptr);
    EXPECT_EQ(rules.currentItem()->text(), "x0x-010-x0x");

    click_swatch("rule sheet", 1);
    click_swatch("rule sheet", 2);
    EXPECT_THAT(folder.read(cave_rules),
                testing::AllOf(HasSubstr(R"(mask="x0x-010-x0x" tiles="1,0;2,0")"), HasSubstr("<!-- A mask shows")));
    rules.scrollToItem(rules.currentItem());
    const auto& panel = dynamic_cast<RulesPanel&>(*part<QDockWidget>("Rules").widget());
    QTest::mouseClick(rules.viewport(), Qt::LeftButton, {}, panel.symbol_box(rules.currentRow(), 0).center());
    EXPECT_THAT(folder.read(cave_rules), HasSubstr(R"(mask="10x-010-x0x" tiles="1,0;2,0")"));
    for (int i = 0; i < 3; ++i) part<QAbstractButton>("take back").click();
    EXPECT_EQ(folder.read(cave_rules), gapped);
}

TEST_F(Editor, FlagsAreClickedOnTheSheetAndSavedWithTheMap) {
    open_example("village");
    const std::string original = folder.read("Data/Tilesets.rvdata2");
    const auto saved_traits = [&](std::uint32_t tile) {
        return require(load_map(folder.path("Data/Map001.rvdata2"))).traits_of({tile});
    };
    const Traits water = saved_traits(2048 + 47);
    const Traits plain = saved_traits(9);
    raise("Flags");
    part<QComboBox>("flag").setCurrentText("Bush");
    click_swatch("flags", 0);
    part<QComboBox>("flags page").setCurrentIndex(1);
    part<QComboBox>("flag").setCurrentText("Directions");
    click_swatch("flags", 9, {0.1, 0.5});
    keys("Ctrl+S");
    EXPECT_NE(saved_traits(2048 + 47).bush, water.bush);
    EXPECT_EQ(saved_traits(9).blocked, plain.blocked ^ side::left);
    for (const char* key : {"Ctrl+Z", "Ctrl+Z", "Ctrl+S"}) keys(key);
    EXPECT_EQ(folder.read("Data/Tilesets.rvdata2"), original);

    answer(
        "Add", [&] { part<QAbstractButton>("add tileset").click(); },
        [](QWidget& form) { form.findChild<QLineEdit*>("Name")->setText("Forest"); });
    EXPECT_EQ(require(open_tileset_list(session().file()))->tilesets().back().name, "Forest");
}

TEST_F(Editor, ListsAProjectsMapsAndRooms) {
    open_example("village");
    click_row("maps", "Bakery");
    ASSERT_TRUE(QTest::qWaitFor([&] { return session().file().name() == "Map002.rvdata2"; }, patience_ms));
    require(window->open({qt(test::source_path("examples/cave"))}));
    click_row("maps", "geode");
    EXPECT_EQ(session().map().rooms[*session().room()].name, "geode");
    EXPECT_TRUE(canvas().rect().contains(canvas().position_of(in_room({20, 12}))));
    keys("Ctrl+W");
    click_row("maps", "Village");
}

TEST_F(Editor, ASeeThroughTileGoesAboveTheGround) {
    open_example("village");
    part<QComboBox>("palette page").setCurrentIndex(1);
    click_swatch("palette", 8);
    EXPECT_EQ(session().layer()->name, "2");
    part<QComboBox>("palette page").setCurrentIndex(0);
    click_swatch("palette", 0);
    EXPECT_EQ(session().layer()->name, "0");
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

TEST_F(Editor, OnceSavedShowsTheVariantsThatTheGameWill) {
    open_example("cave");
    drag({8, 8}, {20, 11});
    keys("Ctrl+S");
    const Map saved = require(load_map(folder.path("Maps/cave.bin")));
    EXPECT_TRUE(cells().tiles == saved.layer(session().layer()->id)->cells()->tiles);
    keys("Ctrl+R");
    EXPECT_TRUE(cells().tiles == saved.layer(session().layer()->id)->cells()->tiles);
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

TEST_F(Editor, CancelReachesTheJobBehindAProgressBar) {
    answer("Cancel", [&] {
        run_with_progress(window.get(), "Waiting", [](const Progress& progress) {
            while (progress(0.5)) QTest::qSleep(1);
        });
    });
}

TEST_F(Editor, MeasuresDistanceAndPath) {
    open_tmx();
    keys("M");
    drag({1, 1}, {4, 5});
    EXPECT_THAT(window->current()->toolbox().measurement()->summary,
                testing::AllOf(HasSubstr("3 across, 4 down, 80 px"), HasSubstr("Shortest path: 7 steps")));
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

TEST_F(Editor, TheCommandTakesAScreenshot) {
    const std::string out = folder.path("window.png");
    const test::Outcome outcome =
        test::run_tilewright({"edit", test::source_path("examples/cave"), "--screenshot", out, "--size", "1100x700"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(require(probe_image(folder.read("window.png"), out)).size, (Size{1100, 700}));
    EXPECT_EQ(test::run_tilewright({"edit", out, "--screenshot", folder.path("none.png")}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path("none.png")));
}

}  // namespace

}  // namespace tw::editor::editor_test
