#include <tilewright/formats/tileset_list.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/dump.hpp>

#include "rpgmaker_project.hpp"

namespace tw::rpg {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

Image drawn(const Map& map, int milliseconds = 0) {
    return render_image(Scene(map), {.area = map.canvas, .time = std::chrono::milliseconds(milliseconds)});
}

const std::vector<Object>& objects_of(const Document& document) {
    return document.map().layer(require(document.map().find_layer("events")))->objects()->objects;
}

std::vector<std::string> codes_of(const Findings& findings) {
    std::vector<std::string> codes;
    for (const Finding& finding : findings) codes.push_back(finding.code);
    return codes;
}

Sketch with_art(Engine engine, Size size = {2, 2}) {
    Sketch sketch(engine, size);
    sketch.has_art = true;
    return sketch;
}

}  // namespace

class RpgMakerReading : public testing::TestWithParam<Engine> {};
INSTANTIATE_TEST_SUITE_P(Engines, RpgMakerReading, all_engines);

TEST_P(RpgMakerReading, DrawsPlainTilesAndAutotilesFromTheirSheets) {
    const bool xp = GetParam() == Engine::xp;
    Sketch sketch = with_art(GetParam());
    sketch.at(2, {0, 0}) = xp ? 384 + 9 : 128 + 9;
    sketch.at(0, {1, 0}) = xp ? 48 + 34 : autotile(4, 17, 34);
    const DocumentPtr document = sketch.open();
    EXPECT_THAT(document->findings(), IsEmpty());
    EXPECT_THAT(document->check(), IsEmpty());
    const Image picture = drawn(document->map());
    const int side = document->map().grid.cell.width;
    EXPECT_EQ((picture[{0, 0}]), xp ? quarter_color(0, {2, 2}) : quarter_color(5, {18, 2}));
    EXPECT_EQ((picture[{side, 0}]), xp ? quarter_color(1, {0, 2}) : quarter_color(3, {4, 12}));
    EXPECT_EQ((picture[{0, side}]), black);
}

TEST_P(RpgMakerReading, AnEventShowsItsLastPageThatHoldsInANewGame) {
    Sketch sketch(GetParam());
    const auto page = [](Properties condition, const char* name, int to_map) {
        return Properties{{"condition", std::move(condition)},
                          {"graphic", Properties{{"character_name", name}}},
                          {"priority_type", 1},
                          {"trigger", 1},
                          {"list", List{command(201, {0, to_map, 3, 4}), command(201, {1, 7, 7, 7})}}};
    };
    sketch.add_event({2, 1},
                     {page({}, "First", 2), page({{"variable_valid", true}, {"variable_value", 0}}, "Second", 3),
                      page({{"switch1_valid", true}}, "Third", 4)});
    sketch.add_event({0, 0}, {page({{"self_switch_valid", true}}, "Never", 5)});
    const DocumentPtr document = sketch.open();
    const Object& event = objects_of(*document)[0];
    EXPECT_EQ(document->map().find_tile(event.picture->tile)->tileset->sheets[0]->name(), "Second");
    EXPECT_EQ(document->map().grid.cell_at(event.shape.position), (Cell{2, 1}));
    EXPECT_TRUE(event.solid && event.needs_visit);
    const auto link = [&](const char* stem, bool active) {
        return Link{sketch.path(stem).substr(5), {3, 4}, true, active, true};
    };
    EXPECT_THAT(event.links, ElementsAre(link("Map003", true), link("Map002", false), link("Map004", false)));
    EXPECT_FALSE(objects_of(*document)[1].picture || objects_of(*document)[1].solid);
}

TEST_P(RpgMakerReading, WithoutArtWallsFloorsAndWaterStillShowUnderOneMessage) {
    const bool xp = GetParam() == Engine::xp;
    Sketch sketch(GetParam(), {3, 1});
    sketch.data[0] = xp ? 384 : autotile(2, 0);
    sketch.data[1] = xp ? 385 : autotile(4, 0);
    sketch.data[2] = xp ? 48 : autotile(1, 0);
    sketch.flags[sketch.data[1]] = sketch.flags[sketch.data[2]] = 0x0f;
    const DocumentPtr document = sketch.open();
    const Scene scene(document->map());
    const Image picture = render_image(scene, {.area = document->map().canvas});
    const auto middle = [&](int x) { return picture[rounded(document->map().grid.center({x, 0}))]; };
    EXPECT_GT(middle(0).g, middle(1).g + 80);
    EXPECT_GT(middle(2).b, middle(2).r + 60);
    EXPECT_EQ(scene.problems().size(), 1U);
}

