#include <random>

#include <tilewright/world/history.hpp>
#include <tilewright/world/merge.hpp>

#include "support/support.hpp"

namespace tw::merge_test {

namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Rows = std::vector<std::string>;

constexpr Kind file_kind{.name = "file", .counters = "next", .view_state = "scroll"};
constexpr Kind room_kind{
    .name = "room", .part = Part::room, .key = "name", .roles = {.name = "name"}, .has_cells = true};
constexpr Kind thing_kind{.name = "thing",
                          .part = Part::object,
                          .key = "id",
                          .id_space = "thing",
                          .roles = {.type = "type", .x = "x"},
                          .counter = "next"};
constexpr Kind decal_kind{.name = "decal", .part = Part::object, .roles = {.type = "texture", .x = "x", .y = "y"}};

/// Rooms have a size, and a thing's `target` is another thing's id.
class TestSchema final : public Schema {
public:
    std::optional<Size> size_of(const Record& record) const override {
        if (!record.field("width")) return std::nullopt;
        return Size{static_cast<int>(record.number("width")), static_cast<int>(record.number("height"))};
    }
    void resize(Draft& draft, const Address& address, CellRect keep) const override {
        draft.set(address, "width", keep.width);
        draft.set(address, "height", keep.height);
        draft.crop(address, keep);
        for (const Record room = draft.at(address); const Record& thing : room.children())
            draft.set(address / thing, "x", plain_number(thing.number("x") - keep.x));
    }
    void follow(Draft& draft, const Change& change) const override {
        const auto& set = std::get<Change::SetField>(change.what);
        walk(Record(draft.at({})), {}, [&](const Record& record, const Address& address) {
            if (record["target"] == set.before->value) draft.set(address, "target", set.after->value);
            return true;
        });
    }
};

const TestSchema schema;

Record holding(Record parent, const std::vector<Record>& children) {
    for (const Record& child : children) parent.append(child);
    return parent;
}

Record file(const std::vector<Record>& children, Properties fields = {}) {
    return holding(Record(file_kind, std::move(fields)), children);
}

Record room(const char* name, const Rows& rows, const std::vector<Record>& things = {}) {
    Numbers cells;
    for (int y = 0; y < std::ssize(rows); ++y)
        for (int x = 0; x < std::ssize(rows[y]); ++x) cells.set({x, y}, rows[y][x] == '.' ? 0 : rows[y][x] - '0');
    return holding(
        Record(room_kind, {{"name", name}, {"width", rows[0].size()}, {"height", rows.size()}}).set_cells(cells),
        things);
}

Record thing(int id, const char* type, int x) { return Record(thing_kind, {{"id", id}, {"type", type}, {"x", x}}); }

Record decal(const char* texture, int x, int y) {
    return Record(decal_kind, {{"texture", texture}, {"x", x}, {"y", y}, {"flip", false}});
}

MergedRecords merged(const Record& base, const Record& ours, const Record& theirs, Side side = Side::ours) {
    return require(
        merge_records(schema, base, ours, theirs, [=](const Clash& /*clash*/, std::size_t /*index*/) { return side; }));
}

void expect_clean(const Record& base, const Record& ours, const Record& theirs, const Record& expected) {
    const MergedRecords result = merged(base, ours, theirs);
    EXPECT_THAT(result.clashes, IsEmpty());
    EXPECT_TRUE(result.draft.at({}) == expected);
}

Value merged_value(const Value& base, const Value& ours, const Value& theirs, std::size_t clashes = 0) {
    const MergedRecords result = merged(file({}, {{"v", base}}), file({}, {{"v", ours}}), file({}, {{"v", theirs}}));
    EXPECT_EQ(result.clashes.size(), clashes);
    return result.draft.at({})["v"];
}

TEST(Merge, KeepsOursAtAClashingCellAndMergesTheRest) {
    const Record base = file({room("a", {"...", "..."})});
    const Record ours = file({room("a", {"1..", "..3"})});
    const Record theirs = file({room("a", {"2.4", "..3"})});
    const MergedRecords result = merged(base, ours, theirs);
    EXPECT_TRUE(result.draft.at({}) == file({room("a", {"1.4", "..3"})}));
    ASSERT_EQ(result.clashes.size(), 1U);
    const Clash& clash = result.clashes[0];
    EXPECT_EQ(clash.where, "room a");
    EXPECT_EQ(clash.cell, (Cell{0, 0}));
    EXPECT_THAT((List{clash.base, clash.ours, clash.theirs}), ElementsAre("0", "1", "2"));
    EXPECT_TRUE(merged(base, ours, theirs, Side::theirs).draft.at({}) == theirs);
}

TEST(Merge, FollowsARenamedRoom) {
    expect_clean(file({room("a", {"123"}, {thing(1, "key", 0)})}), file({room("hall", {"123"}, {thing(1, "key", 0)})}),
                 file({room("a", {"129"}, {thing(1, "key", 2)})}), file({room("hall", {"129"}, {thing(1, "key", 2)})}));
}

TEST(Merge, MovesTheOtherSidesWorkWithAResize) {
    const Record base = file({room("a", {"12.", ".34"}, {thing(1, "key", 0)})});
    const Record grown = file({room("a", {"..12.", "9..34"}, {thing(1, "key", 2)})});
    const Record painted = file({room("a", {"127", ".34"}, {thing(1, "key", 1), thing(2, "door", 2)})});
    const Record both = file({room("a", {"..127", "9..34"}, {thing(1, "key", 3), thing(2, "door", 4)})});
    expect_clean(base, grown, painted, both);
    expect_clean(base, painted, grown, both);
}

TEST(Merge, CuttingOffWhatTheOtherSidePaintedIsAClash) {
    const Record base = file({room("a", {"1234"})});
    const MergedRecords result = merged(base, file({room("a", {"1239"})}), file({room("a", {"52"})}));
    ASSERT_EQ(result.clashes.size(), 1U);
    EXPECT_EQ(result.clashes[0].field, "size");
    EXPECT_TRUE(result.draft.at({}) == file({room("a", {"5239"})}));
}

TEST(Merge, GivesTheirNewObjectAnotherIdAndItsReferencesFollow) {
    const auto version = [](const std::vector<Record>& things, int next) {
        return file({room("a", {"."}, things)}, {{"next", next}});
    };
    expect_clean(version({thing(1, "lever", 0)}, 2), version({thing(1, "lever", 0), thing(2, "key", 1)}, 5),
                 version({thing(1, "lever", 0).set("target", 2), thing(2, "door", 3)}, 3),
                 version({thing(1, "lever", 0).set("target", 5), thing(2, "key", 1), thing(5, "door", 3)}, 6));
}

TEST(Merge, TakesOnceWhatBothSidesAdded) {
    const Record both = file({room("a", {"."}, {thing(1, "key", 0), decal("moss", 1, 1)})});
    expect_clean(file({room("a", {"."})}), both, both, both);
}

TEST(Merge, PairsObjectsWithoutIdsByLikeness) {
    expect_clean(
        file({decal("moss", 1, 1), decal("vine", 5, 5), decal("moss", 9, 9)}),
        file({decal("vine", 5, 5), decal("moss", 9, 8)}),
        file({decal("moss", 1, 1), decal("vine", 5, 5), decal("moss", 9, 9).set("flip", true), decal("fern", 2, 2)}),
        file({decal("vine", 5, 5), decal("moss", 9, 8).set("flip", true), decal("fern", 2, 2)}));
}

TEST(Merge, ChangingWhatTheOtherSideRemovedIsAClash) {
    const Record base = file({thing(1, "key", 0)});
    const Record moved = file({thing(1, "key", 4)});
    for (const bool ours_removes : {true, false}) {
        const Record ours = ours_removes ? file({}) : moved;
        const Record theirs = ours_removes ? moved : file({});
        const MergedRecords result = merged(base, ours, theirs);
        ASSERT_EQ(result.clashes.size(), 1U);
        EXPECT_EQ(result.clashes[0].where, "thing key #1");
        EXPECT_TRUE(result.draft.at({}) == ours);
        EXPECT_TRUE(merged(base, ours, theirs, Side::theirs).draft.at({}) == theirs);
    }
}

TEST(Merge, RemovingAPartOfWhatTheOtherSideRemovedIsNoClash) {
    expect_clean(file({room("a", {"1"}, {thing(1, "key", 0)})}), file({room("a", {"1"})}), file({}), file({}));
}

TEST(Merge, KnowsALayerWithoutAnIdByItsNameWhenAllItsCellsHaveChanged) {
    static constexpr Kind layer_kind{
        .name = "layer", .part = Part::layer, .roles = {.name = "name"}, .has_cells = true};
    const auto version = [](const char* row, int opacity) {
        return file(
            {Record(layer_kind, {{"name", "ground"}, {"opacity", opacity}}).set_cells(room("", {row}).cells())});
    };
    expect_clean(version("111.", 1), version("222.", 0), version("1113", 1), version("2223", 0));
}

TEST(Merge, ViewStateNeverClashes) {
    expect_clean(file({}, {{"scroll", 1}}), file({}, {{"scroll", 2}}), file({}, {{"scroll", 3}}),
                 file({}, {{"scroll", 2}}));
}

TEST(Merge, TakesTheOrderOfTheSideThatChangedIt) {
    const Record a = thing(1, "a", 0);
    const Record b = thing(2, "b", 0);
    const Record c = thing(3, "c", 0);
    expect_clean(file({a, b, c}), file({a, b, thing(3, "c", 1)}), file({c, a, b}), file({thing(3, "c", 1), a, b}));
    expect_clean(file({a, b, c}), file({a, b, thing(3, "c", 1)}), file({b, c, a}), file({b, thing(3, "c", 1), a}));
}

TEST(Merge, CombinesTextLineByLine) {
    EXPECT_EQ(merged_value("a\nb\nc", "A\nb\nc", "a\nB\nc\nd"), "A\nB\nc\nd");
    EXPECT_EQ(merged_value("a\nb\nc\n", "a\nX\nc\n", "z\na\nY\nc\n", 1), "z\na\nX\nc\n");
    EXPECT_EQ(merged_value("name", "mine", "yours", 1), "mine");
}

TEST(Merge, CombinesListsItemByItemButNeverMixesTwoCommands) {
    const auto command = [](int code, int a, int b) { return Properties{{"code", code}, {"parameters", List{a, b}}}; };
    EXPECT_EQ(merged_value(List{command(1, 0, 0), command(0, 0, 0)},
                           List{command(2, 0, 0), command(1, 5, 0), command(0, 0, 0)},
                           List{command(1, 0, 0), command(3, 0, 0), command(0, 0, 0)}),
              Value(List{command(2, 0, 0), command(1, 5, 0), command(3, 0, 0), command(0, 0, 0)}));
    EXPECT_EQ(merged_value(List{command(1, 0, 0)}, List{command(1, 5, 0)}, List{command(1, 0, 7)}),
              Value(List{command(1, 5, 7)}));
    EXPECT_EQ(merged_value(List{command(1, 0, 0)}, List{command(2, 0, 0)}, List{command(1, 0, 7)}, 1),
              Value(List{command(2, 0, 0)}));
}

TEST(Merge, EditsToSeparateHalvesOfAListAlwaysCombine) {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        const auto half = [&](const char* prefix) {
            List items;
            for (std::size_t count = random() % 8; count > 0; --count)
                items.emplace_back(prefix + std::to_string(random() % 3));
            return items;
        };
        const auto joined = [](List first, const List& second) {
            first.insert(first.end(), 12, "middle");
            first.append_range(second);
            return first;
        };
        const List first = half("a");
        const List second = half("b");
        const List our_first = half("a");
        const List their_second = half("b");
        ASSERT_EQ(merged_value(joined(first, second), joined(our_first, second), joined(first, their_second)),
                  Value(joined(our_first, their_second)));
    }
}

}  // namespace

}  // namespace tw::merge_test
