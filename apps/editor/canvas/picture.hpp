#pragma once

#include <chrono>

#include <QImage>
#include <QRegion>

#include "model/camera.hpp"

namespace tw::editor {

/// A scene as the camera sees it. Only what has changed or come into view is drawn again, so a stroke or a pan costs
/// little however many cells are in sight.
class Picture {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    void invalidate() { stale_ = QRect(QPoint(), image_.size()); }
    /// In the map's pixels.
    void invalidate(RectF area);
    /// Keeps what is still right. After a zoom the old picture is stretched, to stand in until the new one is drawn.
    void follow(const Camera& camera);
    /// Draws what is stale, from the middle outward, until the deadline. `view.area` is the camera's.
    void draw(const Scene& scene, const View& view, Deadline deadline);

    bool is_complete() const { return stale_.isEmpty(); }
    const QImage& image() const { return image_; }

private:
    void scroll(Point by);

    Camera camera_;
    QImage image_;
    QRegion stale_;
};

}  // namespace tw::editor
