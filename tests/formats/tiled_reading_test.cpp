#include <formats/tiled/packing.hpp>

#include "tiled_support.hpp"

namespace tw::tiled_test {

using test::picture;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

const std::string one_tile = R"(<layer name="a"><data encoding="csv">1,0,0,0,0,0</data></layer>)";

std::string refusal_of(const std::string& text) {
    const Result<DocumentPtr> opened = try_open(text);
    return opened ? "opened" : to_string(opened.error());
}

std::vector<Object> objects_of(const DocumentPtr& document) { return document->map().layers.at(0).objects()->objects; }

}  // namespace

TEST(TiledReading, EveryEncodingGivesTheSamePicture) {
    for (const std::string& text : every_encoding())
        EXPECT_EQ(drawn(open(text)->map()), picture({"rrgg..", "rrgg..", "grbb..", ".bbb.."})) << text;
}

TEST(TiledReading, ByteOrderMarksBackslashesAndOtherLetterCaseDoNotMatter) {
    const std::string text = tmx(one_tile, "", R"(<tileset firstgid="1" source="Sets\Größe 1.TSX"/>)");
    const Files files{
        {"sets/größe 1.tsx", R"({"type":"tileset", "tilewidth":2, "tileheight":2, "image":"..\/T.png"})"}};
    for (const Encoding encoding : {Encoding::utf8_with_mark, Encoding::utf16_le, Encoding::utf16_be})
        EXPECT_EQ((drawn(open(encode_text({text, encoding}), files)->map())[{0, 0}]), test::red);
}

TEST(TiledReading, PlainJsonAndXmlNamesAreRecognisedByTheirContent) {
    EXPECT_EQ(open(every_encoding()[3], {}, "level.json")->kind(), "Tiled map");
    EXPECT_EQ(open(tmx(one_tile), {}, "level.xml")->kind(), "Tiled map");
    EXPECT_EQ(open(xml_tileset, {}, "t.tsx")->kind(), "Tiled tileset");
    const std::string layers_last =
        R"({"orientation":"orthogonal", "width":1, "height":1, "tilewidth":1, "tileheight":1, "tilesets":[],)";
    EXPECT_TRUE(open(layers_last + std::string(9000, ' ') + R"("layers":[]})", {}, "late.json")->has_map());
    EXPECT_FALSE(try_open("export const App = () => <div/>;", {}, "App.tsx"));
}

TEST(TiledReading, EachOrientationHasTiledsCanvasAndCellPositions) {
    const auto read = [](std::string_view attributes) {
        return open(fmt::format(R"(<map width="3" height="2" {}/>)", attributes))->map();
    };
    const Map isometric = read(R"(orientation="isometric" tilewidth="64" tileheight="32")");
    EXPECT_EQ(isometric.canvas, (Rect{0, 0, 160, 80}));
    EXPECT_EQ(isometric.grid.box({0, 0}).origin(), (Point{32, 0}));
    const Map odd_hexes =
        read(R"(orientation="hexagonal" tilewidth="15" tileheight="13" hexsidelength="6" staggeraxis="x")");
    EXPECT_EQ(odd_hexes.grid.cell, (Size{14, 12}));
    EXPECT_EQ(odd_hexes.canvas, (Rect{0, 0, 34, 30}));
    EXPECT_EQ(read(R"(orientation="staggered" tilewidth="8" tileheight="4" hexsidelength="2")").canvas,
              (Rect{0, 0, 28, 6}));
    EXPECT_EQ(read(R"(orientation="oblique" tilewidth="8" tileheight="8" skewx="-4" skewy="2")").canvas,
              (Rect{-8, 0, 32, 22}));
}

TEST(TiledReading, AnInfiniteMapsCanvasIsItsBlocksThatAreNotEmpty) {
    const Map map = open(tmx(R"(<layer><data encoding="csv"><chunk x="-1" y="-1" width="2" height="1">1,0</chunk>
                                <chunk x="64" y="0" width="1" height="1">0</chunk></data></layer>)",
                             R"( infinite="1")"))
                        ->map();
    EXPECT_EQ(map.canvas, (Rect{-32, -32, 32, 32}));
    EXPECT_EQ(map.layers[0].cells()->tiles.at({-1, -1}).bits, 1U);
}

