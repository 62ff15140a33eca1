#include "support/support.hpp"

namespace tw::test::wildcards {

using testing::HasSubstr;

TEST(Wildcards, StandForAllTheInputsOrForTheOne) {
    const TempFolder folder;
    const auto run = [&](const std::vector<std::string>& words) {
        return run_tilewright(words, {.folder = folder.path()});
    };
    for (const char* name : {"cave.p8", "town.p8"}) ASSERT_EQ(run({"new", name}).status, 0);
    EXPECT_THAT(run({"check", "*.p8"}).out, HasSubstr("Checked 2 files"));
    EXPECT_EQ(run({"render", "c*.p8", "a.png"}).status, 0);
    EXPECT_THAT(run({"convert", "*.p8", "a.tmx"}).err, HasSubstr("*.p8 matches 2 files"));
}

}  // namespace tw::test::wildcards
