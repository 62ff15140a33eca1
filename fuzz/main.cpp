// libFuzzer's way in. The target is chosen with --target=NAME.
#include <algorithm>
#include <csignal>
#include <cstdlib>

#include <fmt/format.h>
#include <sys/time.h>

#include <tilewright/core/parallel.hpp>

#include "target.hpp"

namespace tw::fuzz {

namespace {

/// Of the processor's time. libFuzzer's own limit is by the clock, and so misfires on a busy machine.
constexpr int seconds_for_an_input = 20;

Target& chosen_target() {
    static Target chosen;
    return chosen;
}

Result<> run_input(std::string_view input) {
    const itimerval limit{.it_value = {.tv_sec = seconds_for_an_input}};
    setitimer(ITIMER_PROF, &limit, nullptr);
    Result<> outcome;
    with_threads(1, [&] { outcome = chosen_target().run(input); });
    return outcome;
}

/// A seed that is refused would leave all but the first lines of its parser untried.
void try_seeds() {
    for (const File& seed : source_file(fmt::format("fuzz/seeds/{}", chosen_target().name)).children()) {
        const Result<> opened = run_input(require(seed.read()));
        if (opened) continue;
        fmt::print(stderr, "the seed {} is refused: {}\n", seed.name(), to_string(opened.error()));
        std::_Exit(2);
    }
}

void start(std::span<char*> arguments) {
    std::vector<Target> targets{picture_target(), game_target()};
    targets.append_range(file_targets());
    targets.append_range(change_targets());
    const auto target = std::ranges::find_if(targets, [&](const Target& one) {
        return std::ranges::contains(arguments, fmt::format("--target={}", one.name));
    });
    if (target == targets.end()) {
        fmt::print(stderr, "name one of the folders in fuzz/seeds with --target=NAME\n");
        std::_Exit(2);
    }
    chosen_target() = *target;
    static_cast<void>(std::signal(SIGPROF, [](int /*signal*/) { expect(false, "the input takes too long"); }));
    try_seeds();
}

}  // namespace

}  // namespace tw::fuzz

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer names and types these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    tw::fuzz::start({*argv, *argv + *argc});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static_cast<void>(tw::fuzz::run_input({reinterpret_cast<const char*>(data), size}));
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
