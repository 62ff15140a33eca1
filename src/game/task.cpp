#include <tilewright/game/task.hpp>

#include <utility>

namespace tw::detail {

Ring& Ring::operator=(Ring&& other) noexcept {
    if (this == &other) return *this;
    other.push_back(*this);
    other.leave();
    return *this;
}

void Ring::push_back(Ring& item) noexcept {
    item.leave();
    item.previous_ = previous_;
    item.next_ = this;
    previous_->next_ = &item;
    previous_ = &item;
}

void Ring::push_front(Ring& item) noexcept {
    item.leave();
    next_->push_back(item);
}

void Ring::leave() noexcept {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = next_ = this;
}

Frame::~Frame() {
    if (alarm) task->agenda().sleepers.erase(*alarm);
}

void Frame::sleep(Time duration) {
    Agenda& agenda = task->agenda();
    if (duration > Time{})
        alarm = agenda.sleepers.emplace(agenda.now + std::min(duration, Time::max() - agenda.now), this);
    else
        agenda.next_frame.push_back(*this);
}

void Frame::await(std::span<Frame* const> children, std::size_t needed) {
    children_due = needed;
    for (std::size_t i = children.size(); i-- > 0;) {
        children[i]->task = task;
        children[i]->parent = this;
        task->run_next(*children[i]);
    }
}

void Frame::finish() noexcept {
    if (!parent || (--parent->children_due > 0 && !failure)) return;
    // The parent goes first, so it destroys its other children before any of them can run again.
    parent->last_child = this;
    task->run_next(*parent);
}

Task::Task(std::shared_ptr<Agenda> agenda) : agenda_(std::move(agenda)) {}

void Task::start(const std::shared_ptr<Task>& task, Frame& root, Ring& owner) {
    task->self_ = task;
    task->root_ = &root;
    root.task = task.get();
    owner.push_back(*task);
    task->wake(root);
}

void Task::wake(Frame& frame) {
    ready_.push_back(frame);
    if (on_stack_) return;
    on_stack_ = true;
    while (state_ == State::running && !ready_.empty()) {
        auto& next = static_cast<Frame&>(ready_.front());
        next.leave();
        next.handle.resume();
    }
    if (state_ == State::running && root_->handle.done()) state_ = State::finished;
    on_stack_ = false;
    if (state_ == State::running) return;

    const std::shared_ptr<Task> alive = self_;
    const std::exception_ptr failure = root_->failure;
    if (failure) state_ = State::cancelled;
    end();
    if (failure) std::rethrow_exception(failure);
    wake_all(watchers);
}

void Task::cancel() noexcept {
    if (state_ != State::running) return;
    state_ = State::cancelled;
    leave();
    if (!on_stack_) end();
}

void Task::end() noexcept {
    const std::shared_ptr<Task> alive = std::move(self_);
    leave();
    // A destructor in the script may emit a signal that another of its frames waits for.
    on_stack_ = true;
    std::exchange(root_, nullptr)->handle.destroy();
    // Cancelling happens in destructors, which are no place to run other scripts.
    while (state_ == State::cancelled && !watchers.empty()) {
        auto& watcher = static_cast<Frame&>(watchers.front());
        watcher.task->agenda().next_frame.push_back(watcher);
    }
}

void wake_all(Ring& queue, const std::function<void(Frame&)>& deliver) {
    Ring waiting = std::move(queue);
    std::exception_ptr failure;
    while (!waiting.empty()) {
        auto& frame = static_cast<Frame&>(waiting.front());
        frame.leave();
        try {
            if (deliver) deliver(frame);
            frame.task->wake(frame);
        } catch (...) {
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace tw::detail
