#include <tilewright/tools/tileset_convert.hpp>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/celeste/rule_file.hpp>
#include <tilewright/tools/tileset_new.hpp>
#include <tilewright/tools/tileset_preview.hpp>

#include "workshop_support.hpp"

namespace tw::workshop_test {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

auto mentions(const std::string& words) { return Contains(Field(&Finding::message, HasSubstr(words))); }

class TilesetConvert : public testing::Test {
protected:
    Result<Converted> try_convert(const std::string& from, const std::string& to, const TilesetConversion& how = {}) {
        Loader loader;
        return convert_tileset(opened(folder.path(from)), folder.path(to), how, loader);
    }
    Findings convert(const std::string& from, const std::string& to, const TilesetConversion& how = {}) {
        return require(try_convert(from, to, how)).losses;
    }
    Image picture(const std::string& name) const { return require(load_image(opened(folder.path(name)))); }
    void write_picture(const std::string& name, const Image& image) const { folder.write(name, encode_png(image)); }

    /// Sixteen tiles of two terrains, in which bit n of a tile's number puts the second at its nth corner or edge.
    void write_sixteen(const std::string& name, bool corners, const std::string& second = "water") const {
        write_picture("sixteen.png", speckled({32, 32}));
        std::string tiles;
        for (int n = 0; n < 16; ++n) {
            const auto at = [&](int bit) { return 1 + (n >> bit & 1); };
            const std::string labels = fmt::format("{},0,{},0,{},0,{}", at(0), at(1), at(2), at(3));
            tiles += fmt::format(R"(<wangtile tileid="{}" wangid="{}"/>)", n, corners ? "0," + labels : labels + ",0");
        }
        folder.write(name, fmt::format(R"(<tileset name="t" tilewidth="8" tileheight="8"><image source="sixteen.png"/>
<wangsets><wangset name="ground" type="{}"><wangcolor name="grass" color="#00ff00"/>
<wangcolor name="{}" color="#0000ff"/>{}</wangset></wangsets></tileset>)",
                                       corners ? "corner" : "edge", second, tiles));
    }

    test::TempFolder folder;
};

TEST_F(TilesetConvert, ABlockLooksTheSameInEveryEngineAndComesBack) {
    const Image block = speckled({16, 24});
    write_picture("block.png", block);
    const Shown expected = shown_by_rpgmaker(block, 8);

    for (const auto& [from, to] : {std::pair{"block.png", "a/rules.xml"},
                                   {"block.png", "b.tsx"},
                                   {"a/rules.xml", "c.tsx"},
                                   {"b.tsx", "d/rules.xml"},
                                   {"a/rules.xml", "e.png"},
                                   {"c.tsx", "f.png"},
                                   {"block.png", "g.tres"},
                                   {"a/rules.xml", "h.tres"},
                                   {"b.tsx", "i.tres"}}) {
        const bool to_a2 = std::string_view(to).ends_with(".png");
        EXPECT_THAT(convert(from, to, {.tile_side = to_a2 ? std::optional(8) : std::nullopt}), IsEmpty()) << to;
    }
    for (const char* name : {"a/rules.xml", "d/rules.xml"})
        EXPECT_THAT(differences(expected, shown_by_celeste(folder.path(name), 'A')), IsEmpty()) << name;
    for (const char* name : {"b.tsx", "c.tsx"})
        EXPECT_THAT(differences(expected, shown_by_tiled(folder.path(name))), IsEmpty()) << name;
    for (const char* name : {"e.png", "f.png"})
        EXPECT_THAT(differences(expected, shown_by_rpgmaker(picture(name), 8)), IsEmpty()) << name;
    for (const auto& [name, sheet] : {std::pair{"g.tres", "g.png"}, {"h.tres", "h.png"}, {"i.tres", "b.png"}})
        EXPECT_THAT(differences(expected, shown_by_godot(folder.read(name), picture(sheet), 8)), IsEmpty()) << name;
    for (const char* name : {"", "e.png", "f.png", "g.tres", "h.tres", "i.tres"})
        EXPECT_THAT(faults_in(folder.path(name)), IsEmpty()) << name;
}

