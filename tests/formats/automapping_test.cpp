#include <random>

#include <fmt/ranges.h>

#include <formats/tiled/automapping/rule_list.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/tools/rules.hpp>
#include <tilewright/world/history.hpp>

#include "automapping_oracle.hpp"
#include "tiled_support.hpp"

namespace tw::tiled_test::automapping {

using testing::ElementsAre;
using testing::HasSubstr;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string properties(const Pairs& pairs) {
    std::string text;
    for (const auto& [name, value] : pairs) text += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
    return text.empty() ? text : "<properties>" + text + "</properties>";
}

/// Rows lie between slashes. `a` to `d` are tiles, `A` is `a` mirrored, and `!?+_o` are Negate, Ignore, NonEmpty, Empty
/// and Other.
struct Drawn {
    std::string name;
    std::string rows;
    Pairs options;
    std::string attributes;
};

/// A map's tiles begin at gid 1 and a rule map's at 6, after the special ones.
std::string map_text(const std::vector<Drawn>& layers, bool is_rules, const Pairs& options = {},
                     std::string_view more = "") {
    const std::string_view key = is_rules ? ".!?+_oabcd" : ".abcd";
    const std::vector<std::string_view> rows = split(layers.front().rows, '/');
    std::string text = fmt::format(R"(<map width="{}" height="{}" tilewidth="2" tileheight="2">{})", rows[0].size(),
                                   rows.size(), properties(options));
    if (is_rules) text += R"(<tileset firstgid="1" source=":/automap-tiles.tsx"/>)";
    text +=
        fmt::format(R"(<tileset firstgid="{}" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>)",
                    key.find('a'));
    for (const Drawn& layer : layers) {
        std::vector<std::size_t> gids;
        for (const char c : layer.rows)
            if (c != '/') gids.push_back(c == 'A' ? key.find('a') | Tile::flip_x : key.find(c));
        text += fmt::format("\n<layer name=\"{}\" {}>{}<data encoding=\"csv\">{}</data></layer>", layer.name,
                            layer.attributes, properties(layer.options), fmt::join(gids, ","));
    }
    return text.append(more) + "</map>";
}

std::string rules(const std::vector<Drawn>& layers, const Pairs& options = {}, std::string_view more = "") {
    return map_text(layers, true, options, more);
}

DocumentPtr beside(const std::string& map, const std::vector<std::string>& rule_maps) {
    Files files;
    for (const std::string& rule_map : rule_maps) {
        const std::string name = fmt::format("r{}.tmx", files.size());
        files[name] = rule_map;
        files["rules.txt"] += name + '\n';
    }
    return open(map, files);
}

std::string shown(const Map& map, std::string_view name) {
    const Result<LayerId> id = map.find_layer(name);
    if (!id) return "absent";
    std::string rows;
    for (int y = 0; y < map.cells.height; ++y) {
        for (int x = 0; x < map.cells.width; ++x) rows += ".abcd"[map.layer(*id)->cells()->tiles.at({x, y}).id()];
        rows += '/';
    }
    return rows.substr(0, rows.size() - 1);
}

/// The layer `out` after these rules ran on a map with the one layer `in`.
std::string mapped(const std::string& in, const std::string& rule_map, const RuleRun& run = {},
                   std::string_view layer = "out") {
    const DocumentPtr document = beside(map_text({{"in", in}}, false), {rule_map});
    require(run_rules(*document, run));
    return shown(document->map(), layer);
}

std::string one_rule(const std::string& input, const std::string& output, const Pairs& options = {}) {
    return rules({{"input_in", input}, {"output_out", output}}, options);
}

TEST(Automapping, TilesAreComparedByTilesetAndFlip) {
    EXPECT_EQ(mapped("abAb/.ab.", one_rule("ab", "cd")), "cd../.cd.");
    EXPECT_EQ(mapped("abAb", rules({{"Input_in", "ab", {{"ignorehorizontalflip", "true"}}}, {"OUTPUT_out", "cd"}})),
              "cdcd");
    EXPECT_EQ(mapped("bbbb", one_rule("ab", "cd")), "absent");
}

TEST(Automapping, SpecialTilesAndNegatedLayersSayWhatMayBeThere) {
    const std::string in = "aab.ac.";
    EXPECT_EQ(mapped(in, one_rule("+_", "d.")), "..d..d.");
    EXPECT_EQ(mapped(in, one_rule("ao", "d.")), ".d..d..");
    EXPECT_EQ(mapped(in, one_rule("?", "d")), "ddddddd");
    EXPECT_EQ(mapped(in, rules({{"input_in", "a"}, {"input_in", "!"}, {"output_out", "d"}})), "..dd.dd");
    EXPECT_EQ(mapped(in, rules({{"input_in", "a."}, {"inputnot_in", ".b"}, {"output_out", "d."}})), "d...d..");
    EXPECT_EQ(mapped(in, rules({{"input_in", "b"}, {"input_in", "c"}, {"output_out", "d"}})), "..d..d.");
    EXPECT_EQ(mapped(in, rules({{"input1_in", "aa"}, {"input2_in", "c_"}, {"output_out", "d."}})), "d....d.");
    EXPECT_EQ(mapped(in, rules({{"input_in", "+.", {{"AutoEmpty", "1"}}}, {"input_in", ".?"}, {"output_out", "d."}})),
              "..d..d.");
    EXPECT_EQ(mapped(in, rules({{"input_in", "a"}, {"output_in", "_"}}), {}, "in"), "..b..c.");
}

TEST(Automapping, WhatLiesBeyondTheEdgeDependsOnTheOptions) {
    EXPECT_EQ(mapped("a.b", one_rule("_a", "cd")), "absent");
    EXPECT_EQ(mapped("a.b", one_rule("_a", "cd", {{"MatchOutsideMap", "yes"}})), "d..");
    EXPECT_EQ(mapped("a.b", one_rule("aa", "cd", {{"OverflowBorder", "true"}})), "d..");
    EXPECT_EQ(mapped("a.b", one_rule("ba", "cd", {{"WrapBorder", "true"}})), "d.c");
}

TEST(Automapping, RulesSeeWhatWasWrittenOnlyIfTheyMatchInOrder) {
    const std::vector<Drawn> spread{{"input_in", "a_"}, {"output_in", ".a"}};
    EXPECT_EQ(mapped("a...", rules(spread), {}, "in"), "aa..");
    EXPECT_EQ(mapped("a...", rules(spread, {{"MatchInOrder", "true"}}), {}, "in"), "aaaa");
}

TEST(Automapping, InLegacyRegionsAGapMeansAnyOtherTile) {
    EXPECT_EQ(mapped("aaba.", rules({{"regions", "dd"}, {"input_in", "a."}, {"output_out", "c."}})), ".c...");
}

TEST(Automapping, OptionsHoldForTheMapOrForTheRulesInARectangle) {
    EXPECT_EQ(mapped("aaaaaaa", one_rule("a", "b", {{"ModX", "3"}, {"OffsetX", "1"}})), ".b..b..");
    EXPECT_EQ(mapped("aaaaa", one_rule("aa", "bc", {{"NoOverlappingOutput", "true"}})), "bcbc.");
    EXPECT_EQ(mapped("ab", rules({{"input_in", "a.b"}, {"output_out", "c.d"}}, {},
                                 R"(<objectgroup name="rule_options"><object x="4" width="2" height="2">)" +
                                     properties({{"Disabled", "true"}}) + "</object></objectgroup>")),
              "c.");
}

TEST(Automapping, DeleteTilesClearsUnderTheInputAndLocksHold) {
    const auto after = [](const char* attributes, const Pairs& options) {
        const DocumentPtr document =
            beside(map_text({{"in", "ab."}, {"out", "ddd", {}, attributes}}, false), {one_rule("a", "c", options)});
        require(run_rules(*document));
        return shown(document->map(), "out");
    };
    EXPECT_EQ(after("", {{"DeleteTiles", "true"}}), "c.d");
    EXPECT_EQ(after("locked=\"1\"", {{"DeleteTiles", "true"}}), "ddd");
    EXPECT_EQ(after("locked=\"1\"", {{"IgnoreLock", "true"}}), "cdd");
}

TEST(Automapping, ChanceFollowsTheSeedAndTheWeights) {
    const std::string in(2000, 'a');
    const std::string random =
        rules({{"input_in", "a"}, {"output1_out", "b", {{"Probability", "3"}}}, {"output2_out", "c"}},
              {{"Probability", "0.5"}});
    const std::string first = mapped(in, random);
    EXPECT_NEAR(std::ranges::count(first, 'b'), 750, 70);
    EXPECT_NEAR(std::ranges::count(first, 'c'), 250, 50);
    EXPECT_NE(mapped(in, random, {.seed = 1}), first);
    EXPECT_EQ(mapped(in, random, {.region = CellRect{100, 0, 50, 1}}),
              std::string(100, '.') + first.substr(100, 50) + std::string(1850, '.'));
}

TEST(Automapping, ASecondRunWithTheSameSeedChangesNothing) {
    const DocumentPtr document =
        beside(map_text({{"in", "aaaaaaaa"}}, false), {one_rule("a", "b", {{"Probability", "0.5"}})});
    const tw::RulesOutcome outcome = tw::require(tw::run_rules(*document, {.seed = 7}));
    EXPECT_TRUE(outcome.changed);
    EXPECT_FALSE(require(run_rules(*document, {.seed = 7})).changed);
}

TEST(Automapping, AStrokeReachesWhatItsRulesWroteAndIsUndoneWithIt) {
    const DocumentPtr document = beside(map_text({{"in", "a....a"}, {"other", "a....."}}, false),
                                        {one_rule("a.", ".b"), rules({{"input_out", "b."}, {"output_top", ".c"}}),
                                         rules({{"input_other", "+"}, {"output_top", "d"}})});
    const std::string before = require(document->encode())[0].bytes;
    History history(document->map());
    Edit edit = history.begin("Paint");
    const LayerId in = *document->map().find_layer("in");
    require(edit.paint(in, {2, 0}, Ink::exact(1)));
    require(document->run_rules(edit, {.region = CellRect{0, 0, 3, 1}, .painted = in}));
    edit.commit();
    EXPECT_EQ(shown(document->map(), "top"), "..c.c.");
    history.undo();
    EXPECT_EQ(require(document->encode())[0].bytes, before);
}

TEST(Automapping, ObjectsTilesetsAndPropertiesArriveOnceAndSurviveSaving) {
    const test::TempFolder folder;
    for (const char* name : {"t.png", "rules/t.png", "rules/u.png"}) folder.write(name, encode_png(sheet()));
    folder.write("game.tiled-project", R"({"automappingRulesFile": "rules/doors.tmx"})");
    folder.write("rules/doors.tmx", R"(<map width="1" height="1" tilewidth="2" tileheight="2">)" +
                                        properties({{"DeleteTiles", "1"}}) + R"(
        <tileset firstgid="1" name="u" tilewidth="2" tileheight="2"><image source="u.png"/></tileset>
        <tileset firstgid="5" name="t" tilewidth="2" tileheight="2"><image source="../t.png"/></tileset>
        <layer name="input_in"><data encoding="csv">5</data></layer>
        <layer name="output_out">)" + properties({{"z", "3"}}) +
                                        R"(<data encoding="csv">2</data></layer>
        <objectgroup name="output_things"><object id="7" gid="3" y="2" width="2" height="2"/>
          <object id="8" x="1" y="1"><properties><property name="opens" type="object" value="7"/></properties></object>
        </objectgroup></map>)");
    const std::string path = folder.write("map.tmx", map_text({{"in", ".aa"}}, false));
    const auto run_and_save = [&](std::optional<Cell> erased = {}) {
        const DocumentPtr document = require(open_document(path));
        if (erased) require(paint(document->map(), *document->map().find_layer("in"), *erased, Ink::exact(2)));
        const bool changed = require(run_rules(*document)).changed;
        require(save(*document));
        return changed;
    };
    const auto things = [&] {
        const Map map = require(load_map(path));
        std::vector<std::string> all;
        for (const Object& object : map.layer(*map.find_layer("things"))->objects()->objects)
            all.push_back(fmt::format("{} at {} tile {} {}", object.id, object.shape.position.x,
                                      object.picture ? object.picture->tile.id() : 0, to_json(object.properties)));
        return all;
    };
    EXPECT_TRUE(run_and_save());
    EXPECT_FALSE(run_and_save());
    const Map map = require(load_map(path));
    EXPECT_THAT(folder.read("map.tmx"), HasSubstr(R"(source="rules/u.png")"));
    EXPECT_EQ(map.layers.at(1).cells()->tiles.at({1, 0}), Tile{6});
    EXPECT_EQ(to_json(map.layers[1].properties), R"({"z":"3"})");
    EXPECT_THAT(things(), ElementsAre("1 at 2 tile 7 {}", R"(2 at 3 tile 0 {"opens":1})", "3 at 4 tile 7 {}",
                                      R"(4 at 5 tile 0 {"opens":3})"));
    EXPECT_TRUE(run_and_save(Cell{1, 0}));
    EXPECT_THAT(things(), ElementsAre("3 at 4 tile 7 {}", R"(4 at 5 tile 0 {"opens":3})"));
}

