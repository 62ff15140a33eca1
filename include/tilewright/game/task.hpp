// The machinery under script.hpp. A game has no need of anything here.
#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <typeinfo>

#include <tilewright/core/time.hpp>

namespace tw::detail {

/// A member of a ring, which it leaves when it is destroyed. One that stands for no item is the ring's head.
class Ring {
public:
    Ring() = default;
    /// Takes the other's place in its ring.
    Ring(Ring&& other) noexcept { *this = std::move(other); }
    Ring& operator=(Ring&& other) noexcept;
    ~Ring() { leave(); }

    bool empty() const { return next_ == this; }
    Ring& front() const { return *next_; }
    void push_back(Ring& item) noexcept;
    void push_front(Ring& item) noexcept;
    void leave() noexcept;

private:
    Ring* previous_ = this;
    Ring* next_ = this;
};

struct Frame;
class Task;

/// Who waits for which time.
struct Agenda {
    Time now{};
    std::multimap<Time, Frame*> sleepers;
    Ring next_frame;
};

/// One coroutine. It waits for one thing at a time, so it is itself the entry in that thing's queue, and destroying
/// it is all that cancelling takes.
struct Frame : Ring {
    std::coroutine_handle<> handle;
    Task* task = nullptr;
    Frame* parent = nullptr;
    std::size_t children_due = 0;
    Frame* last_child = nullptr;  ///< The one whose end woke this frame.
    void* inbox = nullptr;        ///< Where the value that it waits for is to be put.
    const std::type_info* inbox_type = nullptr;
    std::optional<std::multimap<Time, Frame*>::iterator> alarm;
    std::exception_ptr failure;

    Frame() = default;
    Frame(Frame&&) = delete;
    ~Frame();

    void sleep(Time duration);
    /// Starts the children in order, and goes on when `needed` of them have ended or one has thrown.
    void await(std::span<Frame* const> children, std::size_t needed);
    void finish() noexcept;
};

/// A started script with all that it has called. Its frames run one at a time from a queue, never inside one another,
/// so the stack stays flat and no frame is destroyed while it runs.
class Task : public Ring {
public:
    enum class State { running, finished, cancelled };

    explicit Task(std::shared_ptr<Agenda> agenda);

    /// Takes over `root`, and keeps itself alive until it ends.
    static void start(const std::shared_ptr<Task>& task, Frame& root, Ring& owner);
    /// Runs the frame now or, if this task is already running, as soon as it waits.
    void wake(Frame& frame);
    void run_next(Frame& frame) noexcept { ready_.push_front(frame); }
    void cancel() noexcept;

    State state() const { return state_; }
    Agenda& agenda() const { return *agenda_; }

    Ring paused;    ///< Frames that wait to be resumed by hand.
    Ring watchers;  ///< Frames of other tasks that wait for this one's end.

private:
    void end() noexcept;

    std::shared_ptr<Agenda> agenda_;
    std::shared_ptr<Task> self_;
    Frame* root_ = nullptr;
    Ring ready_;
    State state_ = State::running;
    bool on_stack_ = false;
};

/// Wakes those who wait in `queue` now, not those who join it meanwhile. If one throws, the rest still wake.
void wake_all(Ring& queue, const std::function<void(Frame&)>& deliver = {});

}  // namespace tw::detail
