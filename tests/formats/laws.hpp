// The laws of law_trials.hpp as expectations, over several seeds.
#pragma once

#include <string>

#include "law_trials.hpp"

namespace tw::test {

void expect_edits_hold(const File& file, const Trials& trials = {});
void expect_merges_hold(const File& file, const Trials& trials = {});

inline void expect_edits_hold(const std::string& path, const Trials& trials = {}) {
    expect_edits_hold(require(File::open(path)), trials);
}
inline void expect_merges_hold(const std::string& path, const Trials& trials = {}) {
    expect_merges_hold(require(File::open(path)), trials);
}

}  // namespace tw::test
