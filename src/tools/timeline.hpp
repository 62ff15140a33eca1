// When an animation's frames begin.
#pragma once

#include <optional>
#include <vector>

#include <tilewright/render/scene.hpp>

namespace tw {

struct Timeline {
    struct Frame {
        Time shows;  ///< The moment to draw.
        Time duration;
    };
    std::vector<Frame> frames;
    bool seamless = true;  ///< False if no whole loop was short enough, so that the end does not meet the start.
    Time length{};
};

struct TimelineOptions {
    Time start{};
    std::optional<Time> duration;
    std::optional<Time> step;
    Time shortest_frame{};  ///< Changes that come closer together than this share a frame.
};

[[nodiscard]] Result<Timeline> plan_timeline(const Motion& motion, const TimelineOptions& options);

}  // namespace tw
