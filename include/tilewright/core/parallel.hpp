// Work spread over the processor's cores.
#pragma once

#include <cstddef>
#include <functional>

namespace tw {

/// Calls `work` for 0 to count - 1 in any order. An exception thrown by one call is thrown from here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// Runs `make(index, slot)` on all cores and `take(index, slot)` in order, one at a time. A slot is below
/// `pipeline_slots()` and belongs to one index from its `make` to its `take`, so it can name a reusable buffer.
using PipelineStage = std::function<void(std::size_t index, std::size_t slot)>;
void ordered_pipeline(std::size_t count, const PipelineStage& make, const PipelineStage& take);
std::size_t pipeline_slots();

/// How many threads the calls above may use here.
int thread_count();
/// Runs `work` with at most that many threads; 0 means all cores.
void with_threads(int threads, const std::function<void()>& work);

/// Told now and then how much of a long job is done, from 0 to 1. Returning false cancels the job.
using Progress = std::function<bool(double done)>;

}  // namespace tw
