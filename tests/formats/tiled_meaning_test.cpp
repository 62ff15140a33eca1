// What a Tiled file means beyond its own text: its project's classes, its links, and how Tiled treats its oddities.
#include <tilewright/formats/tiled.hpp>
#include <tilewright/render/workload.hpp>

#include <tilewright/world/history.hpp>

#include "tiled_support.hpp"

namespace tw::tiled_test::meaning {

using test::picture;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string first_cell = R"(<layer name="a"><data encoding="csv">0,0,0,1,0,0</data></layer>)";

std::string tileset_with(std::string_view inside, std::string_view attributes = "") {
    return fmt::format(
        R"(<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"{}><image source="t.png"/>{}</tileset>)",
        attributes, inside);
}

std::string objects(std::string_view inside) { return fmt::format("<objectgroup>{}</objectgroup>", inside); }

const Object& first_object(const DocumentPtr& document) {
    return document->map().layers.at(0).objects()->objects.at(0);
}

Map exported(const Map& map, const test::TempFolder& folder, std::string_view name) {
    require(write_tiled(map, folder.path(name)));
    return require(load_map(folder.path(name)));
}

const std::string project = R"({"propertyTypes": [
    {"name": "Rock", "type": "class", "useAs": ["tile", "object"], "members": [
        {"name": "solid", "type": "bool", "value": true},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gold": 5}}]},
    {"name": "Loot", "type": "class", "useAs": ["property"], "members": [
        {"name": "gold", "type": "int", "value": 1}, {"name": "key", "type": "string", "value": "iron"}]}]})";

TEST(TiledProject, ClassesGiveTheirDefaultsToWhatDoesNotSetThem) {
    const DocumentPtr document =
        open(tmx(objects(R"(<object type="Rock"/><object gid="2"/><object type="Loot"/>)"), "",
                 tileset_with(R"(<tile id="0" type="Rock"/><tile id="1" type="Rock"><properties>
                                 <property name="solid" type="bool" value="false"/></properties></tile>)")),
             {{"game.tiled-project", project}, {"maps/t.png", encode_png(sheet())}}, "maps/a.tmx");
    EXPECT_EQ(document->map().traits_of({1}).blocked, side::all);
    EXPECT_EQ(document->map().traits_of({2}).blocked, 0);
    const std::vector<Object>& all = document->map().layers[0].objects()->objects;
    EXPECT_EQ(to_json(all[0].properties), R"({"solid":true,"loot":{"gold":5,"key":"iron"}})");
    EXPECT_TRUE(all[0].solid);
    EXPECT_FALSE(all[1].solid);
    EXPECT_THAT(all[2].properties, IsEmpty());
}

TEST(TiledProject, ObjectTypesOfOldProjectsCountAsClasses) {
    const Files files{{"a.tiled-project", R"({"objectTypesFile": "types.xml"})"},
                      {"types.xml", R"(<objecttypes><objecttype name="Orc">
                           <property name="hp" type="int" default="7"/></objecttype></objecttypes>)"}};
    EXPECT_EQ(to_json(first_object(open(tmx(objects(R"(<object type="Orc"/>)")), files)).properties), R"({"hp":7})");
}

TEST(TiledProject, OneThatIsDamagedOrEndlessIsReported) {
    const std::string map = tmx(objects(R"(<object type="A"/>)"));
    EXPECT_THAT(to_string(open(map, {{"a.tiled-project", "{"}})->findings().at(0)), HasSubstr("a.tiled-project:1"));
    const std::string ring = R"({"propertyTypes": [{"name": "A", "type": "class", "useAs": ["object"], "members": [
        {"name": "a", "type": "class", "propertyType": "A", "value": {}}]}]})";
    EXPECT_EQ(try_open(map, {{"a.tiled-project", ring}}).error().code, "too-large");
}

TEST(TiledProject, ATraitThatIsInheritedIsTurnedOffByOverridingIt) {
    const DocumentPtr document =
        open(tmx("", "", tileset_with(R"(<tile id="0" type="Rock"/>)")), {{"a.tiled-project", project}});
    History history(document->map());
    Edit edit = history.begin("open");
    require(edit.set_traits(std::array{Tile{1}}, {}));
    edit.commit();
    const std::string saved = require(document->encode()).at(0).bytes;
    EXPECT_THAT(saved, testing::Not(HasSubstr("loot")));
    EXPECT_EQ(open(saved, {{"a.tiled-project", project}})->map().traits_of({1}), Traits{});
}

