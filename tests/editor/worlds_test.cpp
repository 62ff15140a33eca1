// Worlds whose rooms lie in files of their own.
#include "window_fixture.hpp"

namespace tw::editor::tests {

class EditorWorlds : public Editor {
protected:
    /// The east map has the tileset under other numbers, behind one that the west map lacks.
    void open_world() const {
        write_sheet(test::red);
        const std::string west = tmx(R"(orientation="orthogonal")");
        folder.write("west.tmx", west);
        folder.write("east.tmx", replaced(west, R"(<tileset firstgid="1" name="tiles")",
                                          R"(<tileset firstgid="1" name="tall" tilewidth="16" tileheight="32">)"
                                          R"(<image source="tiles.png" width="32" height="32"/></tileset>)"
                                          R"(<tileset firstgid="11" name="tiles")"));
        folder.write("all.world", R"({"maps": [{"fileName": "west.tmx", "x": 0, "y": 0, "width": 192, "height": 160},
            {"fileName": "east.tmx", "x": 192, "y": 32, "width": 192, "height": 160}], "type": "world"})");
        open("all.world");
        canvas().fit_map();
    }

    std::uint32_t saved(std::string_view map, Cell cell) const {
        return require(load_map(folder.path(map))).layers.front().cells()->authored_at(cell);
    }
};

TEST_F(EditorWorlds, AStrokeCrossesTiledMapsAndEachIsSavedInItsOwnNumbers) {
    open_world();
    const std::string east = folder.read("east.tmx");
    click_swatch("palette", 1);
    pull({168, 56}, Vec2{216, 56});
    keys("P");
    pull({184, 104}, Vec2{200, 120});
    keys("Ctrl+S");
    EXPECT_EQ(saved("west.tmx", {11, 3}), 2U);
    EXPECT_EQ(saved("east.tmx", {1, 1}), 12U);
    EXPECT_EQ(saved("east.tmx", {2, 1}), 1U);
    EXPECT_EQ(saved("east.tmx", {0, 5}), 12U);
    settle();
    for (int step = 0; step < 2; ++step) keys("Ctrl+Z");
    keys("Ctrl+S");
    EXPECT_EQ(folder.read("east.tmx"), east);
}

TEST_F(EditorWorlds, ATileIsNotPaintedIntoAMapThatLacksItsTileset) {
    open_world();
    part<QComboBox>("palette page").setCurrentIndex(1);
    click_swatch("palette", 0);
    pull({40, 40});
    EXPECT_THAT(part<QLabel>("position").text().toStdString(), HasSubstr(R"("west" lacks the tileset "tall")"));
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(EditorWorlds, TiledMapsAreMovedResizedAddedRenamedAndRemoved) {
    open_world();
    keys("N");
    pull({280, 100}, Vec2{296, 68});
    pull({300, 160}, Vec2{300, 128});
    keys("Ctrl+T");
    keys("Ctrl+Shift+T");
    type("name", "far");
    keys("Ctrl+S");
    settle();
    canvas().fit_map();
    keys("B");
    click_swatch("palette", 2);
    pull({424, 24});
    keys("N");
    pull({40, 40});
    keys("Alt+Del");
    keys("Ctrl+S");

    const Map world = require(load_map(folder.path("all.world")));
    ASSERT_EQ(world.rooms.size(), 2);
    EXPECT_EQ(world.rooms[0].area, (Rect{208, 0, 192, 128}));
    EXPECT_EQ(world.rooms[1].area, (Rect{400, 0, 192, 128}));
    EXPECT_EQ(saved("far.tmx", {1, 1}), 3U);
}

TEST_F(EditorWorlds, ACrashLosesNothingThatWasPaintedInAWorld) {
    open_world();
    click_swatch("palette", 1);
    pull({216, 56});
    picture();
    settle();
    restore_after_a_crash();
    keys("Ctrl+S");
    EXPECT_EQ(saved("east.tmx", {1, 1}), 12U);
}

TEST_F(EditorWorlds, LdtkLevelsAreSavedInFilesOfTheirOwn) {
    new_map("LDtk project", "world.ldtk");
    keys("Ctrl+W");
    std::string project = *test::json_at(folder.read("world.ldtk"));
    const std::string level = *test::json_at(project, "/levels/0");
    project = replaced(project, *test::json_at(level, "/layerInstances"), "null");
    project = replaced(project, R"("externalRelPath":null)", R"("externalRelPath":"world/Level_0.ldtkl")");
    folder.write("world.ldtk", replaced(project, R"("externalLevels":false)", R"("externalLevels":true)"));
    folder.write("world/Level_0.ldtkl", level);
    open("world.ldtk");
    keys("Ctrl+T");
    keys("Ctrl+S");
    const std::string first = folder.read("world/Level_0.ldtkl");
    canvas().fit_map();
    keys("B");
    pull({600, 200});
    keys("Ctrl+S");
    EXPECT_EQ(folder.read("world/Level_0.ldtkl"), first);
    EXPECT_THAT(folder.read("world/Level_1.ldtkl"), HasSubstr("intGridCsv"));
    EXPECT_THAT(folder.read("world.ldtk"), testing::Not(HasSubstr("intGridCsv")));
    const Map world = require(load_map(folder.path("world.ldtk")));
    const Layer& walls = *world.layer(require(world.find_layer("Collisions", 1)));
    EXPECT_EQ(walls.cells()->authored_at(walls.cells()->grid.cell_at(Vec2{600, 200} - walls.offset)), 1U);

    keys("Ctrl+R");
    for (int step = 0; step < 2; ++step) keys("Ctrl+Z");
    keys("Ctrl+S");
    EXPECT_EQ(folder.read("world/Level_0.ldtkl"), level);
    EXPECT_FALSE(File::open(folder.path("world/Level_1.ldtkl")));
}

}  // namespace tw::editor::tests
