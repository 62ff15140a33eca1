#include <random>

#include <tilewright/grid/neighbours.hpp>
#include <tilewright/world/history.hpp>
#include <tilewright/world/shapes.hpp>

#include "support/support.hpp"

namespace tw::history_test {

namespace {

using Rows = std::vector<std::string>;

constexpr LayerId ground = 1;

Map map_of(const Rows& rows, const Grid& grid = {}) {
    Map map = Map::blank(grid, {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    map.add_tileset(Tileset::cut("tiles", Sheet::from_image("tiles", Image({144, 16})), {16, 16}));
    std::string lines;
    for (const std::string& row : rows) lines += row + "\n";
    map.add_tile_layer("ground", lines, "123456789");
    return map;
}

Rows rows_of(const Map& map, LayerId layer = ground) {
    Rows rows(map.cells.height);
    for (const Cell cell : rectangle_cells(map.cells))
        rows[cell.y] += ".123456789"[map.layer(layer)->cells()->tiles.at(cell).id()];
    return rows;
}

std::string order_of(const Map& map) {
    std::string names;
    for (const Layer& layer : map.layers) names += layer.name.front();
    return names;
}

/// A solid cell shows `base` plus the number of its solid sides; the outside is solid. Only 0 and 1 can be held.
class CountingRules final : public CellRules {
public:
    explicit CountingRules(std::uint32_t base) : base_(base) {}

    Result<> admit(const Map& /*map*/, const Layer& /*layer*/, Cell cell, std::uint32_t authored) const override {
        if (authored > 1 || (authored == 1 && cell == Cell{3, 0})) return fail("cannot-hold", {}, "no");
        return {};
    }
    void derive(MapWriter& writer, LayerId id, std::span<const Cell> changed) const override {
        const CellLayer& layer = *writer.map().layer(id)->cells();
        for (const Cell centre : changed) {
            for (const Cell cell : range(layer.grid, centre, 1, Touching::sides)) {
                std::uint32_t tile = base_;
                for (const Cell next : neighbours(layer.grid, cell))
                    tile += layer.bounds.contains(next) ? layer.values.at(next) : 1;
                writer.set_tile(id, cell, {layer.values.at(cell) ? tile : 0});
            }
        }
    }

private:
    std::uint32_t base_;
};

Map ruled_map(std::uint32_t base) {
    Map map = map_of({"....", "....", "...."});
    map.layers[0].cells()->authored = Authored::values;
    map.layers[0].cells()->rules = std::make_shared<CountingRules>(base);
    return map;
}

template <class Work>
void step(History& history, Work work) {
    Edit edit = history.begin("step");
    const auto result = work(edit);
    ASSERT_TRUE(result) << result.error();
    edit.commit();
}

TEST(Edit, RevertsItselfUnlessCommitted) {
    Map map = map_of({"12", "34"});
    History history(map);
    {
        Edit edit = history.begin("Try");
        ASSERT_TRUE(edit.paint(ground, rectangle_cells({-1, 0, 9, 1}), Ink::exact(9)));
        EXPECT_EQ(rows_of(map), (Rows{"99", "34"}));
        EXPECT_EQ(map.layers[0].cells()->tiles.used_bounds(), map.cells);
    }
    EXPECT_EQ(rows_of(map), (Rows{"12", "34"}));
    EXPECT_FALSE(history.can_undo());
}

TEST(Edit, AStrokeOfManyCallsIsOneStep) {
    Map map = map_of({"...", "..."});
    History history(map);
    Edit edit = history.begin("Brush");
    for (const std::uint32_t x : {0, 1, 2, 1})
        ASSERT_TRUE(edit.paint(ground, Cell{static_cast<int>(x), 0}, Ink::exact(x + 1)));
    edit.commit();
    const std::uint64_t painted = history.revision();
    EXPECT_EQ(history.undo_name(), "Brush");
    EXPECT_TRUE(history.undo());
    EXPECT_EQ(rows_of(map), (Rows{"...", "..."}));
    EXPECT_EQ(history.revision(), 0U);
    EXPECT_FALSE(history.undo());
    EXPECT_TRUE(history.redo());
    EXPECT_EQ(rows_of(map), (Rows{"123", "..."}));
    EXPECT_EQ(history.revision(), painted);
}

TEST(Edit, ChangingNothingLeavesNoStepAndKeepsRedo) {
    Map map = map_of({"1."});
    History history(map);
    step(history, [](Edit& edit) { return edit.paint(ground, Cell{0, 0}, Ink::eraser()); });
    const std::uint64_t erased = history.revision();
    history.undo();
    step(history, [](Edit& edit) { return edit.paint(ground, Cell{0, 0}, Ink::exact(1)); });
    EXPECT_TRUE(history.can_redo());
    step(history, [](Edit& edit) { return edit.paint(ground, Cell{1, 0}, Ink::exact(1)); });
    EXPECT_FALSE(history.can_redo());
    EXPECT_NE(history.revision(), erased);
}

TEST(Edit, ARefusedCallTakesBackOnlyItsOwnPart) {
    Map map = ruled_map(1);
    History history(map);
    Edit edit = history.begin("Brush");
    ASSERT_TRUE(edit.paint(ground, Cell{1, 1}, Ink::exact(1)));
    EXPECT_EQ(edit.paint(ground, rectangle_cells({0, 0, 4, 1}), Ink::exact(1)).error().code, "cannot-hold");
    EXPECT_EQ(rows_of(map), (Rows{"....", ".1..", "...."}));
    EXPECT_EQ(map.layers[0].cells()->values.used_bounds(), (CellRect{1, 1, 1, 1}));
}

TEST(Edit, DerivesAroundTheStrokeAndReportsWhere) {
    Map map = ruled_map(1);
    History history(map);
    step(history, [](Edit& edit) { return edit.paint(ground, Cell{1, 1}, Ink::exact(1)); });
    history.take_damage();
    step(history, [](Edit& edit) { return edit.paint(ground, Cell{2, 1}, Ink::exact(1)); });
    EXPECT_EQ(rows_of(map), (Rows{"....", ".22.", "...."}));
    const Damage damage = history.take_damage();
    ASSERT_EQ(damage.areas.size(), 1U);
    EXPECT_EQ(damage.areas[0].cells, (CellRect{1, 1, 2, 1}));
    EXPECT_FALSE(damage.everything);
    history.undo();
    EXPECT_EQ(rows_of(map), (Rows{"....", ".1..", "...."}));
}

TEST(History, MovesToAMapWithOtherRules) {
    Map map = ruled_map(1);
    History history(map);
    for (const int x : {1, 2, 0})
        step(history, [&](Edit& edit) { return edit.paint(ground, Cell{x, 1}, Ink::exact(1)); });
    history.undo();
    Map fresh = ruled_map(5);
    require(history.move_to(fresh));
    EXPECT_EQ(rows_of(fresh), (Rows{"....", ".66.", "...."}));
    history.redo();
    EXPECT_EQ(rows_of(fresh), (Rows{"....", "776.", "...."}));
    history.undo();
    history.undo();
    EXPECT_EQ(rows_of(fresh), (Rows{"....", ".5..", "...."}));
}

TEST(History, FollowsALayerWhoseIdHasShifted) {
    Map map = map_of({".."});
    History history(map);
    step(history, [](Edit& edit) { return edit.paint(ground, Cell{1, 0}, Ink::exact(4)); });
    Map fresh = map_of({".."});
    fresh.layers[0].name = "newcomer";
    const LayerId shifted = fresh.add_tile_layer("ground").id;
    require(history.move_to(fresh));
    EXPECT_EQ(rows_of(fresh, shifted), Rows{".4"});
    EXPECT_EQ(rows_of(fresh, ground), Rows{".."});
}

TEST(FloodFill, CrossesSidesButNotCorners) {
    const Map map = map_of({"..1.", ".1..", "1..."});
    EXPECT_EQ(flood_cells(map, map.layers[0], {0, 0}, Likeness::exact).size(), 3U);
    EXPECT_EQ(flood_cells(map, map.layers[0], {1, 1}, Likeness::terrain).size(), 1U);
    EXPECT_EQ(flood_cells(map, map.layers[0], {3, 2}, Likeness::exact, CellRect{2, 1, 5, 5}).size(), 4U);
    EXPECT_TRUE(flood_cells(map, map.layers[0], {4, 0}, Likeness::exact).empty());
}

TEST(FloodFill, StaysInsideARingOnEveryGrid) {
    for (const GridKind kind : {GridKind::square, GridKind::isometric, GridKind::staggered, GridKind::hexagonal}) {
        const Grid grid{.kind = kind, .hex_side = 8};
        Map map = map_of(Rows(21, std::string(21, '.')), grid);
        for (const Cell cell : ring(grid, {10, 10}, 3)) ASSERT_TRUE(paint(map, ground, cell, Ink::exact(1)));
        EXPECT_THAT(flood_cells(map, map.layers[0], {10, 10}, Likeness::exact),
                    testing::UnorderedElementsAreArray(range(grid, {10, 10}, 2)));
    }
}

TEST(Patch, StampsMirroredAndTurned) {
    Map map = map_of({"12...", "3....", "....9"});
    const Patch patch = Patch::copy(*map.layers[0].cells(), {0, 0, 2, 2});
    History history(map);
    step(history, [&](Edit& edit) { return edit.stamp(ground, patch.turned(Patch::Turn::flip_x, true), {3, 1}); });
    EXPECT_EQ(rows_of(map), (Rows{"12...", "3..21", "....3"}));
    EXPECT_EQ(map.layers[0].cells()->tiles.at({4, 1}).flips(), Tile::flip_x);
    history.undo();
    step(history,
         [&](Edit& edit) { return edit.stamp(ground, patch.turned(Patch::Turn::anticlockwise, false), {3, 0}); });
    EXPECT_EQ(rows_of(map), (Rows{"12.2.", "3..13", "....9"}));
}

TEST(Patch, TurnsAndMirrorsComposeAsPicturesDo) {
    for (const GridKind kind : {GridKind::square, GridKind::hexagonal}) {
        const Patch one{.grid = {.kind = kind, .hex_side = 8}, .entries = {{{0, 0}, 1}}};
        Patch turned = one;
        for (int i = 0; i < (kind == GridKind::square ? 2 : 3); ++i)
            turned = turned.turned(Patch::Turn::clockwise, true);
        EXPECT_EQ(turned.entries[0].authored, 1 | Tile::flip_x | Tile::flip_y);
        EXPECT_EQ(one.turned(Patch::Turn::clockwise, true).turned(Patch::Turn::flip_x, true),
                  one.turned(Patch::Turn::flip_x, true).turned(Patch::Turn::anticlockwise, true));
    }
}

TEST(Patch, KeepsItsShapeOnHexesWhateverTheRow) {
    const Grid grid{.kind = GridKind::hexagonal, .hex_side = 8};
    Patch patch{.grid = grid, .anchor = {4, 4}};
    for (const Cell cell : ring(grid, {4, 4}, 1)) patch.entries.push_back({cell, 1});
    for (const Patch::Entry& entry : patch.placed({7, 9})) EXPECT_EQ(distance(grid, entry.cell, {7, 9}), 1);
}

TEST(Resize, MovesCellsAndObjectsAndCanBeUndone) {
    Map map = map_of({"123", "456"});
    map.add_layer({.name = "things", .content = ObjectLayer{{{.shape = {.position = {20.1, 4}}}}}});
    History history(map);
    step(history, [](Edit& edit) { return edit.resize({1, -1, 3, 2}); });
    EXPECT_EQ(rows_of(map), (Rows{"...", "23."}));
    EXPECT_EQ(map.layers[0].cells()->tiles.used_bounds(), (CellRect{0, 1, 2, 1}));
    EXPECT_EQ(rounded(map.layers[1].objects()->objects[0].shape.position), (Point{4, 20}));
    history.undo();
    EXPECT_EQ(rows_of(map), (Rows{"123", "456"}));
    EXPECT_EQ(map.layers[1].objects()->objects[0].shape.position, (Vec2{20.1, 4}));
}

TEST(Resize, DerivesAlongTheOldEdgeAndTheNew) {
    Map map = ruled_map(1);
    History history(map);
    step(history, [](Edit& edit) { return edit.paint(ground, std::vector<Cell>{{0, 1}, {2, 1}}, Ink::exact(1)); });
    EXPECT_EQ(rows_of(map)[1], "2.1.");
    step(history, [](Edit& edit) { return edit.resize({-1, 0, 4, 3}); });
    EXPECT_EQ(rows_of(map)[1], ".1.2");
}

TEST(Resize, RefusesWhatMakesNoMap) {
    Map map = map_of({"12", "34"}, {.kind = GridKind::hexagonal});
    History history(map);
    Edit edit = history.begin("Resize");
    for (const CellRect keep : {CellRect{0, 0, 0, 3}, CellRect{0, 0, 100'000, 100'000}, CellRect{0, 1, 2, 2}})
        EXPECT_EQ(edit.resize(keep).error().code, "cannot-resize");
}

TEST(Layers, MoveAndGoWithTheirChildren) {
    Map map = map_of({"1"});
    const LayerId folder = map.add_layer({.name = "folder", .content = GroupLayer{}}).id;
    map.add_tile_layer("child").parent = folder;
    History history(map);
    step(history, [](Edit& edit) { return edit.add_tile_layer("new", ground); });
    EXPECT_EQ(order_of(map), "gnfc");
    step(history, [&](Edit& edit) { return edit.move_layer(folder, -1); });
    EXPECT_EQ(order_of(map), "gfcn");
    step(history, [](Edit& edit) { return edit.move_layer(ground, 1); });
    EXPECT_EQ(order_of(map), "fcgn");
    step(history, [&](Edit& edit) { return edit.remove_layer(folder); });
    EXPECT_EQ(order_of(map), "gn");
    while (history.can_undo()) history.undo();
    EXPECT_EQ(order_of(map), "gfc");
}

TEST(Traits, ChangeOnlyThisMapsCopyOfTheTileset) {
    Map map = map_of({"1"});
    const Map other = map;
    History history(map);
    step(history, [](Edit& edit) { return edit.set_traits(std::vector<Tile>{{2}, {3}}, {.ladder = true}); });
    EXPECT_TRUE(map.traits_of({3}).ladder);
    EXPECT_FALSE(other.traits_of({3}).ladder);
    history.undo();
    EXPECT_FALSE(map.traits_of({3}).ladder);
    EXPECT_FALSE(history.begin("Flags").set_traits(std::vector<Tile>{{99}}, {}));
}

std::string summary_of(const Map& map) {
    std::string text;
    for (const Layer& layer : map.layers)
        text += layer.name + std::to_string(layer.opacity) + testing::PrintToString(rows_of(map, layer.id));
    return text;
}

void edit_at_random(Edit& edit, std::mt19937& random) {
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    const Map& map = edit.map();
    const Layer& layer = map.layers[below(map.layers.size())];
    const CellRect area{below(6) - 1, below(6) - 1, below(40) + 1, below(6) + 1};
    Result<> result;
    switch (below(8)) {
        case 0: result = edit.resize(area); break;
        case 1: result = edit.add_tile_layer(std::to_string(below(99)), layer.id).transform([](LayerId) {}); break;
        case 2: result = map.layers.size() > 1 ? edit.remove_layer(layer.id) : Result<>(); break;
        case 3: result = edit.move_layer(layer.id, below(5) - 2); break;
        case 4: result = edit.set_settings(layer.id, {.name = "faded", .opacity = below(9) / 8.0}); break;
        case 5: result = edit.stamp(layer.id, Patch::copy(*layer.cells(), area), {below(5), below(5)}); break;
        default: result = edit.paint(layer.id, rectangle_cells(area), Ink::exact(below(10)));
    }
    EXPECT_TRUE(result);
}

TEST(History, UndoRedoAndMovingPassThroughEveryState) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        Map map = map_of({"123", "456"});
        Map fresh = map;
        History history(map);
        std::map<std::uint64_t, std::string> states{{0, summary_of(map)}};
        for (int i = 0; i < 12; ++i) {
            Edit edit = history.begin("Random");
            for (int call = 0; call < 3; ++call) edit_at_random(edit, random);
            edit.commit();
            states.emplace(history.revision(), summary_of(map));
        }
        while (history.undo()) ASSERT_EQ(summary_of(map), states[history.revision()]) << "seed " << seed;
        require(history.move_to(fresh));
        while (history.redo()) ASSERT_EQ(summary_of(fresh), states[history.revision()]) << "seed " << seed;
    }
}

}  // namespace

}  // namespace tw::history_test