TEST_P(RpgMakerReading, EveryFlagBecomesATrait) {
    Sketch sketch(GetParam());
    sketch.flags[390] = 0x35f2;
    sketch.priorities[390] = 2;
    Traits want{.blocked = side::left,
                .see_through = true,
                .ladder = true,
                .bush = true,
                .counter = true,
                .damage = true,
                .blocks_ship = true,
                .surface = 3,
                .pass = 2};
    if (GetParam() == Engine::vx)
        want = {.see_through = true, .bush = true, .counter = true, .blocks_boat = true, .pass = 2};
    if (GetParam() == Engine::xp)
        want = {.blocked = side::left, .bush = true, .counter = true, .pass = 1, .sort_rows = 2};
    EXPECT_EQ(sketch.open()->map().traits_of({390}), want);
}

TEST(RpgMaker, WaterSwaysAndWaterfallsRun) {
    Sketch sketch = with_art(Engine::vx_ace);
    sketch.at(0, {0, 0}) = autotile(1, 4, 47);
    sketch.at(0, {1, 0}) = autotile(1, 5, 3);
    const DocumentPtr document = sketch.open();
    for (int frame = 0; frame < 5; ++frame) {
        const Image picture = drawn(document->map(), 500 * frame);
        EXPECT_EQ((picture[{0, 0}]), quarter_color(0, {16 + std::array{0, 4, 8, 4, 0}[frame], 0}));
        EXPECT_EQ((picture[{32, 0}]), quarter_color(0, {28, 2 * (frame % 3)}));
    }
}

TEST(RpgMaker, InVxATableOnTheLowestLayerHasLegs) {
    Sketch sketch = with_art(Engine::vx);
    sketch.at(0, {0, 0}) = autotile(2, 7, 46);
    sketch.at(0, {0, 1}) = autotile(2, 0);
    EXPECT_EQ((drawn(sketch.open()->map())[{2, 34}]), quarter_color(1, {28, 5}));
}

TEST(RpgMaker, ABlockedWallTopIsClosedOnlyAtItsRim) {
    const DocumentPtr document = Sketch(Engine::mv).open("Tilesets");
    require(change_tileset(*document, 1, {.tiles = {"A4:0"}, .flags = {.passage = TilePassage::blocked}}));
    std::string sides;
    for (int shape = 0; shape < 48; ++shape)
        sides += "0123456789abcdef"[document->map().traits_of({autotile(4, 0, shape)}).blocked];
    EXPECT_EQ(sides, "0000000000000000222288884444000068aacc4422ea6cef");
}

TEST(RpgMaker, TableLegsHangOverTheShadowButNotOverAWall) {
    Sketch sketch = with_art(Engine::vx_ace);
    sketch.at(1, {0, 0}) = sketch.at(1, {1, 0}) = autotile(2, 7, 46);
    sketch.flags[autotile(2, 7, 46)] = 0x8f;
    sketch.at(0, {0, 1}) = 1536 + 8 * 10;
    sketch.at(3, {0, 1}) = 1 | 7 << 8;
    sketch.at(0, {1, 1}) = autotile(3, 0, 15);
    const DocumentPtr document = sketch.open();
    const Image picture = drawn(document->map());
    EXPECT_EQ((picture[{0, 16}]), quarter_color(1, {28, 3}));
    EXPECT_EQ((picture[{0, 24}]), quarter_color(1, {28, 5}));
    EXPECT_EQ((picture[{0, 39}]), quarter_color(1, {28, 5}));
    EXPECT_EQ((picture[{0, 40}]), (Color{0, 10, 2, 255}));
    EXPECT_EQ((picture[{32, 32}]), quarter_color(2, {0, 0}));
    EXPECT_EQ(layer_named(document->map(), "regions").values.at({0, 1}), 7U);
}

TEST(RpgMaker, StarsCoverCharactersButNotEventsThatAreAboveThem) {
    Sketch sketch = with_art(Engine::vx_ace, {3, 1});
    sketch.flags[1] = 0x10;
    for (int x = 0; x < 3; ++x) {
        sketch.at(0, {x, 0}) = x == 0 ? 3 : 1;
        sketch.add_event({x, 0}, {Properties{{"graphic", Properties{{"tile_id", 2}}}, {"priority_type", x}}});
    }
    const DocumentPtr document = sketch.open();
    const Image picture = drawn(document->map());
    EXPECT_THAT((std::array{picture[{0, 0}].r, picture[{32, 0}].r, picture[{64, 0}].r}), ElementsAre(4, 2, 4));
    EXPECT_TRUE(objects_of(*document)[0].is_floor && !objects_of(*document)[1].is_floor);
}

