#include <tilewright/formats/save.hpp>
#include <tilewright/world/history.hpp>

#include "tiled_support.hpp"

namespace tw::tiled_test {

namespace {

/// `text` has a `@` before each path that must follow the file from `maps/` to `out/deep/`.
void expect_paths_to_follow(const std::string& name, std::string_view text) {
    const auto with_prefix = [&](std::string_view prefix) {
        std::string filled;
        for (const char c : text) filled += c == '@' ? prefix : std::string_view(&c, 1);
        return filled;
    };
    const test::TempFolder folder;
    folder.write("maps/a.tmx", tmx(""));
    folder.write("out/deep/other", "");
    const DocumentPtr document = require(open_document(folder.write("maps/" + name, with_prefix(""))));
    require(save_as(*document, folder.path("out/deep/" + name)));
    EXPECT_EQ(folder.read("out/deep/" + name), with_prefix("../../maps/"));
    require(save_as(*document, folder.path("maps/beside-" + name)));
    EXPECT_EQ(folder.read("maps/beside-" + name), with_prefix(""));
}

}  // namespace

TEST(TiledCopies, EveryPathInTmxFollowsTheFileAndNothingElseChanges) {
    expect_paths_to_follow("m.tmx", tmx(R"(<editorsettings><export target='@m.lua'/></editorsettings>
 <tileset firstgid="9" source="@sets/a.tsx"/> <tileset firstgid="20" source=":/automap-tiles.tsx"/>
 <imagelayer><image source="@sky.png"/></imagelayer> <!-- source="x.png" -->
 <objectgroup><object template="@door.tx"><properties>
  <property name="source" value="plain.txt"/><property name="none" type="file" value=""/>
  <property name="far" type="file" value="C:\art\a.png"/><property name="web" type="file" value="https://a.org/b"/>
  <property name="songs" type="list"><item type="file" value="@a.ogg"/></property>
 </properties></object></objectgroup>)",
                                        "", ""));
}

TEST(TiledCopies, EveryPathInJsonFollowsTheFile) {
    expect_paths_to_follow(
        "m.tmj", tmj(R"({"type":"imagelayer", "image":"@sky.png", "properties":{"a":"@a.ogg", "image":"plain"},
         "propertytypes":{"a":"file", "image":"string"}},
        {"type":"objectgroup", "objects":[{"template":"@door.tj", "properties":[
         {"name":"songs", "type":"list", "value":[{"type":"file", "value":"@a.ogg"}]},
         {"name":"gun", "type":"class", "value":{"target":"player"}}]}]})",
                     "", R"({"firstgid":1, "source":"@a.tsj"})"));
}

TEST(TiledCopies, ACopyNamesTheCopyOfATilesetThatWasEditedWithIt) {
    const test::TempFolder folder;
    folder.write("sets/t.png", encode_png(sheet()));
    folder.write("sets/t.tsx", xml_tileset);
    folder.write("out/other", "");
    const DocumentPtr document =
        require(open_document(folder.write("m.tmx", tmx("", "", R"(<tileset firstgid="1" source="sets/t.tsx"/>)"))));
    History history(document->map());
    Edit edit = history.begin("ladder");
    require(edit.set_traits(std::array{Tile{1}}, {.ladder = true}));
    edit.commit();
    require(save_as(*document, folder.path("out/m.tmx")));

    const Map copy = require(load_map(folder.path("out/m.tmx")));
    EXPECT_TRUE(copy.traits_of({1}).ladder);
    EXPECT_FALSE(copy.tilesets[0].tileset->sheets[0]->is_stand_in());
    EXPECT_EQ(folder.read("sets/t.tsx"), xml_tileset);
}

}  // namespace tw::tiled_test
