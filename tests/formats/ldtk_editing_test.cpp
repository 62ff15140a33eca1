#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/formats/blank.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>
#include <tilewright/world/merge.hpp>

#include "laws.hpp"
#include "support/support.hpp"

namespace tw::ldtk::editing_tests {

namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Settings = std::vector<std::pair<std::string, std::string>>;

/// Edits a file by the paths that users type.
class Author {
public:
    explicit Author(const std::string& path) : document(require(open_document(path))), history(document->map()) {}

    Address at(std::string_view path) const { return require(find_record(document->records(), {}, path)); }
    std::string iid(const Address& address) const { return document->records().at(address).key(); }

    template <class Work>
    auto edit(Work work) {
        Edit step = history.begin("Edit");
        auto result = work(step);
        step.commit();
        return result;
    }

    Result<Address> set(const Address& address, std::string_view key, std::string_view text) {
        return edit([&](Edit& step) { return step.assign(address, key, text); });
    }
    Result<> remove(const Address& address) {
        return edit([&](Edit& step) { return step.remove(address); });
    }
    Address add(std::string_view parent, std::string_view kind, const std::string& type,
                const Settings& settings = {}) {
        const std::vector<Offer> offers = document->offers(document->records(), at(parent));
        const Offer& offer = *std::ranges::find(offers, kind, [](const Offer& other) { return other.kind->name; });
        const Address added = require(edit([&](Edit& step) { return step.add(at(parent), {offer.kind, type}); }));
        for (const auto& [key, text] : settings) require(set(added, key, text));
        return added;
    }
    void paint(std::string_view layer, Cell cell, std::string_view number) {
        const Layer& own = *document->map().layer(require(document->map().find_layer(layer, 0)));
        const Ink ink = Ink::exact(*rules_of(*own.cells()).parse(number));
        require(edit([&](Edit& step) { return step.paint(own.id, own.cells()->bounds.origin() + cell, ink); }));
    }
    std::string text() const { return require(document->encode()).front().bytes; }
    std::string json(std::string_view pointer) const { return test::json_at(text(), pointer).value_or("nothing"); }

    DocumentPtr document;
    History history;
};

/// Its layers are Ground, Entities and Collisions, and its level has 12x8 cells of 2 pixels.
class LdtkEditing : public testing::Test {
protected:
    LdtkEditing() {
        folder.write("art.png", encode_png(test::picture({"rrggbbyy", "rrggbb.y"})));
        Loader loader;
        require(save_encoded(require(blank_map_files({File::at(path), {12, 8}, {}, Size{2, 2}}, loader))));
        Author author(path);
        author.add("", "tileset", "art.png");
        author.add("", "layerdef", "Tiles", {{"identifier", "Ground"}});
        require(author.set(author.at("layerdef:Collisions"), "tileset", "art"));
        author.add("layerdef:Collisions", "group", "", {{"name", "Walls"}});
        author.add("layerdef:Collisions/group", "rule", "", {{"match", ". !1 . / . 1 . / . . ."}, {"tiles", "1"}});
        author.add("layerdef:Collisions/group", "rule", "", {{"match", "1"}, {"tiles", "0,2"}});
        author.add("", "enum", "", {{"identifier", "Item"}, {"names", "Key,Coin"}});
        require(author.set(author.at("entitydef:Player"), "exportToToc", "true"));
        author.add("", "entitydef", "", {{"identifier", "Door"}, {"resizableX", "true"}, {"tile", "art:2"}});
        author.add("entitydef:Door", "field", "EntityRef", {{"identifier", "to"}});
        author.add("entitydef:Door", "field", "Enum.Item", {{"identifier", "needs"}});
        author.add("entitydef:Door", "field", "Array<Point>", {{"identifier", "route"}});
        author.add("entitydef:Door", "field", "Int", {{"identifier", "cost"}, {"default", "3"}, {"max", "9"}});
        player = author.add(entities, "entity", "Player", {{"x", "4"}, {"y", "6"}});
        door =
            author.add(entities, "entity", "Door", {{"x", "20"}, {"to", author.iid(player)}, {"route", R"(["1,2"])"}});
        for (int x = 0; x < 12; ++x) author.paint("Collisions", {x, 7}, "1");
        author.paint("Ground", {3, 3}, "3x");
        require(save(*author.document));
    }

