#include <tilewright/tools/tileset_new.hpp>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/celeste/map_tree.hpp>
#include <tilewright/formats/celeste/rule_file.hpp>

#include "workshop_support.hpp"

namespace tw::workshop_test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class TilesetNew : public testing::Test {
protected:
    File picture_file(const std::string& name, const Image& image) const {
        return opened(folder.write(name, encode_png(image)));
    }
    Result<MadeTileset> add(const TilesetRecipe& recipe, const ModPlacement& placement = {},
                            LoadOptions options = {}) const {
        Loader loader(std::move(options));
        return add_tileset_to_mod(recipe, opened(folder.path()), placement, loader);
    }
    celeste::Element meta_of(const std::string& map) const {
        return *require(celeste::read_map_tree(folder.read(map), map)).root.child("meta");
    }
    /// The cave's map with these solids in its first room, and no others, and no metadata.
    void write_bare_map(const std::string& solids) const {
        celeste::MapTree tree = require(
            celeste::read_map_tree(require(opened(test::source_path("examples/cave/Maps/cave.bin")).read()), ""));
        std::erase_if(tree.root.children, [](const celeste::Element& element) { return element.name != "levels"; });
        auto& rooms = tree.root.ensure_child("levels").children;
        rooms.resize(1);
        rooms[0].ensure_child("solids").set("innerText", solids);
        folder.write("Maps/bare.bin", require(celeste::write_map_tree(tree)));
    }

    test::TempFolder folder;
};

TEST_F(TilesetNew, EveryLayoutPassesCheckAndOutlinesItsOpenSides) {
    using enum SheetLayout;
    for (const SheetLayout layout : {game, y, blob, corners}) {
        const std::string name = std::to_string(static_cast<int>(layout));
        const std::string path = folder.path(name + "/rules.xml");
        require(new_tileset({.name = name, .layout = layout, .color = test::green, .edge = test::red}, path));
        EXPECT_THAT(faults_in(path), IsEmpty()) << name;

        const Shown shown = shown_by_celeste(path, 'A');
        constexpr std::array<Point, 4> side_middles{{{4, 0}, {7, 4}, {4, 7}, {0, 4}}};
        for (int around = 0; around < 256; ++around) {
            for (int side = 0; side < 4; ++side) {
                const bool is_open = (around >> 2 * side & 1) == 0;
                // A corner set also outlines what is one cell thin.
                if (!is_open && layout == corners) continue;
                ASSERT_EQ(shown[around][side_middles[side]] == test::red, is_open) << name << ' ' << around;
            }
        }
    }
}

TEST_F(TilesetNew, WritesWangSetsThatPassCheck) {
    const File texture = picture_file("texture.png", speckled({32, 32}));
    require(new_tileset({.name = "a", .texture = texture, .tile_side = 16}, folder.path("a.tsx")));
    require(new_tileset({.name = "b", .layout = SheetLayout::corners}, folder.path("b.tsx")));
    EXPECT_THAT(faults_in(folder.path()), IsEmpty());
    const WangSet corners = require(open_document(folder.path("b.tsx")))->map().tilesets.at(0).tileset->wang_sets.at(0);
    EXPECT_EQ(corners.kind, WangSet::Kind::corner);
    EXPECT_EQ(corners.tiles.at(6), (WangSet::Labels{0, 0, 0, 1, 0, 1, 0, 0}));
}

TEST_F(TilesetNew, ACornerSetForTiledHasItsBordersInTheMiddleOfTiles) {
    require(new_tileset({.name = "b", .layout = SheetLayout::corners}, folder.path("b.tsx")));
    const TilesetPtr tileset = require(open_document(folder.path("b.tsx")))->map().tilesets.at(0).tileset;
    constexpr std::array<Point, 4> quarters{{{12, 3}, {12, 12}, {3, 12}, {3, 3}}};
    for (const auto& [number, labels] : tileset->wang_sets.at(0).tiles)
        for (int corner = 0; corner < 4; ++corner)
            EXPECT_EQ(tileset->picture(number)[quarters[corner]].a, labels[2 * corner + 1] * 255) << number;
}

