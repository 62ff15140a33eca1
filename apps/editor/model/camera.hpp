// Which part of a map the canvas shows, and how large.
#pragma once

#include <cstdint>

#include <tilewright/render/scene.hpp>

namespace tw::editor {

/// Zoom is a ratio of small whole numbers and the view moves by whole screen pixels, so that parts of the picture
/// that were drawn at different times always meet. "Screen" means device pixels from the canvas's top left.
class Camera {
public:
    Size size() const { return size_; }
    /// Keeps the middle where it is.
    void resize(Size size);
    double zoom() const;

    Vec2 to_screen(Vec2 point) const;
    Vec2 to_map(Vec2 screen) const;
    RectF to_screen(RectF area) const;
    Vec2 middle() const { return to_map(half()); }

    void pan(Point pixels);
    void look_at(Vec2 point);
    /// Keeps what is under `anchor` there.
    void zoom_by(int steps, Vec2 anchor);
    void zoom_to_full_size() { zoom_by(-level_, half()); }
    /// The closest zoom, up to `most`, that shows the whole area.
    void fit(Rect area, double most = 8);
    /// Pulls the view back if less than a sliver of `area` is in it.
    void keep_near(Rect area);
    Vec2 half() const { return {size_.width / 2.0, size_.height / 2.0}; }

    /// The whole map pixels that cover the screen, that area's size at this zoom, and the screen's place in it.
    Rect area() const;
    Size scaled_size() const;
    Point corner() const;
    /// How far the picture has moved on the screen since `earlier`, if nothing else has changed.
    std::optional<Point> moved_since(const Camera& earlier) const;

    friend bool operator==(const Camera&, const Camera&) = default;

private:
    Size size_;
    int level_ = 0;
    std::int64_t left_ = 0;
    std::int64_t top_ = 0;
};

/// How far the view shows a layer from where its grid puts it.
Vec2 shift_of(const Map& map, const Layer& layer, const View& view);

}  // namespace tw::editor
