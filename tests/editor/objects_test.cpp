// Objects, their properties, and rooms.
#include <ranges>

#include <QDoubleSpinBox>
#include <QMenu>
#include <QPlainTextEdit>

#include <tilewright/formats/pattern_rules.hpp>
#include <tilewright/tools/check.hpp>

#include "window_fixture.hpp"

namespace tw::editor::tests {

class EditorObjects : public Editor {
protected:
    std::vector<Object> objects(std::string_view layer = "things") const {
        return session().map().layer(require(session().map().find_layer(layer)))->objects()->objects;
    }
    Rect room_area() const { return session().map().rooms[*session().room()].area; }

    void add_property(const QString& name, const QString& value) const {
        answer(
            "Add", [&] { press("Add Property"); },
            [&](QWidget& form) {
                form.findChild<QComboBox*>("Name")->setEditText(name);
                form.findChild<QLineEdit*>("Value")->setText(value);
            });
        catch_up();
    }

    static void expect_alike(const Revision& revision) {
        if (!revision.is_changed) return;
        ASSERT_TRUE(revision.before && revision.after)
            << title_of(revision.before ? *revision.before : *revision.after);
        EXPECT_THAT(revision.changed_fields(), testing::IsEmpty()) << title_of(*revision.after);
        for (const CellRun& run : runs_between(revision.before->cells(), revision.after->cells()))
            ADD_FAILURE() << fmt::format("{}: {} from {},{} were {}", title_of(*revision.after), run.length,
                                         run.start.x, run.start.y, run.before);
        for (const Revision& child : revision.children) expect_alike(child);
    }

