// What must hold for every format, tried with random edits that go through its schema. Nothing is written to the disk.
#pragma once

#include <string>

#include <tilewright/formats/loader.hpp>

namespace tw::test {

struct Trials {
    int seeds = 4;
    int edits = 12;  ///< For each seed.
    LoadOptions load;
};

/// After each edit the files read back as the same records and the same map. Undoing all gives the first bytes, and
/// redoing all the last.
void expect_edits_hold(const File& file, const Trials& trials = {});
/// Merging with an unchanged side gives the other side, merges without a clash commute, and all that a side changed is
/// in the result once the clashes are settled for it.
void expect_merges_hold(const File& file, const Trials& trials = {});

inline void expect_edits_hold(const std::string& path, const Trials& trials = {}) {
    expect_edits_hold(require(File::open(path)), trials);
}
inline void expect_merges_hold(const std::string& path, const Trials& trials = {}) {
    expect_merges_hold(require(File::open(path)), trials);
}

}  // namespace tw::test