TEST_F(TilesetConvert, AnA2SheetIsCheckedByItself) {
    Image sheet({64, 48});
    sheet.paste(speckled({8, 12}), {0, 0, 8, 12}, {8, 0});
    write_picture("out/moss.png", sheet);
    write_picture("out/photo.png", speckled({10, 10}));
    EXPECT_THAT(faults_in(folder.path("out")), IsEmpty());
    EXPECT_THAT(faults_in(folder.path("out/photo.png")), Contains(Field(&Finding::code, "not-a-map")));

    // The middle of the block's lower square, which is all that a cell in the open shows.
    sheet.fill({10, 6, 4, 4}, {});
    write_picture("out/moss.png", sheet);
    EXPECT_THAT(faults_in(folder.path("out")), mentions("block 1 shows nothing in 1 of its 47 cases"));
    write_picture("Moss_A2.png", speckled({64, 50}));
    EXPECT_THAT(faults_in(folder.path("Moss_A2.png")), mentions("this sheet is 64x50"));
}

TEST_F(TilesetConvert, AnA1SheetBecomesAnimatedWater) {
    const Image sheet = speckled({64, 48});
    write_picture("Sea A1 (2).png", sheet);
    EXPECT_THAT(convert("Sea A1 (2).png", "sea.tsx"), IsEmpty());
    const TilesetPtr tileset = require(open_document(folder.path("sea.tsx")))->map().tilesets[0].tileset;
    ASSERT_EQ(tileset->wang_sets.size(), 16);
    // Tile 36 * 3 is the one that joins nothing; its top left quarter is that of the block's lower square.
    const auto& frames = tileset->details_of(36 * 3)->animation.frames;
    ASSERT_EQ(frames.size(), 4);
    for (const auto& [frame, x] : {std::pair{0, 0}, {1, 8}, {2, 16}, {3, 8}})
        EXPECT_EQ(tileset->picture(frames[frame].tile).cropped({0, 0, 2, 2}), sheet.cropped({x, 4, 2, 2}));
    EXPECT_THAT(convert("Sea A1 (2).png", "sea.tres", {.replace = true}), mentions("the animation is left out"));
    EXPECT_EQ(try_convert("sea.tsx", "Back_A1.png").error().code, "unknown-output");
}

TEST_F(TilesetConvert, ASheetWithAnyNameIsKnownByItsShapeAndLook) {
    const auto sets_in = [&](const std::string& name, const Image& sheet) {
        write_picture(name + ".png", sheet);
        convert(name + ".png", name + "-out.tsx");
        return require(open_document(folder.path(name + "-out.tsx")))->map().tilesets[0].tileset->wang_sets.size();
    };
    EXPECT_EQ(sets_in("roofs", speckled({64, 32})), 32);
    EXPECT_EQ(sets_in("walls", speckled({64, 60})), 48);
    Image sheet({64, 48});
    sheet.fill({0, 0, 24, 12}, test::blue);
    EXPECT_EQ(sets_in("lake", sheet), 1);
    sheet.fill({8, 0, 8, 12}, test::red);
    EXPECT_EQ(sets_in("lava1", sheet), 3);
    write_picture("Cut_A4.png", sheet);
    EXPECT_THAT(try_convert("Cut_A4.png", "cut.tsx").error().message, HasSubstr("is not an A4 sheet"));
}

TEST_F(TilesetConvert, NeverGivesAPngTheNameOfABmp) {
    write_picture("block.png", speckled({16, 24}));
    EXPECT_EQ(try_convert("block.png", "A2.bmp").error().code, "unknown-output");
}

TEST_F(TilesetConvert, EnlargingForRpgMakerLosesNothing) {
    write_picture("block.png", speckled({16, 24}));
    convert("block.png", "a/rules.xml");
    EXPECT_THAT(convert("a/rules.xml", "big.png"), IsEmpty());
    EXPECT_EQ(picture("big.png").size(), (Size{768, 576}));
    EXPECT_THAT(convert("big.png", "b/rules.xml"), IsEmpty());
    EXPECT_THAT(differences(shown_by_celeste(folder.path("a/rules.xml"), 'A'),
                            shown_by_celeste(folder.path("b/rules.xml"), 'A')),
                IsEmpty());
}

