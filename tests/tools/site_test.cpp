#include <tilewright/tools/site.hpp>

#include <filesystem>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/hash.hpp>
#include <tilewright/formats/tiled.hpp>
#include <tilewright/render/renderer.hpp>

#include "support/support.hpp"

namespace tw {
namespace {

class SiteTest : public testing::Test {
protected:
    /// Tiles 1 to 3 are red, blue and a translucent noise of many colours.
    static Map blank(Size cells) {
        Image sheet({96, 32}, test::red);
        sheet.fill({32, 0, 32, 32}, test::blue);
        for (int y = 0; y < 32; ++y)
            for (int x = 64; x < 96; ++x) sheet[{x, y}] = Color::rgb(hash_cell({x, y}, 1), 200);
        Map map = Map::blank({.cell = {32, 32}}, cells);
        map.add_tileset(Tileset::cut("paint", Sheet::from_image("paint", sheet), {32, 32}));
        map.add_tile_layer("ground");
        return map;
    }

    Result<Site> write(const Map& map, const SiteOptions& options = {}) const {
        require(write_tiled(map, folder.path("map.tmx")));
        Loader loader;
        return write_site(File::at(folder.path("map.tmx")), loader, folder.path("www"), options);
    }

    Image tile(int level, int x, int y) const {
        return load_image(File::at(folder.path(fmt::format("www/tiles/{}/{}/{}.png", level, x, y)))).value_or(Image{});
    }

    std::vector<std::string> tile_names() const {
        const File tiles = File::at(folder.path("www/tiles"));
        std::vector<std::string> names;
        for (const File& file : tiles.files_below()) names.push_back(file.path_from(tiles));
        return names;
    }

    test::TempFolder folder;
};

TEST_F(SiteTest, TheDeepestLevelIsThePictureAlsoWhereTilesRepeat) {
    Map map = blank({35, 18});
    for (int y = 0; y < 18; ++y)
        for (int x = 0; x < 35; ++x)
            map.layers[0].cells()->tiles.set({x, y}, {x < 24 ? 1U + y % 2 : pick(hash_cell({x, y}, 0), 4)});
    map.layers[0].cells()->tiles.set({15, 15}, {Tile::flip_x | 3});
    ASSERT_TRUE(write(map));
    const Image whole = render_image(map);
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 5; ++x) EXPECT_EQ(tile(3, x, y), whole.cropped({x * 256, y * 256, 256, 256})) << x << y;
    EXPECT_EQ((tile(1, 0, 0)[{5, 5}]), test::red);
    EXPECT_EQ((tile(1, 0, 0)[{5, 9}]), test::blue);
    EXPECT_EQ((tile(1, 0, 0)[{5, 144}]), Color{});
}

TEST_F(SiteTest, EmptyTilesAreNotWrittenAndOldOnesDoNotStay) {
    Map map = blank({32, 16});
    map.layers[0].cells()->tiles.set({31, 0}, {1});
    EXPECT_EQ(require(write(map)).tiles, 3);
    EXPECT_THAT(tile_names(), testing::ElementsAre("0/0/0.png", "1/1/0.png", "2/3/0.png"));

    map.layers[0].cells()->tiles.set({31, 0}, {});
    map.layers[0].cells()->tiles.set({0, 15}, {1});
    ASSERT_TRUE(write(map));
    EXPECT_THAT(tile_names(), testing::ElementsAre("0/0/0.png", "1/0/0.png", "2/0/1.png"));
}

TEST_F(SiteTest, SomeonesWorkIsNotReplaced) {
    const Map map = blank({2, 2});
    ASSERT_TRUE(write(map));
    folder.write("www/site.css", "body {}\n" + folder.read("www/site.css"));
    EXPECT_EQ(write(map).error().code, "file-in-the-way");
    EXPECT_TRUE(write(map, {.saving = {.force = true}}));

    folder.write("www/tiles/.notes/todo.txt", "mine");
    EXPECT_EQ(write(map, {.saving = {.force = true}}).error().code, "file-in-the-way");
    EXPECT_EQ(folder.read("www/tiles/.notes/todo.txt"), "mine");
}

TEST_F(SiteTest, ACancelledJobLeavesNothing) {
    Map map = blank({2, 2});
    map.layers[0].cells()->tiles.set({0, 0}, {1});
    EXPECT_EQ(write(map, {.progress = [](double /*done*/) { return false; }}).error().code, "cancelled");
    EXPECT_FALSE(std::filesystem::exists(folder.path("www")));
}

TEST_F(SiteTest, AMapThatCannotBeReadDoesNotStopTheOthers) {
    require(write_tiled(blank({2, 2}), folder.path("game/good.tmx")));
    folder.write("game/bad.tmx", folder.read("game/good.tmx").substr(0, 300));
    Loader loader;
    const Site site = require(write_site(File::at(folder.path("game")), loader, folder.path("www")));
    EXPECT_EQ(site.maps, 1);
    ASSERT_EQ(site.findings.size(), 1);
    EXPECT_THAT(site.findings[0].place.file, testing::EndsWith("bad.tmx"));
}

}  // namespace
}  // namespace tw
