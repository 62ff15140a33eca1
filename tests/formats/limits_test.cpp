// Small files that ask for a great deal, or lead back to themselves.
#include <tilewright/core/byte_reader.hpp>
#include <tilewright/world/sheet_problems.hpp>

#include "celeste_fixtures.hpp"
#include "support/zip.hpp"
#include "tiled_support.hpp"

namespace tw::limit_tests {

namespace {

using testing::HasSubstr;
using tiled_test::tmx;
using tiled_test::try_open;

/// `count` copies, with each `#` replaced by the copy's number.
std::string repeated(std::string_view text, int count, std::string_view separator = "") {
    std::string all;
    for (int i = 0; i < count; ++i) {
        if (i > 0) all += separator;
        for (const char c : text) all += c == '#' ? std::to_string(i) : std::string(1, c);
    }
    return all;
}

/// The code and the message.
template <class T>
std::string refusal_of(const Result<T>& result) {
    return result ? "not refused" : result.error().code + ": " + result.error().message;
}

std::string ldtk(std::string_view levels, std::string_view values = "") {
    return fmt::format(R"({{"defs": {{"layers": [{{"uid": 1, "intGridValues": [{}]}}]}}, "levels": [{}]}})", values,
                       levels);
}

std::string level_with(std::string_view members) {
    return fmt::format(R"({{"identifier": "L#", "pxWid": 16, "pxHei": 16, {}}})", members);
}

TEST(Limits, AZipEntryWithAnImpossiblePathIsLeftOut) {
    const test::TempFolder folder;
    const std::string zip = test::zipped({{repeated("a/", 30'000) + "deep", "1"}, {"b/plain", "2"}});
    const std::vector<File> files = require(File::open(folder.write("mod.zip", zip))).children();
    ASSERT_EQ(files.size(), 1U);
    EXPECT_EQ(files[0].name(), "b");
}

TEST(Limits, APictureCannotClaimMorePixelsThanItsBytesCouldHold) {
    // A GIF's header, for 10000x10000.
    const std::string gif("GIF89a\x10\x27\x10\x27\0\0\0;", 14);
    EXPECT_EQ(refusal_of(probe_image(gif, "a.gif")),
              "bad-image: cannot read the picture: the file is too short for 10000x10000 pixels");
    EXPECT_EQ(require(probe_image(encode_png(Image({1000, 1000})), "blank.png")).size, (Size{1000, 1000}));
}

TEST(Limits, StandInsAreLimitedTogether) {
    const auto missing = [](int count) {
        return tmx(repeated(R"(<imagelayer><image source="#.png" width="4096" height="4096"/></imagelayer>)", count));
    };
    EXPECT_EQ(refusal_of(try_open(missing(8))), "not refused");
    EXPECT_THAT(refusal_of(try_open(missing(9))), HasSubstr("in all are missing or unreadable: 0.png, 1.png"));
}

TEST(Limits, LevelsThatLackTheSamePictureShareOneStandIn) {
    const std::string level = level_with(R"("bgRelPath": "sky.png", "__bgPos": {"cropRect": [0, 0, 4000, 4000]})");
    EXPECT_EQ(refusal_of(try_open(ldtk(repeated(level, 100, ",")), {}, "a.ldtk")), "not refused");
}

TEST(Limits, ATileCannotBeVastlyLargerThanItsPicture) {
    const std::string tileset = R"(<tileset firstgid="1">
        <tile id="0" width="16384" height="16384"><image source="t.png"/></tile></tileset>)";
    EXPECT_EQ(refusal_of(try_open(tmx("", "", tileset))), "too-large: the tiles reach too far beyond their pictures");
}

TEST(Limits, ASmallChunkCountsForAllTheMemoryThatItTouches) {
    const std::string chunks = repeated(R"(<chunk x="31" y="31" width="2" height="2">1,1,1,1</chunk>)", 33'000);
    EXPECT_THAT(refusal_of(try_open(tmx("<layer><data encoding='csv'>" + chunks + "</data></layer>", " infinite='1'"))),
                HasSubstr("too-large: the map has more than 134217728 cells"));
}

TEST(Limits, LayersCountEvenIfTheirCellsAreLeftOut) {
    EXPECT_THAT(refusal_of(try_open(tmx(repeated(R"(<layer width="8000" height="8000"/>)", 3)))),
                HasSubstr("too-large: the map has more than 134217728 cells"));
}

TEST(Limits, ThinLayersAndCopiedLegendsCountAsCells) {
    const auto grids = [](int height, int count) {
        const std::string layer = fmt::format(
            R"({{"__identifier": "a", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 1, "__cWid": 1, "__cHei": {}}})",
            height);
        return level_with(R"("layerInstances": [)" + repeated(layer, count, ",") + "]");
    };
    EXPECT_THAT(refusal_of(try_open(ldtk(grids(500'000, 9)), {}, "a.ldtk")), HasSubstr("too-large"));
    const std::string long_name = R"({"value": 1, "identifier": ")" + std::string(1 << 20, 'a') + "\"}";
    EXPECT_THAT(refusal_of(try_open(ldtk(grids(1, 600), long_name), {}, "a.ldtk")), HasSubstr("too-large"));
}

TEST(Limits, OneLargeFileCannotBeNamedOverAndOver) {
    const std::string padding = "<!--" + std::string(4 << 20, ' ') + "-->";
    const auto world = [&](int count) {
        return try_open(R"({"maps": [)" + repeated(R"({"fileName": "a.tmx"})", count, ",") + "]}",
                        {{"a.tmx", tmx(padding)}}, "a.world");
    };
    EXPECT_EQ(require(world(2))->map().rooms.size(), 2U);
    EXPECT_EQ(refusal_of(world(1000)), "too-large: a.tmx is named too many times for a file of its size");

    const std::string objects = repeated(R"(<object template="#/../a.tx"/>)", 1000);
    EXPECT_EQ(refusal_of(try_open(tmx("<objectgroup>" + objects + "</objectgroup>"),
                                  {{"a.tx", "<template><object/>" + padding + "</template>"}})),
              "too-large: a.tx is named too many times for a file of its size");

    const std::string levels = repeated(level_with(R"("externalRelPath": "a.ldtkl")"), 2, ",");
    EXPECT_EQ(refusal_of(try_open(ldtk(levels), {{"a.ldtkl", "{}"}}, "a.ldtk")),
              "bad-value: a second level has the file a.ldtkl");
}

TEST(Limits, CelesteTextThatIsHandedOnCountsEachTime) {
    using namespace celeste::fixtures;
    celeste::MapTree tree;
    add_room(tree, "a", {0, 0, 1, 1}, "a");
    celeste::Element& group = add_child(tree.root.ensure_child("Style"), "Backgrounds", "apply");
    group.set("tag", std::string(1 << 20, 't')).children.assign(100, {"parallax"});
    EXPECT_THAT(refusal_of(attempt([&] { return open_in(mod_with(tree)); })), HasSubstr("too many backdrops"));

    std::string rules = R"(<Data><Tileset id="a" path="" debris=")" + std::string(1 << 20, 'd') + "\"/>";
    for (char32_t id = U'Ā'; id < U'Ā' + 100; ++id)
        rules += fmt::format(R"(<Tileset id="{}" path="" copy="a"/>)", to_utf8(id));
    EXPECT_THAT(refusal_of(attempt([&] { return open_grid("a", rules + "</Data>"); })), HasSubstr("with its copies"));
}

TEST(Limits, CelestesPackedTexturesCountTogetherAndEachOnce) {
    using namespace celeste::fixtures;
    std::string index("\0\0\0\0\0\0\0\0\0\1\0\4page\3\0", 18);
    for (const char key : {'a', 'b', 'c'}) {
        index += {'\1', key};
        for (const std::int16_t number : {0, 0, 1, 1, 0, 0, 8192, 8192}) append_bytes(index, number);
    }
    const auto with_backdrops = [&](std::string_view keys) {
        celeste::MapTree tree;
        add_room(tree, "a", {0, 0, 1, 1}, "a");
        for (const char key : keys)
            add_child(tree.root.ensure_child("Style"), "Backgrounds", "parallax").set("texture", std::string(1, key));
        return attempt([&] { return open_in(mod_with(tree, {{"Graphics/Atlases/Gameplay.meta", index}})); });
    };
    EXPECT_EQ(refusal_of(with_backdrops("aaab")), "not refused");
    EXPECT_THAT(refusal_of(with_backdrops("abc")), HasSubstr("too-large: the textures from packed atlases"));
}

TEST(Limits, ThePagesOfACelesteAtlasCountTogether) {
    using namespace celeste::fixtures;
    std::string index("\0\0\0\0\0\0\0\0\0\2\0", 11);
    Files files;
    celeste::MapTree tree;
    add_room(tree, "a", {0, 0, 1, 1}, "a");
    // The second page alone would just fit.
    for (const auto& [name, size] : {std::pair("a", Size{1, 1}), std::pair("b", Size{16384, 8192})}) {
        index += {'\1', *name, '\1', '\0', '\1', *name};
        for (const std::int16_t number : {0, 0, 1, 1, 0, 0, 1, 1}) append_bytes(index, number);
        std::string& page = files[fmt::format("Graphics/Atlases/{}.data", name)];
        for (const std::int32_t side : {size.width, size.height}) append_bytes(page, side);
        page.append(1 << 20, '\xff');
        add_child(tree.root.ensure_child("Style"), "Backgrounds", "parallax").set("texture", std::string(name));
    }
    files["Graphics/Atlases/Gameplay.meta"] = index;
    const DocumentPtr document = open_in(mod_with(tree, files));
    std::map<std::string, SheetPtr> sheets;
    for (const SheetPtr& sheet : sheets_of(document->map())) sheets[sheet->name()] = sheet;
    EXPECT_FALSE(sheets.at("a")->problem());
    EXPECT_THAT(sheets.at("b")->problem(), testing::Optional(testing::Field(&Finding::code, "too-large")));
}

TEST(Limits, CelestesAnimatedTilesCountTogether) {
    using namespace celeste::fixtures;
    Files files{{"Graphics/AnimatedTiles.xml", "<Data>" + repeated(R"(<sprite name="s#" path="f"/>)", 65) + "</Data>"}};
    const std::string frame = numbered_sheet({1, 1});
    for (int i = 0; i < 256; ++i) files[fmt::format("{}f{}.png", gameplay, i)] = frame;
    const std::string rules = rules_with(R"(<Tileset id="b" path=""><set mask="center" tiles="0,0" sprites=")" +
                                         repeated("s#", 65, ",") + R"("/></Tileset>)");
    EXPECT_THAT(refusal_of(attempt([&] { return open_grid("a", rules, files); })), HasSubstr("too many frames"));
}

TEST(Limits, AnRpgMakerObjectHasFewEnoughFieldsToSearch) {
    // An object of class `a` with 257 fields, each named `a` and nil.
    const std::string wide = "\4\x08o:\6a\2\1\1" + repeated(std::string{';', '\0', '0'}, 257);
    EXPECT_EQ(refusal_of(try_open(wide, {}, "Map001.rvdata2")), "too-large: an object has more than 256 fields");
}

TEST(Limits, FilesThatNameThemselvesEnd) {
    EXPECT_EQ(refusal_of(try_open(R"({"maps": [{"fileName": "a.world"}]})", {}, "a.world")),
              R"(not-a-map: this file is not a Tiled map: its type is "world")");

    const DocumentPtr map =
        tiled_test::open(tmx(R"(<objectgroup><object template="a.tx"/></objectgroup>)", "",
                             R"(<tileset firstgid="1" source="map.tmx"/>)"),
                         {{"a.tx", R"(<template><object name="door" template="a.tx"/></template>)"}});
    EXPECT_EQ(map->map().layers[0].objects()->objects[0].name, "door");
    ASSERT_EQ(map->findings().size(), 2U);
    EXPECT_EQ(map->findings()[1].code, "template-cycle");
    EXPECT_EQ(map->findings()[0].message, R"(this file is not a Tiled tileset: its root is "map")");

    const DocumentPtr grid = celeste::fixtures::open_grid(
        "a", R"(<Data><Tileset id="a" path="sheet" copy="b"/><Tileset id="b" path="sheet" copy="a"/></Data>)");
    EXPECT_THAT(grid->findings(), testing::Contains(testing::Field(&Finding::code, "bad-copy")));
}

}  // namespace

}  // namespace tw::limit_tests
