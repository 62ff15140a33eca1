// What sleeping scripts add to a frame in which a hundred others run.
#include <fmt/format.h>

#include <tilewright/game/script.hpp>

#include "timing.hpp"

namespace tw::bench {

namespace {

constexpr int frames_per_run = 1000;

Script<> count_frames(std::int64_t& count) {
    while (true) {
        co_await next_frame();
        ++count;
    }
}

Script<> sleep_for(Time duration) { co_await wait(duration); }

struct Crowd {
    explicit Crowd(int sleepers) {
        for (int i = 0; i < 100; ++i) scripts.start(count_frames(count));
        for (int i = 0; i < sleepers; ++i) scripts.start(sleep_for(std::chrono::hours(24 + i)));
    }
    void run() {
        for (int frame = 0; frame < frames_per_run; ++frame) scheduler.advance(Time(16'667));
    }

    std::int64_t count = 0;
    Scheduler scheduler;
    Scripts scripts{scheduler};
};

}  // namespace

}  // namespace tw::bench

int main() {
    tw::bench::Crowd alone(0);
    tw::bench::Crowd among_sleepers(100'000);
    const std::vector<double> ms = tw::bench::best_milliseconds({[&] { alone.run(); }, [&] { among_sleepers.run(); }});
    const double to_microseconds = 1000.0 / tw::bench::frames_per_run;
    fmt::print("A frame of 100 running scripts: {:.2f} us alone, {:.2f} us beside 100,000 sleeping ones: {:.2f}x\n",
               ms[0] * to_microseconds, ms[1] * to_microseconds, ms[1] / ms[0]);
    return alone.count == among_sleepers.count && among_sleepers.scheduler.sleeping() == 100'000 ? 0 : 1;
}
