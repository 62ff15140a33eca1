#include "timeline.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

namespace tw {

namespace {

constexpr Time longest_loop = std::chrono::seconds(60);
constexpr Time length_without_a_loop = std::chrono::seconds(5);
constexpr Time shortest_scroll_step = std::chrono::milliseconds(20);
constexpr std::int64_t most_frames = 100'000;

/// How long each moving thing takes to come round; `Time::max()` if it never does.
std::vector<Time> periods_of(const Motion& motion) {
    std::vector<Time> periods;
    periods.reserve(motion.animations.size());
    for (const Animation* animation : motion.animations)
        periods.push_back(animation->period() > Time{} ? animation->period() : Time::max());
    for (const Scroll& scroll : motion.scrolls) {
        for (const auto& [speed, period] :
             {std::pair(scroll.speed.x, scroll.period.x), std::pair(scroll.speed.y, scroll.period.y)}) {
            if (speed == 0 && !scroll.ramp) continue;
            const double milliseconds = period * 1000.0 / std::abs(speed);
            const bool comes_round = !scroll.ramp && milliseconds >= 1 && milliseconds < 1e9;
            periods.push_back(comes_round ? std::chrono::milliseconds(std::llround(milliseconds)) : Time::max());
        }
    }
    return periods;
}

void choose_length(const Motion& motion, Timeline& timeline) {
    const std::vector<Time> periods = periods_of(motion);
    if (periods.empty()) {
        timeline.length = std::chrono::seconds(1);
        return;
    }
    std::int64_t common = 1;
    for (const Time period : periods) {
        timeline.seamless =
            timeline.seamless && period <= longest_loop && std::lcm(common, period.count()) <= longest_loop.count();
        if (timeline.seamless) common = std::lcm(common, period.count());
    }
    timeline.length = timeline.seamless ? Time(common) : length_without_a_loop;
}

/// Adds the moments within `length` from `start`, counted from `start`, at which the animation changes.
void add_changes(const Animation& animation, const TimelineOptions& options, Time length, std::set<Time>& changes) {
    const Time period = animation.period();
    // Changes that share a frame anyway need not be counted one by one.
    if (period > Time{} && period < options.shortest_frame) {
        for (Time at{}; at < length; at += options.shortest_frame) changes.insert(at);
        return;
    }
    Time at = period > Time{} ? -Time(floor_mod(options.start.count(), period.count())) : -options.start;
    while (at < length && std::ssize(changes) <= most_frames) {
        for (const Animation::Frame& frame : animation.frames) {
            if (frame.duration <= Time{}) return;
            at += frame.duration;
            if (at > Time{} && at < length) changes.insert(at);
        }
    }
}

/// Scrolling needs a frame whenever its quickest layer has moved a pixel.
Time scroll_step(const Motion& motion) {
    double quickest = 1;
    for (const Scroll& scroll : motion.scrolls)
        for (const Vec2 speed : {scroll.speed, scroll.ramp ? scroll.ramp->speed : Vec2{}})
            quickest = std::max({quickest, std::abs(speed.x), std::abs(speed.y)});
    return std::max(shortest_scroll_step, Time(std::llround(1e6 / quickest)));
}

}  // namespace

Result<Timeline> plan_timeline(const Motion& motion, const TimelineOptions& options) {
    Timeline timeline{.length = options.duration.value_or(Time{})};
    if (!options.duration) choose_length(motion, timeline);
    const auto too_long = [] {
        return fail("too-large", {}, fmt::format("the animation would have more than {} frames", most_frames),
                    "Give a shorter --duration.");
    };
    if (timeline.length <= Time{}) return fail("usage", {}, "an animation needs a duration above zero");
    if (timeline.length > std::chrono::hours(1)) return too_long();

    std::set<Time> changes{Time{}};
    if (options.step || !motion.scrolls.empty()) {
        const Time step = std::max(options.shortest_frame, options.step.value_or(scroll_step(motion)));
        for (Time at = step; at < timeline.length; at += step) changes.insert(at);
    }
    if (!options.step)
        for (const Animation* animation : motion.animations) add_changes(*animation, options, timeline.length, changes);
    if (std::ssize(changes) > most_frames) return too_long();

    std::vector<Time> starts{Time{}};
    for (const Time change : changes)
        if (change - starts.back() >= options.shortest_frame && timeline.length - change >= options.shortest_frame)
            starts.push_back(change);
    starts.push_back(timeline.length);
    // A moment after the change, since some formats show a frame up to and including the instant of its end.
    for (std::size_t i = 0; i + 1 < starts.size(); ++i)
        timeline.frames.push_back({options.start + starts[i] + Time(1), starts[i + 1] - starts[i]});
    return timeline;
}

}  // namespace tw
