#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/merge.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>
#include <tilewright/world/merge.hpp>

#include "celeste_fixtures.hpp"
#include "formats/format.hpp"
#include "laws.hpp"

namespace tw::celeste::fixtures {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Two rooms side by side, with something of every kind.
MapTree two_rooms() {
    MapTree tree{"test"};
    Element& first = add_room(tree, "a-1", {0, 0, 6, 4}, "a00000\n000000\n000000\naaaaab", "0a");
    add_child(first, "entities", "player").set("id", 0).set("x", 8).set("y", 24);
    Element& mover = add_child(first, "entities", "Other/Mover");
    mover.set("id", 4).set("x", 16).set("y", 8).set("width", 16).set("speed", 0.5).set("nextRoom", "a-2");
    mover.children.emplace_back(Element{"node"}).set("x", 40).set("y", 8);
    add_child(first, "entities", "conditionBlock").set("id", 5).set("conditionID", "a-2:9");
    add_child(first, "fgdecals", "decal").set("texture", "lamp.png").set("x", 24).set("y", 16).set("scaleX", 1);
    first.ensure_child("fgtiles").set("tileset", "Scenery").set("innerText", "-1,3");
    first.ensure_child("notes").set("text", "kept");
    add_child(add_room(tree, "a-2", {6, 0, 6, 4}, "\n\n\nbbbbbb"), "triggers", "windTrigger")
        .set("id", 9)
        .set("width", 8);
    add_filler(tree, {0, 4, 3, 2});
    Element& style = tree.root.ensure_child("Style");
    add_child(style, "Backgrounds", "parallax").set("texture", "sky").set("only", "a-1,a-2");
    add_child(style, "Backgrounds", "apply").children.emplace_back(Element{"parallax"}).set("only", "a-*");
    add_child(style, "Foregrounds", "snowFg").set("only", "b-*");
    tree.root.ensure_child("meta").ensure_child("mode").set("StartLevel", "a-2");
    return tree;
}

/// A document with an edit under way.
struct Session {
    explicit Session(Files files = mod_with(two_rooms()), std::string_view path = "Maps/test.bin")
        : document(open_in(std::move(files), path)) {}

    Address at(std::string_view path) const { return require(find_record(document->records(), {}, path)); }
    const Record& record(std::string_view path) const { return document->records().at(at(path)); }
    Result<Address> add(std::string_view type, Vec2 position, std::optional<std::string> layer = {}) {
        const Opening opening = require(opening_for(*document, document->map(), type, {0, std::move(layer)}));
        return edit.add(opening.parent, {opening.offer.kind, opening.offer.type, {}, position});
    }
    std::string bytes() const { return require(document->encode()).front().bytes; }
    /// As it is read back.
    Session saved() const { return Session(mod_with({}, {{"Maps/test.bin", bytes()}})); }
    Element saved_room(std::size_t index) const {
        return require(read_map_tree(bytes(), "")).root.child("levels")->children[index];
    }
    std::vector<std::string> notes() const {
        std::vector<std::string> messages;
        for (const Finding& note : edit.notes()) messages.push_back(note.message);
        return messages;
    }

    DocumentPtr document;
    History history{document->map()};
    Edit edit = history.begin("Test");
};

/// The file that merging gives, which must not clash.
std::string merged(const Session& base, const Session& ours, const Session& theirs) {
    const MergedRecords result =
        require(merge_records(*ours.document, base.record("/"), ours.record("/"), theirs.record("/")));
    EXPECT_THAT(result.clashes, IsEmpty());
    return require(ours.document->encode_records(result.draft)).front().bytes;
}

Session rules_session(std::string text) {
    return Session({{"Graphics/Tiles.xml", std::move(text)}}, "Graphics/Tiles.xml");
}

constexpr std::string_view commented_rules =
    "<Data>\r\n\t<!-- rock -->\r\n\t<Tileset id='a' path='rock'>\r\n\t\t<set mask='center' tiles='0,0'/> <!-- core "
    "-->\r\n"
    "\t</Tileset>\r\n\t<Tileset id='b' copy='a' path='ice' ignores='a,c'/>\r\n</Data>\r\n";

}  // namespace

