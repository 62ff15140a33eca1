#include <random>

#include <tilewright/world/history.hpp>

#include "tiled_support.hpp"

namespace tw::tiled_test {

using testing::HasSubstr;
using testing::Not;

namespace {

std::string saved(const DocumentPtr& document, std::size_t file = 0) {
    return require(document->encode()).at(file).bytes;
}

/// Opens the text, makes one edit and saves it, as one run of a command does.
std::string edited(const std::string& text, const std::function<Result<>(Edit&)>& change, const Files& files = {},
                   std::size_t file = 0) {
    const DocumentPtr document = open(text, files);
    History history(document->map());
    Edit edit = history.begin("test");
    require(change(edit));
    edit.commit();
    return saved(document, file);
}

std::string painted(const std::string& text, Cell cell, std::uint32_t gid) {
    return edited(text, [&](Edit& edit) { return edit.paint(1, cell, Ink::exact(gid)); });
}

std::string with_traits(const std::string& text, std::uint32_t gid, Traits traits, const Files& files = {},
                        std::size_t file = 0) {
    return edited(text, [&](Edit& edit) { return edit.set_traits(std::array{Tile{gid}}, traits); }, files, file);
}

/// All that an edit can change, with layers known by their place and not by their ids.
std::string summary(const Map& map, bool endless) {
    std::string text = endless ? "" : fmt::format("{}x{}\n", map.cells.width, map.cells.height);
    for (const Layer& layer : map.layers) {
        const Layer* parent = map.layer(layer.parent);
        text += fmt::format("{} in {} {} {} {}:", layer.name, parent ? parent - map.layers.data() : -1, layer.visible,
                            layer.locked, layer.opacity);
        if (layer.cells())
            layer.cells()->tiles.for_each(
                [&](Cell cell, Tile tile) { text += fmt::format(" {},{}={}", cell.x, cell.y, tile.bits); });
        if (layer.objects())
            for (const Object& object : layer.objects()->objects)
                text +=
                    fmt::format(" {:.3f},{:.3f}", object.shape.position.x - map.grid.origin.x, object.shape.position.y);
        text += '\n';
    }
    for (std::uint32_t id = 1; id <= 4; ++id) {
        const Traits traits = map.traits_of({id});
        text += fmt::format(" {} {} {}", traits.blocked, traits.ladder, traits.surface);
    }
    return text;
}

void edit_at_random(History& history, const Map& map, std::mt19937& random) {
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    const LayerId layer = map.layers.empty() ? 0 : map.layers[below(static_cast<int>(map.layers.size()))].id;
    const std::array<std::string, 3> names{"plain", "<a & \"b\">\n", "숲 \\/"};
    Edit edit = history.begin("random");
    Result<> done;
    switch (below(11)) {
        case 0: done = edit.add_tile_layer(names[below(3)], layer).transform([](LayerId /*id*/) {}); break;
        case 1: done = edit.remove_layer(layer); break;
        case 2: done = edit.move_layer(layer, below(5) - 2); break;
        case 3: done = edit.set_settings(layer, {names[below(3)], below(2) == 0, below(2) == 0, below(5) / 4.0}); break;
        case 4: done = edit.resize({below(3) - 1, below(3) - 1, 1 + below(5), 1 + below(5)}); break;
        case 5:
            done = edit.set_traits(std::array{Tile{1U + below(4)}}, {.blocked = static_cast<std::uint8_t>(below(4) * 5),
                                                                     .ladder = below(2) == 0,
                                                                     .surface = static_cast<std::uint16_t>(below(2))});
            break;
        default:
            const bool endless = layer != 0 && map.layer(layer)->cells() && map.layer(layer)->cells()->endless;
            const Cell cell = endless ? Cell{below(5) * 9 - 18, below(3) * 9 - 9} : Cell{below(4), below(3)};
            done = edit.paint(layer, cell,
                              Ink::exact(below(3) == 0 ? 0 : 1 + below(4) + (below(2) == 0 ? Tile::flip_y : 0)));
    }
    if (done) edit.commit();
}

std::vector<std::string> endless_maps() {
    return {tmx("<layer name=\"a\">\n  <data encoding=\"csv\"/>\n </layer>", " infinite=\"1\""),
            tmx("<layer name=\"a\">\n  <data encoding=\"base64\" compression=\"zlib\"/>\n </layer>", " infinite=\"1\""),
            tmj(R"({"chunks":[], "name":"a", "type":"tilelayer"})", R"("infinite":true,)")};
}

std::vector<std::string> all_maps() {
    std::vector<std::string> maps = every_encoding();
    std::ranges::move(endless_maps(), std::back_inserter(maps));
    maps.push_back(
        tmx(R"(<layer name="no data"/><group name="g"><layer name="a"><data/></layer><!-- c --><group name="h"/>
        <objectgroup name="o"><object x="1.5" y="2"/><object gid="3" x="3" y="1" rotation="30"/></objectgroup></group>
        <layer name="chunks"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>)",
            R"( orientation="isometric" nextlayerid="9")"));
    maps.push_back(tmj(
        R"({"type":"group", "name":"g", "layers":[{"type":"tilelayer", "name":"a", "locked":true, "data":[0,0,0,0,0,1]},
        {"type":"objectgroup", "objects":[{"x":1, "y":2}]}]}, {"type":"tilelayer", "name":"no data"})"));
    return maps;
}

}  // namespace