TEST(Automapping, ManyObjectsAreReplacedInOneStep) {
    const auto placing = [](int x) {
        return rules(
            {{"input_in", "a"}}, {{"DeleteTiles", "1"}},
            fmt::format(R"(<objectgroup name="output_o"><object id="1" x="{}" width="1" height="1"/></objectgroup>)",
                        x));
    };
    const DocumentPtr document =
        open(map_text({{"in", std::string(300, 'a')}}, false), {{"0.tmx", placing(0)}, {"1.tmx", placing(1)}});
    for (const int x : {0, 1}) {
        require(run_rules(*document, {.rules = document->file().parent().find(fmt::format("{}.tmx", x))}));
        const std::vector<Object>& objects = document->map().layers.at(1).objects()->objects;
        ASSERT_EQ(objects.size(), 300U);
        EXPECT_EQ(objects.back().shape.position.x, 598 + x);
    }
}

TEST(Automapping, ListsNestAndFilterByTheMapsName) {
    const Files files{
        {"rules.txt", "\xef\xbb\xbf# all\r\n b.tmx \r\n[T[n-p]?n*]\r\nmore/list.txt\r\n// no\r\nd.tmx\r\n"},
        {"more/list.txt", "[cave*]\n..\\c.tmx\n"},
        {"b.tmx", one_rule("a", "b")},
        {"c.tmx", one_rule("b", "c")},
        {"d.tmx", one_rule("c", "d")}};
    const auto result_for = [&](const char* name) {
        const DocumentPtr document = open(map_text({{"in", "abc"}}, false), files, name);
        return require(run_rules(*document)).has_rules ? shown(document->map(), "out") : "no rules";
    };
    EXPECT_EQ(result_for("town1.tmx"), "b.d");
    EXPECT_EQ(result_for("cave.tmx"), "bc.");
    EXPECT_EQ(result_for("b.tmx"), "no rules");
}