TEST(TiledReading, TileLayersAndPicturesWidenTheCanvasButObjectsAndRepeatsDoNot) {
    const Map map =
        open(tmx(R"(<group offsetx="-1"><layer offsetx="-0.5" visible="0"/></group><objectgroup offsety="50"/>
                                <imagelayer offsetx="90" offsety="5" repeatx="1"><image source="t.png"/></imagelayer>)"))
            ->map();
    EXPECT_EQ(map.canvas, Rect::from_edges(-2, 0, 6, 7));
    EXPECT_EQ(map.layers[3].scroll.period, (Point{8, 0}));
}

TEST(TiledReading, LayerSettingsAndScrollingPropertiesAreKept) {
    const Map map = open(tmx(R"(<group name="g" opacity="0.5" parallaxx="0.5" class="Sky">
        <layer name="a" tintcolor="#80ff0000" mode="color-dodge" locked="1"><properties>
         <property name="scroll_x" type="float" value="-50"/><property name="period_y" value="24"/>
        </properties></layer></group>)",
                             R"( parallaxoriginx="7" backgroundcolor="#102030")"))
                        ->map();
    const Layer& layer = map.layers[1];
    EXPECT_EQ(*find(map.layers[0].properties, "class"), Value("Sky"));
    EXPECT_EQ(layer.blend, BlendMode::color_dodge);
    EXPECT_TRUE(layer.locked);
    EXPECT_EQ(appearance_of(map, layer).tint, Color::rgb(0xff0000, 64));
    EXPECT_EQ(appearance_of(map, layer).scroll, (Scroll{{0.5, 1}, {0.5, 0.5}, {7, 0}, {-50, 0}, {}, {0, 24}}));
    EXPECT_TRUE(map.background_needs_camera);
}

TEST(TiledReading, PropertiesHaveTheirTypesInBothSyntaxes) {
    const Properties expected{{"n", 3},
                              {"f", 2.0},
                              {"b", true},
                              {"c", Color::rgb(0x112233, 0x80)},
                              {"s", "two\nlines"},
                              {"o", 9, "object"},
                              {"k", Properties{{"hp", 5}}, "Enemy"},
                              {"l", List{1, "x"}}};
    EXPECT_EQ(
        open(tmx(R"(<properties><property name="n" type="int" value="3"/><property name="f" type="float" value="2"/>
        <property name="b" type="bool" value="true"/><property name="c" type="color" value="#80112233"/>
        <property name="s">two&#10;lines</property><property name="o" type="object" value="9"/>
        <property name="k" type="class" propertytype="Enemy"><properties><property name="hp" type="int" value="5"/></properties></property>
        <property name="l" type="list"><item type="int" value="1"/><item value="x"/></property></properties>)"))
            ->map()
            .properties,
        expected);
    EXPECT_EQ(open(tmj("", R"("properties":[{"name":"n","type":"int","value":3}, {"name":"f","type":"float","value":2},
        {"name":"b","type":"bool","value":true}, {"name":"c","type":"color","value":"#80112233"},
        {"name":"s","type":"string","value":"two\nlines"}, {"name":"o","type":"object","value":9},
        {"name":"k","type":"class","propertytype":"Enemy","value":{"hp":5}},
        {"name":"l","type":"list","value":[{"type":"int","value":1},{"type":"string","value":"x"}]}],)"))
                  ->map()
                  .properties,
              expected);
    EXPECT_EQ(
        open(tmj("", R"("properties":{"n":3, "f":2}, "propertytypes":{"n":"int", "f":"float"},)"))->map().properties,
        Properties(expected.begin(), expected.begin() + 2));
}

TEST(TiledReading, TileObjectsAreAnchoredScaledAndTurned) {
    const auto show = [](std::string_view object, std::string_view tileset = xml_tileset) {
        return drawn(open(tmx(fmt::format("<objectgroup><object {}/></objectgroup>", object), "", tileset))->map());
    };
    EXPECT_EQ(show(R"(gid="3" x="1" y="3")"), picture({"......", ".rg...", ".b....", "......"}));
    EXPECT_EQ(show(R"(gid="2147483651" x="0" y="2" width="4" height="2")"),
              picture({"ggrr..", "..bb..", "......", "......"}));
    EXPECT_EQ(show(R"(gid="3" x="1" y="1" rotation="90")"), picture({"......", ".br...", "..g...", "......"}));
    EXPECT_EQ(
        show(R"(gid="3" x="2" y="2")", R"(<tileset firstgid="1" tilewidth="2" tileheight="2" objectalignment="center">
                                               <tileoffset x="2" y="0"/><image source="t.png"/></tileset>)"),
        picture({"......", "...rg.", "...b..", "......"}));
    EXPECT_EQ((show(R"(gid="1" x="0" y="2" opacity="0.5")")[{0, 0}]), Color::rgb(0xff0000, 128));
}

TEST(TiledReading, IsometricShapesAreProjectedAndTextIsNot) {
    const auto objects = objects_of(
        open(R"(<map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32"><objectgroup>
        <object x="32" y="0" width="32" height="32"/>
        <object x="0" y="0" width="40" height="9"><text bold="1" halign="right" color="#ff0000">Hi &amp; ho</text></object>
        </objectgroup></map>)"));
    EXPECT_THAT(objects[0].shape.outline(), ElementsAre(Vec2{96, 16}, Vec2{128, 32}, Vec2{96, 48}, Vec2{64, 32}));
    EXPECT_EQ(objects[1].shape.bounds(), (RectF{64, 0, 40, 9}));
    EXPECT_EQ(objects[1].caption,
              (Caption{.text = "Hi & ho", .color = test::red, .bold = true, .horizontal = Align::end}));
}

TEST(TiledReading, ATemplateSuppliesWhatItsInstanceLeavesOutAndCountsFromItsOwnTileset) {
    const Files files{{"t.tsx", xml_tileset}, {"parts/door.tx", R"(<template><tileset firstgid="11" source="../t.tsx"/>
        <object name="door" type="Solid" gid="14" width="4" height="2"><properties><property name="a" value="1"/>
        <property name="b" value="2"/></properties></object></template>)"}};
    const DocumentPtr document = open(tmx(R"(<objectgroup><object id="5" template="parts/door.tx" x="1" y="2">
        <properties><property name="b" value="3"/></properties></object></objectgroup>)"),
                                      files);
    const Object door = objects_of(document)[0];
    EXPECT_EQ(door.name, "door");
    EXPECT_TRUE(door.solid);
    EXPECT_EQ(door.properties, (Properties{{"a", "1"}, {"b", "3"}}));
    EXPECT_EQ(drawn(document->map()), picture({".bbbb.", ".bbbb.", "......", "......"}));
    EXPECT_EQ(document->dependencies().size(), 2U);
}

TEST(TiledReading, CollectionsHaveSparseIdsSubRectanglesAndEmbeddedPictures) {
    const std::string tileset = fmt::format(
        R"(<tileset firstgid="1"><tile id="8" x="4" y="0" width="1" height="2"><image source="t.png"/></tile>
        <tile id="2"><image format="png"><data encoding="base64">{}</data></image></tile></tileset>)",
        to_base64(encode_png(picture({"y", "w", "k"}))));
    EXPECT_EQ(drawn(open(tmx(R"(<layer><data encoding="csv">9,0,0,0,3,0</data></layer>)", "", tileset))->map()),
              picture({"r.....", "b.y...", "..w...", "..k..."}));
}

TEST(TiledReading, TilesKeepAnimationCollisionAndTheMeaningOfTheirProperties) {
    const Map map =
        open(tmx(one_tile, "",
                 R"(<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="t.png" trans="00ff00"/>
        <tile id="0" type="Ladder"><animation><frame tileid="3" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
        <tile id="1"><properties><property name="isCollidable" value="true"/></properties>
         <objectgroup><object x="1" y="0"><polygon points="0,0 1,0 1,2"/></object></objectgroup></tile>
        <tile id="2"><properties><property name="one-way" type="int" value="1"/><property name="walkable" type="bool" value="true"/>
        </properties></tile></tileset>)"))
            ->map();
    EXPECT_EQ((drawn(map)[{0, 0}]), test::blue);
    EXPECT_EQ(map.details_of({1})->animation.frame_at(std::chrono::milliseconds(100)), 0U);
    EXPECT_EQ((map.tilesets[0].tileset->picture(1)[{0, 0}].a), 0);
    EXPECT_EQ(map.details_of({2})->collision.at(0).bounds(), (RectF{1, 0, 1, 2}));
    EXPECT_EQ(map.traits_of({1}), Traits{.ladder = true});
    EXPECT_EQ(map.traits_of({2}), Traits{.blocked = side::all});
    EXPECT_EQ(map.traits_of({3}), Traits{.platform = true});
}

TEST(TiledReading, AllThreeFormsOfWangSetAgree) {
    for (
        const char* form :
        {R"(<wangsets><wangset type="corner"><wangcolor/><wangcolor/><wangtile tileid="1" wangid="0,2,0,1,0,0,0,1"/></wangset></wangsets>)",
         R"(<wangsets><wangset><wangcornercolor/><wangcornercolor/><wangtile tileid="1" wangid="0x10001020"/></wangset></wangsets>)",
         R"(<terraintypes><terrain/><terrain/></terraintypes><tile id="1" terrain="0,1,,0"/>)"}) {
        const WangSet set =
            open(fmt::format(R"(<tileset tilewidth="2" tileheight="2"><image source="t.png"/>{}</tileset>)", form), {},
                 "t.tsx")
                ->map()
                .tilesets.at(0)
                .tileset->wang_sets.at(0);
        EXPECT_EQ(set.kind, WangSet::Kind::corner) << form;
        EXPECT_EQ(set.tiles.at(1), (WangSet::Labels{0, 2, 0, 1, 0, 0, 0, 1})) << form;
    }
}

TEST(TiledReading, AWorldJoinsListedAndMatchingMapsAsRooms) {
    const std::string shared = R"(<tileset firstgid="5" source="t.tsx"/>)";
    const auto room = [&](int gid) {
        return tmx(fmt::format(R"(<layer><data encoding="csv">{},0,0,0,0,0</data></layer>)", gid), "", shared);
    };
    const DocumentPtr land =
        open(R"json({"type":"world", "maps":[{"fileName":"a.tmx", "x":-1, "y":0}, {"fileName":"gone.tmx"}],
        "patterns":[{"regexp":"r(\\d+)_(\\d+)\\.tmx", "multiplierX":2, "multiplierY":4, "offsetY":-2}]})json",
             {{"t.tsx", xml_tileset}, {"a.tmx", room(5)}, {"r0_1.tmx", room(6)}}, "w.world");
    const Map& map = land->map();
    EXPECT_EQ(map.rooms.at(1).area, (Rect{0, 2, 6, 4}));
    EXPECT_EQ(map.tilesets.size(), 1U);
    EXPECT_EQ(drawn(map), picture({"rr.....", "rr.....", ".gg....", ".gg....", ".......", "......."}));
    EXPECT_THAT(land->findings().at(0).message, HasSubstr("gone.tmx"));
}

TEST(TiledReading, MissingFilesAreNamedAndTheRestIsRead) {
    const DocumentPtr document = open(
        tmx(one_tile, "", R"(<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="lost.png"/></tileset>
                                                           <tileset firstgid="900" source="lost.tsx"/>)"));
    EXPECT_THAT(to_string(document->findings().at(0)),
                HasSubstr("map.tmx:4:60: error: the tileset \"lost.tsx\" is missing"));
    EXPECT_TRUE(document->map().tilesets[0].tileset->sheets.at(0)->is_stand_in());
}

TEST(TiledReading, DamagedMapsAreRefusedWithTheirPlace) {
    const auto data = [](std::string_view rest) {
        return refusal_of(tmx(fmt::format("<layer name=\"a\"><data {}</data></layer>", rest)));
    };
    EXPECT_THAT(data("encoding=\"csv\">1,2,3"), HasSubstr(":4:18: error: layer \"a\" has 3 cells where 3x2 needs 6"));
    EXPECT_THAT(data("encoding=\"csv\">1,2,3,4,5,6,7"), HasSubstr("has 7 cells"));
    EXPECT_THAT(data("encoding=\"csv\">\n1,2,3,\n4,x,6"), HasSubstr(":6: error: cell 1,1: \"x\""));
    EXPECT_THAT(data("encoding=\"csv\">1,2,3\n4,5,6"), HasSubstr("not a tile's number"));
    EXPECT_THAT(data("encoding=\"csv\">1,2,4294967296,4,5,6"), HasSubstr("not a tile's number"));
    EXPECT_THAT(data("encoding=\"base64\">AQ*A"), HasSubstr("not base64"));
    EXPECT_THAT(data("encoding=\"base64\" compression=\"zlib\">eJxjZGBg"), HasSubstr("damaged"));
    EXPECT_THAT(data("encoding=\"base64\" compression=\"lzma\">AAAA"), HasSubstr("zlib, gzip, zstd"));
    EXPECT_THAT(refusal_of(tmx("", " orientation=\"round\"")), HasSubstr("not \"round\""));
    EXPECT_THAT(refusal_of("<map width=\"3\" height=\"3\"/>"), HasSubstr("\"tilewidth\" is missing"));
    EXPECT_THAT(refusal_of("<html/>"), HasSubstr("not a Tiled map"));
}

TEST(TiledReading, AbsurdSizesAreRefusedBeforeAnythingIsAllocated) {
    EXPECT_THAT(refusal_of(tmx(R"(<layer width="900000" height="900000"><data encoding="csv">1</data></layer>)")),
                HasSubstr("too-large"));
    EXPECT_THAT(
        refusal_of(
            tmx(R"(<layer width="9000" height="9000"><data encoding="base64" compression="zlib">eJxj</data></layer>)")),
        HasSubstr("damaged"));
    EXPECT_THAT(refusal_of(R"(<map width="900000" height="1" tilewidth="9000" tileheight="1"/>)"),
                HasSubstr("too-large"));
    std::string nested;
    for (int i = 0; i < 500; ++i) nested.insert(0, "<group>").append("</group>");
    EXPECT_THAT(refusal_of(tmx(nested)), HasSubstr("nested too deeply"));
}

TEST(TiledReading, NoCutOfAMapIsReadAsIfItWereWhole) {
    for (const std::string& text : {every_encoding()[0], every_encoding()[3]})
        for (std::size_t size = 1; size + 1 < text.size(); ++size) EXPECT_FALSE(try_open(text.substr(0, size))) << size;
}

}  // namespace tw::tiled_test
