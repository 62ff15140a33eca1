// Layers, maps, the palette, rules, flags and problems.
#include <filesystem>

#include <QTextDocumentFragment>

#include <tilewright/tools/check.hpp>
#include <tilewright/tools/tileset_editing.hpp>

#include "model/flag_modes.hpp"
#include "panels/rules_panel.hpp"
#include "window_fixture.hpp"

namespace tw::editor::tests {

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

TEST_F(Editor, BlockingAWallTopClosesOnlyItsRim) {
    open_example("village");
    constexpr std::uint32_t wall_top = 5888;
    const std::vector<Tile> shapes{{wall_top}, {wall_top + 34}, {wall_top + 47}};
    const FlagMode passage = flag_modes_of(session(), {9}).front();
    const Layer& ground = *session().map().layer(require(session().map().find_layer("0")));
    require(change_flags(session(), ground, shapes, passage.click({}, {}, false)));
    EXPECT_EQ(session().map().traits_of(shapes[0]).blocked, 0);
    EXPECT_EQ(session().map().traits_of(shapes[1]).blocked, side::left | side::up);
    EXPECT_EQ(session().map().traits_of(shapes[2]).blocked, side::all);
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

TEST_F(Editor, ARuleChangesOneTerrainUnlessAllAreChosen) {
    open_example("cave");
    raise("Rules");
    const auto having_the_tile = [&] {
        std::string ids;
        for (const TerrainRules& terrain : list_terrain_rules(*session().layer()))
            if (const auto rule = std::ranges::find(terrain.rules, "x0x-010-x0x", &RuleEntry::mask);
                rule != terrain.rules.end() && std::ranges::contains(rule->tiles, Cell{1, 0}))
                ids += static_cast<char>(terrain.id);
        return ids;
    };
    for (const bool for_all : {false, true}) {
        auto& terrains = part<QComboBox>("rule terrain");
        terrains.setCurrentIndex(2);
        Q_EMIT terrains.activated(2);
        auto& rules = part<QListWidget>("rules");
        rules.setCurrentItem(rules.findItems("x0x-010-x0x", Qt::MatchExactly).at(0));
        if (for_all) part<QAbstractButton>("for all").click();
        click_swatch("rule sheet", 1);
        EXPECT_EQ(having_the_tile(), for_all ? "sabw" : "b");
        part<QAbstractButton>("take back").click();
        settle();
    }
}

TEST_F(Editor, ProblemsAreThoseOfCheckWithBrokenTransfers) {
    folder.copy_from(test::source_path("examples/village"));
    std::filesystem::remove(folder.path("Data/Map002.rvdata2"));
    open("Data/Map001.rvdata2");
    Loader loader;
    const Findings found = check_files({session().file()}, loader).findings;
    ASSERT_TRUE(std::ranges::contains(found, "link-to-nowhere", &Finding::code));
    EXPECT_THAT(window->current()->problems(), testing::IsSupersetOf(found));
    EXPECT_EQ(part<QAbstractButton>("problem count").text(), "1 problem");
}

TEST_F(Editor, ThePaletteIsSearchedByName) {
    open_example("cave");
    QTest::keyClicks(&part<QLineEdit>("palette search"), "BRI");
    click_swatch("palette", 0);
    EXPECT_EQ(window->current()->toolbox().brush().terrain, 'b');
}

TEST_F(Editor, TheFirstBrushIsWhatTheMapUsesMost) {
    write_sheet(test::red);
    std::string text = tmx(R"(orientation="orthogonal")");
    while (text.contains(",1,1")) text = replaced(text, ",1,1", ",3,3");
    folder.write("map.tmx", text);
    open("map.tmx");
    drag({0, 0}, {0, 0});
    EXPECT_EQ(at({0, 0}), 3U);
}

TEST_F(Editor, HelpListsTheKeys) {
    part<QAction>("Keys").trigger();
    const auto rows = part<QTreeWidget>("keys").findItems("Fill", Qt::MatchRecursive);
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0]->text(1), "F");
}

TEST_F(Editor, AToolTipShowsANameAsItIs) {
    write_sheet(test::red);
    const std::string path = folder.write("R&D.tmx", tmx(R"(orientation="orthogonal")"));
    open("R&D.tmx");
    const QString tip = part<QTabBar>("tabs").tabToolTip(0);
    ASSERT_TRUE(Qt::mightBeRichText(tip));
    EXPECT_EQ(QTextDocumentFragment::fromHtml(tip).toPlainText(), qt(path));
}

}  // namespace tw::editor::tests
