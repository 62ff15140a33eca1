#include <tilewright/core/parallel.hpp>

#include "thread_sanitizer.hpp"

#ifndef TW_THREAD_SANITIZER

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace tw {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    // One item is not worth starting the thread pool for.
    if (count == 1) work(0);
    // Isolated, so that a thread waiting here takes up no outer task that might need a lock it holds.
    if (count > 1) tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, work); });
}

void ordered_pipeline(std::size_t count, const PipelineStage& make, const PipelineStage& take) {
    if (count == 1) {
        make(0, 0);
        take(0, 0);
        return;
    }
    const std::size_t slots = pipeline_slots();
    std::size_t next = 0;
    const auto number = [&](tbb::flow_control& control) {
        if (next == count) control.stop();
        return next < count ? next++ : next;
    };
    const auto made = [&](std::size_t index) {
        make(index, index % slots);
        return index;
    };
    const auto taken = [&](std::size_t index) { take(index, index % slots); };
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_pipeline(slots,
                               tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, number) &
                                   tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, made) &
                                   tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, taken));
    });
}

std::size_t pipeline_slots() { return 4 * static_cast<std::size_t>(thread_count()); }

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
    if (threads <= 0 || threads >= thread_count())
        work();
    else
        tbb::task_arena(threads).execute(work);
}

}  // namespace tw

#endif
