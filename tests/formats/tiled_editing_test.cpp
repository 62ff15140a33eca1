#include <tilewright/formats/tiled.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>

#include "laws.hpp"
#include "tiled_samples.hpp"

namespace tw::tiled_test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace {

/// Each call opens a file, makes one edit and saves it, as a command does.
struct TiledEditing : testing::Test {
    ProjectFolder folder;
    std::string name = "map.tmx";

    /// The message if it is refused, and otherwise the file's new text.
    std::string change(std::string_view path, const std::function<void(Edit&, const Address&)>& work) const {
        const DocumentPtr document = folder.open(name);
        History history(document->map());
        Edit edit = history.begin("test");
        const Result<> done = attempt([&] { work(edit, require(find_record(document->records(), {}, path))); });
        if (!done) return done.error().message + ' ' + done.error().remedy;
        edit.commit();
        require(save(*document));
        return folder.read(name);
    }
    std::string assign(std::string_view path, std::string_view key, std::string_view text) const {
        return change(path, [&](Edit& edit, const Address& at) { require(edit.assign(at, key, text)); });
    }
    std::string unset(std::string_view path, std::string_view key) const {
        return change(path, [&](Edit& edit, const Address& at) { require(edit.unset(at, key)); });
    }
    std::string remove(std::string_view path) const {
        return change(path, [&](Edit& edit, const Address& at) { require(edit.remove(at)); });
    }
    std::string add(std::string_view path, std::string_view kind, Addition addition = {}) const {
        return change(path, [&](Edit& edit, const Address& at) {
            const Draft& draft = edit.source().records();
            for (const Offer& offer : draft.schema(at).offers(draft, at))
                if (offer.kind->name == kind) addition.kind = offer.kind;
            require(edit.add(at, addition));
        });
    }
};

const std::string things = "layer:upper/layer:things";
const std::string world = R"({"maps":[{"fileName":"map.tmx", "height":4, "width":6, "x":0, "y":0}], "type":"world"})";

TEST_F(TiledEditing, RandomEditsHoldInEveryKindOfFile) {
    folder.write("all.world", world);
    for (const auto& [from, to] :
         {std::pair{"map.tmx", "map.tmj"}, {"ground.tsx", "ground.tsj"}, {"kit/chest.tx", "kit/chest.tj"}}) {
        require(write_tiled(*folder.open(from), folder.path(to)));
        for (const char* file : {from, to}) test::expect_edits_hold(folder.path(file), {.seeds = 5, .edits = 20});
    }
    test::expect_edits_hold(folder.path("all.world"));
}

TEST_F(TiledEditing, ANewObjectTakesAnIdAboveALowCounterAndLeavesNoTraceButThat) {
    folder.write(name, with(full_map, "nextobjectid=\"9\"", "nextobjectid=\"2\""));
    EXPECT_THAT(add(things, "object", {.type = "Door", .position = Vec2{1, 3}}),
                HasSubstr("\n   <object id=\"9\" type=\"Door\" x=\"1\" y=\"3\"/>\n"));
    EXPECT_EQ(remove(things + "/object:9"), with(full_map, "nextobjectid=\"9\"", "nextobjectid=\"10\""));
}

TEST_F(TiledEditing, AMapsFirstObjectBringsALayerAndATileObjectItsSize) {
    folder.write(name, tmx(""));
    EXPECT_THAT(add("", "object"), HasSubstr("<objectgroup id=\"1\" name=\"entities\">\n  <object id=\"1\""));
    EXPECT_THAT(assign("layer/object", "gid", "9"), HasSubstr("They have: 1 to 4 (t)."));
    EXPECT_THAT(assign("layer/object", "gid", "3"),
                HasSubstr(R"(<object id="1" gid="3" x="0" y="0" width="2" height="2"/>)"));
}

TEST_F(TiledEditing, AnObjectChangesItsShape) {
    const std::string gate = things + "/object:1";
    EXPECT_THAT(assign(gate, "shape", "polygon"), HasSubstr(R"(<polygon points="0,0 2,0 2,2 0,2"/>)"));
    EXPECT_THAT(assign(gate, "points", "0,0 5,0 5,1.5"), HasSubstr(R"(<polygon points="0,0 5,0 5,1.5"/>)"));
    EXPECT_THAT(assign(gate + "/point:#2", "y", "-1"), HasSubstr(R"(<polygon points="0,0 5,-1 5,1.5"/>)"));
    assign(gate, "shape", "text");
    EXPECT_THAT(assign(gate, "text", "<Keep out>"), HasSubstr("<text>&lt;Keep out&gt;</text>"));
    EXPECT_EQ(unset(gate, "text"), full_map);
}

TEST_F(TiledEditing, TextAndPointsAreCustomPropertiesOnOtherObjects) {
    assign(things + "/object:1", "text", "Hello");
    EXPECT_THAT(
        assign(things + "/object:1", "points", "10"),
        HasSubstr(
            "<property name=\"points\" type=\"int\" value=\"10\"/>\n     <property name=\"text\" value=\"Hello\"/>"));
}

TEST_F(TiledEditing, PropertiesTakeTheTypesOfTheProjectAndInheritedValuesAreNotWritten) {
    const std::string gate = things + "/object:1";
    EXPECT_THAT(assign(gate, "faces", "south"),
                HasSubstr(R"(<property name="faces" propertytype="Side" value="south"/>)"));
    EXPECT_THAT(assign(gate, "faces", "up"), HasSubstr("They are: north, south."));
    EXPECT_THAT(assign(gate, "locked", "maybe"), HasSubstr("true or false"));
    EXPECT_EQ(assign(gate, "faces", "north"), full_map);
    EXPECT_THAT(assign(gate, "needs:Keys", "blue"),
                HasSubstr(R"(name="needs" type="int" propertytype="Keys" value="4")"));
    EXPECT_THAT(assign(gate, "reach:float", "3"), HasSubstr(R"(name="reach" type="float" value="3")"));
    EXPECT_THAT(assign(gate, "x:Nope", "3"), HasSubstr("Keys, Side, Door, Stats"));
    EXPECT_THAT(assign("", "hero.speed", "7"), HasSubstr(R"(name="speed" type="float" value="7")"));
    EXPECT_THAT(assign("", "hero.luck", "7"), HasSubstr("Its members are: home, speed."));
}

TEST_F(TiledEditing, ReferencesFollowAnObject) {
    EXPECT_THAT(assign(things + "/object:1", "id", "20"),
                AllOf(HasSubstr(R"("home" type="object" value="20")"), HasSubstr(R"("opens" type="object" value="20")"),
                      HasSubstr(R"(nextobjectid="21")")));
    EXPECT_THAT(assign(things + "/object:2", "opens", "77"), HasSubstr("the id of one of the map's objects"));
    const std::string copied = change(things, [](Edit& edit, const Address& at) {
        require(edit.add_copies(at.parent(), std::vector{edit.source().records().at(at)}));
    });
    EXPECT_THAT(copied, AllOf(HasSubstr(R"(<objectgroup id="8")"), HasSubstr(R"("opens" type="object" value="21")")));
    EXPECT_THAT(remove("layer:upper/layer:2/object:20"),
                AllOf(HasSubstr(R"("home" type="object" value="0")"), HasSubstr(R"("opens" type="object" value="0")")));
}

TEST_F(TiledEditing, AnInstanceSaysOnlyWhatDiffersFromItsTemplate) {
    const std::string chest = things + "/object:8";
    EXPECT_EQ(assign(chest, "gold", "5"), full_map);
    EXPECT_THAT(assign(chest, "width", "4"),
                HasSubstr(R"(template="kit/chest.tx" x="4" y="4" width="4" height="2"/>)"));
    EXPECT_THAT(unset(chest, "template"),
                AllOf(HasSubstr(R"(<object id="8" name="chest" gid="3" x="4" y="4" width="4" height="2">)"),
                      HasSubstr("kit/creak.ogg")));

    name = "bare.tmx";
    folder.write(name, tmx("<objectgroup/>"));
    EXPECT_THAT(add("layer", "object", {.type = "kit/chest.tx"}),
                AllOf(HasSubstr(R"(<tileset firstgid="5" source="ground.tsx"/>)"),
                      HasSubstr(R"(<object id="1" template="kit/chest.tx" x="0" y="0"/>)")));
}

TEST_F(TiledEditing, TilesAreEditedInTheTilesetsOwnFile) {
    EXPECT_EQ(assign("tileset:ground/tile:1", "animation", "3:20 0:30"), full_map);
    EXPECT_THAT(assign("tileset:ground/tile:1", "animation", "9:20"), HasSubstr("the tiles 0 to 3"));
    name = "ground.tsx";
    EXPECT_THAT(folder.read(name), HasSubstr(R"(<frame tileid="3" duration="20"/>)"));
    add("", "tile", {.name = "0"});
    EXPECT_THAT(add("tile:0", "shape", {.size = Vec2{2, 1}}),
                HasSubstr("<tile id=\"0\">\n  <objectgroup draworder=\"index\">\n   <object id=\"1\" x=\"0\" y=\"0\" "
                          "width=\"2\" height=\"1\"/>"));
    EXPECT_THAT(assign("wangset/wangtile:0", "wangid", "0,3,0,0,0,0,0,0"), HasSubstr("from 0 to 2"));
    EXPECT_THAT(remove("wangset/color:sand"), HasSubstr(R"(wangid="0,0,0,0,0,1,0,1")"));
}

TEST_F(TiledEditing, ATilesetThatGrowsMovesTheGidsBehindIt) {
    name = "ground.tsx";
    EXPECT_THAT(assign("", "margin", "5"), HasSubstr("no tile of that size"));
    name = "map.tmx";
    const std::string text = change("tileset:ground/tile:1/..",
                                    [](Edit& edit, const Address& at) { require(edit.set(at, "tilewidth", 1)); });
    EXPECT_THAT(text, AllOf(HasSubstr(R"(firstgid="9")"), HasSubstr("2147483657,10,0"), HasSubstr(R"(gid="10")")));
    EXPECT_THAT(folder.read("ground.tsx"), HasSubstr(R"(tilecount="8" columns="8")"));
}

TEST_F(TiledEditing, OnlyATilesetThatIsNotInUseIsRemoved) {
    EXPECT_THAT(remove("tileset:own"), HasSubstr("still in use"));
    add("", "tileset", {.type = "t.png"});
    EXPECT_EQ(remove("tileset:t"), full_map);
}

TEST_F(TiledEditing, ResizingMovesWhatLiesInTheMapItsPlaceInAWorldAndLinksToIt) {
    folder.write("all.world", world);
    folder.write("cave.tmx", tmx(R"(<objectgroup><object><properties><property name="link_map" value="map.tmx"/>
        <property name="link_x" type="int" value="2"/></properties></object></objectgroup>)"));
    const std::string text = change("", [](Edit& edit, const Address& /*at*/) { require(edit.resize({-1, 0, 5, 2})); });
    EXPECT_THAT(text, AllOf(HasSubstr("0,1,2,0,0,"), HasSubstr(R"(offsetx="3")"),
                            HasSubstr(R"(<object id="4" x="3.5" y="2">)")));
    EXPECT_THAT(folder.read("all.world"), HasSubstr(R"("width":10, "x":-2, "y":0)"));
    EXPECT_THAT(folder.read("cave.tmx"), HasSubstr(R"("link_x" type="int" value="3")"));
}

TEST_F(TiledEditing, AWorldsRoomsAreItsMapsFiles) {
    name = "all.world";
    folder.write(name, world);
    add("", "room", {.name = "cave", .position = Vec2{6, 0}, .size = Vec2{8, 2}});
    const Map cave = folder.open("cave.tmx")->map();
    EXPECT_EQ(cave.cells, (CellRect{0, 0, 4, 1}));
    EXPECT_EQ(cave.tilesets.size(), 2U);

    folder.write("cave.tmx", tmx(R"(<properties><property name="next" type="file" value="map.tmx"/></properties>)"));
    EXPECT_THAT(assign("room:map", "name", "town"), HasSubstr(R"("fileName":"town.tmx")"));
    EXPECT_EQ(folder.read("town.tmx"), full_map);
    EXPECT_FALSE(File::open(folder.path("map.tmx")));
    EXPECT_THAT(folder.read("cave.tmx"), HasSubstr("town.tmx"));

    change("room:town", [](Edit& edit, const Address& at) {
        require(edit.add_copies({}, std::vector{edit.source().records().at(at)}));
    });
    EXPECT_EQ(folder.read("town-2.tmx"), full_map);
    EXPECT_THAT(change("room:town", [](Edit& edit, const Address& at) { require(edit.resize(at, {0, 1, 3, 4})); }),
                HasSubstr(R"("height":8, "width":6, "x":0, "y":2)"));
    EXPECT_THAT(remove("room:cave"), Not(HasSubstr("cave")));
    EXPECT_TRUE(File::open(folder.path("cave.tmx")));
}

TEST_F(TiledEditing, ACopyOfAWorldListsTheMapsThatItsPatternsMatched) {
    folder.write("m1-2.tmx", tmx(""));
    folder.write("all.world",
                 R"x({"patterns":[{"regexp":"m(\\d)-(\\d)", "multiplierX":6, "multiplierY":4}], "type":"world"})x");
    require(save_as(*folder.open("all.world"), folder.path("far/all.world")));
    EXPECT_EQ(folder.open("far/all.world")->map().rooms.at(0).area, (Rect{6, 8, 6, 4}));
}

TEST_F(TiledEditing, PropertiesOfBeforeTiled1_2KeepTheirForm) {
    name = "old.json";
    folder.write(name, tmj("", R"("orientation":"orthogonal", "properties":{"a":1}, "propertytypes":{"a":"int"},)"));
    EXPECT_THAT(assign("", "b", "true"),
                HasSubstr(R"("properties":{"a":1, "b":true}, "propertytypes":{"a":"int", "b":"bool"})"));
}

}  // namespace

}  // namespace tw::tiled_test
