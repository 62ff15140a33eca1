#include <tilewright/core/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <tilewright/core/system.hpp>

#include "system_threads.hpp"

namespace tw {

namespace {

/// The threads that a job may use. Calls within calls draw on the same ones, so together they never exceed the cores.
struct Crew {
    explicit Crew(int threads) : size(threads), idle(threads - 1) {}

    bool hire() {
        int seen = idle.load();
        while (seen > 0)
            if (idle.compare_exchange_weak(seen, seen - 1)) return true;
        return false;
    }

    const int size;
    std::atomic<int> idle;
};

thread_local Crew* current_crew = nullptr;

/// Makes this thread one of the crew for as long as it lives.
class Membership {
public:
    explicit Membership(Crew& crew) : outer_(std::exchange(current_crew, &crew)) {}
    Membership(const Membership&) = delete;
    Membership& operator=(const Membership&) = delete;
    ~Membership() { current_crew = outer_; }

private:
    Crew* outer_;
};

/// Calls `step` on this thread and on up to `most` - 1 others until it gives false. After an exception `abandon` must
/// make every step give false soon. Starting a thread takes some 20 microseconds, so none is kept between calls.
void work_together(std::size_t most, const std::function<bool()>& step, const std::function<void()>& abandon) {
    Crew own(thread_count());
    Crew& crew = current_crew ? *current_crew : own;
    std::once_flag failed;
    std::exception_ptr failure;
    const auto work = [&](const std::function<void()>& before_step) {
        const Membership membership(crew);
        try {
            do before_step();
            while (step());
        } catch (...) {
            std::call_once(failed, [&] { failure = std::current_exception(); });
            abandon();
        }
    };

    std::vector<std::jthread> helpers;
    // Asked before every step, so that a thread which another call has let go can join in.
    work([&] {
        while (helpers.size() + 1 < most && crew.hire())
            system::start_elsewhere(helpers.emplace_back([&] {
                work([] {});
                ++crew.idle;
            }));
    });
    // While this thread only waits, a helper's own calls may use its core.
    ++crew.idle;
    helpers.clear();
    --crew.idle;
    if (failure) std::rethrow_exception(failure);
}

class Pipeline {
public:
    Pipeline(std::size_t count, const PipelineStage& make, const PipelineStage& take)
        : count_(count), make_(&make), take_(&take), is_made_(pipeline_slots()) {}

    /// Makes one index, then takes whatever is next in order unless another thread is doing so.
    bool step() {
        std::unique_lock lock(mutex_);
        slot_freed_.wait(lock, [&] { return next_ == count_ || next_ < taken_ + is_made_.size(); });
        if (next_ == count_) return false;
        const std::size_t index = next_++;
        lock.unlock();
        (*make_)(index, slot_of(index));
        lock.lock();
        is_made_[slot_of(index)] = true;
        // Only the thread that clears a slot's mark goes on to take it, and `taken_` waits for that thread.
        while (!is_abandoned_ && std::exchange(is_made_[slot_of(taken_)], false)) {
            const std::size_t ready = taken_;
            lock.unlock();
            (*take_)(ready, slot_of(ready));
            lock.lock();
            ++taken_;
            slot_freed_.notify_all();
        }
        return next_ < count_;
    }

    void abandon() {
        const std::scoped_lock lock(mutex_);
        is_abandoned_ = true;
        next_ = count_;
        slot_freed_.notify_all();
    }

private:
    std::size_t slot_of(std::size_t index) const { return index % is_made_.size(); }

    std::size_t count_;
    const PipelineStage* make_;
    const PipelineStage* take_;
    std::mutex mutex_;
    std::condition_variable slot_freed_;
    std::vector<char> is_made_;
    std::size_t next_ = 0;
    std::size_t taken_ = 0;
    bool is_abandoned_ = false;
};

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto step = [&] {
        const std::size_t index = next++;
        if (index < count) work(index);
        return next < count;
    };
    work_together(count, step, [&] { next = count; });
}

void ordered_pipeline(std::size_t count, const PipelineStage& make, const PipelineStage& take) {
    Pipeline pipeline(count, make, take);
    work_together(count, [&] { return pipeline.step(); }, [&] { pipeline.abandon(); });
}

std::size_t pipeline_slots() { return 4 * static_cast<std::size_t>(thread_count()); }

int thread_count() { return current_crew ? current_crew->size : system::core_count(); }

void with_threads(int threads, const std::function<void()>& work) {
    if (threads <= 0 || threads >= thread_count()) {
        work();
        return;
    }
    Crew crew(threads);
    const Membership membership(crew);
    work();
}

}  // namespace tw
