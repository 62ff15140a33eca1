// Making maps and events, what follows them, and merging.
#include <tilewright/formats/save.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/lookup.hpp>
#include <tilewright/world/merge.hpp>
#include <tilewright/world/shapes.hpp>

#include "formats/rpgmaker/blanks.hpp"
#include "formats/rpgmaker/flag_tables.hpp"
#include "formats/rpgmaker/records.hpp"
#include "formats/rpgmaker/shapes.hpp"
#include "laws.hpp"
#include "rpgmaker_project.hpp"

namespace tw::rpg::levels_test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Work = std::function<void(Edit&)>;

Findings edited(Document& document, const Work& work) {
    History history(document.map());
    Edit edit = history.begin("Test");
    work(edit);
    edit.commit();
    return edit.notes();
}

Address add_event(Edit& edit, Vec2 cell, const std::vector<std::string_view>& settings = {}) {
    Address event = require(edit.add({}, {.kind = &kind::event, .type = "event", .position = cell}));
    for (const std::string_view setting : settings)
        require(edit.assign(event, setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1)));
    return event;
}

Address at(const Draft& draft, std::string_view path) { return require(find_record(draft, {}, path)); }
std::string field(const Draft& draft, std::string_view path, std::string_view name) {
    return spelled(draft.at(at(draft, path))[name]);
}

/// A project on disk with two new maps, Town and Inn.
class RpgMakerLevels : public testing::TestWithParam<Engine> {
protected:
    void SetUp() override {
        sketch.system_fields = {{"start_map_id", 2},
                                {"start_x", 1},
                                {"start_y", 1},
                                {"game_title", "Trip"},
                                {"switches", List{{}, "Gate", ""}}};
        for (const auto& [name, bytes] : sketch.files()) folder.write(name, bytes);
        folder.write(sketch.path("MapInfos"), uses_json(GetParam()) ? "[\nnull\n]" : std::string("\x04\x08{\x00", 4));
        require(make("Map002", "Town"));
        require(make("Map003", "Inn"));
    }

    Result<> make(std::string_view stem, std::string name) const {
        return attempt([&] {
            Loader loader;
            const File file = require(File::open(folder.path("Data"))).child(sketch.path(stem).substr(5));
            for (const EncodedFile& made : blank_map({file, {9, 7}, std::move(name)}, loader))
                folder.write("Data/" + made.file.name(), made.bytes);
        });
    }
    std::string path(std::string_view stem) const { return folder.path(sketch.path(stem)); }
    DocumentPtr open(std::string_view stem) const { return require(open_document(path(stem))); }
    Findings change(std::string_view stem, const Work& work) const {
        const DocumentPtr document = open(stem);
        Findings notes = edited(*document, work);
        require(save(*document));
        return notes;
    }
    std::string stored(std::string_view stem, std::string_view record, std::string_view name) const {
        return field(open(stem)->records(), record, stored_name(GetParam(), name));
    }
    /// Of Town, after each side has done its work on it.
    MergedRecords merged(const Work& ours, const Work& theirs) {
        sides = {open("Map002"), open("Map002"), open("Map002")};
        edited(*sides[1], ours);
        edited(*sides[2], theirs);
        const auto root = [&](int side) { return sides[side]->records().at({}); };
        return require(merge_records(*sides[1], root(0), root(1), root(2)));
    }
    std::string route_code() const { return GetParam() == Engine::xp ? "209" : "205"; }

    Sketch sketch{GetParam()};
    test::TempFolder folder;
    std::array<DocumentPtr, 3> sides;
};
INSTANTIATE_TEST_SUITE_P(Engines, RpgMakerLevels, all_engines);

TEST_P(RpgMakerLevels, ANewMapIsWholeAndListed) {
    EXPECT_THAT(open("Map003")->findings(), IsEmpty());
    EXPECT_EQ(open("Map003")->map().cells.size(), (Size{9, 7}));
    EXPECT_EQ(stored("MapInfos", "map:3", "name") + stored("MapInfos", "map:3", "order"), "Inn2");
    EXPECT_EQ(make("Map0004", "Padded").error().code, "not-in-project");
}

