#include <tilewright/formats/tiled.hpp>

#include "tiled_samples.hpp"

namespace tw::tiled_test {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

namespace {

/// Gives the losses.
Findings respell(const ProjectFolder& folder, std::string_view from, std::string_view to, bool embed = false) {
    return require(write_tiled(*folder.open(from), folder.path(to), {.embed = embed})).losses;
}

}  // namespace

TEST(TiledConverting, AMapAndATilesetComeBackFromJsonByteForByte) {
    const ProjectFolder folder;
    EXPECT_THAT(respell(folder, "map.tmx", "far/there.tmj"), IsEmpty());
    EXPECT_THAT(folder.open("far/there.tmj")->findings(), IsEmpty());
    EXPECT_THAT(respell(folder, "far/there.tmj", "back.tmx"), IsEmpty());
    EXPECT_EQ(folder.read("back.tmx"), full_map);

    EXPECT_THAT(respell(folder, "ground.tsx", "there.tsj"), IsEmpty());
    respell(folder, "there.tsj", "back.tsx");
    EXPECT_TRUE(folder.open("back.tsx")->records().at({}) == folder.open("ground.tsx")->records().at({}));
    respell(folder, "kit/chest.tx", "kit/there.tj");
    EXPECT_TRUE(folder.open("kit/there.tj")->records().at({}) == folder.open("kit/chest.tx")->records().at({}));
}

TEST(TiledConverting, JsonHasTheMembersThatTiledWrites) {
    const ProjectFolder folder;
    respell(folder, "map.tmx", "map.tmj");
    const std::string json = folder.read("map.tmj");
    EXPECT_EQ(test::json_at(json, "/layers/0/data"), "[1,2,0,2147483653,6,0]");
    EXPECT_EQ(test::json_at(json, "/layers/0/visible"), "true");
    EXPECT_EQ(test::json_at(json, "/tilesets/0"), R"({"firstgid":1,"source":"ground.tsx"})");
    EXPECT_EQ(test::json_at(json, "/layers/1/layers/1/objects/2/polygon/2"), R"({"x":1,"y":-1.25})");
    EXPECT_EQ(test::json_at(json, "/layers/1/layers/1/objects/3/text/text"), "a & b");
    EXPECT_EQ(test::json_at(json, "/layers/1/layers/1/objects/4/width"), std::nullopt);
}

TEST(TiledConverting, CellsKeepTheirEncodingAndTheirChunks) {
    const ProjectFolder folder;
    std::vector<std::string> maps = every_encoding();
    maps.push_back(
        tmx(R"(<layer><data encoding="csv"><chunk x="-2" y="4" width="2" height="1">1,2</chunk></data></layer>)",
            R"( infinite="1")"));
    for (const std::string& text : maps) {
        const bool is_json = text.starts_with('{');
        folder.write(is_json ? "a.tmj" : "a.tmx", text);
        respell(folder, is_json ? "a.tmj" : "a.tmx", is_json ? "b.tmx" : "b.tmj");
        EXPECT_TRUE(folder.open(is_json ? "b.tmx" : "b.tmj")->map().layers[0].cells()->tiles ==
                    open(text)->map().layers[0].cells()->tiles);
        EXPECT_EQ(folder.read(is_json ? "b.tmx" : "b.tmj").contains("zstd"), text.contains("zstd"));
    }
    EXPECT_EQ(test::json_at(folder.read("b.tmj"), "/layers/0/startx"), "-2");
}

TEST(TiledConverting, EmbeddingLeavesOnlyThePicturesOutside) {
    const ProjectFolder folder;
    folder.write("map.tmx",
                 with(full_map, "csv\">\n1,2,0,\n2147483653,6,0\n", "base64\">AQAAAAIAAAAAAAAAAwAAgAQAAAAAAAAA"));
    EXPECT_THAT(respell(folder, "map.tmx", "web/map.tmj", true), IsEmpty());
    const std::string json = folder.read("web/map.tmj");
    EXPECT_THAT(json, testing::AllOf(Not(HasSubstr("\"source\"")), Not(HasSubstr("template"))));
    EXPECT_EQ(test::json_at(json, "/tilesets/0/image"), "../t.png");
    EXPECT_EQ(test::json_at(json, "/layers/0/data"), "[1,2,0,2147483651,4,0]");
    EXPECT_EQ(test::json_at(json, "/layers/1/layers/1/objects/4/gid"), "3");
    EXPECT_EQ(test::json_at(json, "/layers/1/layers/1/objects/4/properties/1/value"), "../kit/creak.ogg");
    EXPECT_EQ(drawn(folder.open("web/map.tmj")->map()), drawn(folder.open("map.tmx")->map()));
}

TEST(TiledConverting, TheVersionIsTheOneThatTheContentNeeds) {
    const ProjectFolder folder;
    const auto version_of = [&](std::string_view body, std::string_view own) {
        folder.write("a.tmx", tmx(body, own));
        respell(folder, "a.tmx", "a.tmj");
        return test::json_at(folder.read("a.tmj"), "/version");
    };
    EXPECT_EQ(version_of("", R"( version="1.0")"), "1.2");
    EXPECT_EQ(version_of(R"(<group parallaxx="2"/>)", ""), "1.5");
    EXPECT_EQ(version_of(R"(<group mode="add"/>)", R"( version="1.10")"), "1.12");
    EXPECT_EQ(version_of(R"(<objectgroup class="a"><object class="b"/></objectgroup>)", R"( version="1.9")"), "1.9");
    EXPECT_EQ(test::json_at(folder.read("a.tmj"), "/layers/0/objects/0/class"), "b");
}

TEST(TiledConverting, WhatTheOtherSyntaxCannotHoldIsListed) {
    const test::TempFolder folder;
    const auto losses = [&](const std::string& name, const std::string& text, const std::string& to) {
        std::string told;
        const DocumentPtr document = require(open_document(folder.write(name, text)));
        for (const Finding& loss : require(write_tiled(*document, folder.path(to))).losses) told += loss.message + '\n';
        return told;
    };
    EXPECT_THAT(losses("a.tmx", tmx("<layer name=\"x\"><mine/></layer>"), "a.tmj"), HasSubstr("elements in layer x"));
    EXPECT_THAT(losses("d.tmx", tmx(R"(<layer type="mine"/>)"), "d.tmj"), HasSubstr(": type"));
    EXPECT_EQ(test::json_at(folder.read("d.tmj"), "/layers/0/type"), "tilelayer");
    EXPECT_THAT(losses("b.tmj", tmj("", R"("mine":{"a":1},)"), "b.tmx"), HasSubstr("mine"));
    EXPECT_THAT(losses("c.tmx", with(full_map, "Stats", "Unknown"), "c.tmj"), HasSubstr("none defines: Unknown"));
}

TEST(TiledConverting, FormsOfBeforeTiled1_2AreWrittenAsTodays) {
    const ProjectFolder folder;
    folder.write("old.json", R"({"name":"old", "tilewidth":2, "tileheight":2, "image":"t.png", "margin":0,
        "properties":{"n":1}, "propertytypes":{"n":"float"}, "terrains":[{"name":"grass", "tile":0}],
        "tiles":{"1":{"terrain":[0,-1,0,0]}}, "tileproperties":{"2":{"solid":true}}})");
    respell(folder, "old.json", "new.tsx");
    EXPECT_THAT(folder.read("new.tsx"), testing::AllOf(HasSubstr(R"(<property name="n" type="float" value="1"/>)"),
                                                       HasSubstr(R"(<tile id="1" terrain="0,,0,0"/>)")));
    EXPECT_EQ(folder.open("new.tsx")->map().traits_of({3}).blocked, side::all);
}

}  // namespace tw::tiled_test
