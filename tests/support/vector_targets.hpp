#pragma once

#include <gtest/gtest.h>

#include <tilewright/core/vector_unit.hpp>

namespace tw::test {

/// Runs `check` once for each kind of vector unit that this processor has, the best one last.
template <class Check>
void on_each_vector_target(Check check) {
    for (const VectorUnit unit : {VectorUnit::baseline, VectorUnit::sse4, VectorUnit::avx2}) {
        if (unit > best_vector_unit()) return;
        SCOPED_TRACE("vector unit " + std::to_string(static_cast<int>(unit)));
        use_vector_unit(unit);
        check();
    }
}

}  // namespace tw::test