TEST_P(RpgMakerLevels, AMapIsRenamedAndMovedInTheTree) {
    change("Map002", [](Edit& edit) {
        require(edit.rename({}, "Cellar"));
        require(edit.assign({}, "parent", "inn"));
    });
    EXPECT_EQ(stored("MapInfos", "map:Cellar", "parent_id") + stored("MapInfos", "map:Cellar", "order"), "32");
    change("Map003", [](Edit& edit) {
        EXPECT_THAT(edit.assign({}, "parent", "2").error().message, HasSubstr("within itself"));
        EXPECT_THAT(edit.assign({}, "parent", "Attic").error().remedy, HasSubstr("2 Cellar, 3 Inn"));
    });
}

TEST_P(RpgMakerLevels, MessagesAndTransfersNeedNoCodes) {
    change("Map002", [](Edit& edit) {
        const Address door =
            add_event(edit, {2, 3}, {"transfer=Inn,1,1,up", R"(message=Hi \n[1]\nBye)", "transfer=3,4,5"});
        EXPECT_EQ(edit.assign(door, "transfer", "Inn,9,0").error().code, "off-the-map");
        EXPECT_THAT(edit.assign(door, "trigger", "shout").error().remedy, HasSubstr("player-touch"));
        EXPECT_THAT(edit.assign(door, "colour", "red").error().remedy, HasSubstr("move_speed"));
        EXPECT_FALSE(edit.set_position(door, {9, 0}));
    });
    const std::string text =
        GetParam() == Engine::xp ? R"({"101":["Hi \\n[1]"]})" : R"({"101":["",0,0,2]},{"401":["Hi \\n[1]"]})";
    EXPECT_EQ(stored("Map002", "event:1/page", "list"), "[" + text + R"(,{"401":["Bye"]},{"201":[0,3,4,5,8)" +
                                                            (GetParam() == Engine::vx ? "" : ",0") + R"(]},{"0":[]}])");
    const Link link = open("Map002")->map().layers.back().objects()->objects[0].links.at(0);
    EXPECT_TRUE(link.on_touch && link.active && link.cell == (Cell{4, 5}));
}

TEST_P(RpgMakerLevels, ASecondPageWaitsForASelfSwitch) {
    const std::string before = folder.read(sketch.path("Map002"));
    change("Map002",
           [](Edit& edit) { add_event(edit, {}, {"turn_on=A", "page2.self_switch=A", "page2.message=Empty."}); });
    EXPECT_THAT(stored("Map002", "event:1/page:#1", "list"), HasSubstr(R"({"123":["A",0]})"));
    EXPECT_EQ(stored("Map002", "event:1/page:#2", "condition.self_switch_valid"), "true");
    change("Map002", [](Edit& edit) {
        require(edit.remove(at(edit.source().records(), "event:1/page:#1")));
        EXPECT_FALSE(edit.remove(at(edit.source().records(), "event:1/page")));
        require(edit.remove(at(edit.source().records(), "event:1")));
    });
    if (!uses_json(GetParam())) {
        EXPECT_EQ(folder.read(sketch.path("Map002")), before);
    }
}

TEST_P(RpgMakerLevels, WhatLeadsToAMapFollowsItsResizing) {
    change("Map003", [](Edit& edit) {
        add_event(edit, {}, {"transfer=Town,2,2"});
        add_event(edit, {1, 0}, {"transfer=Inn,2,2"});
        add_event(edit, {2, 0}, {"transfer=Town,8,6"});
        add_event(edit, {3, 0}, {R"(command={"201":[1,5,6,7,0,0]})"});
    });
    const Findings notes = change("Map002", [](Edit& edit) { require(edit.resize({-3, -1, 9, 7})); });
    EXPECT_THAT(stored("Map003", "event:1/page", "list"), HasSubstr("[0,2,5,3,"));
    EXPECT_THAT(stored("Map003", "event:2/page", "list"), HasSubstr("[0,3,2,2,"));
    EXPECT_EQ(stored("System", "start:player", "x"), "4");
    ASSERT_EQ(notes.size(), 2);
    EXPECT_THAT(notes[0].message, HasSubstr("off the map: event EV003"));
    EXPECT_THAT(notes[1].message, HasSubstr("variables, which were not followed: event EV004"));
}

