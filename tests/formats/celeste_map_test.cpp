#include <random>

#include <tilewright/core/byte_reader.hpp>
#include <tilewright/render/renderer.hpp>
#include <tilewright/world/history.hpp>

#include "celeste_fixtures.hpp"
#include "formats/celeste/dotnet.hpp"
#include "support/zip.hpp"

namespace tw::celeste::fixtures {

namespace {

using namespace std::string_literals;
using std::chrono::milliseconds;

MapTree one_room(std::string_view solids, Size size = {6, 6}) {
    MapTree tree{"test"};
    add_room(tree, "room", CellRect::at({}, size), solids);
    return tree;
}

Element& first_room(MapTree& tree) { return tree.root.ensure_child("levels").children.front(); }

std::string id_at(const Document& document, Cell cell, std::string_view name = "fg") {
    const Layer& layer = layer_of(document, name);
    return *find(LayerRules::of(layer)->verdict(layer, cell), "id")->get<std::string>();
}

Color pixel_at(const Document& document, Point point, Time time = {}) {
    return render_image(Scene(document.map()), {Rect::at(point, {1, 1}), time})[{}];
}

std::vector<std::string> codes_of(const Findings& findings) {
    std::vector<std::string> codes;
    for (const Finding& finding : findings) codes.push_back(finding.code);
    return codes;
}

TEST(CelesteMap, RoomsJoinAndSkirtsContinueTheirEdges) {
    MapTree tree;
    add_room(tree, "left", {-4, 0, 4, 3}, "\naaaa", "b");
    add_room(tree, "right", {0, 0, 4, 3}, "\nb");
    const auto document = open_in(mod_with(tree));
    EXPECT_EQ(mask_at(*document, {-1, 1}), "x0x-111-x0x");
    EXPECT_EQ(mask_at(*document, {0, 1}), "x0x-110-x0x");
    EXPECT_EQ(mask_at(*document, {-4, 1}), "x0x-111-x0x");
    EXPECT_EQ(id_at(*document, {-7, 1}) + id_at(*document, {-8, 1}), "a0");
    EXPECT_EQ(id_at(*document, {-7, -3}, "bg"), "b");
    EXPECT_FALSE(layer_of(*document, "fg skirts").cells()->tiles.at({-7, 1}).empty());
    EXPECT_EQ(document->map().canvas, (Rect{-32, 0, 64, 24}));
}

TEST(CelesteMap, NoSkirtBlocksTheWayOutOfARoom) {
    MapTree tree;
    add_room(tree, "open below", {0, 0, 2, 2}, "");
    add_room(tree, "beside", {2, 2, 2, 9}, solid_block({2, 9}), solid_block({2, 9}));
    const auto document = open_in(mod_with(tree));
    EXPECT_EQ(id_at(*document, {1, 8}) + id_at(*document, {1, 9}) + id_at(*document, {1, 8}, "bg"), "0aa");
}

TEST(CelesteMap, FillerTakesAfterWhatItTouches) {
    MapTree tree = one_room("\nb", {3, 2});
    add_filler(tree, {0, 2, 2, 2});
    const auto document = open_in(mod_with(tree));
    EXPECT_EQ(id_at(*document, {0, 3}) + id_at(*document, {1, 3}), "b1");
    EXPECT_FALSE(layer_of(*document).cells()->tiles.at({0, 3}).empty());
}

TEST(CelesteMap, OnlyTheForegroundIsCenterUpToARoomsEdge) {
    MapTree tree;
    const std::string text = solid_block({9, 9});
    add_room(tree, "solid", {0, 0, 9, 9}, text, text);
    add_room(tree, "wall", {9, 0, 9, 9}, solid_block({1, 9}), solid_block({1, 9}));
    const auto document = open_in(mod_with(tree));
    EXPECT_EQ(mask_at(*document, {8, 4}), "center");
    EXPECT_EQ(mask_at(*document, {8, 4}, "bg"), "padding");
}

TEST(CelesteMap, VariantsFollowTheGamesSequence) {
    // The grid starts 8 cells before the room, so its first block ends with column and row 41.
    std::vector<std::string> rows(50, std::string(50, '0'));
    const std::vector<Cell> order{{5, 9}, {5, 30}, {7, 3}, {41, 41}, {2, 42}, {42, 2}, {44, 44}};
    for (const Cell cell : order) rows[cell.y][cell.x] = 'a';
    std::string text;
    for (const std::string& row : rows) text += row + "\n";
    MapTree tree;
    add_room(tree, "room", {0, 0, 50, 50}, text, "\n0a0a");
    const std::string rules =
        R"(<Data><Tileset id="a" path="sheet"><set mask="xxx-x1x-xxx" tiles="0,0;1,0;2,0;3,0"/></Tileset></Data>)";
    Files files = mod_with(tree, {{"Graphics/ForegroundTiles.xml", rules}});
    files["Maps/π/1-x.bin"] = files["Maps/π/1-x-B.bin"] = files["Maps/test.bin"];
    // The stand-in for missing background rules must draw as many numbers as the real ones.
    files.erase("Graphics/BackgroundTiles.xml");

    const auto document = open_in(files, "Maps/π/1-x-B.bin");
    DotnetRandom random(U'π' + '/' + '1' + '-' + 'x');
    random.raw();
    random.raw();
    for (const Cell cell : order)
        EXPECT_EQ(pixel_at(*document, {cell.x * 8, cell.y * 8}), color_of({static_cast<int>(random.next(4)), 0}))
            << cell;
}

TEST(CelesteMap, SceneryReplacesAPictureAndDecalsAreCentredScaledTurnedAndTinted) {
    MapTree tree = one_room("aa");
    first_room(tree).ensure_child("fgtiles").set("innerText", "-1,6");
    add_child(first_room(tree), "fgdecals", "decal")
        .set("texture", "Bits\\flag00.png")
        .set("x", 20)
        .set("y", 20)
        .set("scaleX", -2)
        .set("scaleY", 2)
        .set("rotation", 90)
        .set("color", "00ffff");
    const auto document =
        open_in(mod_with(tree, {{gameplay + "tilesets/scenery.png", numbered_sheet()},
                                {gameplay + "decals/bits/flag00.png", encode_png(test::picture({"wy"}))},
                                {gameplay + "decals/bits/flag01.png", encode_png(test::picture({"bb"}))}}));
    EXPECT_EQ(pixel_at(*document, {8, 0}), color_of({2, 1}));
    EXPECT_EQ(pixel_at(*document, {20, 18}), test::green);
    EXPECT_EQ(pixel_at(*document, {20, 21}), Color::rgb(0x00ffff));
    EXPECT_EQ(pixel_at(*document, {20, 21}, milliseconds(100)), test::blue);
}

TEST(CelesteMap, SpritesPlayAboveTheirTiles) {
    const auto document = open_in(mod_with(
        one_room("\n\n00a"),
        {{"Graphics/ForegroundTiles.xml",
          R"(<Data><Tileset id="a" path="sheet"><set mask="xxx-x1x-xxx" tiles="0,0" sprites="tuft"/></Tileset></Data>)"},
         {"Graphics/AnimatedTiles.xml",
          R"(<Data><sprite name="tuft" path="tuft" delay="0.5" posX="1" posY="-8" origX="4" origY="4"/></Data>)"},
         {gameplay + "tuft0.png", encode_png(test::picture({"r"}))},
         {gameplay + "tuft001.png", encode_png(test::picture({"g"}))}}));
    EXPECT_THAT((std::array{pixel_at(*document, {17, 8}), pixel_at(*document, {17, 8}, milliseconds(500))}),
                testing::UnorderedElementsAre(test::red, test::green));
}

TEST(CelesteMap, EntitiesBecomeObjectsAndSomeAreMadeOfTiles) {
    MapTree tree = one_room("\n\n\n\naaaaaa");
    add_child(add_room(tree, "lvl_start", {10, 0, 6, 6}, ""), "entities", "player")
        .set("id", 7)
        .set("x", 12)
        .set("y", 40);
    tree.root.ensure_child("meta").ensure_child("mode").set("StartLevel", "start");
    for (const auto& [name, x] : {std::pair{"fallingBlock", 8}, {"fakeWall", 32}})
        add_child(first_room(tree), "entities", name)
            .set("x", x)
            .set("y", 24)
            .set("width", 8)
            .set("height", 8)
            .set("tiletype", "a");
    const auto document = open_in(mod_with(tree));
    const Object& spawn = layer_of(*document, "entities").objects()->objects.front();
    EXPECT_TRUE(spawn.is_spawn);
    EXPECT_EQ(spawn.shape.position, (Vec2{92, 40}));
    EXPECT_EQ(pixel_at(*document, {8, 24}), color_of({0, 0}));
    EXPECT_EQ(pixel_at(*document, {32, 24}), color_of({0, 2}));
}

TEST(CelesteMap, BackdropsScrollOnlyOnAScreenAndInTheirRooms) {
    MapTree tree = one_room("");
    add_room(tree, "cellar-1", {6, 0, 6, 6}, "");
    Element& group =
        add_child(tree.root.ensure_child("Style"), "Backgrounds", "apply").set("scrollx", 0.5).set("exclude", "cel*");
    group.children.emplace_back(Element{"parallax"}).set("texture", "sky").set("speedx", 1);
    const auto document = open_in(mod_with(tree, {{gameplay + "sky.png", encode_png(test::picture({"rgb"}))}}));
    const auto screen = [&](std::size_t room, int camera, int time) {
        return render_image(Scene(document->map(), {.room = room}), {{camera, 5, 3, 1}, milliseconds(time), true});
    };
    EXPECT_EQ(screen(0, 2, 0), test::picture({"gbr"}));
    EXPECT_EQ(screen(0, 2, 1000), test::picture({"rgb"}));
    EXPECT_EQ(screen(1, 2, 0), test::picture({"kkk"}));
    EXPECT_EQ(pixel_at(*document, {}), black);
}

TEST(CelesteMap, MetadataNamesTheRuleFilesAndTheMapBeatsItsYaml) {
    MapTree tree = one_room("a");
    tree.root.ensure_child("meta").set("ForegroundTiles", "Graphics\\own.xml").set("BackgroundTiles", "");
    const auto document = open_in(
        mod_with(tree, {{"Maps/TEST.meta.yaml", "ForegroundTiles: x.xml\rBloomBase: 1\r\nBackgroundTiles: 'back.xml'"},
                        {"Graphics/own.xml", rules_with()},
                        {"back.xml", rules_with()}}));
    EXPECT_EQ(LayerRules::of(layer_of(*document))->source()->name(), "own.xml");
    EXPECT_EQ(LayerRules::of(layer_of(*document, "bg"))->source()->name(), "back.xml");
}

TEST(CelesteMap, AModIsFoundWhateverElseIsCalledMaps) {
    Files files;
    for (const auto& [path, bytes] : mod_with(one_room("a"))) files["Maps/mod/" + path] = bytes;
    files["Maps/mod/Maps/me/maps/deep.bin"] = files["Maps/mod/Maps/test.bin"];
    const auto deep = open_in(files, "Maps/mod/Maps/me/maps/deep.bin");
    EXPECT_EQ(deep->map().name, "me/maps/deep");
    EXPECT_TRUE(LayerRules::of(layer_of(*deep))->source());
    const auto rules = open_in(files, "Maps/mod/Graphics/ForegroundTiles.xml");
    EXPECT_FALSE(rules->map().tilesets.front().tileset->sheets.front()->is_stand_in());
}

TEST(CelesteMap, ABackdropIsNotTakenForTheLayerThatItIsNamedLike) {
    MapTree tree = one_room("a");
    for (const char* texture : {"bg", "entities"})
        add_child(tree.root.ensure_child("Style"), "Backgrounds", "parallax").set("texture", texture);
    const auto document = open_in(mod_with(tree));
    EXPECT_TRUE(layer_of(*document, "bg").cells());
    EXPECT_EQ(require(document->encode()).front().bytes, require(write_map_tree(tree)));
}

TEST(CelesteMap, AZippedModDrawsLikeAFolder) {
    const Files files = mod_with(one_room("aab\nba"));
    const test::TempFolder folder;
    Files entries;
    for (const auto& [path, bytes] : files) {
        std::string name = path;
        std::ranges::replace(name, '/', '\\');
        entries[name] = bytes;
    }
    folder.write("mod.zip", test::zipped(entries));
    EXPECT_EQ(render_image(require(load_map(folder.path("mod.zip/Maps/test.bin")))),
              render_image(open_in(files)->map()));
}

TEST(CelesteMap, TheGamesPackedAtlasSuppliesTrimmedSheets) {
    std::string index = "\0\0\0\0\0\0\0\0\0\1\0\4page\1\0\x0eTilesets\\sheet"s;
    for (const std::int16_t number : {1, 0, 2, 1, -3, -4, 8, 8}) append_bytes(index, number);
    // One clear pixel, an opaque red one, and a half-clear green one.
    const std::string page =
        "\3\0\0\0\1\0\0\0\1"
        "\1\0"
        "\1\xff\0\0\xff"
        "\1\x80\0\x80\0"s;
    const File game = File::in_memory(
        {{"Content/Graphics/Atlases/Gameplay.meta", index}, {"Content/Graphics/Atlases/page.data", page}});
    Files files = mod_with(one_room("a"));
    const auto picture = [&] {
        return render_image(open_in(files, "Maps/test.bin", {{game}})->map(), {.backdrops = false});
    };
    EXPECT_EQ((picture()[{0, 0}].a), 255) << "the mod's own sheet comes first";
    files.erase(gameplay + "tilesets/sheet.png");
    EXPECT_EQ((picture()[{2, 4}].a), 0);
    EXPECT_EQ((picture()[{3, 4}]), test::red);
    EXPECT_EQ((picture()[{4, 4}]), Color::rgb(0x00ff00, 128));
}

TEST(CelesteMap, WithoutAnyArtItDrawsReadablyWithOneMessage) {
    MapTree tree;
    add_child(add_room(tree, "room", {0, 0, 6, 3}, "\n1110π\n1110π", "\n0001\n0001"), "bgdecals", "decal")
        .set("texture", "x.png")
        .set("x", 4)
        .set("y", 4);
    const auto document = open_in({{"Maps/test.bin", require(write_map_tree(tree))}});
    const Scene scene(document->map());
    const Image picture = render_image(scene, {document->map().canvas});
    const auto brightness = [&](Point p) { return picture[p].r + picture[p].g + picture[p].b; };
    EXPECT_GT(brightness({12, 8}), brightness({12, 15})) << "an edge stands out";
    EXPECT_GT(brightness({12, 15}), brightness({28, 15})) << "the background is darker";
    EXPECT_NE((picture[{12, 15}]), (picture[{36, 15}]));
    EXPECT_THAT(codes_of(scene.problems()), testing::ElementsAre("missing-stock-art"));
    EXPECT_THAT(document->findings(), testing::IsEmpty());
}

TEST(CelesteMap, CheckNamesRoomAndCell) {
    MapTree tree;
    Element& room = add_room(tree, "far", {100, 50, 12, 6}, "\n0b000ccc0d\n00000ccc\n0?000ccc");
    room.attributes.push_back(room.attributes.front());
    add_filler(tree, {0, 0, 1, 1});
    tree.root.ensure_child("Filler").children.front().set("x", 0.5);
    const auto document = open_in(mod_with(
        tree,
        {{"Graphics/AnimatedTiles.xml", "<Data/>"},
         {"Graphics/ForegroundTiles.xml",
          rules_with(
              R"(<Tileset id="b" path="sheet"/><Tileset id="c" path="sheet"><set mask="xxxx1xxxx" tiles="0,0"/></Tileset>
                    <Tileset id="d" path="gone"><set mask="xxxx1xxxx" tiles="0,0" sprites="what"/></Tileset>)")}}));
    std::map<std::string, std::string> places;
    for (const Finding& finding : document->check())
        places[finding.code] =
            finding.place.room +
            (finding.place.cell ? fmt::format(" {},{}", finding.place.cell->x, finding.place.cell->y) : "");
    EXPECT_EQ(places, (std::map<std::string, std::string>{{"bad-number", ""},
                                                          {"empty-pool", "far 6,2"},
                                                          {"invisible-wall", "far 1,1"},
                                                          {"missing-sheet", ""},
                                                          {"needs-everest", ""},
                                                          {"no-spawn", "far"},
                                                          {"repeated-attribute", "far"},
                                                          {"undefined-id", "far 1,3"},
                                                          {"undefined-sprite", "far 9,1"}}));
}

TEST(CelesteMap, DamageGetsAnErrorThatNamesTheFile) {
    Files files = mod_with(one_room("aaaaaa"));
    const std::string whole = files["Maps/test.bin"];
    const File file = *File::in_memory(files).find("Maps/test.bin");
    for (std::size_t length = 1; length < whole.size(); ++length)
        EXPECT_THAT(Loader().open(file, whole.substr(0, length)).error().place.file, testing::EndsWith("test.bin"));
    EXPECT_EQ(Loader().open(file, require(write_map_tree(one_room("a", {200'000'000, 1})))).error().code, "bad-map");
    MapTree vast = one_room("a");
    add_filler(vast, {0, 0, 100'000, 100'000});
    EXPECT_EQ(Loader().open(file, require(write_map_tree(vast))).error().code, "too-large");
}

TEST(CelesteSaving, OddButLegalFilesKeepTheirBytes) {
    // A string listed twice, a small number in a wide type, a flag of 2, loose runs with a Latin-1 letter, a trailer.
    const std::string bytes = std::string(map_signature) +
                              "\0\3\0\3Map\1k\1k"
                              "\0\0\4"
                              "\2\0\3\1\0\0\0"
                              "\1\0\0\2"
                              "\1\0\5\2\0"
                              "\0\0\7\6\0\1a\1a\2\xe9"
                              "\0\0"
                              "tail"s;
    const MapTree tree = require(read_map_tree(bytes, "odd.bin"));
    EXPECT_EQ(tree.root.text("Map"), "aaéé");
    EXPECT_EQ(require(write_map_tree(tree)), bytes);
}

TEST(CelesteSaving, RefusesWhatTheFormatCannotHold) {
    const auto document = open_in(mod_with(one_room("a")));
    const LayerId fg = layer_of(*document).id;
    EXPECT_EQ(paint(document->map(), fg, {1, 1}, Ink::exact('q')).error().code, "unknown-terrain");
    document->map().layer(layer_of(*document, "triggers").id)->objects()->objects.emplace_back();
    EXPECT_EQ(document->encode().error().code, "cannot-save");
}

TEST(CelesteSaving, AHiddenLayerOrAMovedDecalIsRefusedRatherThanDropped) {
    MapTree tree = one_room("a");
    add_child(first_room(tree), "fgdecals", "decal").set("texture", "x.png");
    const auto hidden = open_in(mod_with(tree));
    hidden->map().layer(layer_of(*hidden).id)->visible = false;
    EXPECT_FALSE(hidden->encode());
    const auto moved = open_in(mod_with(tree));
    std::get<PlacedLayer>(moved->map().layer(layer_of(*moved, "fg decals").id)->content).tiles[0].pose.position.x = 8;
    EXPECT_FALSE(moved->encode());
}

TEST(CelesteSaving, PaintingBackAfterSavingRestoresRoomsOfMixedStylesThatOverlap) {
    MapTree tree;
    add_room(tree, "padded", {0, 0, 3, 2}, "a00\n000");
    add_room(tree, "trimmed", {3, 0, 4, 3}, "a\n0b");
    add_room(tree, "empty", {0, 3, 4, 3}, "");
    add_room(tree, "over the trimmed one", {5, 1, 4, 3}, "\n\nb");
    const std::string original = require(write_map_tree(tree));
    const auto painted = [&](const std::string& bytes, Cell cell, std::uint32_t id) {
        const auto document = open_in(mod_with(tree, {{"Maps/test.bin", bytes}}));
        require(paint(document->map(), layer_of(*document).id, cell, Ink::exact(id)));
        return require(document->encode()).front().bytes;
    };
    for (const Cell cell : {Cell{2, 1}, {6, 0}, {4, 2}, {2, 4}, {8, 1}, {7, 3}})
        EXPECT_EQ(painted(painted(original, cell, 'b'), cell, 0), original) << cell.x << ',' << cell.y;
}

MapTree random_map(std::mt19937& random, bool may_overlap) {
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    const auto text = [&](Size size) {
        std::string rows;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) rows += "aaab0"[below(5)];
            rows.erase(rows.find_last_not_of('0') + 1) += '\n';
        }
        return rows.erase(rows.find_last_not_of('\n') + 1);
    };
    MapTree tree;
    for (int room = 0; room < 4; ++room) {
        const CellRect area{room % 2 * 11 + below(may_overlap ? 9 : 3) - 12, room / 2 * 10 + below(3), 5 + below(5),
                            4 + below(5)};
        add_room(tree, std::to_string(room), area, room == 3 ? "" : text(area.size()), text(area.size()));
    }
    add_filler(tree, {below(12) - 12, 20, 6, 2});
    return tree;
}

/// Whether both show the same, apart from which of a pool's variants.
void expect_same_pools(const Document& edited, const Document& fresh, const std::string& name) {
    const CellRect area = fresh.map().cells.grown(6);
    for (const std::string& part : {name, name + " skirts"})
        for (Cell cell = area.origin(); cell.y < area.bottom(); ++cell.y)
            for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
                const auto pool = [&](const Document& document) {
                    const TileRef tile =
                        document.map().find_tile(layer_of(document, part).cells()->tiles.at(cell)).value_or(TileRef{});
                    return tile.tileset
                               ? fmt::format("{} {}", tile.tileset->name, tile.number / 4 == 4 ? 16 : tile.number)
                               : "";
                };
                ASSERT_EQ(pool(edited), pool(fresh)) << part << " at " << cell;
            }
}

TEST(CelesteSaving, RandomEditsSurviveAndUndoingThemRestoresTheBytes) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const bool overlaps = seed % 3 == 0;
        Files files = mod_with(
            random_map(random, overlaps),
            {{"Graphics/ForegroundTiles.xml",
              rules_with(
                  R"(<Tileset id="b" copy="a" path="sheet" ignores="*"/><Tileset id="1" copy="a" path="sheet"/>)")}});
        const std::string original = files["Maps/test.bin"];
        const auto document = open_in(files);
        const std::string name = seed % 4 == 1 ? "bg" : "fg";
        const Layer& layer = layer_of(*document, name);
        const auto before = layer.cells()->values;

        History history(document->map());
        for (int stroke = 0; stroke < 25; ++stroke) {
            const CellRect room = document->map().rooms[random() % 4].cells;
            const Cell cell =
                room.origin() + Cell{static_cast<int>(random() % room.width), static_cast<int>(random() % room.height)};
            Edit edit = history.begin("stroke");
            require(edit.paint(layer.id, cell, random() % 2 == 0 ? Ink::eraser() : Ink::terrain('a' + random() % 2)));
            edit.commit();
        }
        files["Maps/test.bin"] = require(document->encode()).front().bytes;
        const auto fresh = open_in(files);
        EXPECT_TRUE(layer_of(*fresh, name).cells()->values == layer.cells()->values);
        expect_same_pools(*document, *fresh, name);

        while (history.can_undo()) history.undo();
        EXPECT_EQ(require(document->encode()).front().bytes, original);
        if (overlaps) continue;
        for (const Cell cell : before.differences(layer_of(*fresh, name).cells()->values))
            require(paint(fresh->map(), layer.id, cell, Ink::exact(before.at(cell))));
        EXPECT_EQ(require(fresh->encode()).front().bytes, original) << "painted back after saving";
    }
}

TEST(CelesteSaving, GridEditsSurviveAndUndoingThemRestoresTheBytes) {
    std::mt19937 random(1);
    for (const std::string text : {"aab0\r\n0000\r\nba0a\r\n",
                                   "\xef\xbb\xbf"
                                   "ab\n\naaab\nb  \n\n",
                                   "a00b\n0a"}) {
        for (int turn = 0; turn < 12; ++turn) {
            const auto grid = open_grid(text);
            const Layer& layer = layer_of(*grid);
            const Cell cell{static_cast<int>(random() % 4), static_cast<int>(random() % grid->map().cells.height)};
            const std::uint32_t before = layer.cells()->values.at(cell);
            require(paint(grid->map(), layer.id, cell, Ink::exact(before == 0 ? 'b' : 0)));
            const auto fresh = open_grid(require(grid->encode()).front().bytes);
            ASSERT_EQ(fresh->map().cells, grid->map().cells);
            EXPECT_TRUE(layer_of(*fresh).cells()->values == layer.cells()->values);
            require(paint(grid->map(), layer.id, cell, Ink::exact(before)));
            EXPECT_EQ(require(grid->encode()).front().bytes, text);
        }
    }
}

TEST(CelesteEditing, AnEditLeavesDistantVariantsAlone) {
    const auto document = open_in(mod_with(one_room("\n" + solid_block({30, 3}), {30, 6})));
    const Layer& layer = layer_of(*document);
    const auto before = layer.cells()->tiles;
    require(paint(document->map(), layer.id, {15, 1}, Ink::eraser()));
    const std::vector<Cell> changed = before.differences(layer.cells()->tiles);
    EXPECT_THAT(changed,
                testing::ElementsAre(Cell{14, 1}, Cell{15, 1}, Cell{16, 1}, Cell{14, 2}, Cell{15, 2}, Cell{16, 2}));
}

}  // namespace

}  // namespace tw::celeste::fixtures