TEST_F(TilesetNew, KeepsATextureThatHasTheNameOfTheSheet) {
    const File texture = picture_file("grass.png", speckled({16, 16}));
    require(new_tileset({.name = "grass", .texture = texture, .replace = true}, folder.path("grass.tsx")));
    EXPECT_EQ(require(load_image(texture)), speckled({16, 16}));
    EXPECT_THAT(faults_in(folder.path("grass.tsx")), IsEmpty());
}

TEST_F(TilesetNew, ExpandsAnRpgMakerBlockToEveryCase) {
    const Image block = speckled({16, 24});
    require(new_tileset({.name = "a", .block = picture_file("block.png", block)}, folder.path("a.xml")));
    EXPECT_THAT(differences(shown_by_rpgmaker(block, 8), shown_by_celeste(folder.path("a.xml"), 'A')), IsEmpty());
}

TEST_F(TilesetNew, EachOfFivePiecesComesOutWholeInItsOwnCase) {
    const Image strip = speckled({40, 8});
    require(new_tileset({.name = "a", .block = picture_file("strip.png", strip)}, folder.path("a.xml")));
    const Shown shown = shown_by_celeste(folder.path("a.xml"), 'A');
    constexpr std::array cases{0, 0b00010001, 0b01000100, 0b01010101, 0b11111111};
    for (int piece = 0; piece < 5; ++piece)
        EXPECT_EQ(shown[cases[piece]], strip.cropped({piece * 8, 0, 8, 8})) << piece;
}

TEST_F(TilesetNew, DoesNotReplaceASheetThatWasPaintedOver) {
    require(new_tileset({.name = "a"}, folder.path("a.xml")));
    folder.write("Graphics/Atlases/Gameplay/tilesets/a.png", "a week's work");
    EXPECT_EQ(new_tileset({.name = "a"}, folder.path("a.xml")).error().code, "file-in-the-way");
    EXPECT_EQ(folder.read("Graphics/Atlases/Gameplay/tilesets/a.png"), "a week's work");
}

TEST_F(TilesetNew, RefusesBadRecipes) {
    const std::string path = folder.path("a.xml");
    EXPECT_EQ(new_tileset({.name = "../a"}, path).error().code, "bad-name");
    EXPECT_EQ(new_tileset({.name = "a", .id = "0"}, path).error().code, "bad-id");
    EXPECT_EQ(new_tileset({.name = "a", .tile_side = 16}, path).error().code, "tile-size");
    EXPECT_EQ(new_tileset({.name = "a", .sheet = picture_file("s.png", speckled({20, 20}))}, path).error().code,
              "sheet-size");
    EXPECT_EQ(new_tileset({.name = "a", .layout = SheetLayout::y}, folder.path("a.tsx")).error().code, "bad-recipe");
}

TEST_F(TilesetNew, TheExampleModPassesCheck) { EXPECT_THAT(faults_in(test::source_path("examples/cave")), IsEmpty()); }

TEST_F(TilesetNew, AppendsToAModAndCopiesALayoutThatIsThere) {
    folder.copy_from(test::source_path("examples/cave"));
    const std::string before = folder.read("Graphics/ForegroundTiles.xml");
    const MadeTileset first = require(add({.name = "me/ice", .layout = SheetLayout::y}));
    const MadeTileset second = require(add({.name = "me/lava", .layout = SheetLayout::y, .color = test::red}));
    EXPECT_EQ(first.copy_of, std::nullopt);
    EXPECT_EQ(second.copy_of, first.id);
    EXPECT_NE(second.id, first.id);
    EXPECT_THAT(folder.read("Graphics/ForegroundTiles.xml"), StartsWith(before.substr(0, before.rfind("</Data>"))));
    EXPECT_THAT(faults_in(folder.path()), IsEmpty());
    EXPECT_EQ(add({.name = "me/ice", .layout = SheetLayout::y}).error().code, "bad-name");
    EXPECT_EQ(add({.name = "me/sand", .id = "m"}).error().code, "bad-id");
}