TEST(TiledSaving, RandomEditsSurviveSavingAndUndoingThemRestoresTheBytes) {
    std::mt19937 random(1);
    for (const std::string& text : all_maps()) {
        const bool endless = text.contains("infinite");
        // Each round starts from what the last one saved.
        for (std::string current = text; const int round : {0, 1, 2, 3, 4, 5, 6, 7}) {
            if (round % 4 == 0) current = text;
            const DocumentPtr document = open(current);
            History history(document->map());
            for (int i = 0; i < 7; ++i) edit_at_random(history, document->map(), random);
            const std::string next = saved(document);
            ASSERT_EQ(summary(open(next)->map(), endless), summary(document->map(), endless)) << current << next;
            while (history.undo()) {
            }
            ASSERT_EQ(saved(document), current);
            current = next;
        }
    }
}

TEST(TiledSaving, PaintingBackInALaterRunRestoresTheBytesInEveryEncoding) {
    for (const std::string& text : every_encoding()) {
        const std::string changed = painted(painted(text, {2, 0}, 4), {0, 0}, 0);
        EXPECT_NE(changed, text);
        EXPECT_EQ(painted(painted(changed, {2, 0}, 0), {0, 0}, 1), text);
    }
}

TEST(TiledSaving, OnlyThePaintedNumberChangesAndTheTextEncodingStays) {
    std::string expected = every_encoding()[1];
    expected.replace(expected.find("2147483651"), 10, "2");
    EXPECT_EQ(painted(encode_text({every_encoding()[1], Encoding::utf16_le}), {0, 1}, 2),
              encode_text({expected, Encoding::utf16_le}));
}

TEST(TiledSaving, ChunksComeAndGoInReadingOrder) {
    for (const std::string& empty : endless_maps()) {
        const std::string both = painted(painted(empty, {20, 3}, 1), {-1, -40}, 2);
        EXPECT_EQ(painted(painted(empty, {-1, -40}, 2), {20, 3}, 1).size(), both.size());
        EXPECT_LT(both.find("-48"), both.rfind("16"));
        EXPECT_EQ(painted(painted(both, {20, 3}, 0), {-1, -40}, 0), empty);
    }
}

TEST(TiledSaving, LayerSettingsTakenBackLeaveNoTrace) {
    for (const std::string& text : {every_encoding()[0], every_encoding()[3]}) {
        const std::string changed =
            edited(text, [](Edit& edit) { return edit.set_settings(1, {"it's", false, true, 0.25}); });
        EXPECT_EQ(edited(changed, [](Edit& edit) { return edit.set_settings(1, {"ground"}); }), text);
    }
}

