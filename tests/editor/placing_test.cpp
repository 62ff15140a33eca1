// Which tiles a paste brings, and which layers tiles land on.
#include "window_fixture.hpp"

namespace tw::editor::tests {

class EditorPlacing : public Editor {
protected:
    void open_mv_map() const {
        std::string cells = "0";
        for (int i = 1; i < 6 * 8 * 8; ++i) cells += ",0";
        folder.write("data/System.json", "{}");
        folder.write(
            "data/Tilesets.json",
            R"([null,{"id":1,"name":"Town","mode":1,"flags":[16],"tilesetNames":["","Town_A2","","","Town_A5","Town_B","","",""]}])");
        folder.write("data/Map001.json",
                     R"({"tilesetId":1,"scrollType":0,"width":8,"height":8,"events":[null],"data":[)" + cells + "]}");
        open("data/Map001.json");
    }

    void choose(const QString& page, int swatch) const {
        auto& pages = part<QComboBox>("palette page");
        pages.setCurrentIndex(pages.findText(page, Qt::MatchContains));
        click_swatch("palette", swatch);
    }

    std::vector<std::uint32_t> pile(Cell cell) const {
        std::vector<std::uint32_t> ids;
        for (const Layer& layer : session().map().layers)
            if (layer.cells() && layer.cells()->authored == Authored::tiles)
                ids.push_back(layer.cells()->authored_at(cell));
        return ids;
    }
};

TEST_F(EditorPlacing, MvStacksUpperTilesAndKeepsTerrainOnTheGround) {
    using testing::ElementsAre;
    open_mv_map();
    choose("_B", 1);
    drag({2, 2}, {2, 2});
    drag({2, 2}, {2, 2});
    EXPECT_THAT(pile({2, 2}), ElementsAre(0, 0, 0, 1));
    for (const int tile : {2, 3}) {
        choose("_B", tile);
        drag({2, 2}, {2, 2});
        EXPECT_THAT(pile({2, 2}), ElementsAre(0, 0, tile - 1, tile));
    }
    choose("Terrains", 0);
    drag({2, 2}, {3, 2});
    EXPECT_THAT(pile({2, 2}), ElementsAre(2816 + 43, 0, 2, 3));
    choose("_A5", 0);
    drag({3, 2}, {3, 2});
    choose("_B", 0);
    drag({2, 2}, {2, 2});
    EXPECT_THAT(pile({2, 2}), ElementsAre(2816 + 46, 0, 0, 0));
    EXPECT_THAT(pile({3, 2}), ElementsAre(1536, 0, 0, 0));

    keys("A");
    click_row("layers", "1");
    choose("_B", 5);
    drag({2, 2}, {2, 2});
    EXPECT_THAT(pile({2, 2}), ElementsAre(2816 + 46, 5, 0, 0));
}

TEST_F(EditorPlacing, InVxAceEveryUpperTileLeavesTheGround) {
    open_example("village");
    std::vector<std::uint32_t> expected = pile({1, 1});
    for (int tile = 0; tile < 24; ++tile) {
        choose("_B", tile);
        click_row("layers", "0");
        drag({1, 1}, {1, 1});
        expected.back() = tile;
        EXPECT_EQ(pile({1, 1}), expected);
    }
}

TEST_F(EditorPlacing, PastesByTilesetAndTile) {
    open_tmx();
    click_swatch("palette", 1);
    keys("X");
    drag({1, 1}, {1, 1});
    keys("R");
    drag({1, 1}, {2, 1});
    keys("Ctrl+C");

    require(save_png(Image({32, 32}, test::yellow), folder.path("sand.png")));
    const std::string sand =
        R"(<tileset firstgid="1" name="sand" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="sand.png" width="32" height="32"/>
 </tileset>)";
    folder.write("other.tmx",
                 replaced(folder.read("map.tmx"), R"(<tileset firstgid="1")", sand + R"(<tileset firstgid="5")"));
    open("other.tmx");
    keys("Ctrl+V");
    drag({5, 5}, {5, 5});
    EXPECT_EQ(at({4, 5}), 6U | Tile::flip_x);
    EXPECT_EQ(at({5, 5}), 5U);

