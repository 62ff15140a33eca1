#include <tilewright/formats/celeste/character_grid.hpp>
#include <tilewright/formats/celeste/rule_editing.hpp>
#include <tilewright/render/renderer.hpp>

#include "celeste_fixtures.hpp"
#include "formats/celeste/dotnet.hpp"

namespace tw::celeste::fixtures {

namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// "severity code line" for all that `check` would print, notes aside.
std::vector<std::string> faults_in(const std::string& rules, Severity least = Severity::warning,
                                   std::string sheet = numbered_sheet()) {
    const DocumentPtr document = open_in(
        {{"Graphics/Tiles.xml", rules}, {gameplay + "tilesets/sheet.png", std::move(sheet)}}, "Graphics/Tiles.xml");
    std::vector<std::string> faults;
    for (const Findings& findings : {document->findings(), document->check()})
        for (const Finding& finding : findings)
            if (finding.severity >= least)
                faults.push_back(
                    fmt::format("{} {} {}", to_string(finding.severity), finding.code, finding.place.line));
    return faults;
}

std::string one_tileset(std::string_view attributes, std::string_view sets) {
    return rules_with(
        fmt::format("<Tileset id=\"b\" path=\"sheet\" {}>\n{}</Tileset><Tileset id=\"c\" copy=\"a\" path=\"sheet\"/>",
                    attributes, sets));
}

TEST(CelesteRuntime, SortsTiesAsDotnetDoes) {
    EXPECT_THAT(dotnet_sort_order(std::vector(17, 0)),
                ElementsAre(0, 14, 13, 12, 11, 10, 9, 15, 8, 6, 5, 4, 3, 2, 1, 7, 16));
    std::vector<int> keys(20);
    for (int i = 0; i < 20; ++i) keys[i] = i % 3;
    EXPECT_THAT(dotnet_sort_order(keys),
                ElementsAre(0, 15, 12, 18, 6, 9, 3, 4, 7, 10, 13, 1, 16, 19, 8, 11, 2, 14, 17, 5));
}

TEST(CelesteRuntime, DrawsDotnetsRandomNumbers) {
    DotnetRandom zero(0);
    EXPECT_THAT((std::array{zero.raw(), zero.raw(), zero.raw()}), ElementsAre(1559595546, 1755192844, 1649316166));
    DotnetRandom random(42);
    for (const std::size_t expected : {2, 0, 0, 2, 0, 1, 2, 2, 0, 3, 0, 1}) EXPECT_EQ(random.next(4), expected);
}

TEST(CelesteRules, ACopyAppendsAndInheritsOnlySomeSettings) {
    const RuleFile file = require(parse_rule_file(
        R"(<Data><Tileset id="1" path="p" ignores="*" debris="grit" scanWidth="5" soundPath="x" sound="9"><set mask="center" tiles="1,1"/></Tileset>
           <Tileset id="3" path="q" copy="1"><set mask="center" tiles=" 2 , 2 ; 2,2"/></Tileset></Data>)",
        "rules.xml"));
    const TilesetRules& copy = *file.find('3');
    EXPECT_EQ(tiles_text(copy.pools.back().tiles), "2,2;2,2;1,1");
    EXPECT_EQ(copy.terrain.scan, (Size{5, 3}));
    EXPECT_EQ(copy.debris, "grit");
    EXPECT_FALSE(copy.terrain.ignores_all);
    EXPECT_EQ(copy.sound, 4);
    EXPECT_EQ(file.find('1')->sound_path, "event:/x");
}

TEST(CelesteRules, IgnoringIsOneSidedAndHasExceptions) {
    const auto grid = open_grid("00000\n0abc0\n00000", one_tileset(R"(copy="a" ignores="*" ignoreExceptions="c")", ""));
    EXPECT_EQ(mask_at(*grid, {1, 1}), "x0x-011-x0x");
    EXPECT_EQ(mask_at(*grid, {2, 1}), "x0x-011-x0x");
}