TEST(RpgMaker, CharactersAreCutFromTheirSheetAndLiftedUnlessMarked) {
    Sketch sketch(Engine::vx_ace, {2, 1});
    Image people({12, 8});
    people[{3 * 1 + 2, 4 + 3}] = test::red;
    Image door({3, 4});
    door[{1, 0}] = test::blue;
    sketch.extra = {{"graphics/characters/people.PNG", encode_png(people)},
                    {"Graphics/Characters/!$Door.png", encode_png(door)}};
    const auto graphic = [](const char* name, int direction, int pattern) {
        return Properties{
            {"graphic",
             Properties{
                 {"character_name", name}, {"character_index", 5}, {"direction", direction}, {"pattern", pattern}}}};
    };
    sketch.add_event({0, 0}, {graphic("People", 8, 2)});
    sketch.add_event({1, 0}, {graphic("!$Door", 2, 3)});
    const Image picture = drawn(sketch.open()->map());
    EXPECT_EQ((picture[{16, 27}]), test::red);
    EXPECT_EQ((picture[{48, 31}]), test::blue);
}

TEST(RpgMaker, TheStartAndParkedVehiclesAreObjects) {
    Sketch sketch(Engine::mv);
    const auto at = [](int map, int x) { return Properties{{"start_map_id", map}, {"start_x", x}, {"start_y", 1}}; };
    sketch.system_fields = at(1, 2);
    sketch.system_fields.insert(sketch.system_fields.end(),
                                {{"boat", at(1, 3)}, {"ship", at(2, 3)}, {"airship", at(1, 4)}});
    const DocumentPtr document = sketch.open();
    const std::vector<Object>& objects = objects_of(*document);
    ASSERT_EQ(objects.size(), 3U);
    EXPECT_TRUE(objects[0].is_spawn && objects[1].solid && !objects[2].solid);
    EXPECT_EQ(objects[0].shape.position, (Vec2{96, 48}));
}

TEST(RpgMaker, ParallaxDriftsOnALoopingAxisAndSpansTheMapOnTheOther) {
    Sketch sketch(Engine::vx_ace, {17, 15});
    sketch.map_fields = {{"parallax_name", "Sky"},
                         {"parallax_loop_x", true},
                         {"parallax_sx", 2},
                         {"parallax_sy", 9},
                         {"scroll_type", 2}};
    sketch.extra["Graphics/Parallaxes/Sky.png"] = encode_png(Image({10, 448}));
    const DocumentPtr document = sketch.open();
    EXPECT_EQ(document->map().layers[0].scroll,
              (Scroll{.parallax = {0.5, 0.25}, .speed = {-30, 0}, .period = {10, 448}}));
    EXPECT_TRUE(document->map().movement.wraps_x && !document->map().movement.wraps_y);
}

TEST(RpgMaker, MzHasItsOwnTileSizeAndMayHaveShortFlags) {
    Sketch sketch(Engine::mz);
    sketch.system_fields = {{"tile_size", 16}};
    sketch.flags.resize(1);
    const DocumentPtr document = sketch.open();
    EXPECT_EQ(document->kind(), "RPG Maker MZ map");
    EXPECT_EQ(document->map().canvas, (Rect{0, 0, 96, 80}));
    EXPECT_EQ(document->map().traits_of({5000}), Traits{});
}

TEST(RpgMaker, TheProjectsSheetBeatsTheRtps) {
    Sketch sketch(Engine::vx_ace, {2, 1});
    sketch.data[0] = 1;
    sketch.data[1] = 1536;
    const auto plain = [](Color color) { return encode_png(Image({64, 32}, color)); };
    sketch.extra["graphics/tilesets/tileb.png"] = plain(test::red);
    const File rtp = File::in_memory(
        {{"Graphics/Tilesets/TileB.png", plain(test::green)}, {"Graphics/Tilesets/TileA5.png", plain(test::blue)}});
    const Image picture = drawn(require(sketch.try_open("Map001", {.assets = {rtp}}))->map());
    EXPECT_EQ((picture[{0, 0}]), test::red);
    EXPECT_EQ((picture[{32, 0}]), test::blue);
}

TEST(RpgMaker, EncryptedGamesAreRefused) {
    Sketch sketch(Engine::mv);
    sketch.extra["img/tilesets/TileB.rpgmvp"] = "RPGMV";
    EXPECT_EQ(sketch.try_open().error().code, "encrypted");
    const File game = File::in_memory({{"Game.rgss3a", std::string("RGSSAD\0\3", 8)}});
    Loader loader;
    EXPECT_EQ(loader.open(loader.open_project(game).maps.at(0).file).error().code, "encrypted");
}

