#include <random>

#include <tilewright/formats/save.hpp>
#include <tilewright/formats/tileset_list.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/shapes.hpp>

#include "formats/rpgmaker/records.hpp"
#include "formats/rpgmaker/shapes.hpp"
#include "rpgmaker_project.hpp"

namespace tw::rpg {

using testing::ElementsAre;
using testing::HasSubstr;

namespace {

Ink ink_of(int sheet, int kind) { return Ink::terrain((autotile(sheet, kind) - 2048) / 48); }

/// An open map with a history.
struct Easel {
    explicit Easel(const Sketch& sketch) : Easel(sketch.open()) {}
    explicit Easel(DocumentPtr opened) : document(std::move(opened)), history(document->map()) {}

    const Map& map() const { return document->map(); }
    std::uint32_t at(std::string_view layer, Cell cell) const { return layer_named(map(), layer).authored_at(cell); }

    template <class Work>
    Result<> edit(Work work) {
        Edit step = history.begin("Test");
        Result<> done = work(step);
        step.commit();
        return done;
    }
    Result<> try_paint(std::string_view layer, CellRect area, Ink ink) {
        return edit(
            [&](Edit& step) { return step.paint(require(map().find_layer(layer)), rectangle_cells(area), ink); });
    }
    void paint(std::string_view layer, CellRect area, Ink ink) { require(try_paint(layer, area, ink)); }
    void resize(CellRect keep) {
        require(edit([&](Edit& step) { return step.resize(keep); }));
    }
    void set_traits(std::uint32_t tile, const Traits& traits) {
        require(edit([&](Edit& step) { return step.set_traits(std::array{Tile{tile}}, traits); }));
    }

