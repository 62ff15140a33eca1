// ThreadSanitizer cannot see how a prebuilt oneTBB hands work between threads, and would report every task. Under it,
// plain threads run the same work, so that what it reports is real.
#include "thread_sanitizer.hpp"

#ifdef TW_THREAD_SANITIZER

#include <atomic>
#include <future>
#include <vector>

#include <tilewright/core/parallel.hpp>

namespace tw {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    std::vector<std::future<void>> threads(thread_count());
    for (auto& thread : threads) thread = std::async(std::launch::async, take_turns);
    for (auto& thread : threads) thread.get();
}

void ordered_pipeline(std::size_t count, const PipelineStage& make, const PipelineStage& take) {
    std::vector<std::future<void>> slots(pipeline_slots());
    for (std::size_t made = 0, taken = 0; taken < count; ++taken) {
        for (; made < count && made < taken + slots.size(); ++made)
            slots[made % slots.size()] = std::async(std::launch::async, std::cref(make), made, made % slots.size());
        slots[taken % slots.size()].get();
        take(taken, taken % slots.size());
    }
}

std::size_t pipeline_slots() { return thread_count(); }

int thread_count() { return 4; }

void with_threads(int /*threads*/, const std::function<void()>& work) { work(); }

}  // namespace tw

#endif
