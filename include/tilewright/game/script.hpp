// Scripts: coroutines on game time that read from top to bottom and live as long as their owner.
//
//     tw::Script<> raise_gate(Gate& gate) {  // takes parameters: a lambda's captures would dangle
//         co_await gate.lever_pulled;
//         co_await tw::wait(500ms);
//         gate.open();
//     }
//     gate.scripts.start(raise_gate(gate));  // destroying the gate cancels the script
//
// Everything here belongs to one thread.
#pragma once

#include <array>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include <tilewright/game/task.hpp>

namespace tw {

template <class T = void>
class Script;

namespace detail {

template <class T>
using Stored = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

/// Calls `enlist` with the waiting frame, and `collect` for the value of the `co_await`.
template <class Self>
struct Awaiter {
    bool await_ready() const noexcept { return false; }
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> waiting) {
        static_cast<Self*>(this)->enlist(waiting.promise());
    }
    decltype(auto) await_resume() { return static_cast<Self*>(this)->collect(); }

private:
    Awaiter() = default;
    friend Self;
};

struct Finish {
    Frame* frame;

    // NOLINTBEGIN(readability-convert-member-functions-to-static): the compiler calls them on an object
    bool await_ready() const noexcept { return false; }
    void await_suspend(std::coroutine_handle<> /*ending*/) const noexcept { frame->finish(); }
    void await_resume() const noexcept {}
    // NOLINTEND(readability-convert-member-functions-to-static)
};

template <class T>
struct Returns : Frame {
    std::optional<T> result;
    void return_value(T value) { result.emplace(std::move(value)); }
};
template <>
struct Returns<void> : Frame {
    std::optional<std::monostate> result;
    void return_void() { result.emplace(); }
};

template <class T>
struct Promise : Returns<T> {
    Script<T> get_return_object() {
        this->handle = std::coroutine_handle<Promise>::from_promise(*this);
        return Script<T>(this);
    }
    std::suspend_always initial_suspend() const noexcept { return {}; }
    Finish final_suspend() noexcept { return {this}; }
    void unhandled_exception() { this->failure = std::current_exception(); }

    Stored<T> take() {
        if (this->failure) std::rethrow_exception(this->failure);
        return std::move(*this->result);
    }
};

struct DestroyFrame {
    void operator()(Frame* frame) const { frame->handle.destroy(); }
};
template <class T>
using OwnedFrame = std::unique_ptr<Promise<T>, DestroyFrame>;

template <class T>
class Call : public Awaiter<Call<T>> {
public:
    explicit Call(OwnedFrame<T> child) : child_(std::move(child)) {}
    void enlist(Frame& frame) { frame.await(std::array<Frame*, 1>{child_.get()}, 1); }
    T collect() {
        const OwnedFrame<T> ended = std::move(child_);
        return static_cast<T>(ended->take());
    }

private:
    OwnedFrame<T> child_;
};

/// Waits in a queue for a value.
template <class T>
class Receive : public Awaiter<Receive<T>> {
public:
    /// With no queue it waits to be resumed by hand.
    explicit Receive(Ring* queue) : queue_(queue) {}
    void enlist(Frame& frame) {
        frame.inbox = &value_;
        frame.inbox_type = &typeid(Stored<T>);
        (queue_ ? *queue_ : frame.task->paused).push_back(frame);
    }
    T collect() { return static_cast<T>(std::move(*value_)); }

    static void deliver(Frame& frame, Stored<T> value) {
        static_cast<std::optional<Stored<T>>*>(frame.inbox)->emplace(std::move(value));
    }

private:
    Ring* queue_;
    std::optional<Stored<T>> value_;
};

class Sleep : public Awaiter<Sleep> {
public:
    explicit Sleep(Time duration) : duration_(duration) {}
    void enlist(Frame& frame) {
        agenda_ = &frame.task->agenda();
        start_ = agenda_->now;
        frame.sleep(duration_);
    }
    Time collect() const { return agenda_->now - start_; }

private:
    Time duration_;
    Time start_{};
    const Agenda* agenda_ = nullptr;
};

class Watch : public Awaiter<Watch> {
public:
    explicit Watch(Task& task) : task_(&task) {}
    void enlist(Frame& frame) const { task_->watchers.push_back(frame); }
    void collect() const {}

private:
    Task* task_;
};

template <class... Values>
struct Payload {
    using Type = std::tuple<Values...>;
};
template <class Value>
struct Payload<Value> {
    using Type = Value;
};
template <>
struct Payload<> {
    using Type = void;
};

template <class T>
struct TaskWithResult : Task {
    using Task::Task;
    std::optional<Stored<T>> result;
};

}  // namespace detail

/// What a coroutine returns. It does nothing until it is given to `Scripts::start` or awaited by another script, which
/// then receives its result or its exception.
template <class T>
class [[nodiscard]] Script {
public:
    using promise_type = detail::Promise<T>;

    explicit Script(promise_type* frame) : frame_(frame) {}
    detail::Call<T> operator co_await() && { return detail::Call<T>(std::move(frame_)); }
    detail::OwnedFrame<T> release() && { return std::move(frame_); }

private:
    detail::OwnedFrame<T> frame_;
};

