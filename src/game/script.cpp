#include <tilewright/game/together.hpp>

namespace tw {

Scheduler::Scheduler() : agenda_(std::make_shared<detail::Agenda>()) {}
Scheduler::Scheduler(const Scheduler& other) = default;
Scheduler::Scheduler(Scheduler&& other) noexcept = default;
Scheduler& Scheduler::operator=(const Scheduler& other) = default;
Scheduler& Scheduler::operator=(Scheduler&& other) noexcept = default;
Scheduler::~Scheduler() = default;

void Scheduler::advance_to(Time time) {
    // A script may destroy the scheduler.
    const std::shared_ptr<detail::Agenda> agenda = agenda_;
    detail::Ring this_frame = std::move(agenda->next_frame);
    try {
        while (!agenda->sleepers.empty() && agenda->sleepers.begin()->first <= time) {
            const auto [due, frame] = *agenda->sleepers.begin();
            agenda->sleepers.erase(agenda->sleepers.begin());
            frame->alarm.reset();
            agenda->now = due;
            frame->task->wake(*frame);
        }
    } catch (...) {
        while (!this_frame.empty()) agenda->next_frame.push_back(this_frame.front());
        throw;
    }
    agenda->now = std::max(agenda->now, time);
    detail::wake_all(this_frame);
}

template Running<> Scripts::start(Script<> script);

Scripts::Scripts(const Scheduler& scheduler) : agenda_(scheduler.agenda_) {}

Scripts::~Scripts() { cancel_all(); }

Scripts& Scripts::operator=(Scripts&& other) noexcept {
    if (this == &other) return *this;
    cancel_all();
    agenda_ = other.agenda_;
    tasks_ = std::move(other.tasks_);
    return *this;
}

void Scripts::cancel_all() noexcept {
    while (!tasks_.empty()) static_cast<detail::Task&>(tasks_.front()).cancel();
}

Script<> tween(Time duration, std::function<void(double)> apply) {
    Time passed{};
    while (passed < duration) {
        apply(static_cast<double>(passed.count()) / static_cast<double>(duration.count()));
        passed += co_await next_frame();
    }
    apply(1);
}

namespace {

Script<std::size_t> join_scripts(std::vector<Script<>> scripts, std::size_t needed) {
    if (scripts.empty()) co_return 0;
    std::vector<detail::OwnedFrame<void>> branches;
    std::vector<detail::Frame*> frames;
    frames.reserve(scripts.size());
    for (Script<>& script : scripts) frames.push_back(branches.emplace_back(std::move(script).release()).get());
    co_return co_await detail::Join(frames, needed);
}

}  // namespace

Script<std::size_t> first_of(std::vector<Script<>> scripts) { return join_scripts(std::move(scripts), 1); }

Script<> all_of(std::vector<Script<>> scripts) {
    const std::size_t count = scripts.size();
    co_await join_scripts(std::move(scripts), count);
}

}  // namespace tw
