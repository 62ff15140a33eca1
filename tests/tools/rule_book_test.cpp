#include <tilewright/tools/rule_book.hpp>

#include <tilewright/formats/loader.hpp>

#include "support/support.hpp"

namespace tw::rule_book_test {

namespace {

using testing::HasSubstr;

class RuleBook : public testing::Test {
protected:
    RuleBook() {
        folder.write("rules.xml", xml);
        document = require(
            open_document(folder.write("grid.txt", "ab"), {.rules = require(File::open(folder.path("rules.xml")))}));
    }

    const Layer& layer() const { return document->map().layers.front(); }
    std::string edited(const RuleEdit& edit) const { return require(edit_rule(layer(), edit)).bytes; }
    std::string with(std::string_view old, std::string_view replacement) const {
        return std::string(xml).replace(xml.find(old), old.size(), replacement);
    }

    const std::string xml =
        "\xef\xbb\xbf<Data>\r\n"
        "\t<Tileset id='a' path='rock'>\r\n"
        "\t\t<set mask='x1x-x1x-xxx' tiles='0,0' /> <!-- under a roof -->\r\n"
        "\t\t<set mask='x0x-11x-xxx' tiles='1,0'/>\r\n"
        "\t\t<set mask='padding' tiles='2,0'/>\r\n"
        "\t</Tileset>\r\n"
        "\t<Tileset id='b' copy='a' path='ice'/>\r\n"
        "</Data>";
    test::TempFolder folder;
    DocumentPtr document;
};

TEST_F(RuleBook, ListsRulesInTheOrderTriedWithTheirGaps) {
    const std::vector<TerrainRules> terrains = list_terrain_rules(layer());
    ASSERT_EQ(terrains.size(), 2);
    std::vector<int> lines;
    for (const RuleEntry& rule : terrains[1].rules) lines.push_back(rule.line);
    EXPECT_THAT(lines, testing::ElementsAre(4, 3, 5, 0));
    EXPECT_EQ(terrains[1].rules[0].shared_from, 'a');
    EXPECT_THAT(terrains[0].uncovered,
                testing::UnorderedElementsAre("x0x-010-x0x", "x0x-010-x1x", "x0x-011-x0x", "x0x-011-x1x"));
}

TEST_F(RuleBook, ChangesOnlyWhatItNames) {
    const std::vector<Cell> tiles{{3, 4}, {5, 6}};
    EXPECT_EQ(edited({.terrain = 'b', .rule = 1, .tiles = tiles, .for_all = true}), with("0,0", "3,4;5,6"));
    EXPECT_EQ(edited({.terrain = 'a', .rule = 0, .mask = "x0x-x1x-xxx", .for_all = true}), with("x0x-11x", "x0x-x1x"));
    EXPECT_EQ(edited({.terrain = 'a', .rule = 3, .tiles = tiles, .for_all = true}),
              with("'2,0'/>", "'2,0'/>\r\n\t\t<set mask=\"center\" tiles=\"3,4;5,6\"/>"));
    EXPECT_THAT(edited({.terrain = 'b', .mask = "x0x-010-x0x", .tiles = tiles}),
                HasSubstr("x0x-010-x0x\" tiles=\"3,4;5,6\"/>\r\n\t</Tileset>\r\n</Data>"));
    EXPECT_EQ(require(add_terrain(layer(), 'b', "a&b")).bytes,
              with("'ice'/>", "'ice'/>\r\n\t<Tileset id=\"A\" copy=\"a\" path=\"a&amp;b\"/>"));
}

TEST_F(RuleBook, ACopyOrItsSourceChangesAlone) {
    const std::vector<Cell> tiles{{3, 4}};
    const std::string own =
        "<Tileset id='b' path='ice'>\r\n"
        "\t\t<set mask=\"x1x-x1x-xxx\" tiles=\"0,0\"/>\r\n"
        "\t\t<set mask=\"x0x-11x-xxx\" tiles=\"1,0\"/>\r\n"
        "\t\t<set mask=\"padding\" tiles=\"2,0\"/>\r\n"
        "\t</Tileset>";
    std::string of_copy = with("<Tileset id='b' copy='a' path='ice'/>", own);
    std::string of_source = of_copy;
    EXPECT_EQ(edited({.terrain = 'b', .rule = 1, .tiles = tiles}), of_copy.replace(of_copy.rfind("0,0"), 3, "3,4"));
    EXPECT_EQ(edited({.terrain = 'a', .rule = 1, .tiles = tiles}), of_source.replace(of_source.find("0,0"), 3, "3,4"));
}

TEST_F(RuleBook, TheOtherCopiesOfAChangedSourceGoOnSharing) {
    folder.write("rules.xml", with("</Data>", "<Tileset id='c' copy='a' path='mud'/></Data>"));
    EXPECT_THAT(edited({.terrain = 'a', .rule = 0, .mask = "x0x-x1x-xxx"}), HasSubstr("id='c' copy='b'"));
}

TEST_F(RuleBook, RefusesABrokenMaskAndAStaleRule) {
    EXPECT_EQ(edit_rule(layer(), {.terrain = 'a', .rule = 0, .mask = "1111111111"}).error().code, "long-mask");
    folder.write("rules.xml", with("x0x-11x", "000-11x"));
    EXPECT_EQ(edit_rule(layer(), {.terrain = 'a', .rule = 0, .mask = "x0x-x1x-xxx"}).error().code, "changed-on-disk");
}

}  // namespace

}  // namespace tw::rule_book_test
