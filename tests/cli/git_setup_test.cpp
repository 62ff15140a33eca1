#include <fmt/format.h>

#include "support/shell.hpp"

namespace tw::test::git_setup {

using testing::HasSubstr;
using testing::Not;

class GitSetup : public testing::Test {
protected:
    void SetUp() override {
        if (run_shell("git --version").status != 0) GTEST_SKIP() << "git is not installed";
        succeed("git init -q -b main && git config user.name test && git config user.email test@example.org");
    }

    Outcome run(std::string_view script) const {
        return run_shell(
            fmt::format("cd '{}' || exit\nexport GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1\nset -e\n{}",
                        folder.path(), script));
    }
    std::string succeed(std::string_view script) const {
        const Outcome outcome = run(script);
        EXPECT_EQ(outcome.status, 0) << script << outcome.out << outcome.err;
        return outcome.out;
    }
    /// Commits what is there, and then one change on each of two branches.
    void diverge(std::string_view ours, std::string_view theirs) const {
        succeed(
            fmt::format("tilewright git-setup; git add .; git commit -qm base; git checkout -qb other\n"
                        "{}\ngit commit -qam theirs; git checkout -q main\n{}\ngit commit -qam ours",
                        theirs, ours));
    }

    TempFolder folder;
};

TEST_F(GitSetup, ClaimsMapsAndNoOtherJsonOrBinFiles) {
    succeed("tilewright new 'my levels/a.json'; tilewright new data/level1.json; tilewright new top.json");
    for (const char* name : {"package.json", "data/items.json", "firmware.bin", "Maps/lookup.bin", "App.tsx"})
        folder.write(name, "{}");
    folder.write(".gitattributes", "*.png binary");
    const std::string before = folder.read(".git/config");
    EXPECT_THAT(succeed("cd data; tilewright git-setup"),
                testing::AllOf(HasSubstr(".gitattributes"), HasSubstr("textconv")));
    EXPECT_TRUE(folder.read(".git/config").starts_with(before));
    EXPECT_TRUE(folder.read(".gitattributes").starts_with("*.png binary\n"));
    EXPECT_THAT(succeed("git check-attr merge 'my levels/a.json' 'my levels/later.json' data/level1.json "
                        "data/level2.json top.json x/y.tmx"),
                Not(HasSubstr("unspecified")));
    EXPECT_THAT(
        succeed("git check-attr merge package.json later.json data/items.json firmware.bin Maps/lookup.bin App.tsx"),
        Not(HasSubstr("tilewright")));

    const std::string once = folder.read(".git/config") + folder.read(".gitattributes");
    EXPECT_THAT(succeed("tilewright git-setup"), HasSubstr("up to date"));
    EXPECT_EQ(folder.read(".git/config") + folder.read(".gitattributes"), once);
}

TEST_F(GitSetup, TwoEditsToOneLineAreMerged) {
    succeed("tilewright new game.p8");
    diverge("tilewright paint game.p8 --at 0,0 --tile 1", "tilewright paint game.p8 --at 1,0 --tile 2");
    succeed("git merge other -m both");
    EXPECT_THAT(folder.read("game.p8"), HasSubstr("__map__\n010200"));
}

TEST_F(GitSetup, DiffWorksDuringAConflict) {
    succeed("tilewright new game.p8");
    diverge("tilewright paint game.p8 --at 0,0 --tile 1", "tilewright paint game.p8 --at 0,0 --tile 2");
    EXPECT_EQ(run("git merge other -m both").status, 1);
    succeed("tilewright check game.p8; git diff");
    EXPECT_THAT(succeed("git checkout --conflict=merge game.p8 || true\nprintf '<<<<<<< a\\n=======\\n>>>>>>> b\\n' >> "
                        "game.p8; git diff"),
                HasSubstr("<<<<<<<"));
}

TEST_F(GitSetup, AFileThatIsNoMapIsMergedAsText) {
    folder.write("notes.tmx", "a\nb\nc\nd\n");
    diverge("printf 'A\\nb\\nc\\nd\\n' > notes.tmx", "printf 'a\\nb\\nc\\nD\\n' > notes.tmx");
    succeed("git merge other -m both; git log -p");
    EXPECT_EQ(folder.read("notes.tmx"), "A\nb\nc\nD\n");
}

TEST_F(GitSetup, WorksInASecondWorkingTreeAndNotOutsideARepository) {
    succeed("git commit -q --allow-empty -m start; git worktree add -q second; tilewright git-setup second");
    EXPECT_THAT(succeed("git config merge.tilewright.driver"), HasSubstr("tilewright merge %O %A %B"));
    EXPECT_THAT(folder.read("second/.gitattributes"), HasSubstr("*.tmx"));
    EXPECT_THAT(run_tilewright({"git-setup", TempFolder().path()}).err, HasSubstr("[not-a-repository]"));
}

}  // namespace tw::test::git_setup