TEST(TiledSaving, ANewLayerTakesTheNextIdTheFilesEncodingAndItsLineEnds) {
    const std::string text =
        "<map width=\"2\" height=\"1\" tilewidth=\"2\" tileheight=\"2\" nextlayerid=\"4\">\r\n"
        "\t<layer id=\"1\"><data encoding=\"csv\">0,0</data></layer>\r\n</map>";
    EXPECT_EQ(edited(text, [](Edit& edit) { return edit.add_tile_layer("top").transform([](LayerId /*id*/) {}); }),
              "<map width=\"2\" height=\"1\" tilewidth=\"2\" tileheight=\"2\" nextlayerid=\"5\">\r\n"
              "\t<layer id=\"1\"><data encoding=\"csv\">0,0</data></layer>\r\n"
              "\t<layer id=\"4\" name=\"top\" width=\"2\" height=\"1\">\r\n\t\t<data "
              "encoding=\"csv\">\r\n0,0\r\n</data>\r\n\t</layer>\r\n</map>");
}

TEST(TiledSaving, TraitsUseTheAuthorsOwnPropertiesAndGoIntoTheTilesetsFile) {
    const std::string map = tmx("", "", R"(<tileset firstgid="1" source="t.tsx"/>)");
    const std::string tileset = R"(<tileset tilewidth="2" tileheight="2">
 <image source="t.png"/>
 <tile id="1">
  <properties>
   <property name="Collides" value="1"/>
  </properties>
 </tile>
 <tile id="2" type="rock"/>
</tileset>)";
    const auto change = [&](const std::string& from, std::uint32_t gid, Traits traits) {
        return with_traits(map, gid, traits, {{"t.tsx", from}}, 1);
    };
    EXPECT_THAT(change(tileset, 2, {}), HasSubstr(R"(<property name="Collides" value="0"/>)"));
    for (const std::uint32_t gid : {1, 3, 4}) {
        const std::string ladder = change(tileset, gid, {.ladder = true});
        EXPECT_THAT(ladder, HasSubstr("\n  <properties>\n   <property name=\"ladder\" type=\"bool\" value=\"true\"/>\n "
                                      " </properties>\n </tile>"));
        EXPECT_EQ(change(ladder, gid, {}), tileset);
    }
    const std::string json = tmj("");
    EXPECT_EQ(with_traits(with_traits(json, 2, {.blocked = side::up}), 2, {}), json);
}

TEST(TiledSaving, ATilesetFileThatWasSavedChangedIsSavedAgainAfterUndo) {
    const DocumentPtr document =
        open(tmx("", "", R"(<tileset firstgid="1" source="t.tsx"/>)"), {{"t.tsx", xml_tileset}});
    EXPECT_EQ(document->encode()->size(), 1U);
    History history(document->map());
    Edit edit = history.begin("ladder");
    require(edit.set_traits(std::array{Tile{1}}, {.ladder = true}));
    edit.commit();
    EXPECT_NE(saved(document, 1), xml_tileset);
    history.undo();
    EXPECT_EQ(saved(document, 1), xml_tileset);
}

TEST(TiledSaving, AddedTilesetsAreNamedByTheirFilesOrWrittenIntoTheMap) {
    for (const std::string& text : {every_encoding()[0], every_encoding()[3]}) {
        const Files files{
            {"sets/more.tsx", R"(<tileset tilewidth="1" tileheight="2"><image source="../t.png"/></tileset>)"}};
        const auto add_both = [](Edit& edit) {
            const Kind* tileset = &edit.source().records().at({}).children().front().kind();
            require(edit.add({}, {tileset, "sets/more.tsx"}));
            require(edit.add({}, {.kind = tileset, .type = "t.png", .name = "dots", .size = Vec2{1, 1}}));
            return edit.paint(1, {2, 0}, Ink::exact(28));
        };
        const Map map = open(edited(text, add_both, files), files)->map();
        ASSERT_EQ(map.tilesets.size(), 3U);
        EXPECT_EQ(map.tilesets[1].tileset->file->name(), "more.tsx");
        EXPECT_EQ(map.tilesets[2].first_id, 13U);
        EXPECT_EQ(map.tilesets[2].tileset->name, "dots");
        EXPECT_EQ(drawn(map).cropped({4, 1, 1, 1}), test::picture({"b"}));
    }
}

TEST(TiledSaving, RemovingALayerKeepsTheCommentsAroundIt) {
    const std::string text = edited(every_encoding()[0], [](Edit& edit) { return edit.remove_layer(1); });
    EXPECT_THAT(text, HasSubstr("<!-- keep -->\n</map>"));
    EXPECT_THAT(text, Not(HasSubstr("ground")));
}

}  // namespace tw::tiled_test