    DocumentPtr document;
    History history;
};

void paint_at_random(Easel& easel, std::mt19937& random, bool only_terrain) {
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    const Layer& layer = easel.map().layers[only_terrain ? 0 : below(static_cast<int>(easel.map().layers.size()))];
    if (!is_paintable(layer)) return;
    const std::vector<Terrain> terrains = rules_of(*layer.cells()).terrains(easel.map(), layer);
    // Few kinds, so that they meet: water, a waterfall, a table, a roof, walls and a wall top.
    constexpr std::array kinds{0U, 5U, 23U, 48U, 56U, 80U, 88U, 88U};
    const Ink ink = terrains.empty() || (!only_terrain && below(3) == 0) ? Ink::exact(below(16))
                    : below(6) == 0 ? Ink::eraser()
                                    : Ink::terrain(terrains[kinds[below(8)] % terrains.size()].id);
    easel.paint(layer.name,
                {below(easel.map().cells.width), below(easel.map().cells.height), 1 + below(3), 1 + below(4)}, ink);
}

TilesetList& list_in(const DocumentPtr& document) { return dynamic_cast<TilesetList&>(*document); }

Result<int> add_to(const DocumentPtr& document, const TilesetChange& settings) {
    History history(document->map());
    Edit edit = history.begin("Add");
    const Address added = require(edit.add({}, {&kind::tileset}));
    edit.commit();
    const int id = whole(document->records().at(added)["id"]);
    return change_tileset(*document, id, settings).transform([id] { return id; });
}

Result<> remove_from(const DocumentPtr& document, int id) {
    History history(document->map());
    Edit edit = history.begin("Remove");
    return edit.remove(list_in(document).address_of(document->records(), id)).transform([&] { edit.commit(); });
}

}  // namespace

class RpgMakerEditing : public testing::TestWithParam<Engine> {};
INSTANTIATE_TEST_SUITE_P(Engines, RpgMakerEditing, all_engines);

TEST_P(RpgMakerEditing, RandomEditsSurviveSavingAndUndoingThemRestoresTheBytes) {
    for (unsigned seed = 0; seed < 3; ++seed) {
        std::mt19937 random(seed);
        Sketch sketch(GetParam());
        if (GetParam() != Engine::xp) std::fill_n(&sketch.flags[autotile(2, 7)], 48, 0x8f);
        sketch.map_fields = {{"scroll_type", seed}};
        sketch.add_event({2, 2}, {});
        const auto original = sketch.files();
        Easel easel(sketch);
        for (int step = 0; step < 40; ++step) {
            paint_at_random(easel, random, false);
            if (step == 20 && seed > 0) easel.resize({-2, 1, 7, 6});
        }
        easel.set_traits(390, {.blocked = side::all, .bush = true});
        sketch.keep(*easel.document);

        const DocumentPtr saved = sketch.open();
        EXPECT_EQ(saved->map().cells, easel.map().cells);
        EXPECT_EQ(saved->map().traits_of({390}), easel.map().traits_of({390}));
        for (const Layer& layer : easel.map().layers) {
            const Layer& again = *saved->map().layer(layer.id);
            if (layer.cells())
                EXPECT_TRUE(layer.cells()->tiles == again.cells()->tiles &&
                            layer.cells()->values == again.cells()->values)
                    << layer.name << seed;
            else
                EXPECT_EQ(layer.objects()->objects, again.objects()->objects);
        }
        while (easel.history.can_undo()) easel.history.undo();
        const auto files = require(easel.document->encode());
        for (const EncodedFile& file : files) EXPECT_EQ(file.bytes, original.at(sketch.path(file.file.stem())));
    }
}

TEST_P(RpgMakerEditing, AfterAnyStrokesEveryShapeSuitsItsNeighbours) {
    std::mt19937 random(7);
    Easel easel(Sketch(GetParam(), {7, 12}));
    for (int step = 0; step < 80; ++step) {
        paint_at_random(easel, random, true);
        ShapeChooser shapes(GetParam(), layer_named(easel.map(), "0"));
        for (const Cell cell : rectangle_cells(easel.map().cells))
            ASSERT_EQ(shapes.fitted(cell).id(), easel.at("0", cell)) << step << ": " << cell;
    }
}

TEST_P(RpgMakerEditing, SavingAnUndoTakesFlagsBackAndKeepsWhatOthersWrote) {
    const Sketch sketch(GetParam());
    const test::TempFolder folder;
    for (const auto& [path, bytes] : sketch.files()) folder.write(path, bytes);
    const std::string list_path = sketch.path(GetParam() == Engine::vx ? "System" : "Tilesets");
    Easel easel(require(open_document(folder.path(sketch.path("Map001")))));
    const DocumentPtr list = require(open_document(folder.path(list_path)));
    require(change_tileset(*list, 1, {.tiles = {"391"}, .flags = {.bush = true}}));
    require(save(*list));
    const std::string theirs = folder.read(list_path);

    easel.set_traits(390, {.counter = true});
    EXPECT_EQ(require(save(*easel.document)).size(), 2U);
    EXPECT_NE(folder.read(list_path), theirs);
    easel.history.undo();
    require(save(*easel.document));
    EXPECT_EQ(folder.read(list_path), theirs);
}

TEST_P(RpgMakerEditing, AResizeMovesTheStartAndRefusesToCutOffAnEvent) {
    Sketch sketch(GetParam());
    sketch.system_fields = {{"start_map_id", 1}, {"start_x", 1}, {"start_y", 1}};
    sketch.add_event({5, 4}, {});
    Easel easel(sketch);
    easel.resize({-3, 0, 9, 5});
    EXPECT_THAT(sketch.keep(*easel.document), ElementsAre("Map001", "System"));
    EXPECT_EQ(sketch.open()->map().layers.back().objects()->objects, easel.map().layers.back().objects()->objects);
    EXPECT_THAT(easel.edit([](Edit& step) { return step.resize({0, 0, 8, 5}); }).error().message,
                HasSubstr("event EV #1 would lie outside"));
}

TEST_P(RpgMakerEditing, WhatTheFormatCannotHoldIsRefused) {
    Easel easel{Sketch(GetParam())};
    EXPECT_EQ(easel.try_paint("0", {0, 0, 1, 1}, Ink::exact(8192)).error().code, "unknown-tile");
    EXPECT_EQ(easel.try_paint("0", {0, 0, 1, 1}, Ink::exact(1 | Tile::flip_x)).error().code, "cannot-flip");
    const LayerId ground = require(easel.map().find_layer("0"));
    EXPECT_FALSE(easel.edit([](Edit& step) { return step.set_traits(std::array{Tile{390}}, {.platform = true}); }));
    EXPECT_FALSE(easel.edit([&](Edit& step) { return step.set_settings(ground, {.name = "0", .opacity = 0.5}); }));
    EXPECT_FALSE(easel.edit([](Edit& step) { return step.add_tile_layer("more").transform([](LayerId) {}); }));
    EXPECT_FALSE(easel.history.can_undo());
}

TEST(RpgMakerPainting, TheModeChoosesTheLayer) {
    const auto stack = [](int mode, Ink ink) {
        Sketch sketch(Engine::vx_ace, {1, 1});
        sketch.tileset_fields = {{"mode", mode}};
        sketch.data = {1536, 1537, 0, 0};
        Easel easel(sketch);
        easel.paint("0", {0, 0, 1, 1}, ink);
        return std::array{easel.at("0", {}), easel.at("1", {})};
    };
    EXPECT_THAT(stack(1, ink_of(2, 9)), ElementsAre(autotile(2, 9), 0));
    EXPECT_THAT(stack(0, ink_of(2, 9)), ElementsAre(autotile(2, 8), autotile(2, 9)));
    EXPECT_THAT(stack(1, ink_of(2, 12)), ElementsAre(1536, autotile(2, 12)));
    EXPECT_THAT(stack(1, ink_of(1, 2)), ElementsAre(autotile(1, 0), autotile(1, 2)));
}

TEST(RpgMakerPainting, VxLaysTwoKindsOnEachBaseAndRunsItsSecondBaseUpToWalls) {
    Easel easel(Sketch(Engine::vx, {2, 1}));
    easel.paint("0", {0, 0, 1, 1}, ink_of(2, 13));
    EXPECT_EQ(easel.at("0", {}), autotile(2, 11, 24));
    EXPECT_EQ(easel.at("1", {}), autotile(2, 13, 24));
    easel.paint("0", {1, 0, 1, 1}, ink_of(4, 0));
    EXPECT_EQ(easel.at("0", {}), autotile(2, 11, 0));
}

TEST(RpgMakerPainting, OnlyInVxAWallRunsOnIntoAnotherBelowIt) {
    for (const Engine engine : {Engine::vx, Engine::vx_ace}) {
        Easel easel(Sketch(engine, {1, 2}));
        easel.paint("0", {0, 0, 1, 1}, ink_of(4, 8));
        easel.paint("0", {0, 1, 1, 1}, ink_of(3, 8));
        EXPECT_EQ(easel.at("0", {0, 0}), autotile(4, 8, engine == Engine::vx ? 2 : 10));
        EXPECT_EQ(easel.at("0", {0, 1}), autotile(3, 8, 10));
    }
}

TEST(RpgMakerPainting, FrozenShapesAndUnknownBitsStay) {
    Sketch sketch(Engine::vx_ace);
    std::fill_n(sketch.data.begin(), 30, autotile(2, 0));
    sketch.at(0, {4, 1}) = autotile(2, 0, 46);
    sketch.at(3, {2, 1}) = 0x0a30;
    Easel easel(sketch);
    easel.paint("0", {2, 1, 1, 1}, ink_of(1, 0));
    easel.paint("shadow", {2, 1, 1, 1}, Ink::exact(9));
    EXPECT_EQ(easel.at("0", {2, 1}), autotile(1, 0, 46));
    EXPECT_EQ(easel.at("0", {3, 1}), autotile(2, 0, 16));
    EXPECT_EQ(easel.at("0", {3, 2}), autotile(2, 0, 1));
    EXPECT_EQ(easel.at("0", {4, 1}), autotile(2, 0, 46));
    const EncodedFile saved = require(easel.document->encode())[0];
    EXPECT_EQ(DataFile(saved.file, saved.bytes).root()["data"].table().values[3 * 30 + 8], 0x0a39U);
}

TEST(RpgMakerPainting, WallsJoinAsEachEditorJoinsThem) {
    const auto shapes = [](Engine engine) {
        Easel easel{Sketch(engine)};
        easel.paint("0", {0, 1, 1, 2}, ink_of(4, 8));
        easel.paint("0", {1, 2, 1, 2}, ink_of(4, 8));
        return std::array{easel.at("0", {0, 2}) - autotile(4, 8), easel.at("0", {1, 2}) - autotile(4, 8)};
    };
    EXPECT_THAT(shapes(Engine::vx_ace), ElementsAre(8, 7));
    EXPECT_THAT(shapes(Engine::mv), ElementsAre(13, 7));
}

TEST(RpgMakerPainting, WaterRunsIntoAWaterfallWithoutABank) {
    Easel easel(Sketch(Engine::vx_ace, {1, 2}));
    easel.paint("0", {0, 1, 1, 1}, ink_of(1, 4));
    EXPECT_EQ(easel.at("0", {0, 1}), autotile(1, 4, 20));
    easel.paint("0", {0, 0, 1, 1}, ink_of(1, 5));
    EXPECT_EQ(easel.at("0", {0, 1}), autotile(1, 4, 0));
}

TEST(RpgMakerPainting, WallsCastShadowsAndTakeThemAway) {
    for (const Engine engine : {Engine::vx, Engine::vx_ace, Engine::mv}) {
        Easel easel{Sketch(engine)};
        const CellStore<Tile>& shadows = layer_named(easel.map(), "shadow").tiles;
        easel.paint("0", {1, 1, 2, 3}, ink_of(3, 8));
        EXPECT_THAT(shadows.differences({}), ElementsAre(Cell{3, 2}, Cell{3, 3}));
        easel.paint("0", {2, 2, 1, 1}, Ink::eraser());
        EXPECT_THAT(shadows.differences({}), ElementsAre(Cell{2, 2}));
    }
}

TEST(RpgMakerSaving, JsonKeepsItsLayoutAndItsEncoding) {
    Sketch sketch(Engine::mv);
    const auto text = [](const char* tile) {
        return std::string(
                   "\xef\xbb\xbf{\r\n\"autoplayBgm\":false,\"height\":1,\"meta\":{},\"tilesetId\":1,\"width\":1,"
                   "\r\n\"data\":[0, null, ") +
               tile + ", 0, 0, 0]\r\n}";
    };
    sketch.extra[sketch.path("Map001")] = text("0");
    Easel easel(sketch);
    easel.paint("2", {0, 0, 1, 1}, Ink::exact(77));
    EXPECT_EQ(require(easel.document->encode())[0].bytes, text("77"));
}

TEST(RpgMakerTilesets, AddingOneAndRemovingItRestoresTheBytes) {
    for (const Engine engine : {Engine::xp, Engine::vx_ace, Engine::mv}) {
        Sketch sketch(engine);
        const std::string original = sketch.files().at(sketch.path("Tilesets"));
        DocumentPtr document = sketch.open("Tilesets");
        const std::string slot = list_in(document).slot_names()[1];
        EXPECT_EQ(add_to(document, {.name = "숲", .sheets = {{slot, "Graphics\\Moss.PNG"}}}), 2);
        sketch.keep(*document);

        document = sketch.open("Tilesets");
        const TilesetSummary added = list_in(document).tilesets().at(1);
        EXPECT_EQ(added.name, "숲");
        EXPECT_EQ(added.sheets[1], "Moss");
        EXPECT_NE(document->map().tilesets[1].tileset->traits_of(0).pass, 0);
        require(remove_from(document, 2));
        EXPECT_EQ(require(document->encode())[0].bytes, original);
    }
}

TEST(RpgMakerTilesets, RemovingOneFromTheMiddleLeavesABlank) {
    Sketch sketch(Engine::mv);
    DocumentPtr document = sketch.open("Tilesets");
    for (const char* name : {"Two", "Three"}) require(add_to(document, {.name = name}));
    require(remove_from(document, 1));
    require(remove_from(document, 2));
    sketch.keep(*document);
    document = sketch.open("Tilesets");
    const std::vector<TilesetSummary> left = list_in(document).tilesets();
    EXPECT_EQ(left.at(0).sheets[0] + left.at(1).name + left.at(2).name, "Three");
}

TEST(RpgMakerTilesets, ASheetIsStoredWithoutItsFolderAndItsEnding) {
    const DocumentPtr document = Sketch(Engine::vx_ace).open("Tilesets");
    TilesetList& list = list_in(document);
    require(change_tileset(list, 1, {.sheets = {{"A1", "Graphics/Tilesets/Sea.JPG"}, {"A2", "Land v1.2"}}}));
    EXPECT_EQ(list.tilesets().at(0).sheets[0], "Sea");
    EXPECT_EQ(list.tilesets().at(0).sheets[1], "Land v1.2");
}

TEST(RpgMakerTilesets, FlagsAreSetOnTilesRangesAndAutotilesOrNotAtAll) {
    Sketch sketch(Engine::mv);
    sketch.flags.resize(1);
    const DocumentPtr document = sketch.open("Tilesets");
    TilesetList& list = list_in(document);
    require(change_tileset(list, 1, {.tiles = {"3-4", "a2:1", "2050"}, .all_shapes = true, .flags = {.ladder = true}}));
    EXPECT_EQ(
        change_tileset(list, 1, {.name = "Lost", .tiles = {"5", "A2:32"}, .flags = {.ladder = true}}).error().code,
        "unknown-tile");
    EXPECT_EQ(change_tileset(list, 2, {.name = "Lost"}).error().code, "unknown-tileset");
    EXPECT_EQ(change_tileset(list, 1, {.tiles = {"5"}, .flags = {.priority = 1}}).error().code, "cannot-save");
    sketch.keep(*document);
    const DocumentPtr map = sketch.open();
    const Tileset& tileset = *map->map().tilesets[0].tileset;
    EXPECT_EQ(std::ranges::count(tileset.traits, true, &Traits::ladder), 2 + 48 + 48);
    EXPECT_TRUE(tileset.traits_of(autotile(2, 1, 47)).ladder);
    EXPECT_EQ(tileset.name, "Field");
}

}  // namespace tw::rpg