TEST_F(TilesetConvert, FortySevenUnrelatedTilesSuitTiledButNotRpgMaker) {
    write_picture("sheet.png", speckled({96, 32}));
    require(new_tileset({.name = "odd", .sheet = opened(folder.path("sheet.png"))}, folder.path("odd.xml")));
    EXPECT_THAT(convert("odd.xml", "odd.tsx"), IsEmpty());
    EXPECT_THAT(differences(shown_by_celeste(folder.path("odd.xml"), 'A'), shown_by_tiled(folder.path("odd.tsx"))),
                IsEmpty());
    EXPECT_THAT(convert("odd.xml", "a2.png"), mentions("of the 47 cases look different"));
}

TEST_F(TilesetConvert, AnEdgeSetLooksTheSameInCeleste) {
    write_sixteen("roads.tsx", false);
    EXPECT_THAT(convert("roads.tsx", "roads.xml", {.from = {.only = {"water"}}}), IsEmpty());
    const Shown shown = shown_by_celeste(folder.path("roads.xml"), 'A');
    for (int around = 0; around < 256; ++around) {
        const int n = (around & 1) | (around >> 1 & 2) | (around >> 2 & 4) | (around >> 3 & 8);
        if (n == 0) continue;  // That tile is all grass, so the lone one is made of corners.
        EXPECT_EQ(shown[around], picture("sixteen.png").cropped({n % 4 * 8, n / 4 * 8, 8, 8})) << around;
    }
}

TEST_F(TilesetConvert, KeepsTheOddsOfVariants) {
    write_picture("Graphics/Atlases/Gameplay/tilesets/s.png", speckled({16, 8}));
    folder.write("rules.xml", R"(<Data><Tileset id="s" path="s"><set mask="xxx-x1x-xxx" tiles="0,0;0,0;0,0;1,0"/>
<set mask="padding" tiles="0,0"/><set mask="center" tiles="0,0"/></Tileset></Data>)");
    convert("rules.xml", "s.tsx");
    convert("s.tsx", "back/rules.xml");
    const auto rules = require(celeste::read_rule_file(opened(folder.path("back/rules.xml"))));
    const std::vector<Cell>& tiles = rules.find(U'A')->pool_for("000-111-111")->tiles;
    EXPECT_EQ(tiles.size(), 4);
    EXPECT_EQ(std::ranges::count(tiles, tiles.front()), 3);
}

TEST_F(TilesetConvert, KeepsAVeryRareVariantAndSaysThatItsOddsChange) {
    write_sixteen("edges.tsx", false);
    Image sheet({32, 40}, test::red);
    sheet.paste(picture("sixteen.png"), sheet.bounds(), {});
    write_picture("sixteen.png", sheet);
    std::string text = folder.read("edges.tsx");
    text.insert(text.find("</wangset>"), R"(<wangtile tileid="16" wangid="2,0,2,0,2,0,2,0"/>)");
    text.insert(text.find("<wangsets>"), R"(<tile id="16" probability="0.0001"/>)");
    folder.write("edges.tsx", text);
    EXPECT_THAT(convert("edges.tsx", "out.tsx", {.from = {.only = {"water"}}}), mentions("rare variants"));
    const Image converted = picture("out.png");
    EXPECT_GE(std::ranges::count(converted.pixels(), test::red), 64);
}

TEST_F(TilesetConvert, SaysWhatTheTargetCannotHold) {
    folder.copy_from(test::source_path("examples/cave"));
    const Findings losses = convert("Graphics/ForegroundTiles.xml", "out/cave.tsx");
    EXPECT_THAT(losses, mentions("animated sprites are left out: moss"));
    EXPECT_THAT(losses, mentions("padding"));
    EXPECT_THAT(losses, mentions("sound"));
    EXPECT_THAT(faults_in(folder.path("out")), IsEmpty());
    EXPECT_THAT(convert("Graphics/ForegroundTiles.xml", "cave.png"), mentions("no variants"));

    write_sixteen("corners.tsx", true);
    EXPECT_THAT(convert("corners.tsx", "c/rules.xml"), mentions("one cell thin"));
    EXPECT_THAT(faults_in(folder.path("c")), IsEmpty());
    write_picture("fine.png", speckled({64, 96}));
    EXPECT_THAT(convert("fine.png", "fine/rules.xml"), mentions("from 32x32 tiles to 8x8"));
}