TEST(TiledPaths, ExtensionsFolderBuiltInTilesetAndPictureWithoutExtension) {
    const DocumentPtr document =
        open(tmx(first_cell, "",
                 R"(<tileset firstgid="1" source="ext:b.tsx"/><tileset firstgid="5" source=":/automap-tiles.tsx"/>)"),
             {{"a.tiled-project", "{}"},
              {"extensions/b.tsx", R"(<tileset tilewidth="2" tileheight="2"><image source="../t"/></tileset>)"}});
    EXPECT_THAT(document->findings(), IsEmpty());
    EXPECT_THAT(document->check(), IsEmpty());
    EXPECT_EQ(drawn(document->map()).cropped({0, 2, 2, 2}), picture({"rr", "rr"}));
    EXPECT_EQ(*find(document->map().details_of({8})->properties, "MatchType"), Value("Empty"));

    const test::TempFolder folder;
    require(write_tiled(document->map(), folder.path("out.tmx")));
    EXPECT_THAT(folder.read("out.tmx"), HasSubstr(R"(source=":/automap-tiles.tsx")"));
}

TEST(TiledTilesets, OneWithoutTilesMayShareItsFirstGid) {
    EXPECT_THAT(open(tmx(first_cell, "", R"(<tileset firstgid="1" name="e"/>)" + xml_tileset))->check(), IsEmpty());
    EXPECT_EQ(open(tmx(first_cell, "", xml_tileset + xml_tileset))->check().at(0).code, "duplicate-id");
}

TEST(TiledTilesets, AResizedObjectKeepsItsAspectUnderThatFillMode) {
    const DocumentPtr document = open(tmx(objects(R"(<object gid="1" y="2" width="6" height="2"/>)"), "",
                                          tileset_with("", R"( fillmode="preserve-aspect-fit")")));
    EXPECT_EQ(drawn(document->map()), picture({"..rr..", "..rr..", "......", "......"}));
}

TEST(TiledTilesets, AFrameIsScaledToItsTileAlsoAfterAnExport) {
    const auto collection = [](std::string_view attributes) {
        return open(tmx(first_cell, "",
                        fmt::format(R"(<tileset firstgid="1" name="c"{}>
            <tile id="0" width="2" height="4"><image source="t.png"/><animation><frame tileid="1" duration="9"/></animation></tile>
            <tile id="1" x="1" width="2" height="2"><image source="t.png"/></tile></tileset>)",
                                    attributes)));
    };
    const test::TempFolder folder;
    const Image stretched = picture({"rg....", "rg....", "rg....", "rg...."});
    EXPECT_EQ(drawn(collection("")->map()), stretched);
    EXPECT_EQ(drawn(exported(collection("")->map(), folder, "a.tmx")), stretched);
    EXPECT_EQ(drawn(collection(R"( fillmode="preserve-aspect-fit")")->map()),
              picture({"......", "rg....", "rg....", "......"}));
}

