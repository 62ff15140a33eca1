#include <fmt/format.h>

#include "support/shell.hpp"

namespace tw::test::interrupt {

TEST(Interrupt, ARenderEndsByTheSignalAndLeavesNoFile) {
    const TempFolder folder;
    // The picture would take minutes, and the signal is sent as soon as its temporary file is there.
    const Outcome outcome =
        run_shell(fmt::format("cd '{}' || exit\n"
                              "tilewright render '{}' --scale 500 -o vast.png &\n"
                              "while [ -z \"$(ls -A)\" ] && kill -0 $!; do sleep 0.01; done\n"
                              "kill -TERM $!; wait $!; echo $?; ls -A",
                              folder.path(), source_path("examples/island/island.tmx")));
    EXPECT_EQ(outcome.out, "143\n") << outcome.err;
}

}  // namespace tw::test::interrupt