TEST_P(RpgMakerLevels, CopiesNameEachOtherAndARemovalIsPointedOut) {
    const Findings notes = change("Map002", [&](Edit& edit) {
        const Address first = add_event(edit, {});
        const Address second = add_event(edit, {1, 0}, {"command={\"" + route_code() + "\":[1,null]}"});
        require(edit.add_copies({}, std::array{edit.source().records().at(first), edit.source().records().at(second)}));
        require(edit.remove(first));
    });
    EXPECT_THAT(stored("Map002", "event:4/page", "list"), HasSubstr("[3,null]"));
    EXPECT_THAT(notes, ElementsAre(testing::Field(&Finding::message, HasSubstr("still name it in event EV002"))));
}

TEST_P(RpgMakerLevels, CommandsMergeLineByLine) {
    change("Map002", [](Edit& edit) { add_event(edit, {}, {"message=One", "turn_on=1", "transfer=3,1,1"}); });
    const auto setting = [](const char* key, const char* text) -> Work {
        return [=](Edit& edit) { require(edit.assign(at(edit.source().records(), "event:1"), key, text)); };
    };
    const MergedRecords both = merged(setting("message", "Two"), setting("transfer", "3,2,2"));
    EXPECT_THAT(both.clashes, IsEmpty());
    EXPECT_THAT(field(both.draft, "event:1/page", "list"), testing::AllOf(HasSubstr("Two"), HasSubstr("[0,3,2,2")));
    EXPECT_EQ(merged(setting("message", "Two"), setting("message", "Three")).clashes.size(), 1);
    // A line that is added to a message cannot outlive it.
    EXPECT_EQ(merged(setting("message", ""), setting("message", "One\nMore")).clashes.size(), 1);
}

TEST_P(RpgMakerLevels, EventsThatBothSidesAddKeepTheirReferences) {
    const std::string follow_first = "command={\"" + route_code() + "\":[1,null]}";
    const MergedRecords both = merged([&](Edit& edit) { add_event(edit, {}, {"name=Ours", follow_first}); },
                                      [&](Edit& edit) { add_event(edit, {1, 1}, {"name=Theirs", follow_first}); });
    EXPECT_THAT(both.clashes, IsEmpty());
    EXPECT_THAT(field(both.draft, "event:Ours/page", "list"), HasSubstr("[1,null]"));
    EXPECT_THAT(field(both.draft, "event:Theirs/page", "list"), HasSubstr("[2,null]"));
}

TEST_P(RpgMakerLevels, AutotilesMeetWithoutASeam) {
    const auto pond = [](CellRect area) -> Work {
        return [=](Edit& edit) {
            require(edit.paint(require(edit.map().find_layer("0")), rectangle_cells(area), Ink::terrain(0)));
        };
    };
    const MergedRecords both = merged(pond({1, 1, 3, 3}), pond({3, 2, 4, 3}));
    EXPECT_THAT(both.clashes, IsEmpty());
    edited(*sides[1], pond({3, 2, 4, 3}));
    EXPECT_TRUE(both.draft.at({}) == sides[1]->records().at({}));
}

TEST_P(RpgMakerLevels, WhereAnEditorWasScrolledToNeverClashes) {
    const DocumentPtr infos = open("MapInfos");
    const auto scrolled = [&](int to) {
        Draft draft = infos->snapshot();
        draft.set(at(draft, "map:2"), stored_name(GetParam(), "scroll_x"), to);
        return draft.at({});
    };
    EXPECT_THAT(require(merge_records(*infos, scrolled(0), scrolled(1), scrolled(2))).clashes, IsEmpty());
}