TEST(CelesteRules, YAndFiltersLookAtIdsAndAreTriedLast) {
    const auto grid =
        open_grid("b0a0c00\nb0b0b0b\n000000a", one_tileset("", R"(<define id="k" filter="a,0" ignore="false"/>
        <define id="n" filter="a,0" ignore="true"/><set mask="xnx-x1x-xxx" tiles="0,0"/><set mask="xkx-x1x-xxx" tiles="0,0"/>
        <set mask="xyx-x1x-xyx" tiles="0,0"/><set mask="x0x-x1x-x1x" tiles="0,0"/>)"));
    EXPECT_EQ(mask_at(*grid, {0, 1}), "xnx-x1x-xxx");
    EXPECT_EQ(mask_at(*grid, {2, 1}), "xyx-x1x-xyx");
    EXPECT_EQ(mask_at(*grid, {6, 1}), "x0x-x1x-x1x");
    const auto filtered = open_grid(
        "a0c\nb0b",
        one_tileset("", R"(<define id="k" filter="a" ignore="false"/><set mask="xkx-x1x-xxx" tiles="0,0"/>)"));
    EXPECT_EQ(mask_at(*filtered, {0, 1}), "xkx-x1x-xxx");
    EXPECT_EQ(mask_at(*filtered, {2, 1}), "none");
}

TEST(CelesteRules, FillsAndLargerScansGoDeeper) {
    const auto column = [](const std::string& rules) {
        const auto grid = open_grid("0\nb\nb\nb\nb\nb", rules);
        return std::vector{mask_at(*grid, {0, 2}), mask_at(*grid, {0, 3}), mask_at(*grid, {0, 4}),
                           mask_at(*grid, {0, 5})};
    };
    EXPECT_THAT(
        column(one_tileset(
            "", R"(<set mask="fill0" tiles="0,0"/><set mask="fill2" tiles="0,0"/><set mask="fill1" tiles="0,0"/>)")),
        ElementsAre("fill0", "fill1", "fill2", "fill2"));
    EXPECT_THAT(column(one_tileset(R"(scanWidth="1" scanHeight="5")", R"(<set mask="0-1-1-x-x" tiles="0,0"/>)")),
                ElementsAre("0-1-1-x-x", "padding", "center", "center"));
}

TEST(CelesteRules, AnIgnoredNeighbourIsNotConnectedAtAnyScanSize) {
    const auto grid = open_grid("abb", one_tileset(R"(scanHeight="1" ignores="a")",
                                                   R"(<set mask="01x" tiles="0,0"/><set mask="11x" tiles="0,0"/>)"));
    EXPECT_EQ(mask_at(*grid, {1, 0}), "01x");
}

TEST(CelesteRules, CellsBeyondTheSheetWrap) {
    const auto grid = open_grid("b0", one_tileset("", R"(<set mask="xxx-x1x-xxx" tiles="9,8"/>)"));
    EXPECT_EQ((render_image(grid->map())[{3, 3}]), color_of({1, 2}));
}

TEST(CelesteRules, SoundAndDebrisCanBeAskedForPerCell) {
    const auto grid = open_grid("ab", one_tileset(R"(copy="a" sound="33" debris="leaves")", ""));
    const CellLayer& cells = *layer_of(*grid).cells();
    const ValueKind& kind = *cells.kind_of(cells.values.at({1, 0}));
    EXPECT_EQ(kind.traits, (Traits{.blocked = side::all, .surface = 33}));
    EXPECT_EQ(*find(kind.properties, "debris"), Value("leaves"));
    EXPECT_EQ(grid->map().traits_of(cells.tiles.at({1, 0})), kind.traits);
}

TEST(CelesteCheck, IsQuietAboutASoundFile) { EXPECT_THAT(faults_in(rules_with(), Severity::note), IsEmpty()); }

TEST(CelesteCheck, NamesEachFaultOnceAtItsLine) {
    const std::string sets = side_sets().substr(1);
    const auto first = [&](const std::string& line) { return one_tileset("", line + "\n" + sets); };
    const std::vector<std::pair<std::string, std::string>> cases{
        {rules_with(R"(<Tileset path="sheet"/>)"), "error missing-attribute 21"},
        {rules_with(R"(<Tileset id="b" copy="a"/>)"), "error missing-attribute 21"},
        {rules_with(R"(<Tileset id="bb" copy="a" path="sheet"/>)"), "error bad-id 21"},
        {rules_with(R"(<Tileset id="a" copy="a" path="sheet"/>)"), "error duplicate-id 21"},
        {rules_with(R"(<Tileset id="b" id="c" copy="a" path="sheet"/>)"), "error bad-xml 21"},
        {rules_with(R"(<Tileset id="&#233;" copy="a" path="sheet"/>)"), "warning loenn-differs 21"},
        {one_tileset(R"(copy="c")", ""), "error bad-copy 21"},
        {one_tileset(R"(copy="q")", ""), "error bad-copy 21"},
        {one_tileset(R"(scanWidth="4")", sets), "error bad-scan-size 21"},
        {one_tileset(R"(copy="a" scanHeight="1")", R"(<set mask="010" tiles="0,0"/>)"), "error scan-mismatch 21"},
        {one_tileset(R"(copy="a" ignores="a, c")", ""), "warning bad-id-list 21"},
        {one_tileset("", sets.substr(0, sets.rfind("<set"))), "error empty-pool 21"},
        {one_tileset("", sets.substr(sets.find('\n'))), "warning uncovered 21"},
        {one_tileset(R"(copy="a")", R"(<set mask="x0x-010-x0x" tiles="1,1"/>)"), "warning override-under-copy 22"},
        {one_tileset(R"(copy="a")", R"(<set mask="center" tiles="1,1"/>)"), "warning override-under-copy 22"},
        {rules_with("<Tileset id=\"b\" copy=\"a\" path=\"sheet\"/>\n<Tileset id=\"c\" copy=\"b\" path=\"sheet\"/>"),
         "warning copy-of-copy 22"},
        {first(R"(<set mask="x0x-010-x0x-1" tiles="0,0"/>)"), "error long-mask 22"},
        {first(R"(<set mask="000-010-000" tiles="0,0;"/>)"), "error bad-tiles 22"},
        {first(R"(<set mask="000-010-000" tiles="-1,0"/>)"), "error bad-tiles 22"},
        {first(R"(<set mask="000-010-000"/>)"), "error missing-attribute 22"},
        {first("oops"), "error stray-text 22"},
        {first(R"(<define id="k" filter="a"/>)"), "error missing-attribute 22"},
        {first(R"(<set mask="000-010" tiles="0,0"/>)"), "warning short-mask 22"},
        {first(R"(<set mask="0y0-010-000" tiles="0,0"/>)"), "warning y-in-plain-mask 22"},
        {first(R"(<set mask="111-111-111" tiles="0,0"/>)"), "warning dead-rule 22"},
        {first(R"(<set mask="xxx-x1x-xxx" tiles="0,0"/>)"), "warning dead-rule 22"},
        {first(R"(<set mask="000-010-000" tiles="4,0"/>)"), "warning outside-sheet 22"},
        {first(R"(<set mask="000-010-000" tiles="0,0" sound="4"/>)"), "warning ignored-attribute 22"},
        {first(R"(<sprite mask="000-010-000" tiles="0,0"/>)"), "warning loenn-differs 22"},
    };
    for (const auto& [rules, fault] : cases) EXPECT_THAT(faults_in(rules), ElementsAre(fault));
    EXPECT_THAT(faults_in(first(R"(<set mask="fill1" tiles="0,0"/>)")), Contains("error bad-fill 22"));
    EXPECT_THAT(
        faults_in(first("<set mask=\"000-010-xxx\" tiles=\"0,0\"/>\n<set mask=\"xxx-010-000\" tiles=\"1,0\"/>")),
        ElementsAre("warning tie 23"));
}

TEST(CelesteCheck, FindsBlankCellsAndGoesOnPastErrors) {
    Image sheet({32, 48}, white);
    sheet.fill({8, 0, 8, 8}, {});
    EXPECT_THAT(faults_in(rules_with("<Tileset id=\"a\" path=\"sheet\"/>\n<Tileset path=\"sheet\"/>"),
                          Severity::warning, encode_png(sheet)),
                ElementsAre("error duplicate-id 21", "error missing-attribute 22", "warning blank-tile 3"));
}

TEST(CelesteCheck, TheOfferedLineClosesTheGap) {
    const std::string whole = rules_with();
    const std::string gappy =
        require(change_set(whole, "rules.xml", {.tileset = 'a', .set = 0, .tiles = std::vector<Cell>{}}));
    const Finding gap = open_in({{"Tiles.xml", gappy}}, "Tiles.xml")->check().front();
    EXPECT_THAT(gap.remedy, HasSubstr("  ? . ?\n  . @ .   <set mask=\"x0x-010-x0x\" tiles=\"0,0\"/>\n  ? . ?"));
    EXPECT_THAT(faults_in(require(change_set(gappy, "rules.xml", {'a', {}, "x0x-010-x0x", std::vector<Cell>{{0, 0}}}))),
                IsEmpty());
}

TEST(CelesteGrid, ReadsTextAsPeopleSaveIt) {
    const auto plain = open_grid("aab\n0a\n");
    for (const std::string& text : {std::string("\xef\xbb\xbf"
                                                "aab\r\n0a \r\n\r\n"),
                                    encode_text({"aab\r0a", Encoding::utf16_le})}) {
        const auto other = open_grid(text);
        EXPECT_EQ(render_image(other->map()), render_image(plain->map()));
        EXPECT_EQ(require(other->encode()).front().bytes, text);
    }
    EXPECT_EQ(attempt([] { return open_grid("aa\na\xe9"); }).error().place.line, 2);
}

TEST(CelesteGrid, AnUndefinedIdIsDrawnChequeredAndReported) {
    const auto grid = open_grid("aπ");
    const Scene scene(grid->map());
    EXPECT_EQ((render_image(scene, {grid->map().canvas})[{12, 4}].a), 255);
    EXPECT_EQ(scene.problems().at(0).code, "undefined-id");
    EXPECT_EQ(grid->check().at(0).place.cell, (Cell{1, 0}));
}

TEST(CelesteGrid, AnyLayerCanBeWrittenAsOne) {
    const auto grid = open_grid("ab\n0");
    Losses losses;
    EXPECT_EQ(write_character_grid(grid->map(), layer_of(*grid).id, losses), "ab\n00\n");
    EXPECT_THAT(losses.findings({}), testing::IsEmpty());

    Map map = Map::blank({.cell = {8, 8}}, {3, 1});
    map.add_tileset(Tileset::cut("ground", Sheet::from_image("Sheet.png", Image({16, 8})), {8, 8}));
    map.add_tileset(Tileset::cut("lava", Sheet::from_image("lava.png", Image({8, 8})), {8, 8}));
    const RuleFile rules = require(parse_rule_file(rules_with(), "rules.xml"));
    const LayerId layer = map.add_tile_layer("tiles", {{2, 0, 3}}).id;
    EXPECT_EQ(write_character_grid(map, layer, losses, &rules), "a01\n");
    EXPECT_THAT(losses.findings({}), Contains(testing::Field(&Finding::message, HasSubstr("lava is \"1\""))));
}

}  // namespace

}  // namespace tw::celeste::fixtures
