// What Windows does otherwise unless it is told.
#include "support/support.hpp"

namespace tw::test::portability {

using testing::HasSubstr;

TEST(Arguments, MayBeInAnyScript) {
    const TempFolder folder;
    const Surroundings inside{.folder = folder.path()};
    ASSERT_EQ(run_tilewright({"new", "гра/café 洞窟.tmx"}, inside).status, 0);
    EXPECT_EQ(run_tilewright({"render", "гра/café 洞窟.tmx", "гра/é.png"}, inside).status, 0);
    EXPECT_TRUE(folder.read("гра/é.png").starts_with("\x89PNG"));
    EXPECT_THAT(run_tilewright({"info", "немає.tmx"}, inside).err, HasSubstr("немає.tmx"));
}

TEST(Arguments, ThatStartWithASlashArePaths) {
    EXPECT_THAT(run_tilewright({"info", "/json"}).err, HasSubstr("/json: error: no such file"));
}

TEST(Output, EndsItsLinesAsGitExpects) {
    const Outcome outcome = run_tilewright({"dump", source_path("examples/island/island.tmx")});
    EXPECT_TRUE(outcome.out.contains('\n'));
    EXPECT_FALSE(outcome.out.contains('\r'));
}

}  // namespace tw::test::portability
