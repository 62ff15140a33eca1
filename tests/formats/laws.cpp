#include "laws.hpp"

#include "support/support.hpp"

namespace tw::test {

void expect_edits_hold(const File& file, const Trials& trials) {
    std::uint64_t steps = 0;
    for (std::uint32_t seed = 0; std::cmp_less(seed, trials.seeds); ++seed) {
        const Result<std::uint64_t> made = try_edits(file, trials, seed);
        ASSERT_TRUE(made) << "seed " << seed << ": " << made.error();
        steps += *made;
    }
    EXPECT_GE(steps, static_cast<std::uint64_t>(trials.seeds)) << "nearly every edit was refused";
}

void expect_merges_hold(const File& file, const Trials& trials) {
    for (std::uint32_t seed = 0; std::cmp_less(seed, trials.seeds); ++seed) {
        const Result<> held = try_one_sided_merge(file, trials, seed).and_then([&] {
            return try_merge(file, trials, 1000 + seed, 2000 + seed);
        });
        ASSERT_TRUE(held) << "seed " << seed << ": " << held.error();
    }
}

}  // namespace tw::test