TEST_F(TilesetNew, ARecolouredCopyOfACopyNamesTheSourceOfItsRules) {
    folder.copy_from(test::source_path("examples/cave"));
    EXPECT_EQ(require(add({.name = "jade", .color = Color::rgb(0x207040)}, {.like = "a"})).copy_of, "s");
    const Image jade = require(load_image(opened(folder.path("Graphics/Atlases/Gameplay/tilesets/jade.png"))));
    EXPECT_TRUE(std::ranges::all_of(jade.pixels(), [](Color c) { return c.a == 0 || c.g >= std::max(c.r, c.b); }));
    EXPECT_THAT(faults_in(folder.path()), IsEmpty());
}

TEST_F(TilesetNew, PointsAMapAtItsRulesAndAnimations) {
    write_bare_map("");
    folder.write("Graphics/Waves.xml", "<Data/>");
    require(add({.name = "rock"},
                {.rule_file = "Graphics/me/Rules.xml", .maps = {"bare.bin"}, .animation_file = "Waves.xml"}));
    EXPECT_EQ(meta_of("Maps/bare.bin").text("ForegroundTiles"), "Graphics/me/Rules.xml");
    EXPECT_EQ(meta_of("Maps/bare.bin").text("AnimatedTiles"), "Graphics/Waves.xml");
    EXPECT_THAT(faults_in(folder.path("Graphics/me/Rules.xml")), IsEmpty());
}

TEST_F(TilesetNew, PointsTheASideWithItsBSideUnlessThatBreaksAnother) {
    write_bare_map("111");
    folder.write("Maps/bare-C.bin", folder.read("Maps/bare.bin"));
    write_bare_map("");
    folder.write("Maps/bare-B.bin", folder.read("Maps/bare.bin"));
    const ModPlacement placement{.rule_file = "Graphics/me/Rules.xml", .maps = {"bare-B.bin"}};
    EXPECT_THAT(to_string(add({.name = "rock"}, placement).error()), HasSubstr("bare-C.bin"));

    folder.write("Maps/bare-C.bin", folder.read("Maps/bare.bin"));
    require(add({.name = "rock"}, placement));
    for (const char* side : {"Maps/bare.bin", "Maps/bare-B.bin"})
        EXPECT_EQ(meta_of(side).text("ForegroundTiles"), "Graphics/me/Rules.xml");
}

TEST_F(TilesetNew, KeepsTheGamesTilesetsForAMapThatUsesThem) {
    write_bare_map("111");
    const std::string before = folder.read("Maps/bare.bin");
    const ModPlacement placement{.rule_file = "Graphics/me/Rules.xml", .maps = {"Maps/bare.bin"}};
    EXPECT_EQ(add({.name = "rock"}, placement).error().code, "would-break-map");
    EXPECT_EQ(folder.read("Maps/bare.bin"), before);

    const File game =
        File::in_memory({{"Content/Graphics/ForegroundTiles.xml", R"(<Data><Tileset id="1" path="dirt"/></Data>)"}});
    require(add({.name = "rock"}, placement, {.assets = {game}}));
    EXPECT_THAT(folder.read("Graphics/me/Rules.xml"), HasSubstr(R"(path="dirt")"));
}

TEST_F(TilesetNew, AsksWhichRuleFileIfThereAreSeveral) {
    folder.write("Graphics/a/ForegroundTiles.xml", "<Data/>");
    folder.write("Graphics/b/ForegroundTiles.xml", "<Data/>");
    EXPECT_EQ(add({.name = "rock"}).error().code, "ambiguous");
    EXPECT_EQ(add({.name = "rock"}, {.rule_file = "../up.xml"}).error().code, "bad-name");
}

}  // namespace
}  // namespace tw::workshop_test