TEST(CelesteObjects, ANewOneHasAFreshIdAndLoennsAttributes) {
    Session map;
    require(map.add("zipMover", {8, 16}));
    require(map.add("cameraOffsetTrigger", {0, 0}));
    const Element room = map.saved_room(0);
    const Element& mover = room.child("entities")->children.back();
    EXPECT_EQ(mover.number("id"), 10);
    EXPECT_EQ(mover.number("width"), 16);
    EXPECT_EQ(mover.text("theme"), "Normal");
    EXPECT_EQ(mover.child("node")->number("y"), 16);
    EXPECT_EQ(room.child("triggers")->child("cameraOffsetTrigger")->number("id"), 11);
}

TEST(CelesteObjects, AHelpersEntityTakesAfterTheOneInTheMap) {
    Session map;
    const Record added = map.document->records().at(require(map.add("Other/Mover", {0, 0})));
    EXPECT_EQ(added.number("speed"), 0.5);
    EXPECT_EQ(added.children().front().number("x"), 24);
    EXPECT_THAT(map.add("strawbery", {}).error().remedy, HasSubstr("strawberry"));
}

TEST(CelesteObjects, ANewBlockIsOfATilesetThatTheMapHas) {
    Session map;
    EXPECT_EQ(map.document->records().at(require(map.add("fallingBlock", {16, 0}))).text("tiletype"), "a");
}

TEST(CelesteObjects, NodesAreAddedOrReplaced) {
    Session map;
    const Address mover = map.at("room:a-1/entity:4");
    require(map.edit.assign(mover, "nodes", "1,2;3,4"));
    require(map.edit.assign(mover, "node", "5,6"));
    EXPECT_EQ(map.saved().record("room:a-1/entity:4/node:#3").number("y"), 6);
    EXPECT_EQ(map.edit.assign(mover, "node", "5").error().code, "bad-value");
}

TEST(CelesteObjects, ANumberKeepsTheWideTypeThatAnotherEditorGaveIt) {
    MapTree tree = two_rooms();
    Element& player = tree.root.ensure_child("levels").children[0].ensure_child("entities").children[0];
    player.attributes[1].type = Stored::int32;
    Session map(mod_with(tree));
    require(map.edit.set(map.at("room:a-1/entity:0"), "x", 9));
    Session again = map.saved();
    require(again.edit.set(again.at("room:a-1/entity:0"), "x", 8));
    EXPECT_EQ(again.bytes(), require(write_map_tree(tree)));
}

TEST(CelesteObjects, ADecalLiesAtItsDepthAmongTheTiles) {
    const Color red = Color::rgb(0xff0000);
    Session map(mod_with(two_rooms(), {{gameplay + "decals/lamp.png", encode_png(Image({8, 8}, red))}}));
    const Address decal = require(map.add("lamp", {4, 4}, "bg decals"));
    EXPECT_EQ(map.document->records().at(decal).text("texture"), "lamp.png");
    EXPECT_NE((render_image(map.document->map())[{4, 4}]), red);
    require(map.edit.set(decal, "depth", -20000));
    EXPECT_EQ((render_image(map.document->map())[{4, 4}]), red);
}

TEST(CelesteRooms, GrowingLeftAndUpShiftsAllThatIsInside) {
    Session map;
    require(map.edit.resize(map.at("room:a-1"), {-2, -1, 8, 5}));
    const Element room = map.saved_room(0);
    EXPECT_EQ(room.number("x"), -16);
    EXPECT_EQ(room.number("height"), 40);
    EXPECT_EQ(room.child("fgtiles")->text("innerText"), "\n-1,-1,-1,3");
    EXPECT_EQ(room.child("entities")->children[1].child("node")->number("x"), 56);
    EXPECT_EQ(room.child("fgdecals")->children[0].number("y"), 24);
    EXPECT_EQ(room.child("notes")->text("text"), "kept");
    EXPECT_TRUE(layer_of(*map.document).cells()->values == layer_of(*Session().document).cells()->values);
}

TEST(CelesteRooms, ShrinkingLeavesNoTextOverTheNeighbour) {
    Session map;
    require(map.edit.set_size(map.at("room:a-1"), {24, 32}));
    EXPECT_EQ(map.saved_room(0).child("solids")->text("innerText"), "a\n\n\naaa");
}

TEST(CelesteRooms, TheyKeepToTheGridAndToNamesOfTheirOwn) {
    Session map;
    EXPECT_THAT(map.edit.set_position(map.at("room:a-1"), {4, 0}).error().message, HasSubstr("multiple of 8"));
    EXPECT_FALSE(map.edit.rename(map.at("room:a-1"), "lvl_a-2"));
    EXPECT_THAT(map.edit.assign(map.at("room:a-1"), "darc", "true").error().remedy, HasSubstr("dark"));
    EXPECT_EQ(map.bytes(), require(write_map_tree(two_rooms())));
}