TEST(TiledTilesets, CollisionShapesLieOnTheIsometricGridAlsoAfterAnExport) {
    const DocumentPtr document = open(tmx("", "", R"(<tileset firstgid="1" name="d" tilewidth="4" tileheight="2">
        <grid orientation="isometric" width="4" height="1"/><image source="t.png"/>
        <tile id="0"><objectgroup><object width="1" height="1"/></objectgroup></tile></tileset>)"));
    const test::TempFolder folder;
    for (const Map& map : {document->map(), exported(document->map(), folder, "a.tmj")}) {
        EXPECT_EQ(map.tilesets[0].tileset->isometric_grid, (Size{4, 1}));
        EXPECT_THAT(map.details_of({1})->collision.at(0).outline(),
                    ElementsAre(Vec2{2, 1}, Vec2{4, 1.5}, Vec2{2, 2}, Vec2{0, 1.5}));
    }
}

TEST(TiledProperties, ItemsOfListsKeepTheirTypesInBothSyntaxes) {
    const DocumentPtr document = open(tmx(R"(<properties>
        <property name="l" type="list"><item type="object" value="1"/>
          <item type="list"><item type="file" value="a"/><item type="list"/></item><item propertytype="Dir" value="N"/></property>
        <property name="c" type="class" propertytype="Door"><properties>
          <property name="keys" type="list"><item type="object" value="1"/><item value="x"/></property></properties></property>
        </properties>)"));
    const test::TempFolder folder;
    EXPECT_EQ(exported(document->map(), folder, "a.tmx").properties, document->map().properties);
    EXPECT_EQ(exported(document->map(), folder, "a.tmj").properties, document->map().properties);
    const std::string json = folder.read("a.tmj");
    EXPECT_EQ(test::json_at(json, "/properties/0/value/1/value/0/type"), "file");
    EXPECT_EQ(test::json_at(json, "/properties/0/value/2/propertytype"), "Dir");
    EXPECT_EQ(test::json_at(json, "/properties/1/value/keys/0"), R"({"type":"object","value":1})");
}

TEST(TiledObjects, LinksAreReadBackAndFindConvertedMaps) {
    const std::string door = tmx(objects(R"(<object><properties>
        <property name="link_map" value="cave.tmx"/><property name="link_x" type="int" value="1"/><property name="link_y" value="2"/>
        <property name="link2_map" value="Map002.rvdata2"/><property name="link2_on_touch" type="bool" value="false"/>
        </properties></object>)"));
    EXPECT_THAT(first_object(open(door, {{"Map002.tmx", "x"}})).links,
                ElementsAre(Link{"cave.tmx", {1, 2}}, Link{"Map002.tmx", {}, false}));
    const DocumentPtr world = open(R"({"maps":[{"fileName":"in/a.tmx"}]})", {{"in/a.tmx", door}}, "a.world");
    EXPECT_EQ(first_object(world).links.at(0).map, "in/cave.tmx");
}

TEST(TiledObjects, TemplatesInheritFromTemplatesAndARingIsNamed) {
    const std::string map = tmx(objects(R"(<object template="a.tx"/>)"));
    Files files{{"a.tx", R"(<template><object template="b.tx" name="a"/></template>)"},
                {"b.tx", R"(<template><object name="b" type="base"/></template>)"}};
    const DocumentPtr document = open(map, files);
    EXPECT_EQ(first_object(document).name + first_object(document).type, "abase");
    files["b.tx"] = R"(<template><object template="a.tx"/></template>)";
    EXPECT_THAT(open(map, files)->findings().at(0).message, HasSubstr("a.tx -> b.tx -> a.tx"));
    EXPECT_EQ(open(files["a.tx"], files, "a.tx")->check().at(0).code, "template-cycle");
}

TEST(TiledDamage, ASenselessSettingKeepsItsDefaultWithAWarning) {
    const DocumentPtr document = open(tmx(
        R"(<objectgroup opacity="0,5" visible="maybe"><object x="nan" y="3"><polygon points="0,0 nan,1 2,2"/></object></objectgroup>)"));
    EXPECT_EQ(document->map().layers[0].opacity, 1);
    EXPECT_EQ(first_object(document).shape.position, (Vec2{0, 3}));
    ASSERT_EQ(document->findings().size(), 4U);
    EXPECT_FALSE(has_errors(document->findings()));
    EXPECT_THAT(to_string(document->findings()[1]),
                HasSubstr("map.tmx:4:2: warning: \"opacity\" should be a number with a decimal point"));
}

TEST(TiledWorld, ARepeatingLayerKeepsToItsOwnMap) {
    const DocumentPtr world = open(
        R"({"maps":[{"fileName":"a.tmx"}, {"fileName":"b.tmx", "x":6}]})",
        {{"a.tmx", tmx(first_cell)},
         {"b.tmx", tmx(R"(<imagelayer repeatx="1" repeaty="1" parallaxx="0.5"><image source="y.png"/></imagelayer>)")},
         {"y.png", encode_png(picture({"y"}))}},
        "a.world");
    EXPECT_EQ(drawn(world->map()), picture({"......yyyyyy", "......yyyyyy", "rr....yyyyyy", "rr....yyyyyy"}));
}

TEST(Workload, AbsurdOverlapIsRefusedAndLargePlainMapsAreNot) {
    const auto allowed = [](const Map& map, Size size) {
        return check_workload(Scene(map), {.area = {0, 0, 16000, 16000}}, size).has_value();
    };
    std::string many;
    for (int i = 0; i < 200; ++i) many += R"(<object gid="1" y="16000" width="16000" height="16000" rotation="1"/>)";
    EXPECT_FALSE(allowed(open(tmx(objects(many)))->map(), {16000, 16000}));

    Map map = Map::blank({.cell = {16, 16}}, {1000, 1000});
    Tileset tiles{.tile_size = {16, 16}};
    tiles.add_tile(Sheet::stand_in("small", {16, 16}, {}));
    tiles.add_tile(Sheet::stand_in("vast", {8000, 8000}, {}));
    map.add_tileset(tiles);
    const auto fill = [&](std::uint32_t id) {
        for (int y = 970; y < 1000; ++y)
            for (int x = 0; x < 30; ++x) map.layers[0].cells()->tiles.set({x, y}, {id});
    };
    map.add_tile_layer("ground");
    fill(1);
    EXPECT_TRUE(allowed(map, {16000, 16000}));
    fill(2);
    EXPECT_FALSE(allowed(map, {16000, 16000}));
    EXPECT_TRUE(allowed(map, {1000, 1000}));
}

}  // namespace tw::tiled_test::meaning
