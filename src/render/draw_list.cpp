#include <tilewright/render/draw_list.hpp>

#include <array>

namespace tw {

void DrawList::reset(Rect area, Color background) {
    area_ = clip_ = area;
    background_ = background;
    blend_ = BlendMode::normal;
    state_changed_ = true;
    batches_.clear();
    blits_.clear();
    runs_.clear();
    warps_.clear();
    polygons_.clear();
    fills_.clear();
    cells_.clear();
    corners_.clear();
}

void DrawList::set_state(Rect clip, BlendMode blend) {
    clip_ = clip.intersected(area_);
    blend_ = blend;
    state_changed_ = batches_.empty() || batches_.back().clip != clip_ || batches_.back().blend != blend_;
}

std::span<const DrawList::Blit> DrawList::blits(const Batch& batch) const { return items(blits_, batch); }
std::span<const DrawList::Run> DrawList::runs(const Batch& batch) const { return items(runs_, batch); }
std::span<const DrawList::Warp> DrawList::warps(const Batch& batch) const { return items(warps_, batch); }
std::span<const DrawList::Polygon> DrawList::polygons(const Batch& batch) const { return items(polygons_, batch); }
std::span<const DrawList::Fill> DrawList::fills(const Batch& batch) const { return items(fills_, batch); }

void DrawList::start_batch(Kind kind, std::size_t index) {
    batches_.push_back({kind, blend_, clip_, static_cast<std::uint32_t>(index), 0});
    state_changed_ = false;
}

void DrawList::add(const Stamp& stamp, const Affine& transform, Color tint, bool smooth) {
    if (stamp.stored().empty() || tint.a == 0 || !(std::abs(transform.determinant()) > 1e-9)) return;
    Affine stored = transform * Affine{.shift = to_vec2(stamp.stored().origin())};
    const auto whole = [](Vec2 axis) { return axis == to_vec2(floored(axis)) && axis.x * axis.y == 0; };
    if (whole(stored.x_axis) && whole(stored.y_axis)) {
        // Mirrored, turned by quarters or enlarged by whole numbers: every pixel stays as it is.
        stored.shift = to_vec2(rounded(stored.shift));
        smooth = false;
        if (stored.x_axis == Vec2{1, 0} && stored.y_axis == Vec2{0, 1} && tint == white) {
            add(stamp, floored(stored.shift) - stamp.stored().origin());
            return;
        }
    }
    if (!enclosing(stored.bounds(RectF::at({}, stamp.stored().size()))).overlaps(clip_)) return;
    extend(Kind::warps, warps_.size());
    warps_.push_back({&stamp, stored, tint, smooth});
}

void DrawList::add_blits(std::span<const Blit> blits) {
    if (blits.empty()) return;
    extend(Kind::blits, blits_.size());
    batches_.back().count += blits.size() - 1;
    blits_.append_range(blits);
}

void DrawList::add_run(Point at, Size cell, std::span<const Stamp* const> stamps) {
    extend(Kind::runs, runs_.size());
    runs_.push_back({at, cell, static_cast<std::uint32_t>(cells_.size()), static_cast<std::uint32_t>(stamps.size())});
    cells_.append_range(stamps);
}

void DrawList::add_polygon(std::span<const Vec2> corners, Color color) {
    if (corners.size() < 3 || color.a == 0) return;
    if (!enclosing(bounds_of(corners)).overlaps(clip_)) return;
    extend(Kind::polygons, polygons_.size());
    polygons_.push_back(
        {static_cast<std::uint32_t>(corners_.size()), static_cast<std::uint32_t>(corners.size()), color});
    corners_.append_range(corners);
}

void DrawList::add_line(std::span<const Vec2> points, bool closed, double width, Color color) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        const Vec2 from = points[i == 0 ? points.size() - 1 : i - 1];
        const Vec2 to = points[i];
        const Vec2 step = to - from;
        const double length = std::sqrt(step.x * step.x + step.y * step.y);
        if (length == 0) continue;
        // Each stretch runs half its width past both ends, which closes the corners.
        const Vec2 along = step * (width / 2 / length);
        const Vec2 across{-along.y, along.x};
        add_polygon(std::array{from - along - across, to + along - across, to + along + across, from - along + across},
                    color);
    }
}

void DrawList::add_fill(Rect area, Color color) {
    if (color.a == 0 || !area.overlaps(clip_)) return;
    extend(Kind::fills, fills_.size());
    fills_.push_back({area.intersected(clip_), color});
}

void DrawList::add_scaled(const DrawList& other, double factor) {
    const auto scaled = [&](Rect rect) {
        const Point start = rounded(to_vec2(rect.origin()) * factor);
        const Point end = rounded(to_vec2({rect.right(), rect.bottom()}) * factor);
        return Rect::from_edges(start.x, start.y, end.x, end.y);
    };
    const auto add_stored = [&](const Stamp& stamp, Point at) {
        const Rect stored = stamp.stored();
        const Rect box = scaled(Rect::at(at, stored.size()));
        const Vec2 scale{1.0 * box.width / stored.width, 1.0 * box.height / stored.height};
        add(stamp,
            Pose{.position = to_vec2(box.origin()), .pivot = to_vec2(stored.origin()), .scale = scale}.transform());
    };
    const Affine zoom{{factor, 0}, {0, factor}, {}};
    std::vector<Vec2> points;
    for (const Batch& batch : other.batches()) {
        set_state(scaled(batch.clip), batch.blend);
        switch (batch.kind) {
            case Kind::blits:
                for (const Blit& blit : other.blits(batch)) add_stored(*blit.stamp, blit.at);
                break;
            case Kind::runs:
                for (const Run& run : other.runs(batch))
                    for (Point at = run.at; const Stamp* stamp : other.cells(run)) {
                        if (stamp) add_stored(*stamp, at);
                        at.x += run.cell.width;
                    }
                break;
            case Kind::warps:
                for (const Warp& warp : other.warps(batch))
                    add(*warp.stamp, zoom * warp.transform * Affine{.shift = -to_vec2(warp.stamp->stored().origin())},
                        warp.tint, warp.smooth);
                break;
            case Kind::polygons:
                for (const Polygon& polygon : other.polygons(batch)) {
                    points.clear();
                    for (const Vec2 corner : other.corners(polygon)) points.push_back(corner * factor);
                    add_polygon(points, polygon.color);
                }
                break;
            case Kind::fills:
                for (const Fill& fill : other.fills(batch)) add_fill(scaled(fill.area), fill.color);
                break;
        }
    }
    set_state(area_);
}

}  // namespace tw