TEST(CelesteRooms, WhatNamesARoomFollowsItsNewName) {
    Session map;
    require(map.edit.rename(map.at("room:a-2"), "b-1"));
    const Session saved = map.saved();
    EXPECT_EQ(saved.record("/").text("meta/mode/StartLevel"), "b-1");
    EXPECT_EQ(saved.record("background:#1").text("only"), "a-1,b-1");
    EXPECT_EQ(saved.record("background:#2/background").text("only"), "a-*,b-1");
    EXPECT_EQ(saved.record("foreground").text("exclude"), "b-1");
    EXPECT_EQ(saved.record("room:a-1/entity:5").text("conditionID"), "b-1:9");
    EXPECT_THAT(map.notes(), ElementsAre(HasSubstr("the nextRoom of entity Other/Mover #4 still names")));
}

TEST(CelesteRooms, ARemovedRoomLeavesTheListsAndTheStart) {
    Session map;
    require(map.edit.remove(map.at("room:a-2")));
    EXPECT_EQ(map.record("/").text("meta/mode/StartLevel"), "");
    EXPECT_EQ(map.record("background:#1").text("only"), "a-1");
}

TEST(CelesteRooms, ACopyHasItsOwnNameAndIds) {
    Session map;
    const Record room = map.record("room:a-1");
    require(map.edit.set_position(require(map.edit.add_copies({}, {&room, 1})).front(), {0, -32}));
    const Session saved = map.saved();
    EXPECT_EQ(saved.record("room:a-1-2/entity:11").number("speed"), 0.5);
    EXPECT_EQ(layer_of(*saved.document).cells()->values.at({5, -1}), 'b');
}

TEST(CelesteSettings, MetadataIsSetByItsOwnNamesAndLayersKeepTheirIds) {
    MapTree tree;
    add_room(tree, "only", {0, 0, 2, 2}, "a");
    Session map(mod_with(tree));
    const LayerId fg = layer_of(*map.document).id;
    require(map.edit.assign({}, "Music", "event:/music/lvl1/main"));
    require(map.edit.assign({}, "color", "102030"));
    EXPECT_THAT(to_string(map.edit.assign({}, "StartLevel", "other").error()), HasSubstr("only"));
    require(map.edit.add({}, {&Session().record("background:#1").kind(), "parallax"}));
    EXPECT_EQ(map.document->map().background, Color::rgb(0x102030));
    EXPECT_EQ(layer_of(*map.document).id, fg);
    const Element root = require(read_map_tree(map.bytes(), "")).root;
    EXPECT_EQ(root.child("meta")->child("mode")->child("audiostate")->text("Music"), "event:/music/lvl1/main");
    EXPECT_EQ(root.child("Style")->child("Backgrounds")->child("parallax")->text("only"), "*");
}

TEST(CelesteNewMap, ItCanBeEnteredAndUsesItsModsRules) {
    Files files{{"mod/Graphics/me/ForegroundTiles.xml", rules_with()},
                {"mod/" + gameplay + "tilesets/sheet.png", numbered_sheet()}};
    const File root = File::in_memory(files);
    Loader loader;
    for (const EncodedFile& made :
         celeste_format().blank({root.find("mod")->child("Maps").child("first.bin"), {40, 23}}, loader))
        files[made.file.path_from(root)] = made.bytes;
    EXPECT_THAT(files["mod/everest.yaml"], HasSubstr(R"(Name: "mod")"));
    const DocumentPtr document = open_in(files, "mod/Maps/first.bin");
    EXPECT_THAT(document->check(), IsEmpty());
    EXPECT_EQ(layer_of(*document, "entities").objects()->objects.at(0).shape.position, (Vec2{24, 168}));
    EXPECT_EQ(layer_of(*document).cells()->values.at({3, 21}), 'a');
}

TEST(CelesteRuleRecords, EditsKeepCommentsAndLayoutAndIdsFollow) {
    Session rules = rules_session(std::string(commented_rules));
    const Address rock = require(rules.edit.rename(rules.at("tileset:a"), "r"));
    require(rules.edit.add(rock, {&rules.record("tileset:r/set").kind(), {}, "padding"}));
    EXPECT_EQ(rules.bytes(),
              "<Data>\r\n\t<!-- rock -->\r\n\t<Tileset id='r' path='rock'>\r\n\t\t<set mask='center' tiles='0,0'/> "
              "<!-- core -->\r\n"
              "\t\t<set mask=\"padding\" tiles=\"0,0\"/>\r\n\t</Tileset>\r\n\t<Tileset id='b' copy='r' path='ice' "
              "ignores='r,c'/>\r\n</Data>\r\n");
}