    open("map.tmx");
    folder.write("sand.tmx",
                 replaced(replaced(folder.read("map.tmx"), "tiles.png", "sand.png"), "\"tiles\"", "\"sand\""));
    open("sand.tmx");
    keys("Ctrl+V");
    drag({5, 5}, {5, 5});
    keys("Ctrl+S");
    const Map saved = require(load_map(folder.path("sand.tmx")));
    ASSERT_EQ(saved.tilesets.size(), 2);
    EXPECT_EQ(saved.tilesets[1].tileset->name, "tiles");
    EXPECT_EQ(saved.layers[0].cells()->tiles.at({4, 5}).bits, 6U | Tile::flip_x);
}

TEST_F(EditorPlacing, ARightDragTakesEveryLayer) {
    open_mv_map();
    for (const char* page : {"_A5", "_B"}) {
        choose(page, 1);
        drag({1, 1}, {1, 1});
    }
    drag({5, 4}, {5, 4});
    drag({1, 1}, {2, 1}, Qt::RightButton);
    drag({4, 4}, {4, 4});
    EXPECT_THAT(pile({4, 4}), testing::ElementsAre(1537, 0, 0, 1));
    EXPECT_THAT(pile({5, 4}), testing::Each(0));
}

TEST_F(EditorPlacing, CopiesAllLayersWithTheirObjects) {
    open_tmx();
    click_swatch("palette", 1);
    drag({10, 6}, {10, 6});
    keys("R");
    drag({9, 5}, {10, 6});
    keys("Ctrl+Shift+C");
    keys("Ctrl+V");
    drag({1, 1}, {1, 1});
    EXPECT_EQ(at({2, 2}), 2U);
    const auto objects = [&] { return session().map().layers[1].objects()->objects; };
    ASSERT_EQ(objects().size(), 2);
    EXPECT_EQ(objects()[1].shape.position, (Vec2{32, 36}));
    keys("Ctrl+Z");
    EXPECT_EQ(objects().size(), 1);
    EXPECT_EQ(at({2, 2}), 1U);
}

TEST_F(EditorPlacing, AutomappingFollowsTheBrush) {
    folder.write("rules.txt", "rule.tmx\n");
    folder.write("rule.tmx", R"(<map width="1" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="tiles.png" width="32" height="32"/>
 </tileset>
 <layer name="input_ground" width="1" height="1"><data encoding="csv">2</data></layer>
 <layer name="output_ground" width="1" height="1"><data encoding="csv">3</data></layer>
</map>)");
    open_tmx();
    click_swatch("palette", 1);
    drag({1, 1}, {3, 1});
    EXPECT_EQ(at({2, 1}), 3U);
    keys("Ctrl+Z");
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(EditorPlacing, TheRulesPanelNamesTheAutomappingRuleThatWinsACell) {
    folder.write("rules.txt", "moss.tmx\n");
    // The first rule takes any red tile, and the second one that lies to the right of another.
    folder.write("moss.tmx", R"(<map width="4" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="tiles.png" width="32" height="32"/>
 </tileset>
 <layer name="input_ground" width="4" height="1"><data encoding="csv">2,0,2,2</data></layer>
 <layer name="output_cover" width="4" height="1"><data encoding="csv">3,0,0,4</data></layer>
</map>)");
    open_tmx();
    click_swatch("palette", 1);
    drag({1, 1}, {2, 1});
    raise("Rules");
    const auto verdict = [&](Cell cell) {
        hover(cell);
        return part<QLabel>("verdict").text().toStdString();
    };
    EXPECT_EQ(verdict({1, 1}), "Cell 1, 1: moss at 0, 0 wins on cover.");
    EXPECT_EQ(verdict({2, 1}), "Cell 2, 1: moss at 2, 0 wins on cover.");
    keep_picture(*window, "automapping");
    EXPECT_THAT(verdict({3, 1}), HasSubstr("no rule"));
    click_swatch("drawn rules", 1);
    EXPECT_EQ(session().file().name(), "moss.tmx");
}

}  // namespace tw::editor::tests
