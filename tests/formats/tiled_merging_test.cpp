#include <tilewright/formats/tiled.hpp>
#include <tilewright/tools/merge.hpp>

#include "laws.hpp"
#include "tiled_samples.hpp"

namespace tw::tiled_test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace {

/// With no other file around, as git gives them.
std::string merged(const std::string& base, const std::string& ours, const std::string& theirs,
                   const std::string& extension = ".tmx") {
    const File folder =
        File::in_memory({{"base" + extension, base}, {"ours" + extension, ours}, {"theirs" + extension, theirs}});
    const Merged result = require(merge_files(*folder.find("base" + extension), *folder.find("ours" + extension),
                                              *folder.find("theirs" + extension)));
    for (const Clash& clash : result.clashes) ADD_FAILURE() << to_text(clash);
    return result.bytes;
}

std::string cells(std::string_view numbers) {
    return fmt::format(R"(<layer id="1" width="3" height="2"><data encoding="csv">{}</data></layer>)", numbers);
}

std::string link(int first, std::string_view name) {
    return fmt::format(R"(<tileset firstgid="{}" source="{}.tsx"/>)", first, name);
}

}  // namespace

TEST(TiledMerging, RandomMergesHold) {
    const ProjectFolder folder;
    require(write_tiled(*folder.open("map.tmx"), folder.path("map.tmj")));
    for (const char* name : {"map.tmx", "map.tmj", "ground.tsx"})
        test::expect_merges_hold(folder.path(name), {.seeds = 8});
}

TEST(TiledMerging, CellsFollowTilesetsThatTheOtherSideRenumbered) {
    const std::string base = tmx(cells("1,5,0,0,0,0"), "", link(1, "a") + link(5, "b"));
    const std::string renumbered = tmx(cells("1,9,0,0,0,8"), "", link(1, "a") + link(9, "b"));
    const std::string painted = with(base, "1,5,0", "1,5,2147483654");
    EXPECT_EQ(merged(base, renumbered, painted), with(renumbered, "1,9,0", "1,9,2147483658"));
    EXPECT_EQ(merged(base, painted, renumbered), with(renumbered, "1,9,0", "1,9,2147483658"));
}

TEST(TiledMerging, TilesetsThatBothSidesAddedGetGidsOfTheirOwn) {
    const std::string text =
        merged(tmx(cells("1,0,0,0,0,0"), "", link(1, "a")), tmx(cells("1,6,0,0,0,0"), "", link(1, "a") + link(5, "b")),
               tmx(cells("1,0,6,0,0,0"), "", link(1, "a") + link(5, "c")));
    EXPECT_THAT(text, AllOf(HasSubstr(link(5, "b")), HasSubstr(link(8197, "c")), HasSubstr("1,6,8198,")));
}

TEST(TiledMerging, ARemovedTilesetStaysIfTheOtherSidePaintedWithIt) {
    const std::string base = tmx(cells("5,0,0,0,0,0"), "", link(1, "a") + link(5, "b"));
    const Map map = open(merged(base, tmx(cells("1,0,0,0,0,0"), "", link(1, "b")), with(base, "5,0", "5,2")))->map();
    const auto second = map.find_tile(map.layers[0].cells()->tiles.at({1, 0}));
    EXPECT_EQ(second->tileset->name, "a.tsx");
    EXPECT_EQ(second->number, 1U);
}

TEST(TiledMerging, OneSideMayChangeTheEncodingWhileTheOtherPaints) {
    const std::string base = every_encoding()[0];
    const std::string text = merged(base, with(base, "1,2,0,", "1,2,3,"), every_encoding()[6]);
    EXPECT_THAT(text, HasSubstr("zlib"));
    EXPECT_EQ(open(text)->map().layers[0].cells()->tiles.at({2, 0}), Tile{3});
}

TEST(TiledMerging, ObjectsAddedUnderOneIdBothStayWithTheirReferences) {
    const auto added = [](std::string_view name) {
        return with(with(full_map, "  </objectgroup>",
                         fmt::format("   <object id=\"9\" name=\"{}\" x=\"0\" y=\"0\"/>\n  </objectgroup>", name)),
                    "nextobjectid=\"9\"", "nextobjectid=\"10\"");
    };
    EXPECT_THAT(merged(full_map, added("a"),
                       with(added("b"), R"("opens" type="object" value="1")", R"("opens" type="object" value="9")")),
                AllOf(HasSubstr(R"(id="9" name="a")"), HasSubstr(R"(id="10" name="b")"),
                      HasSubstr(R"("opens" type="object" value="10")"), HasSubstr(R"(nextobjectid="11")")));
}

TEST(TiledMerging, IdsThatTiledGaveAnOldMapOnBothSidesDoNotClash) {
    const auto map = [](std::string_view objects, std::string_view counter) {
        return tmx(fmt::format(R"(<objectgroup name="o">{}</objectgroup>)", objects), counter);
    };
    const std::string base = map(R"(<object name="a" x="1"/><object name="b" x="2"/><object name="c" x="3"/>)", "");
    const std::string ours =
        map(R"(<object id="1" name="b" x="2"/><object id="2" name="c" x="3"/>)", R"( nextobjectid="3")");
    const std::string theirs =
        map(R"(<object id="1" name="a" x="1"/><object id="2" name="b" x="9"/><object id="3" name="c" x="3"/>)",
            R"( nextobjectid="4")");
    EXPECT_THAT(merged(base, ours, theirs),
                AllOf(HasSubstr(R"(<object id="1" name="b" x="9"/><object id="2" name="c" x="3"/></)"),
                      Not(HasSubstr("\"a\""))));
}

TEST(TiledMerging, WangLabelsFollowTheirColours) {
    const auto added = [](std::string_view name, int tile) {
        return with(
            full_tileset, "   <wangtile",
            fmt::format(
                R"(<wangcolor name="{}" color="#0000ff" tile="-1" probability="1"/><wangtile tileid="{}" wangid="0,3,0,1,0,0,0,0"/><wangtile)",
                name, tile));
    };
    const std::string text = merged(full_tileset, added("ice", 1), added("lava", 2), ".tsx");
    EXPECT_LT(text.find("ice"), text.find("lava"));
    EXPECT_THAT(text, AllOf(HasSubstr(R"(tileid="1" wangid="0,3,0,1)"), HasSubstr(R"(tileid="2" wangid="0,4,0,1)")));
}

}  // namespace tw::tiled_test