TEST(Automapping, FaultsAreNamedWithTheirFileLayerAndCell) {
    const auto said = [](const std::string& rule_map, const std::string& list = "r.tmx") {
        const auto outcome =
            run_rules(*open(map_text({{"in", "a"}}, false), {{"rules.txt", list}, {"r.tmx", rule_map}}));
        return outcome ? outcome->notes.at(0) : outcome.error();
    };
    EXPECT_THAT(to_string(said(rules({{"input_in", "a"}, {"Ground", "a"}}))),
                HasSubstr("r.tmx:3:1: error: the name of layer \"Ground\" has no underscore"));
    EXPECT_THAT(said(rules({{"input_in", "a"}})).message, HasSubstr("no output layer"));
    const Finding stray =
        said(rules({{"input_in", "aa"}}, {}, R"(<layer name="output_x"><data encoding="csv">0,77</data></layer>)"));
    EXPECT_THAT(stray.message, HasSubstr("in layer \"output_x\", gid 77"));
    EXPECT_EQ(stray.place.cell, (Cell{1, 0}));
    EXPECT_THAT(said(one_rule("a", "b", {{"DeleteTile", "1"}})).message,
                HasSubstr("\"DeleteTile\" of the rule map is no option"));
    EXPECT_THAT(said(rules({{"input_In", "a"}, {"output_x", "a"}})).message, HasSubstr("the map spells it \"in\""));
    EXPECT_EQ(said(one_rule("a.a", "b..")).place.cell, (Cell{2, 0}));
    EXPECT_THAT(to_string(said("", "\nrules.txt")),
                HasSubstr("rules.txt:2: error: the list \"rules.txt\" includes itself"));
    EXPECT_THAT(to_string(said("", "gone.tmx")),
                HasSubstr("rules.txt:1: error: the rule file \"gone.tmx\" is missing"));
}

