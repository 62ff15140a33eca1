#include "support/support.hpp"

namespace tw::test::rules_command {

using testing::HasSubstr;

TEST(RulesCommand, ChecksAndThenChangesTheMapsOfAFolderThatHaveRules) {
    const TempFolder folder;
    folder.copy_from(source_path("examples"));
    const std::string island = folder.path("island");
    EXPECT_THAT(run_tilewright({"rules", island}).err, HasSubstr("[no-rules]"));

    folder.write("island/rules.txt", "../automapping/rules.txt");
    const std::string before = folder.read("island/island.tmx");
    folder.write("island/other.tmx", before);
    const Outcome checked = run_tilewright({"rules", island, "--check", "--json"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_EQ(json_at(checked.out, "/maps/0/changed"), "true");
    EXPECT_EQ(run_tilewright({"rules", island, "--region", "0,0,4,4"}).status, 0);
    EXPECT_EQ(folder.read("island/island.tmx"), before);

    EXPECT_THAT(run_tilewright({"rules", island}).out, HasSubstr("island.tmx: changed"));
    EXPECT_EQ(folder.read("island/other.tmx"), before);
    EXPECT_EQ(run_tilewright({"rules", island, "--check"}).status, 0);
    EXPECT_EQ(run_tilewright({"rules", island, "--check", "--seed", "1"}).status, 1);
    EXPECT_EQ(run_tilewright({"rules", island, "--seed", "x"}).status, 2);
}

TEST(RulesCommand, AScriptRunsThemInOnePartAndThenEverywhere) {
    const TempFolder folder;
    folder.copy_from(source_path("examples"));
    folder.write("island/rules.txt", "../automapping/undergrowth.tmx");
    const std::string map = folder.path("island/island.tmx");
    EXPECT_EQ(run_tilewright({"paint", map, "--do", "rules 0,0,15,20"}).status, 0);
    EXPECT_EQ(run_tilewright({"rules", map, "--check", "--region", "0,0,15,20"}).status, 0);
    EXPECT_EQ(run_tilewright({"rules", map, "--check"}).status, 1);
    EXPECT_EQ(run_tilewright({"paint", map, "--do", "rules"}).status, 0);
    EXPECT_EQ(run_tilewright({"rules", map, "--check"}).status, 0);
}

}  // namespace tw::test::rules_command