    /// Moves the level into a file of its own, as LDtk's option does.
    void make_external() const {
        std::string text = folder.read("game.ldtk");
        const std::string level = *test::json_at(text, "/levels/0");
        text = *test::json_at(text);
        const auto swap = [&](const std::string& from, const std::string& to) {
            text.replace(text.rfind(from), from.size(), to);
        };
        swap(*test::json_at(level, "/layerInstances"), "null");
        swap(R"("externalRelPath":null)", R"("externalRelPath":"game/Level_0.ldtkl")");
        swap(R"("externalLevels":false)", R"("externalLevels":true)");
        folder.write("game.ldtk", text);
        folder.write("game/Level_0.ldtkl", level);
    }

    /// Both start from the saved project. The result is saved in its place.
    std::vector<Clash> merge(const Author& ours, const Author& theirs) const {
        const File file = require(File::open(path));
        const auto reread = [&](const Author& side) { return require(Loader().open(file, side.text())); };
        const DocumentPtr own = reread(ours);
        MergedRecords merged = require(merge_records(*own, require(open_document(path))->records().at({}),
                                                     own->records().at({}), reread(theirs)->records().at({}), {}));
        folder.write("game.ldtk", require(own->encode_records(merged.draft)).front().bytes);
        return std::move(merged.clashes);
    }