namespace {

Pairs random_options(std::minstd_rand& random) {
    Pairs options;
    for (const char* name :
         {"MatchInOrder", "DeleteTiles", "MatchOutsideMap", "OverflowBorder", "WrapBorder", "NoOverlappingOutput"})
        if (random() % 3 == 0) options.emplace_back(name, "1");
    for (const char* name : {"ModX", "ModY", "OffsetX", "AutomappingRadius"})
        if (random() % 4 == 0) options.emplace_back(name, std::to_string(2 + random() % 2));
    if (random() % 4 == 0) options.emplace_back("Probability", "0.7");
    return options;
}

}  // namespace

TEST(Automapping, AgreesWithAPlainLoopOnRandomRules) {
    namespace automap = tiled::automap;
    int runs_that_wrote = 0;
    for (unsigned seed = 0; seed < 120; ++seed) {
        std::minstd_rand random(seed + 1);
        const auto rows = [&](Size size, std::string_view from, bool has_gaps) {
            std::string text;
            for (int y = 0; y < size.height; ++y) {
                for (int x = 0; x < size.width; ++x)
                    text += has_gaps && x % 4 == 3 ? '.' : from[random() % from.size()];
                text += '/';
            }
            return text.substr(0, text.size() - 1);
        };
        const auto random_rules = [&] {
            const auto input = [&] { return rows({11, 2}, "..........abA?+_o!", true); };
            const auto output = [&] { return rows({11, 2}, "....abc_", true); };
            const Pairs options = random_options(random);
            return rules(
                {{"input_in", input(), {{"IgnoreHorizontalFlip", seed % 2 ? "1" : "0"}}},
                 {"inputnot_out", input()},
                 {"input2_in", input()},
                 {"input2_in", input()},
                 {seed % 3 ? "output_in" : "output_top", output()},
                 {seed % 3 ? "output1_out" : "output1_top", output()},
                 {"output2_top", output()}},
                options,
                R"(<objectgroup name="output2_things"><object x="1" y="1" width="2" height="2"/></objectgroup>)");
        };
        const std::array<Size, 4> sizes{{{2, 1}, {7, 70}, {134, 5}, {33, 9}}};
        const Size size = seed < 4 ? Size{140, 130} : sizes[seed % 4];
        const DocumentPtr document =
            beside(map_text({{"in", rows(size, "aaabA.", false)}}, false), {random_rules(), random_rules()});
        Loader loader;
        const automap::Job job{
            automap::load_rules(*automap::find_rules(document->file(), loader), document->file(), loader), seed};
        automap::Oracle oracle(document->map(), job);
        ASSERT_TRUE(oracle.agrees_with(run(document->map(), job))) << "seed " << seed;
        runs_that_wrote += oracle.layers["top"].used_bounds().empty() ? 0 : 1;
    }
    EXPECT_GT(runs_that_wrote, 60);
}

}  // namespace tw::tiled_test::automapping