    /// Also closes the map and opens it again.
    void save_and_expect_no_errors() const {
        keys("Ctrl+S");
        const File file = session().file();
        const Record made = session().records().at({});
        Loader loader;
        for (const Finding& finding : check_files({file}, loader).findings)
            EXPECT_NE(finding.severity, Severity::error) << to_string(finding);
        keys("Ctrl+W");
        require(window->open({path_of(file)}));
        settle();
        picture();  // The pointer leaves, and takes its preview along.
        expect_alike(pair_by_key(made, session().records().at({})));
    }
};

TEST_F(EditorObjects, AreMovedResizedTurnedNudgedAndUndone) {
    open_tmx();
    const std::string original = folder.read("map.tmx");
    keys("S");
    pull({164, 104}, Vec2{130, 70});
    EXPECT_EQ(chosen_position(), (Vec2{128, 68}));
    pull({132, 72}, Vec2{135.2, 72}, Qt::ControlModifier);
    EXPECT_EQ(chosen_position(), (Vec2{131, 68}));
    pull({130, 67}, Vec2{114, 51});
    EXPECT_EQ(objects()[0].shape.bounds(), (RectF{115, 52, 24, 24}));
    for (const char* key : {"Left", "Left", "Shift+Down"}) keys(key);
    EXPECT_EQ(chosen_position(), (Vec2{113, 68}));
    keys("Z");
    EXPECT_EQ(chosen().number("rotation"), 90);
    EXPECT_EQ(chosen_position(), (Vec2{137, 68}));
    for (int step = 0; step < 5; ++step) keys("Ctrl+Z");
    keys("Ctrl+S");
    EXPECT_EQ(folder.read("map.tmx"), original);
}

TEST_F(EditorObjects, ArePlacedBoxedSetTogetherAndCarriedToAnotherMap) {
    open_tmx();
    choose_object("rectangle");
    pull({16, 16}, Vec2{64, 48});
    EXPECT_EQ(objects().at(1).shape.bounds(), (RectF{16, 16, 48, 32}));
    type("name", "lever");
    add_property("opens:object", "0");
    press("Pick opens");
    pull({164, 104});
    EXPECT_EQ(chosen().number("property.opens"), 1);
    settle();
    keep_picture(*window, "tiled objects");

    pull({2, 2}, Vec2{180, 120});
    ASSERT_EQ(session().chosen().size(), 2);
    EXPECT_EQ(part<QLineEdit>("field name").placeholderText(), "(differs)");
    EXPECT_TRUE(part<QDoubleSpinBox>("field rotation").font().italic());
    type("type", "trap");
    EXPECT_THAT(objects(), testing::Each(testing::Field(&Object::type, "trap")));
    keys("Ctrl+X");
    EXPECT_TRUE(objects().empty());

    folder.write("other.tmx", folder.read("map.tmx"));
    open("other.tmx");
    keys("Ctrl+V");
    ASSERT_EQ(objects().size(), 3);
    EXPECT_EQ(*find(objects()[2].properties, "opens"), Value(objects()[1].id));
    EXPECT_EQ(objects()[1].shape.position - objects()[2].shape.position, (Vec2{144, 84}));
    keys("Ctrl+D");
    EXPECT_EQ(objects().size(), 5);
    keys("Del");
    EXPECT_EQ(objects().size(), 3);
}

TEST_F(EditorObjects, ReferencesLetGoOfEachOfSeveralThatAreDeletedTogether) {
    write_sheet(test::red);
    folder.write("map.tmx", replaced(tmx(R"(orientation="orthogonal")"), "</objectgroup>", R"(
        <object id="2" x="130" y="100" width="8" height="8"/><object id="3" x="100" y="100" width="8" height="8"/>
        <object id="4" x="8" y="8" width="8" height="8"><properties><property name="a" type="object" value="1"/>
        <property name="b" type="object" value="2"/><property name="c" type="object" value="4"/></properties></object>
        </objectgroup>)"));
    open("map.tmx");
    keys("S");
    pull({80, 80}, Vec2{180, 120});
    keys("Del");
    ASSERT_EQ(objects().size(), 1);
    EXPECT_THAT(objects()[0].properties | std::views::transform(&Property::value) | std::ranges::to<List>(),
                testing::ElementsAre(Value(0), Value(0), Value(4)));
}

TEST_F(EditorObjects, APolygonsCornersAreDraggedAddedAndRemoved) {
    write_sheet(test::red);
    folder.write("map.tmx", replaced(tmx(R"(orientation="orthogonal")"), R"(x="160" y="100" width="8" height="8"/>)",
                                     R"(x="32" y="32"><polygon points="0,0 64,0 0,64"/></object>)"));
    open("map.tmx");
    keys("S");
    pull({45, 45});
    pull({96, 32}, Vec2{112, 48});
    hover({6, 6});
    keys("Ins");
    pull({32, 96});
    keys("Del");
    keys("Ctrl+S");
    EXPECT_THAT(folder.read("map.tmx"),
                testing::AnyOf(HasSubstr(R"(points="0,0 80,16 64,64")"), HasSubstr(R"(points="0,0 80,16 64,80")"),
                               HasSubstr(R"(points="0,0 80,16 80,64")"), HasSubstr(R"(points="0,0 80,16 80,80")")));
}

TEST_F(EditorObjects, AreFlippedWithTheirTilesCornersAndPlaces) {
    write_sheet(test::red);
    folder.write("map.tmx", replaced(tmx(R"(orientation="orthogonal")"), R"(x="160" y="100" width="8" height="8"/>)",
                                     R"(x="32" y="32"><polygon points="0,0 64,0 0,32"/></object>)"
                                     R"(<object id="2" gid="2" x="112" y="96" width="16" height="16"/>)"));
    open("map.tmx");
    keys("S");
    keys("Ctrl+A");
    keys("X");
    EXPECT_THAT(objects()[0].shape.outline(), testing::ElementsAre(Vec2{128, 32}, Vec2{64, 32}, Vec2{128, 64}));
    EXPECT_EQ(objects()[1].shape.bounds(), (RectF{32, 80, 16, 16}));
    keys("Y");
    EXPECT_EQ(objects()[1].shape.bounds(), (RectF{32, 32, 16, 16}));
    EXPECT_EQ(objects()[1].picture->tile.bits, 2 | Tile::flip_x | Tile::flip_y);
    for (int step = 0; step < 2; ++step) keys("Ctrl+Z");
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(EditorObjects, ADecalIsFlippedByItsScale) {
    open_example("cave");
    keys("S");
    const auto things = session().things().touching(to_rectf(session().map().canvas));
    const auto decal = std::ranges::find_if(things, [](const Thing* thing) { return thing->tile != nullptr; });
    ASSERT_NE(decal, things.end());
    session().choose({*(*decal)->address});
    catch_up();
    const Record before = chosen();
    keys("X");
    EXPECT_EQ(chosen().number("scaleX"), -before.number("scaleX"));
    EXPECT_EQ(chosen().number("scaleY"), before.number("scaleY"));
    EXPECT_EQ(chosen().number("x"), before.number("x"));
}

TEST_F(EditorObjects, ACelesteLevelIsBuiltFromNothing) {
    folder.copy_from(test::source_path("examples/cave"));
    new_map("Celeste map", "Maps/climb.bin");
    drag({10, 15}, {20, 15});
    choose_object("zipMover");
    pull({160, 64}, Vec2{192, 80});
    EXPECT_EQ(chosen().number("width"), 32);
    keys("S");
    const Vec2 node{chosen().children()[0].number("x"), chosen().children()[0].number("y")};
    pull(node, node + Vec2{0, -32});
    pull({170, 72}, Vec2{186, 72});
    EXPECT_EQ(chosen().children()[0].number("x"), node.x + 16);
    EXPECT_EQ(chosen().children()[0].number("y"), node.y - 32);
    settle();
    keep_picture(*window, "celeste objects");

    keys("Ctrl+T");
    EXPECT_EQ(room_area(), (Rect{320, 0, 320, 180}));
    EXPECT_EQ(chosen().number("height"), 184);
    EXPECT_EQ(chosen().text("name"), "a-02");
    keys("Ctrl+Shift+T");
    type("name", "summit");
    EXPECT_EQ(part<QTreeWidget>("maps").findItems("summit", Qt::MatchRecursive).size(), 1);
    canvas().fit_map();
    pull({480, 90}, Vec2{480, 74});
    pull({640, 80}, Vec2{600, 80});
    keys("Alt+Down");
    EXPECT_EQ(room_area(), (Rect{320, -8, 280, 180}));
    pull({40, 200}, Vec2{200, 240});
    EXPECT_EQ(room_area(), (Rect{40, 200, 160, 40}));
    settle();
    keep_picture(*window, "celeste rooms");
    keys("Alt+Del");
    ASSERT_EQ(session().map().rooms.size(), 2);

    choose_object("player");
    pull({400, 120});
    keys("B");
    pull({300, 124}, Vec2{420, 124});
    for (const int x : {38, 39, 40, 52}) EXPECT_NE(cells().authored_at({x, 15}), 0U) << x;

    keys("Ctrl+P");
    press("Add to It");
    answer("Add", [&] { part<QMenu>("offers").actions().at(1)->trigger(); });
    catch_up();
    type("texture", "bgs/sky");
    EXPECT_EQ(chosen().text("texture"), "bgs/sky");
    keys("Ctrl+Z");
    keys("Ctrl+Z");
    save_and_expect_no_errors();
}

TEST_F(EditorObjects, AnRpgMakerMapGetsAnEventThatTalksAndTransfers) {
    open_example("village");
    new_map("RPG Maker map", {});
    ASSERT_EQ(session().file().name(), "Map003.rvdata2");
    keys("F");
    drag({1, 1}, {1, 1});
    choose_object("event");
    pull({100, 100});
    EXPECT_EQ(chosen_position(), (Vec2{3, 3}));
    keys("S");
    pull({110, 110}, Vec2{175, 110});
    EXPECT_EQ(chosen_position(), (Vec2{5, 3}));
    QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, canvas().position_at({175, 110}));
    catch_up();
    EXPECT_EQ(part<QLabel>("record").text(), "page 1 of event EV001 #1");
    answer(
        "Choose", [&] { press("Add Transfer"); },
        [](QWidget& form) {
            form.findChild<QComboBox*>("Map")->setCurrentIndex(0);
            QTest::mouseClick(form.findChild<QWidget*>("destination"), Qt::LeftButton);
            keep_picture(form, "transfer");
        });
    press("Add Message");
    auto& message = part<QPlainTextEdit>("message");
    message.selectAll();
    QTest::keyClicks(&message, "Farewell");
    press("Copy Command");
    press("Move Command Down");
    press("Paste Command");
    const auto captions = [&] {
        QStringList all;
        for (int row = 0; row < part<QListWidget>("commands").count(); ++row)
            all << part<QListWidget>("commands").item(row)->text().left(13);
        return all.join('|').toStdString();
    };
    EXPECT_EQ(captions(), "Transfer: to |Say: Farewell|Say: Farewell|·");
    press("Delete Command");
    click_item("commands", "Say");
    press("Move Command Up");
    EXPECT_EQ(captions(), "Say: Farewell|Transfer: to |·");
    settle();
    keep_picture(*window, "rpg event");
    save_and_expect_no_errors();
    const Link link = objects("events").at(0).links.at(0);
    EXPECT_EQ(link.map, "Map001.rvdata2");
    const Cell middle = require(load_map(folder.path("Data/Map001.rvdata2"))).cells.center();
    EXPECT_LE(std::abs(link.cell.x - middle.x) + std::abs(link.cell.y - middle.y), 2);
}

TEST_F(EditorObjects, ATiledLevelIsBuiltFromNothingWithATileObject) {
    new_map("Tiled map", "level.tmx");
    EXPECT_FALSE(session().map().find_layer("objects"));
    keys("F");
    drag({1, 1}, {1, 1});
    EXPECT_EQ(session().map().traits_of({at({5, 5})}).blocked, 0);
    raise("Objects");
    catch_up();
    EXPECT_EQ(part<QComboBox>("objects page").currentIndex(), 0);
    part<QAction>("New Object Layer").trigger();
    settle();
    part<QComboBox>("objects page").setCurrentIndex(2);
    click_swatch("objects", 0);
    pull({112, 112});
    ASSERT_TRUE(objects("Objects 1").at(0).picture);
    EXPECT_EQ(objects("Objects 1")[0].picture->tile.id(), session().map().tilesets[1].first_id);
    choose_object("polygon");
    pull({192, 192}, Vec2{288, 256});
    choose_object("point");
    pull({320, 320});
    EXPECT_THAT(objects("Objects 1").at(1).shape.outline(), testing::Contains(Vec2{288, 256}));
    EXPECT_EQ(objects("Objects 1").at(2).shape, (Shape{ShapeKind::point, {320, 320}}));
    save_and_expect_no_errors();
}

TEST_F(EditorObjects, AnLdtkWorldIsBuiltFromNothingWithItsRules) {
    write_sheet(test::red);
    new_map("LDtk project", "world.ldtk");
    keys("Ctrl+T");
    ASSERT_EQ(room_area(), (Rect{512, 0, 512, 288}));
    choose_object("Player");
    pull({600, 100});
    EXPECT_EQ(chosen_position(), (Vec2{80, 96}));
    canvas().fit_map();
    keys("B");
    pull({540, 200}, Vec2{488, 200});
    for (const std::size_t room : {0, 1}) {
        const Layer& walls = *session().map().layer(require(session().map().find_layer("Collisions", room)));
        EXPECT_EQ(walls.cells()->authored_at(
                      walls.cells()->grid.cell_at(Vec2{room == 0 ? 504.0 : 520.0, 200} - walls.offset)),
                  1U)
            << room;
    }

    raise("Rules");
    for (const int tile : {1, 2}) {
        press("Add Rule");
        if (tile == 1)
            answer(
                "Open", [&] { press("Choose Sheet"); },
                [&](QWidget& dialog) {
                    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(qt(folder.path("tiles.png")));
                });
        catch_up();
        click_swatch("pattern sheet", tile);
        catch_up();
    }
    click_swatch("pattern", 3);
    catch_up();
    const auto why = [&](Vec2 point) {
        const Layer& layer = *session().layer();
        return rules_of(cells()).explain(session().map(), layer, cells().grid.cell_at(point - layer.offset));
    };
    EXPECT_THAT(why({536, 200}), HasSubstr("places tile 2"));
    EXPECT_THAT(why({520, 200}), HasSubstr("places tile 1"));
    hover({0, 12});
    auto& rules = part<QListWidget>("pattern rules");
    EXPECT_EQ(rules.item(1)->foreground().color(), colors::warning);
    keep_picture(*window, "ldtk rules");
    picture();
    press("Try Later");
    EXPECT_THAT(why({536, 200}), HasSubstr("places tile 1"));
    rules.item(0)->setCheckState(Qt::Unchecked);
    catch_up();
    EXPECT_THAT(why({520, 200}), HasSubstr("no rule"));

    press("Add Rule");
    auto& sheet = dynamic_cast<SwatchGrid&>(part<QAbstractScrollArea>("pattern sheet"));
    QTest::mousePress(sheet.viewport(), Qt::LeftButton, {}, sheet.box_of(0).center());
    QTest::mouseMove(sheet.viewport(), sheet.box_of(3).center());
    QTest::mouseRelease(sheet.viewport(), Qt::LeftButton, {}, sheet.box_of(3).center());
    catch_up();
    QTest::mouseClick(sheet.viewport(), Qt::LeftButton, Qt::ShiftModifier, sheet.box_of(1).center());
    catch_up();
    const PatternRule stamp = pattern_book(session().document(), *session().layer())->rules.front();
    EXPECT_TRUE(stamp.is_stamp);
    EXPECT_THAT(stamp.choices, testing::ElementsAre(testing::ElementsAre(0, 2, 3)));
    keep_picture(*window, "ldtk stamp");
    save_and_expect_no_errors();
}

TEST_F(EditorObjects, AnRpgMakerMapThatHasNoProjectStartsOne) {
    new_map("RPG Maker map", "game/Data/Map001.rvdata2");
    ASSERT_NE(window->current(), nullptr);
    EXPECT_EQ(window->current()->project()->maps.size(), 1);
    click_swatch("palette", 0);
    keys("F");
    drag({1, 1}, {1, 1});
    EXPECT_NE(at({16, 12}), 0U);
    EXPECT_EQ(session().map().grid.cell_at(objects("events").at(0).shape.bounds().center()), (Cell{8, 6}));
    save_and_expect_no_errors();
    new_map("RPG Maker map", {});
    EXPECT_EQ(session().file().name(), "Map002.rvdata2");
}

TEST_F(EditorObjects, ANewCartAndANewDigitMapCanBePainted) {
    for (const auto& [kind, name] : {std::pair{"PICO-8 cart", "game.p8"}, {"Digit map", "level.txt"}}) {
        new_map(kind, name);
        ASSERT_EQ(session().file().name(), name);
        const std::uint32_t before = at({0, 0});
        click_swatch("palette", 1);
        drag({0, 0}, {2, 0});
        const std::uint32_t painted = at({0, 0});
        EXPECT_NE(painted, before) << kind;
        save_and_expect_no_errors();
        EXPECT_EQ(at({2, 0}), painted) << kind;
    }
}

TEST_F(EditorObjects, PanelsSuitTheMapAndTheLayer) {
    open_example("cave");
    EXPECT_TRUE(part<QDockWidget>("Tileset").isHidden());
    click_row("layers", "triggers");
    settle();
    EXPECT_EQ(part<QComboBox>("objects page").currentText(), "triggers");
    EXPECT_FALSE(part<QDockWidget>("Properties").isHidden());
    for (QTabBar* bar : window->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab)
            if (bar->tabText(tab) == "Rules") QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
    catch_up();
    EXPECT_TRUE(part<QDockWidget>("Properties").isHidden());
    EXPECT_GT(part<QListWidget>("rules").count(), 0);
    open_tmx();
    EXPECT_FALSE(part<QDockWidget>("Tileset").isHidden());
}

TEST_F(EditorObjects, TheMapsListFollowsTheFolder) {
    open_tmx();
    folder.write("later.tmx", folder.read("map.tmx"));
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return !part<QTreeWidget>("maps").findItems("later", Qt::MatchContains).empty(); }, patience_ms));
}

}  // namespace tw::editor::tests