/// Waits for game time, and gives the time that passed. The script wakes at exactly its time, even in the middle of a
/// step, so a chain of waits does not drift. No time at all is the next frame.
[[nodiscard]] inline detail::Sleep wait(Time duration) { return detail::Sleep(duration); }
/// Waits for the next `Scheduler::advance_to`, and gives the time that passed.
[[nodiscard]] inline detail::Sleep next_frame() { return detail::Sleep({}); }
/// Waits for `Running::resume`, and gives its value.
template <class T = void>
[[nodiscard]] detail::Receive<T> by_hand() {
    return detail::Receive<T>(nullptr);
}
/// Calls `apply` now and on every frame with the share of the duration that has passed. The last call gets exactly 1.
Script<> tween(Time duration, std::function<void(double)> apply);

/// Awaiting it gives nothing, its one value, or a tuple of several.
template <class... Values>
class Signal {
    using Payload = typename detail::Payload<Values...>::Type;

public:
    /// Runs the scripts that wait now, in the order in which they began to. They may destroy the signal.
    void emit(Values... values) {
        detail::wake_all(waiting_, [&](detail::Frame& frame) {
            detail::Receive<Payload>::deliver(frame, detail::Stored<Payload>(values...));
        });
    }
    bool is_awaited() const { return !waiting_.empty(); }
    detail::Receive<Payload> operator co_await() { return detail::Receive<Payload>(&waiting_); }

private:
    detail::Ring waiting_;
};

/// A handle on a started script. Dropping it changes nothing: the script belongs to its `Scripts`.
template <class T = void>
class Running {
public:
    Running() = default;
    explicit Running(std::shared_ptr<detail::TaskWithResult<T>> task) : task_(std::move(task)) {}

    bool is_running() const { return task_ && task_->state() == detail::Task::State::running; }
    /// Empty until the script has returned.
    std::optional<detail::Stored<T>> result() const { return task_ ? task_->result : std::nullopt; }

    /// Runs its destructors now or, if it is the very script that is running, at its next wait.
    void cancel() const {
        if (task_) task_->cancel();
    }

    /// False, with nothing done, unless the script waits in `by_hand` for exactly this type.
    template <class Value = std::monostate>
    bool resume(Value value = {}) const {
        if (!is_running() || task_->paused.empty()) return false;
        auto& frame = static_cast<detail::Frame&>(task_->paused.front());
        if (*frame.inbox_type != typeid(Value)) return false;
        detail::Receive<Value>::deliver(frame, std::move(value));
        task_->wake(frame);
        return true;
    }

    /// Gives `result()` once the script has ended. If it is cancelled, that is an empty result on the next frame.
    auto operator co_await() const { return outcome(*this).operator co_await(); }

private:
    static Script<std::optional<detail::Stored<T>>> outcome(Running running) {
        if (running.is_running()) co_await detail::Watch(*running.task_);
        co_return running.result();
    }

    std::shared_ptr<detail::TaskWithResult<T>> task_;
};

/// The game time that scripts wait on.
class Scheduler {
public:
    Scheduler();
    Scheduler(const Scheduler& other);
    Scheduler(Scheduler&& other) noexcept;
    Scheduler& operator=(const Scheduler& other);
    Scheduler& operator=(Scheduler&& other) noexcept;
    ~Scheduler();

    Time now() const { return agenda_->now; }
    /// One frame: wakes the scripts whose time has come, in order, then those that wait for a frame. Those that sleep
    /// on cost nothing. An exception that leaves a script is thrown from whatever call woke it, such as this one.
    void advance_to(Time time);
    void advance(Time step) { advance_to(now() + step); }
    /// How many wait for a time.
    std::size_t sleeping() const { return agenda_->sleepers.size(); }

private:
    friend class Scripts;
    std::shared_ptr<detail::Agenda> agenda_;
};

/// Owns scripts, and cancels them when it is destroyed. Declare it after the members that its scripts use.
class Scripts {
public:
    explicit Scripts(const Scheduler& scheduler);
    Scripts(Scripts&&) noexcept = default;
    Scripts& operator=(Scripts&& other) noexcept;
    ~Scripts();

    /// Runs the script at once, up to its first wait.
    template <class T>
    Running<T> start(Script<T> script);

    bool empty() const { return tasks_.empty(); }
    void cancel_all() noexcept;

private:
    template <class T>
    static Script<> keep_result(Script<T> script, std::optional<detail::Stored<T>>& result) {
        if constexpr (std::is_void_v<T>) {
            co_await std::move(script);
            result.emplace();
        } else {
            result.emplace(co_await std::move(script));
        }
    }

    std::shared_ptr<detail::Agenda> agenda_;
    detail::Ring tasks_;
};

template <class T>
Running<T> Scripts::start(Script<T> script) {
    auto task = std::make_shared<detail::TaskWithResult<T>>(agenda_);
    detail::Task::start(task, *keep_result(std::move(script), task->result).release().release(), tasks_);
    return Running<T>(std::move(task));
}
extern template Running<> Scripts::start(Script<> script);

}  // namespace tw
