#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace tw::test {

/// Runs `check` once for each kind of vector unit that this processor has.
template <class Check>
void on_each_vector_target(Check check) {
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        const std::int64_t target = left & -left;
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace tw::test
