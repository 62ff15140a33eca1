// The example that needs sound, played from recordings.
#include "support/support.hpp"

namespace tw::adventure_test {

namespace {

std::string played(const test::TempFolder& folder, const std::string& input, int frames) {
    const test::Outcome outcome =
        test::run_program("tilewright-adventure", {"--replay", folder.write("input.txt", input), "--frames",
                                                   std::to_string(frames), "--save", folder.path("slot")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

TEST(Adventure, IsWalkedFromStartToEndAndGoesOnFromItsSavedGame) {
    const test::TempFolder folder;
    const std::string walk = require(require(File::open(test::source_path("tests/audio/adventure-win.txt"))).read());
    EXPECT_EQ(played(folder, "1 press f9", 5), "Village: 0 of 3 buns\n");
    EXPECT_EQ(played(folder, walk, 1400), "Village: the end\n");
    EXPECT_EQ(played(folder, "1 press f9", 5), "Bakery: clear the bridge\n");
}

}  // namespace

}  // namespace tw::adventure_test