TEST(CelesteRuleRecords, AnEditThatTheGameWouldRefuseIsRefused) {
    Session rules = rules_session(std::string(commented_rules));
    EXPECT_EQ(rules.edit.assign(rules.at("tileset:a/set"), "tiles", "0,0;").error().code, "bad-tiles");
    EXPECT_EQ(rules.edit.remove(rules.at("tileset:a")).error().code, "bad-copy");
    EXPECT_EQ(rules.bytes(), commented_rules);
}

TEST(CelesteLaws, RandomEditsAndMergesHoldForEveryKindOfFile) {
    const File mod = File::in_memory(mod_with(
        two_rooms(), {{"Graphics/Tiles.xml", std::string(commented_rules)},
                      {"Graphics/AnimatedTiles.xml", R"(<Data><sprite name="grass" path="grass" delay="0.2"/></Data>)"},
                      {"DecalRegistry.xml", R"(<decals><decal path="lamp"><depth value="5"/></decal></decals>)"}}));
    for (const char* path :
         {"Maps/test.bin", "Graphics/Tiles.xml", "Graphics/AnimatedTiles.xml", "DecalRegistry.xml"}) {
        SCOPED_TRACE(path);
        test::expect_edits_hold(*mod.find(path));
        test::expect_merges_hold(*mod.find(path));
    }
}

TEST(CelesteMerging, OneSideGrowsAndRenamesARoomWhileTheOtherWorksInIt) {
    Session ours;
    require(ours.edit.resize(require(ours.edit.rename(ours.at("room:a-1"), "start")), {-2, 0, 8, 4}));
    require(ours.add("refill", {0, 0}));
    Session theirs;
    require(theirs.edit.paint(layer_of(*theirs.document).id, {3, 1}, Ink::exact('b')));
    require(theirs.add("key", {32, 24}));
    require(theirs.edit.assign(theirs.at("room:a-1/entity:5"), "conditionID", "a-1:10"));
    require(theirs.edit.assign(theirs.at("foreground"), "only", "a-1"));

    const Session result(mod_with({}, {{"Maps/test.bin", merged(Session(), ours.saved(), theirs.saved())}}));
    EXPECT_EQ(result.record("room:start/layer:fg").cells().at({5, 1}), 'b');
    EXPECT_EQ(result.record("room:start/entity:10").text("_name"), "refill");
    EXPECT_EQ(result.record("room:start/entity:11").number("x"), 48);
    EXPECT_EQ(result.record("room:start/entity:5").text("conditionID"), "start:11");
    EXPECT_EQ(result.record("foreground").text("only"), "start");
}

TEST(CelesteMerging, RuleFilesMergeWithinALineAndKeepBothSidesComments) {
    const auto changed = [](std::string text, std::string_view from, std::string_view to) {
        return text.replace(text.find(from), from.size(), to);
    };
    const std::string base(commented_rules);
    const std::string ours = changed(base, "path='ice'", "path='glass'");
    const auto their_way = [&](const std::string& text) {
        return changed(changed(changed(text, "a,c", "*"), "rock -->", "stone -->"), "</Data>",
                       "\t<!-- new -->\r\n\t<Tileset id=\"c\" copy=\"a\" path=\"x\"/>\r\n</Data>");
    };
    EXPECT_EQ(merged(rules_session(base), rules_session(ours), rules_session(their_way(base))), their_way(ours));
}

TEST(CelesteManifest, MergesAcrossLineEndsAndKeepsOurs) {
    const File folder = File::in_memory({{"base/everest.yaml", "- Name: A\n  Version: 1.0.0\n"},
                                         {"ours/everest.yaml", "- Name: B\r\n  Version: 1.0.0\r\n"},
                                         {"theirs/everest.yaml", "- Name: A\n  Version: 1.1.0\n"}});
    const Merged both = require(merge_files(*folder.find("base/everest.yaml"), *folder.find("ours/everest.yaml"),
                                            *folder.find("theirs/everest.yaml")));
    EXPECT_THAT(both.clashes, testing::IsEmpty());
    EXPECT_EQ(both.bytes, "- Name: B\r\n  Version: 1.1.0\r\n");
}

}  // namespace tw::celeste::fixtures
