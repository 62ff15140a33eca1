#include <tilewright/game/triggers.hpp>
#include <tilewright/game/walker.hpp>
#include <tilewright/game/world.hpp>
#include <tilewright/nav/objects.hpp>
#include <tilewright/world/history.hpp>

#include <random>
#include <ranges>

#include "support/support.hpp"

namespace tw::world_test {

namespace {

using test::blue;
using test::green;
using test::red;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr EntityId door = 7;

/// A corridor of five green cells of 4x4. Tile 2 is a red wall, and tile 3 the blue picture of the door in cell 2.
Map corridor() {
    Image art({12, 4}, green);
    art.fill({4, 0, 4, 4}, red);
    art.fill({8, 0, 4, 4}, blue);
    Map map = Map::blank({.cell = {4, 4}}, {5, 1});
    Tileset tiles = Tileset::cut("tiles", Sheet::from_image("tiles", art), {4, 4});
    tiles.traits = {{}, {.blocked = side::all}};
    tiles.details[2].properties = {{"locks", "2"}};
    map.add_tileset(std::move(tiles));
    map.add_tile_layer("ground", ".....", ".");
    map.properties = {{"music", "march"}, {"locks", 9}};
    const Object gate{.id = door,
                      .name = "Gate",
                      .type = "wall",
                      .shape = {.position = {9, 0}, .size = {2, 4}},
                      .picture = PlacedTile{{3}, {.position = {-1, 0}}},
                      .properties = {{"speech", Properties{{"greeting", "Halt"}}}},
                      .solid = true};
    const Object slope{.name = "Slope",
                       .shape = {.kind = ShapeKind::polygon, .position = {16, 0}, .points = {{0, 4}, {4, 0}, {4, 4}}}};
    map.add_layer({.name = "things", .content = ObjectLayer{{gate, slope}}, .properties = {{"weight", 2.5}}});
    return map;
}

/// A letter for the colour of each cell.
std::string seen(World& world) {
    DrawList list;
    world.draw(list, {.size = {20, 4}, .center = {10, 2}}, {});
    const Image picture = compose(list);
    std::string letters;
    for (int x = 2; x < 20; x += 4) letters += picture[{x, 2}] == green ? 'g' : picture[{x, 2}] == red ? 'r' : 'b';
    return letters;
}

double walked(const World& world) { return world.walls().move({0, 1, 1, 1}, {18, 0}).box.right(); }
bool has_path(const World& world) { return world.paths().find({0, 0}, {4, 0}).has_value(); }

std::vector<std::string> names(const std::vector<Entity>& entities) {
    return entities | std::views::transform(&Entity::name) | std::ranges::to<std::vector>();
}

TEST(World, ADoorSmallerThanACellOpensAndShutsForCollisionAndPaths) {
    World world = require(World::make(corridor()));
    for (const bool shut : {true, false, true}) {
        EXPECT_TRUE(world.set_solid(door, shut));
        EXPECT_EQ(walked(world), shut ? 9 : 19);
        EXPECT_EQ(has_path(world), !shut);
    }
}

TEST(World, AnObjectTakesItsPictureAndItsSolidityAlong) {
    World world = require(World::make(corridor()));
    EXPECT_EQ(seen(world), "ggbgg");
    world.move(door, {13, 0});
    EXPECT_EQ(seen(world), "gggbg");
    EXPECT_EQ(walked(world), 13);
    EXPECT_TRUE(world.remove(door));
    EXPECT_FALSE(world.remove(door));
    EXPECT_EQ(seen(world), "ggggg");
    EXPECT_TRUE(has_path(world));
    const EntityId crate = world.add({.box = world.box_of({1, 0}), .tile = {3}, .solid = true});
    EXPECT_EQ(seen(world), "gbggg");
    EXPECT_EQ(walked(world), 4);
    world.set_tile(crate, {2});
    EXPECT_EQ(seen(world), "grggg");
    world.set_visible(crate, false);
    EXPECT_EQ(seen(world), "ggggg");
}

TEST(World, APictureFollowsAShapeThatIsMovedByHand) {
    Map map = corridor();
    map.layers.back().objects()->objects.front().shape.position.x -= 8;
    World world = require(World::make(map));
    EXPECT_EQ(seen(world), "bgggg");
}

TEST(World, APaintedCellReachesDrawingCollisionAndPaths) {
    World world = require(World::make(corridor()));
    world.remove(door);
    EXPECT_TRUE(has_path(world));
    require(world.paint(1, {3, 0}, Ink::exact(2)));
    EXPECT_EQ(seen(world), "gggrg");
    EXPECT_EQ(walked(world), 12);
    EXPECT_FALSE(has_path(world));
    EXPECT_EQ(world.paint(2, {}, Ink::eraser()).error().code, "not-paintable");
    EXPECT_EQ(world.show_layer(99, false).error().code, "unknown-layer");
}

TEST(World, FindsObjectsByIdNameClassPointAndArea) {
    const World world = require(World::make(corridor()));
    EXPECT_EQ(world.find(door).value().name, "Gate");
    EXPECT_EQ(world.find("gate").value().cell, (Cell{2, 0}));
    EXPECT_FALSE(world.find("Moat"));
    EXPECT_THAT(names(world.of_type("Wall")), ElementsAre("Gate"));
    EXPECT_THAT(names(world.in_cell({2, 0})), ElementsAre("Gate"));
    EXPECT_THAT(names(world.at({19.5, 3})), ElementsAre("Slope"));
    EXPECT_THAT(names(world.at({16.5, 1})), ElementsAre());
    EXPECT_THAT(names(world.within({10, 0, 7, 1})), ElementsAre("Gate"));
    EXPECT_THAT(names(world.within({0, 0, 20, 4})), ElementsAre("Gate", "Slope"));
    EXPECT_THAT(names(world.within({5, 0, 4, 4})), ElementsAre());
}

TEST(World, FindsByAreaWhatALookAtEveryObjectFinds) {
    World world = require(World::make(corridor()));
    std::mt19937 random(testing::GTEST_FLAG(random_seed));
    const auto below = [&](unsigned end) { return static_cast<double>(random() % end); };
    const auto any_box = [&] {
        const unsigned most = random() % 8 == 0 ? 300 : 20;
        return RectF{below(120) - 60, below(120) - 60, below(most), below(most)};
    };
    std::vector<EntityId> ids{door};
    for (int round = 0; round < 120; ++round) {
        ids.push_back(world.add({.box = any_box()}));
        world.move(ids[random() % ids.size()], any_box().origin());
        if (round % 3 == 0) world.remove(ids[random() % ids.size()]);

        const RectF area = any_box();
        std::vector<EntityId> expected;
        for (const FoundObject& one : find_objects(world.map(), world.passage().grid()))
            if (touches(one, area)) expected.push_back(one.object->id);
        ASSERT_EQ(world.within(area) | std::views::transform(&Entity::id) | std::ranges::to<std::vector>(), expected);
    }
}

TEST(World, PropertiesAreTypedAndInherited) {
    const World world = require(World::make(corridor()));
    const Entity gate = world.find(door).value();
    EXPECT_EQ(gate.get("locks", 0), 2);
    EXPECT_EQ(gate.get("Weight", 0.0), 2.5);
    EXPECT_EQ(gate.get("music", ""), "march");
    EXPECT_EQ(gate.get("music", 4), 4);
    EXPECT_EQ(gate.get("speech.greeting", "..."), "Halt");
    EXPECT_TRUE(gate.get("absent", true));
    EXPECT_EQ(property(world.map(), world.map().layers[1].objects()->objects[1], "locks", 0), 9);
    EXPECT_EQ(property(world.map(), Tile{3}, "locks", 0), 2);
}

TEST(World, TriggersSignalOnceOnEnteringAndOnLeaving) {
    World world = require(World::make(corridor()));
    Triggers triggers;
    std::string log;
    Scheduler scheduler;
    Scripts scripts(scheduler);
    const auto listen = [](Signal<Entity>& signal, std::string& out, char mark) -> Script<> {
        for (;;) {
            const Entity entity = co_await signal;
            out += mark + entity.name;
        }
    };
    scripts.start(listen(triggers.entered, log, '+'));
    scripts.start(listen(triggers.left, log, '-'));
    for (const double x : {0.0, 9.0, 9.5, 19.0, 10.0}) triggers.update(world, {x, 2, 1, 1});
    world.remove(door);
    EXPECT_EQ(triggers.update(world, {10, 2, 1, 1}).size(), 1U);
    EXPECT_EQ(log, "+Gate-Gate+Slope-Slope+Gate-Gate");
}

TEST(World, AfterAnyChangesItIsWhatItsMapSaysAndWhatItsSavedGameGives) {
    const test::TempFolder folder;
    World world = require(World::make(corridor()));
    std::vector<EntityId> ids{door};
    std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): the test must repeat
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    for (int step = 0; step < 150; ++step) {
        const EntityId id = ids[below(ids.size())];
        const RectF box{below(38) / 2.0, 0, 1.0 + below(4), 4};
        switch (below(6)) {
            case 0: ids.push_back(world.add({.box = box, .tile = {3}, .solid = below(2) == 0})); break;
            case 1: world.remove(id); break;
            case 2: world.set_solid(id, below(2) == 0); break;
            case 3: require(world.paint(1, {below(5), 0}, Ink::exact(below(4) == 0 ? 2 : 1))); break;
            default: world.move(id, box.origin());
        }
        const Collision fresh = require(Collision::make(world.map()));
        ASSERT_EQ(world.walls().obstacles().size(), fresh.obstacles().size()) << step;
        for (int x = 0; x < 5; ++x) ASSERT_TRUE(world.passage().at({x, 0}) == fresh.passage().at({x, 0})) << step;
        if (step % 10 != 9) continue;
        const std::string picture = seen(world);
        const std::vector<Layer> layers = world.map().layers;
        require(world.save(folder.path("slot")));
        require(world.load(folder.path("slot")));
        ASSERT_TRUE(world.map().layers == layers) << step;
        ASSERT_EQ(seen(world), picture);
    }
}

const std::string village = test::source_path("examples/village/Data/Map001.rvdata2");

TEST(World, ALinkLeadsToAnotherMapAndTheFirstKeepsItsChanges) {
    World world = require(World::open(village));
    const Passage* passage = &world.passage();
    world.remove(world.find("Sign").value().id);
    EXPECT_EQ(require(world.follow({"Map002.rvdata2", {8, 10}})), (Cell{8, 10}));
    EXPECT_EQ(passage->bounds().width, 17);
    EXPECT_THAT(world.follow({"Map009.rvdata2"}).error().message, HasSubstr("Map009"));
    EXPECT_TRUE(world.find("Baker"));
    require(world.follow({"../Data/map001.rvdata2", {15, 6}}));
    EXPECT_EQ(world.map_path(), "Map001.rvdata2");
    EXPECT_FALSE(world.find("Sign"));
}

TEST(SavedGame, OneOfVersion1StillOpens) {
    World world = require(World::open(village));
    const Properties values = require(world.load(test::source_path("tests/game/saved/version-1.save")));
    EXPECT_EQ(property(values, "gold", 0), 12);
    EXPECT_EQ(property(values, "hero", ""), "Zoé");
    EXPECT_EQ(world.map_path(), "Map002.rvdata2");
    EXPECT_EQ(world.find("Baker").value().cell, (Cell{6, 5}));
    require(world.follow({"Map001.rvdata2"}));
    EXPECT_FALSE(world.find("Sign"));
    EXPECT_EQ(world.find("Barrel").value().get("apples", 0), 3);
    EXPECT_FALSE(world.passage().at({9, 8}).is_open());
    const Layer& layer = *world.map().layer(require(world.map().find_layer("2")));
    EXPECT_EQ(layer.cells()->tiles.at({2, 9}).id(), 6U);
    EXPECT_FALSE(world.map().layer(require(world.map().find_layer("shadow")))->visible);
    EXPECT_GT(world.add({}), world.find("Barrel").value().id);
}

TEST(SavedGame, OneThatCannotBeReadSaysWhyAndChangesNothing) {
    const test::TempFolder folder;
    World world = require(World::make(corridor()));
    world.remove(door);
    const std::string start = R"({"tilewright_saved_game":1,"map":"map","next_id":1,"values":{},"changes":)";
    for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
             {"{}", "not a saved game"},
             {R"({"tilewright_saved_game":2})", "version 2"},
             {start, "slot:1"},
             {start + "4}", "\"changes\" is missing or damaged"},
             {start + R"({"cave":[]}})", "the map cave"},
             {start + R"({"map":[{"at":["objects:added objects"],"add":{"id":7}}]}})", "two objects have the id 7"},
             {start + R"({"map":[{"at":["layer:roof"],"cells":[]}]}})", "layer \"roof\""},
             {start + R"({"map":[{"at":["layer:ground"],"cells":[[0,0,99,1]]}]}})", "makes no sense"}}) {
        EXPECT_THAT(to_string(world.load(folder.write("slot", text)).error()), HasSubstr(reason));
        EXPECT_FALSE(world.find(door));
    }
}

TEST(SavedGame, ReplacesOnlyAnotherSavedGame) {
    const test::TempFolder folder;
    const World world = require(World::make(corridor()));
    EXPECT_TRUE(world.save(folder.path("saves/slot")));
    EXPECT_TRUE(world.save(folder.path("saves/slot"), {{"gold", 1}}));
    EXPECT_EQ(world.save(folder.write("notes.txt", "mine")).error().code, "file-in-the-way");
    EXPECT_EQ(folder.read("notes.txt"), "mine");
}

}  // namespace

}  // namespace tw::world_test