TEST_P(RpgMakerLevels, RandomEditsAndMergesHoldInEveryFile) {
    change("Map002", [](Edit& edit) {
        add_event(edit, {1, 2}, {"character=Cat", "message=Mew", "page2.switch=3"});
        add_event(edit, {4, 4}, {"transfer=3,1,1"});
    });
    for (const char* stem : {"Map002", "MapInfos", "System", "Tilesets"}) {
        if (!File::open(path(stem))) continue;
        SCOPED_TRACE(stem);
        test::expect_edits_hold(path(stem), {.seeds = 2});
        test::expect_merges_hold(path(stem), {.seeds = 2});
    }
}

TEST(RpgMakerRecords, FlagsGoToFieldsAndBack) {
    for (const Engine engine : {Engine::xp, Engine::vx, Engine::mv}) {
        std::vector<std::uint32_t> numbers(engine == Engine::xp ? 400 : 6000);
        for (std::uint32_t id = 0; id < numbers.size(); ++id)
            numbers[id] = id % 700 < 350 ? id / 96 : id * 37 % 0x10000;
        EXPECT_EQ(table_numbers(engine, table_record(engine, table_fields(engine)[0], numbers)), numbers);
    }
}

TEST(RpgMakerRecords, ScriptsAreTextAndNamesKeepTheirPlaces) {
    const File place = File::in_memory({}).child("Scripts.rvdata2");
    const auto script = [](const char* code) {
        return List{7, "Main", Properties{{"class", "Deflated"}, {"text", code}}};
    };
    const DataFile scripts(place, DataFile::spell(place, List{Value(script("puts 1"))}));
    EXPECT_EQ(read_records(scripts, Engine::vx_ace).children()[0].text("code"), "puts 1");

    const DataFile system(File::in_memory({}).child("System.json"), R"({"switches":["","","Gate",""],"a.b":1})");
    const Record before = read_records(system, Engine::mv);
    EXPECT_EQ(before.text("switches[2]"), "Gate");
    const Record after = Record(before).set("switches[1]", "Key");
    EXPECT_EQ(write_records(system, Engine::mv, pair_by_origin(before, after)),
              R"({"switches":["","Key","Gate",""],"a.b":1})");
}

TEST(RpgMakerRecords, FlagsMergeTileByTileAndAClashSaysWhatTheyWere) {
    Sketch sketch(Engine::mv);
    sketch.flags.resize(1);
    const auto with = [&](const char* tile, const FlagChange& flags) {
        const DocumentPtr document = sketch.open("Tilesets");
        require(change_tileset(*document, 1, {.tiles = {tile}, .flags = flags}));
        return document->records().at({});
    };
    const DocumentPtr base = sketch.open("Tilesets");
    const auto merge = [&](const Record& ours, const Record& theirs) {
        return require(merge_records(*base, base->records().at({}), ours, theirs));
    };
    const MergedRecords both = merge(with("5", {.bush = true}), with("9", {.ladder = true}));
    EXPECT_THAT(both.clashes, IsEmpty());
    EXPECT_THAT(require(base->encode_records(both.draft))[0].bytes, HasSubstr("[16,0,0,0,0,64,0,0,0,32]"));
    EXPECT_EQ(merge(with("5", {.bush = true}), with("5", {.ladder = true})).clashes.at(0).base, Value("0x0000 open"));
}

TEST(RpgMakerRecords, JsonIsKnownWithoutItsNameOrItsProject) {
    const auto kind_of_text = [](const char* name, const char* text) {
        const Result<DocumentPtr> opened = Loader().open(*File::in_memory({{name, text}}).find(name));
        return opened ? (*opened)->kind() : opened.error().code;
    };
    EXPECT_EQ(kind_of_text("Map001.json", R"({"data":[0,0,0,0,0,0],"height":1,"width":1})"), "RPG Maker MV map");
    EXPECT_EQ(kind_of_text("base.json", R"([null,{"id":1,"name":"Potion"}])"), "RPG Maker data");
    EXPECT_EQ(kind_of_text("base.json", R"({"startMapId":1,"startX":0,"startY":0})"), "RPG Maker data");
    EXPECT_EQ(kind_of_text("people.json", R"([{"id":1,"name":"Ann"}])"), "not-a-map");
}

}  // namespace tw::rpg::levels_test
