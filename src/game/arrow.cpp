#include <tilewright/game/arrow.hpp>

#include <array>
#include <numbers>
#include <optional>

namespace tw {

namespace {

/// Finds the t at which a share of a curve's length has been covered.
class ArcLengths {
public:
    explicit ArcLengths(const CubicBezier& curve) {
        Vec2 before = curve.start;
        for (int i = 1; i <= chords; ++i) {
            const Vec2 point = curve.at(static_cast<double>(i) / chords);
            lengths_[i] = lengths_[i - 1] + std::hypot(point.x - before.x, point.y - before.y);
            before = point;
        }
    }

    double t_at(double share) const {
        const double length = share * lengths_.back();
        const auto after = std::ranges::upper_bound(lengths_, length) - lengths_.begin();
        if (after > chords || after == 0) return share;
        const double within = (length - lengths_[after - 1]) / (lengths_[after] - lengths_[after - 1]);
        return (static_cast<double>(after - 1) + within) / chords;
    }

private:
    static constexpr int chords = 128;
    std::array<double, chords + 1> lengths_{};
};

}  // namespace

Vec2 CubicBezier::at(double t) const {
    // Counted from the start, so that a curve with no extent stays exactly on its point.
    const double u = 1 - t;
    return start + (first_control - start) * (3 * u * u * t) + (second_control - start) * (3 * u * t * t) +
           (end - start) * (t * t * t);
}

CubicBezier Arrow::curve(Vec2 start, Vec2 end) const {
    const Vec2 d = end - start;
    const auto control = [&](Vec2 factor) { return Vec2{start.x + factor.x * d.x, end.y + factor.y * d.y}; };
    return {start, control(first_factor), control(second_factor), end};
}

std::vector<ArrowSegment> Arrow::segments(Vec2 start, Vec2 end) const {
    const CubicBezier path = curve(start, end);
    const auto lengths = even ? std::optional<ArcLengths>(path) : std::nullopt;
    std::vector<ArrowSegment> result;
    result.reserve(std::max(count, 0));
    ArrowSegment segment{.position = start, .angle = -90};
    for (int i = 0; i < count; ++i) {
        const bool is_head = i == count - 1;
        const double share = is_head ? 1 : static_cast<double>(i) / (count - 1);
        const Vec2 position = path.at(lengths ? lengths->t_at(share) : share);
        const Vec2 away = position - segment.position;
        if (away != Vec2{}) segment.angle = std::atan2(away.y, away.x) * 180 / std::numbers::pi;
        segment.position = position;
        segment.scale = is_head ? 1 : tail_scale + (1 - tail_scale) * i / std::max(count - 2, 1);
        result.push_back(segment);
    }
    return result;
}

void Arrow::draw(DrawList& list, Vec2 start, Vec2 end, const Stamp& body, const Stamp& head, Color tint) const {
    const std::vector<ArrowSegment> parts = segments(start, end);
    for (const ArrowSegment& part : parts) {
        const Stamp& stamp = &part == &parts.back() ? head : body;
        const Pose pose{.position = part.position,
                        .pivot = {stamp.size().width / 2.0, stamp.size().height / 2.0},
                        .scale = {part.scale, part.scale},
                        .rotation = part.angle};
        list.add(stamp, pose.transform(), tint, true);
    }
}

}  // namespace tw