TEST(RpgMaker, DamageIsNamed) {
    Sketch sketch(Engine::vx_ace);
    sketch.data[7] = 9000;
    sketch.map_fields = {{"tileset_id", 4}, {"width", 7}};
    EXPECT_THAT(codes_of(sketch.open()->findings()), ElementsAre("missing-tileset", "data-size", "unknown-tile"));
    sketch.extra[sketch.path("Tilesets")] = "";
    EXPECT_TRUE(sketch.open()->map().tilesets[0].tileset->file);
    sketch.map_fields = {{"width", 30'000}, {"height", 30'000}};
    EXPECT_EQ(sketch.try_open().error().code, "too-large");
    sketch.map_fields = {{"height", -1}};
    EXPECT_EQ(sketch.try_open().error().code, "bad-map");
    sketch.extra[sketch.path("Map001")] = "\x04\x08o:\x0dRPG::Map";
    EXPECT_EQ(sketch.try_open().error().code, "truncated");
}

TEST(RpgMaker, CheckFindsBadSheetsAndAStarlessTileZero) {
    Sketch sketch = with_art(Engine::vx_ace);
    sketch.flags[0] = 0;
    sketch.extra = {{"Graphics/Tilesets/TileA1.png", ""},
                    {"Graphics/Tilesets/TileB.png", encode_png(Image({768, 768}))}};
    EXPECT_THAT(codes_of(sketch.open()->check()), ElementsAre("sheet-size", "tile-0-star"));
    EXPECT_THAT(codes_of(sketch.open("Tilesets")->check()), ElementsAre("sheet-size", "tile-0-star", "missing-sheet"));
    sketch.map_fields = {{"tileset_id", 2}};
    EXPECT_THAT(codes_of(sketch.open("Tilesets")->check()), testing::Contains("unused-tileset"));
}

TEST(RpgMaker, AStockSheetIsOnlyANoteIfTheGameUsesAnRtp) {
    Sketch sketch(Engine::vx_ace);
    sketch.tileset_fields = {{"tileset_names", List{"Outside_A1"}}};
    sketch.extra["Game.ini"] = "[Game]\r\nRTP=RPGVXAce\r\n";
    EXPECT_EQ(sketch.open("Tilesets")->check().at(0).severity, Severity::note);
    sketch.extra["Game.ini"] = "[Game]\r\nRTP=\r\n";
    EXPECT_EQ(sketch.open("Tilesets")->check().at(0).severity, Severity::error);
}

TEST(RpgMaker, FlagsAreExplainedInWordsByRanges) {
    Sketch sketch(Engine::vx_ace);
    std::fill_n(&sketch.flags[3], 4, 0x1626);
    std::fill_n(&sketch.flags[autotile(2, 1)], 96, 0x1626);
    sketch.flags[autotile(4, 0, 20)] = 0x1626;
    EXPECT_THAT(
        to_text(sketch.open("Tilesets")->facts()),
        HasSubstr("blocked left+right, ladder, terrain tag 1, no boat/ship (0x1626): 3-6; A2:1-2; A4:0 shapes 20\n"));
}

TEST(RpgMaker, ADumpGivesEachCommandALine) {
    for (const Engine engine : {Engine::vx_ace, Engine::mv}) {
        Sketch sketch(engine);
        sketch.add_event({}, {Properties{{"list", List{command(401, {"Hello"}, 2)}}}});
        EXPECT_THAT(to_text(dump(*sketch.open())), HasSubstr("- ..401: [\"Hello\"]\n"));
    }
}

TEST(RpgMaker, MapInfosGiveAProjectItsTitlesAndTree) {
    Sketch sketch(Engine::mv);
    for (const char* stem : {"Map002", "Map003", "Map004", "Map005"}) sketch.extra[sketch.path(stem)] = "{}";
    sketch.extra[sketch.path("MapInfos")] =
        R"([null,{"name":"Cellar","parentId":3,"order":2},{"name":"Sea","parentId":0,"order":3},
                                                {"name":"Inn","parentId":0,"order":1},null,{"name":"Loop","parentId":5,"order":4}])";
    std::vector<std::string> titles;
    for (const Project::Entry& entry : Loader().open_project(File::in_memory(sketch.files())).maps)
        titles.push_back(std::string(entry.depth, '>') + entry.title);
    EXPECT_THAT(titles, ElementsAre("Inn", ">Cellar", "Sea", "Loop", "Data/Map004.json"));
}

}  // namespace tw::rpg