    static constexpr const char* entities = "level:#1/layer:Entities";
    test::TempFolder folder;
    std::string path = folder.path("game.ldtk");
    Address player;
    Address door;
};

TEST_F(LdtkEditing, AProjectMadeFromNothingHasAllThatGamesRead) {
    const Author author(path);
    EXPECT_THAT(author.document->check(), IsEmpty());
    EXPECT_EQ(author.json("/levels/0/layerInstances/0/gridTiles"),
              R"([{"px":[6,6],"src":[6,0],"f":1,"t":3,"d":[39],"a":1}])");
    EXPECT_EQ(author.json("/levels/0/layerInstances/2/autoLayerTiles/11/px"), "[22,14]");
    EXPECT_EQ(author.json("/defs/tilesets/0/cachedPixelData/opaqueTiles"), "1110");
    const std::string own = "/levels/0/layerInstances/1/entityInstances/1";
    EXPECT_EQ(author.json(own + "/__grid"), "[10,0]");
    EXPECT_EQ(author.json(own + "/__tile/x"), "4");
    EXPECT_EQ(author.json(own + "/fieldInstances/0/__value/levelIid"), author.json("/levels/0/iid"));
    EXPECT_EQ(author.json(own + "/fieldInstances/2/__value"), R"([{"cx":1,"cy":2}])");
    EXPECT_EQ(author.json(own + "/fieldInstances/3/__value"), "3");
    EXPECT_EQ(author.json(own + "/fieldInstances/3/realEditorValues"), "[]");
    EXPECT_EQ(author.json("/toc/0/instancesData/0/worldY"), "6");
}

TEST_F(LdtkEditing, AnyEditsAreSavedReadBackAndUndone) { test::expect_edits_hold(path, {.seeds = 6}); }

TEST_F(LdtkEditing, TheSameHoldsWithExternalLevelsAndForOneAlone) {
    make_external();
    test::expect_edits_hold(path, {.seeds = 3});
    test::expect_edits_hold(folder.path("game/Level_0.ldtkl"), {.seeds = 2});
    test::expect_merges_hold(folder.path("game/Level_0.ldtkl"), {.seeds = 2});
}

TEST_F(LdtkEditing, MergesKeepTheirLaws) { test::expect_merges_hold(path); }

TEST_F(LdtkEditing, PaintingBackInALaterRunRestoresEveryByte) {
    const std::string before = folder.read("game.ldtk");
    for (const char* value : {"1", "0"}) {
        Author author(path);
        author.paint("Collisions", {5, 6}, value);
        require(save(*author.document));
        EXPECT_THAT(require(open_document(path))->check(), IsEmpty());
        EXPECT_EQ(folder.read("game.ldtk") == before, *value == '0');
    }
}

TEST_F(LdtkEditing, AChangedOrReorderedRuleRunsEverywhere) {
    Author author(path);
    const std::string tile = "/levels/0/layerInstances/2/autoLayerTiles/0/t";
    require(author.set(author.at("layerdef:Collisions/group/rule:#2"), "tiles", "3"));
    EXPECT_EQ(author.json(tile), "1");
    require(author.edit([&](Edit& step) { return step.reorder(author.at("layerdef:Collisions/group/rule:#2"), -1); }));
    EXPECT_EQ(author.json(tile), "3");
    require(author.set(author.at("layerdef:Collisions/group"), "active", "false"));
    EXPECT_EQ(author.json(tile), "nothing");
    EXPECT_THAT(author.set(author.at("layerdef:Collisions/group/rule:#1"), "match", "1 1").error().message,
                HasSubstr("not 2"));
}

TEST_F(LdtkEditing, RunningAllRulesRenewsOnlyStaleLayers) {
    const std::string fresh = folder.read("game.ldtk");
    std::string stale = fresh;
    folder.write("game.ldtk", stale.replace(stale.rfind(R"("px": [22,14])"), 13, R"("px": [21,14])"));
    Author author(path);
    EXPECT_EQ(author.text(), stale);
    EXPECT_TRUE(author.edit([&](Edit& step) { return require(author.document->run_rules(step, {})); }));
    EXPECT_EQ(author.text(), fresh);
}

TEST_F(LdtkEditing, AWrongValueIsRefusedWithTheRightOnes) {
    Author author(path);
    EXPECT_THAT(author.set(door, "needs", "Gem").error().remedy, HasSubstr("Key, Coin"));
    EXPECT_THAT(author.set(door, "cost", "10").error().message, HasSubstr("at most 9"));
    EXPECT_THAT(author.set(door, "to", "nobody").error().message, HasSubstr("no entity"));
    EXPECT_THAT(author.set(door, "height", "9").error().message, HasSubstr("cannot be set"));
    EXPECT_THAT(author.set(author.at("level"), "identifier", "2 rooms").error().remedy, HasSubstr("_2_rooms"));
    EXPECT_THAT(author.remove(author.at("tileset")).error().remedy, HasSubstr("Ground"));
    EXPECT_THAT(author.remove(author.at("layerdef:Collisions/value")).error().message, HasSubstr("in use"));
    EXPECT_EQ(author.text(), folder.read("game.ldtk"));
}

TEST_F(LdtkEditing, ReferencesAndTheTableOfContentsLetGoOfARemovedEntity) {
    Author author(path);
    require(author.remove(player));
    EXPECT_EQ(author.json("/toc/0/instancesData"), "[]");
    EXPECT_EQ(author.json("/levels/0/layerInstances/1/entityInstances/0/fieldInstances/0/__value"), "null");
}

TEST_F(LdtkEditing, GrowingALevelToTheLeftMovesAllThatItHolds) {
    Author author(path);
    require(author.set(author.at("level/layer:Ground"), "stack.1,1", "0 3"));
    require(author.edit([&](Edit& step) { return step.resize(author.at("level"), {-2, 0, 14, 8}); }));
    EXPECT_EQ(author.json("/levels/0/worldX"), "-4");
    const std::string own = "/levels/0/layerInstances/1/entityInstances/1";
    EXPECT_EQ(author.json(own + "/px"), "[24,0]");
    EXPECT_EQ(author.json(own + "/__worldX"), "20");
    EXPECT_EQ(author.json(own + "/fieldInstances/2/__value/0/cx"), "3");
    EXPECT_EQ(author.json("/levels/0/layerInstances/0/gridTiles/0"),
              R"({"px":[6,2],"src":[0,0],"f":0,"t":0,"d":[17],"a":1})");
    EXPECT_EQ(author.json("/levels/0/layerInstances/0/gridTiles/1/t"), "3");
    EXPECT_THAT(author.document->latest().check(), IsEmpty());
}

TEST_F(LdtkEditing, ACopiedLevelHasItsOwnIdsAndBecomesANeighbour) {
    Author author(path);
    const Record level = author.document->records().at(author.at("level"));
    require(author.edit([&](Edit& step) { return step.add_copies({}, {&level, 1}); }));
    EXPECT_EQ(author.json("/levels/1/identifier"), "Level_0_2");
    EXPECT_EQ(author.json("/levels/0/__neighbours"),
              fmt::format(R"([{{"levelIid":"{}","dir":"e"}}])", author.json("/levels/1/iid")));
    EXPECT_EQ(author.json("/levels/1/layerInstances/1/entityInstances/1/fieldInstances/0/__value/levelIid"),
              author.json("/levels/1/iid"));
    EXPECT_THAT(author.document->latest().check(), IsEmpty());
}

TEST_F(LdtkEditing, ExternalLevelsComeAndGoWithTheirFiles) {
    make_external();
    Author author(path);
    author.add("", "level", "");
    require(author.set(author.at("level:#1"), "worldY", "2"));
    require(save(*author.document));
    EXPECT_EQ(test::json_at(folder.read("game/Level_0.ldtkl"), "/worldY"), "2");
    EXPECT_EQ(test::json_at(folder.read("game/Level_1.ldtkl"), "/layerInstances/2/__cWid"), "12");
    require(author.remove(author.at("level:#1")));
    require(save(*author.document));
    EXPECT_FALSE(File::open(folder.path("game/Level_0.ldtkl")));
    while (author.history.undo()) {
    }
    require(save(*author.document));
    EXPECT_EQ(test::json_at(folder.read("game/Level_0.ldtkl"), "/worldY"), "0");
    EXPECT_FALSE(File::open(folder.path("game/Level_1.ldtkl")));
}

TEST_F(LdtkEditing, ACopyInAnotherFolderKeepsItsArtAndGetsItsOwnLevels) {
    make_external();
    require(save_as(*require(open_document(path)), folder.path("far/copy.ldtk")));
    EXPECT_EQ(test::json_at(folder.read("far/copy.ldtk"), "/defs/tilesets/0/relPath"), "../art.png");
    EXPECT_EQ(test::json_at(folder.read("far/copy.ldtk"), "/levels/0/externalRelPath"), "copy/Level_0.ldtkl");
    EXPECT_EQ(test::json_at(folder.read("far/copy/Level_0.ldtkl"), "/layerInstances/0/__tilesetRelPath"), "../art.png");
}

TEST_F(LdtkEditing, AMergeLeavesNoSeamWhereTheSidesMeet) {
    Author ours(path);
    Author theirs(path);
    ours.paint("Collisions", {5, 6}, "1");
    theirs.paint("Collisions", {5, 5}, "1");
    EXPECT_THAT(merge(ours, theirs), IsEmpty());
    ours.paint("Collisions", {5, 5}, "1");
    EXPECT_EQ(folder.read("game.ldtk"), ours.text());
}

TEST_F(LdtkEditing, AMergeCopesWithRenamedRenumberedAndTwiceAddedThings) {
    Author ours(path);
    Author theirs(path);
    ours.add("", "level", "");
    require(ours.set(ours.at("entitydef:Door/field:cost"), "identifier", "price"));
    const Address extra = ours.add("", "tileset", "art.png");
    require(ours.edit([&](Edit& step) { return step.reorder(extra, -1); }));
    theirs.add("", "level", "");
    theirs.add("", "layerdef", "Tiles", {{"identifier", "Roofs"}});
    theirs.paint("Roofs", {0, 0}, "2");
    theirs.paint("Ground", {0, 0}, "1");
    require(theirs.set(door, "cost", "7"));
    EXPECT_THAT(merge(ours, theirs), IsEmpty());

    const Author merged(path);
    EXPECT_THAT(merged.document->check(), IsEmpty());
    EXPECT_EQ(merged.document->records().at(door)["field.price"], Value(7));
    EXPECT_EQ(merged.json("/levels/0/layerInstances/0/gridTiles/0/t"), "2");
    EXPECT_EQ(merged.json("/levels/0/layerInstances/1/gridTiles/0/t"), "1");
    EXPECT_EQ(merged.json("/levels/1/layerInstances/0/__identifier"), "Roofs");
    EXPECT_NE(merged.json("/levels/1/uid"), merged.json("/levels/2/uid"));
    EXPECT_NE(merged.json("/levels/1/identifier"), merged.json("/levels/2/identifier"));
}

}  // namespace

}  // namespace tw::ldtk::editing_tests
