// Game time that moves in equal steps, whatever the display does.
//
//     clock.feed(time_since_last_frame);
//     while (clock.tick()) update(clock.step_seconds());
#pragma once

#include <algorithm>
#include <cstdint>

#include <tilewright/core/time.hpp>

namespace tw {

class Clock {
public:
    /// After a stall, at most this much time is made up for, so that a slow machine slows the game instead of choking.
    static constexpr Time longest_frame = std::chrono::milliseconds(250);

    explicit Clock(int steps_per_second = 60) : rate_(std::max(steps_per_second, 1)) {}

    /// Real time that has passed.
    void feed(Time elapsed) { owed_ += std::clamp(elapsed, Time{}, longest_frame).count() * rate_; }
    /// Takes one step if enough time has been fed.
    bool tick() {
        if (owed_ < second) return false;
        owed_ -= second;
        step();
        return true;
    }
    /// Takes one step regardless, as a replay does.
    void step() { ++steps_; }

    std::int64_t steps() const { return steps_; }
    /// Worked out from the count, so sixty steps are exactly a second for ever.
    Time now() const { return Time(steps_ * second / rate_); }
    double step_seconds() const { return 1.0 / rate_; }
    /// The real time that is still to pass before `tick` succeeds.
    Time until_next_step() const { return Time(std::max<std::int64_t>(second - owed_ + rate_ - 1, 0) / rate_); }

private:
    static constexpr std::int64_t second = 1'000'000;

    int rate_;
    std::int64_t steps_ = 0;
    std::int64_t owed_ = 0;  ///< In millionths of a step.
};

}  // namespace tw
