// What must hold for every format, tried with random edits that go through its schema. Nothing is written to the disk.
// The tests and the fuzzer share these. An error names the law that was broken, and the edits that broke it.
#pragma once

#include <tilewright/formats/loader.hpp>

#include "support/random_edits.hpp"

namespace tw::test {

struct Trials {
    int seeds = 4;
    int edits = 12;  ///< For each seed.
    LoadOptions load;
};

/// After each edit the files read back as the same records and the same map. Undoing all gives the first bytes, and
/// redoing all the last. Gives the number of edits that changed something.
Result<std::uint64_t> try_edits(const File& file, const Trials& trials, const Dice& dice);
/// Merging with an unchanged side gives the other side.
Result<> try_one_sided_merge(const File& file, const Trials& trials, const Dice& dice);
/// Of sides that move no other records: merges without a clash commute, and all that a side changed is in the result
/// once the clashes are settled for it.
Result<> try_merge(const File& file, const Trials& trials, const Dice& our_dice, const Dice& their_dice);
/// Of any sides: the result opens, and has as many clashes whichever side they are settled for.
Result<> try_any_merge(const File& file, const Trials& trials, const Dice& our_dice, const Dice& their_dice);

}  // namespace tw::test
