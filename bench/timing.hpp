// Timing rivals against each other.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>
#include <vector>

#include <benchmark/benchmark.h>

namespace tw::bench {

/// The best time of each job. They take turns, so that whatever else the machine does weighs on all of them alike.
inline std::vector<double> best_milliseconds(const std::vector<std::function<void()>>& jobs, int turns = 12,
                                             int runs_per_turn = 5) {
    std::vector<double> best(jobs.size(), std::numeric_limits<double>::infinity());
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            for (int run = 0; run < runs_per_turn; ++run) {
                const auto start = std::chrono::steady_clock::now();
                jobs[i]();
                benchmark::ClobberMemory();
                best[i] = std::min(
                    best[i],
                    std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
            }
        }
    }
    return best;
}

}  // namespace tw::bench
