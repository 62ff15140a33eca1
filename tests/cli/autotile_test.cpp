#include "support/support.hpp"

namespace tw::autotile_command_test {

namespace {

using testing::HasSubstr;

test::Outcome autotile(std::vector<std::string> options) {
    const test::TempFolder folder;
    const std::string rules = folder.write("rules.xml", R"(<Data><Tileset id="a" path="none">
        <set mask="xxx-11x-xxx" tiles="1,0;1,0"/>
        <set mask="xxx-011-xxx" tiles="2,3"/>
        </Tileset></Data>)");
    options.insert(options.begin(), {"autotile", folder.write("grid.txt", "0aa0a\n"), "--rules", rules});
    return test::run_tilewright(options);
}

TEST(AutotileCommand, PrintsEachCellsPoolWithoutSheets) {
    const test::Outcome outcome = autotile({"--json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "{\"width\":5,\"height\":1,\"cells\":[[null,[[2,3]],[[1,0],[1,0]],null,[[2,3]]]]}\n");
    EXPECT_THAT(autotile({}).out, HasSubstr("   .   3   2   .   3\n"));
}

TEST(AutotileCommand, ExplainsWhyTheOtherRulesLost) {
    const std::string out = autotile({"--explain", "2,0"}).out;
    EXPECT_THAT(out, HasSubstr("xxx-11x-xxx (rules.xml:2)"));
    EXPECT_THAT(out, HasSubstr("line 3    xxx-011-xxx  left is \"a\", but the mask has 0"));
    EXPECT_EQ(autotile({"--explain", "5,0"}).status, 2);
}

}  // namespace

}  // namespace tw::autotile_command_test
