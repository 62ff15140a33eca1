#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>
#include <tilewright/world/revision.hpp>

#include "support/random_edits.hpp"
#include "support/support.hpp"

namespace tw::records_test {

namespace {

using testing::HasSubstr;

Map village() {
    Map map = Map::blank({}, {40, 3});
    map.add_tileset(Tileset::cut("tiles", Sheet::from_image("tiles", Image({64, 16})), {16, 16}));
    map.add_tile_layer("ground", {{1, 2, 3}, {4}});
    map.add_layer({.name = "things",
                   .content = ObjectLayer{{{.id = 4,
                                            .name = "Door",
                                            .shape = {.position = {16, 0}},
                                            .picture = PlacedTile{{2}, {.position = {0, -8}}}}}}});
    return map;
}

const std::vector<Object>& things(const Map& map) {
    return map.layer(require(map.find_layer("things")))->objects()->objects;
}

TEST(Records, AnObjectMovesWithItsPictureAndBack) {
    Map map = village();
    History history(map);
    const Address door = require(find_object(history.source(), map, "4"));
    Edit edit = history.begin("Move");
    require(edit.set_position(door, {40, 8}));
    edit.commit();
    EXPECT_EQ(things(map)[0].shape.position, (Vec2{40, 8}));
    EXPECT_EQ(things(map)[0].anchor(), (Vec2{40, 0}));
    history.undo();
    EXPECT_TRUE(things(map) == things(village()));
}

TEST(Records, ANewObjectHasAFreshIdAndTypedProperties) {
    Map map = village();
    History history(map);
    const Opening opening = require(opening_for(history.source(), map, "Chest"));
    Edit edit = history.begin("Add");
    const Address chest = require(edit.add(opening.parent, {opening.offer.kind, "Chest", "Loot", Vec2{8, 8}}));
    for (const auto& [key, text] : {std::pair("gold", "12"), {"code", "007"}, {"locked", "true"}})
        require(edit.assign(chest, key, text));
    const Object& added = things(map)[1];
    EXPECT_EQ(added.id, 5);
    EXPECT_EQ(added.type, "Chest");
    EXPECT_EQ(added.properties, (Properties{{"gold", 12}, {"code", "007"}, {"locked", true}}));
}

TEST(Records, AWrongNameOrValueListsTheRightOnes) {
    Map map = village();
    History history(map);
    EXPECT_THAT(find_object(history.source(), map, "9").error().remedy, HasSubstr("4 Door"));
    EXPECT_THAT(find_record(history.source().records(), {}, "layer:sky").error().remedy, HasSubstr("layer:ground"));
    const Address ground = require(find_record(history.source().records(), {}, "layer:ground"));
    Edit edit = history.begin("Set");
    EXPECT_THAT(edit.assign(ground, "colour", "red").error().remedy, HasSubstr("name, visible, locked, opacity"));
    EXPECT_EQ(edit.assign(ground, "visible", "maybe").error().message, "visible takes true or false, not \"maybe\"");
}

TEST(Records, SeveralChangesFailAsOne) {
    Map map = village();
    History history(map);
    const Address door = require(find_object(history.source(), map, "Door"));
    Edit edit = history.begin("Both");
    EXPECT_FALSE(edit.change([&](Draft& /*draft*/) {
        require(edit.set_position(door, {1, 1}));
        require(edit.assign(door, "x", "left"));
    }));
    edit.commit();
    EXPECT_FALSE(history.can_undo());
    EXPECT_EQ(history.source().records().at(door).number("x"), 16);
}

TEST(History, StepsOfOneGestureAreUndoneAsOne) {
    Map map = village();
    History history(map);
    const Address door = require(find_object(history.source(), map, "4"));
    for (const auto& [x, gesture] : {std::pair(17, "drag"), {18, "drag"}, {19, "nudge"}, {20, "nudge"}}) {
        Edit edit = history.begin("Move");
        require(edit.set(door, "x", x));
        edit.commit(gesture);
    }
    history.undo();
    EXPECT_EQ(things(map)[0].shape.position.x, 18);
    history.undo();
    EXPECT_EQ(things(map)[0].shape.position.x, 16);
    EXPECT_FALSE(history.can_undo());
}

TEST(History, ForgetsItsOldestStepsPastItsBudget) {
    Map map = village();
    History history(map, 4000);
    for (int x = 0; x < 40; ++x) {
        Edit edit = history.begin("Paint");
        require(edit.paint(1, Cell{x, 2}, Ink::exact(1)));
        edit.commit();
    }
    int undone = 0;
    while (history.undo()) ++undone;
    EXPECT_THAT(undone, testing::AllOf(testing::Gt(1), testing::Lt(40)));
    EXPECT_EQ(map.layers[0].cells()->tiles.at({39 - undone, 2}), Tile{1});
    EXPECT_EQ(map.layers[0].cells()->tiles.at({40 - undone, 2}), Tile{});
    EXPECT_NE(history.revision(), 0U);
}

TEST(History, WithNoBudgetAnEditStillTakesItselfBack) {
    Map map = village();
    History history(map, 0);
    {
        Edit edit = history.begin("Script");
        require(edit.paint(1, Cell{0, 0}, Ink::exact(4)));
        require(edit.remove_layer(2));
    }
    EXPECT_EQ(map.layers[0].cells()->tiles.at({0, 0}), Tile{1});
    EXPECT_TRUE(things(map) == things(village()));
}

TEST(Delta, TheOneBetweenTwoVersionsTurnsEachIntoTheOther) {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        Map map = village();
        History history(map);
        const Record first = history.source().records().at({});
        test::RandomEditor editor(seed, false);
        Edit edit = history.begin("Random");
        for (int i = 0; i < 25; ++i) editor.edit(edit);
        const Record last = history.source().records().at({});

        Draft draft(history.source(), first);
        draft.become({}, last);
        ASSERT_TRUE(draft.at({}) == last) << "seed " << seed;
        for (Change& change : inverse(draft.take_log())) draft.apply(std::move(change));
        ASSERT_TRUE(draft.at({}) == first) << "seed " << seed;
    }
}

}  // namespace

}  // namespace tw::records_test