TEST_F(TilesetConvert, FillsAndReportsGaps) {
    write_picture("Graphics/Atlases/Gameplay/tilesets/s.png", speckled({16, 8}));
    folder.write("rules.xml", R"(<Data><Tileset id="s" path="s"><set mask="x0x-x1x-xxx" tiles="0,0"/>
<set mask="padding" tiles="1,0"/><set mask="center" tiles="1,0"/></Tileset></Data>)");
    EXPECT_THAT(convert("rules.xml", "s.tsx"), mentions("no tile fits 33 of the 47 cases"));
    EXPECT_THAT(faults_in(folder.path("s.tsx")), IsEmpty());

    Loader loader;
    const TilesetPreview preview = require(preview_tileset(opened(folder.path("rules.xml")), {}, loader));
    EXPECT_THAT(preview.findings, mentions("has no tile for"));
}

TEST_F(TilesetConvert, ACornerSetBecomesGodotTerrains) {
    write_sixteen("corners.tsx", true, "deep &quot;\\&#10;sea");
    EXPECT_THAT(convert("corners.tsx", "corners.tres"), IsEmpty());
    const std::string text = folder.read("corners.tres");
    EXPECT_THAT(text, HasSubstr(R"(path="sixteen.png")"));
    EXPECT_THAT(text, HasSubstr("terrain_set_0/mode = 1\nterrain_set_0/terrain_0/name = \"grass\"\n"));
    EXPECT_THAT(text, HasSubstr(R"(terrain_1/name = "deep \"\\\u000asea")"));
    EXPECT_THAT(text, HasSubstr("2:1/0/terrains_peering_bit/top_right_corner = 0\n"
                                "2:1/0/terrains_peering_bit/bottom_right_corner = 1\n"
                                "2:1/0/terrains_peering_bit/bottom_left_corner = 1\n"
                                "2:1/0/terrains_peering_bit/top_left_corner = 0\n"));
    EXPECT_THAT(text, Not(HasSubstr("_side")));
}

TEST_F(TilesetConvert, ANameInTheSourceCannotLeadOutOfTheOutputFolder) {
    write_sixteen("corners.tsx", true, "../../up");
    for (const std::string& file : require(try_convert("corners.tsx", "out/rules.xml")).files)
        EXPECT_THAT(file, Not(HasSubstr("..")));
}

TEST_F(TilesetConvert, NeverReplacesItsInputAndOtherFilesOnlyIfAsked) {
    write_picture("block.png", speckled({16, 24}));
    EXPECT_EQ(try_convert("block.png", "block.png", {.replace = true}).error().code, "would-overwrite");
    convert("block.png", "block.tsx", {.replace = true});
    EXPECT_THAT(folder.read("block.tsx"), HasSubstr("block-tiles.png"));
    EXPECT_EQ(picture("block.png"), speckled({16, 24}));
    EXPECT_EQ(try_convert("block.tsx", "block-tiles.png", {.replace = true}).error().code, "would-overwrite");
    convert("block.png", "rules.xml");
    EXPECT_EQ(try_convert("rules.xml", "rules.xml", {.replace = true}).error().code, "would-overwrite");
    folder.write("out.png", "precious");
    EXPECT_EQ(try_convert("block.png", "out.tsx").error().code, "file-in-the-way");
    EXPECT_FALSE(File::open(folder.path("out.tsx")));
    EXPECT_TRUE(try_convert("block.png", "out.tsx", {.replace = true}));
}

TEST_F(TilesetConvert, NeverWritesOneFormatUnderTheExtensionOfAnother) {
    write_picture("block.png", speckled({16, 24}));
    using enum TilesetKind;
    for (const auto& [name, kind] : {std::pair{"a.tsx", godot},
                                     {"a.tres", tiled},
                                     {"a.tsj", tiled},
                                     {"a.xml", rpgmaker},
                                     {"a.png", celeste},
                                     {"a.gif", rpgmaker},
                                     {"a.tmx", tiled}})
        EXPECT_EQ(try_convert("block.png", name, {.to = kind}).error().code, "unknown-output") << name;
}

TEST_F(TilesetConvert, RefusesWhatIsNoAutotile) {
    write_picture("photo.png", speckled({30, 20}));
    EXPECT_EQ(try_convert("photo.png", "out.tsx").error().code, "block-size");
    write_sixteen("corners.tsx", true);
    EXPECT_EQ(try_convert("corners.tsx", "out.xml", {.from = {.only = {"lava"}}}).error().code, "unknown-tileset");
    EXPECT_EQ(try_convert("corners.tsx", "out.png", {.tile_side = 33}).error().code, "tile-size");
}

TEST_F(TilesetConvert, BlendedTexturesMakeACompleteCornerSet) {
    const std::vector<GroundTexture> textures{
        {"red", Image({8, 8}, test::red)}, {"green", Image({8, 8}, test::green)}, {"blue", Image({8, 8}, test::blue)}};
    require(write_blend_tileset(textures, {}, folder.path("ground.tsx")));
    EXPECT_THAT(faults_in(folder.path("ground.tsx")), IsEmpty());

    const TilesetPtr tileset = require(open_document(folder.path("ground.tsx")))->map().tilesets.at(0).tileset;
    constexpr std::array<Point, 4> corners{{{7, 0}, {7, 7}, {0, 7}, {0, 0}}};
    std::map<WangSet::Labels, int> meetings;
    for (const auto& [number, labels] : tileset->wang_sets.at(0).tiles) {
        ++meetings[labels];
        for (int i = 0; i < 4; ++i)
            EXPECT_EQ(tileset->picture(number)[corners[i]], (textures[labels[2 * i + 1] - 1].image[{0, 0}]));
    }
    EXPECT_EQ(meetings.size(), 3 * 3 * 3 * 3);
}

TEST_F(TilesetConvert, PreviewsACornerSetOnThePointsBetweenCells) {
    write_sixteen("corners.tsx", true);
    Loader loader;
    const Image shown = require(preview_tileset(opened(folder.path("corners.tsx")),
                                                {.from = {.only = {"water"}}, .rules = false}, loader))
                            .picture;
    const Image sheet = picture("sixteen.png");
    // Tile 0 is the plain grass around the water.
    for (int n = 0; n < 16; ++n) EXPECT_GT((std::ranges::count(shown.pixels(), sheet[{n % 4 * 8, n / 4 * 8}])), 0) << n;
}

TEST_F(TilesetConvert, APreviewStaysReadableWithLargeTilesAndManyTilesets) {
    write_picture("block.png", Image({256, 384}, test::red));
    write_picture("A2.png", speckled({64, 48}));
    Loader loader;
    const auto size_of = [&](const std::string& name, std::optional<int> scale) {
        return require(preview_tileset(opened(folder.path(name)), {.rules = false, .scale = scale}, loader))
            .picture.size();
    };
    EXPECT_EQ(size_of("block.png", 1).width - size_of("block.png", {}).width, 26 * (128 - 64));
    const Size many = size_of("A2.png", {});
    EXPECT_LT(many.height, 4 * many.width);
}

TEST_F(TilesetConvert, ThePreviewsShapeShowsEveryTileOfABlobSet) {
    Image sheet({24 * 12, 24 * 4});
    for (int n = 0; n < 48; ++n) sheet.fill({n % 12 * 24, n / 12 * 24, 24, 24}, Color::rgb(0x010203 + n));
    write_picture("sheet.png", sheet);
    for (const char* name : {"blob.tsx", "blob.xml"}) {
        if (std::string_view(name).ends_with(".tsx"))
            require(new_tileset({.name = "blob", .sheet = opened(folder.path("sheet.png"))}, folder.path(name)));
        else
            convert("blob.tsx", name);
        Loader loader;
        const TilesetPreview preview = require(preview_tileset(opened(folder.path(name)), {.rules = false}, loader));
        EXPECT_THAT(preview.findings, IsEmpty());
        std::array<bool, 48> seen{};
        for (const Color color : preview.picture.pixels())
            if (color.r == 1 && color.g == 2) seen.at(color.b - 3) = true;
        EXPECT_EQ(std::ranges::count(seen, true), 47) << name;
    }
}

}  // namespace
}  // namespace tw::workshop_test
