#include "picture.hpp"

#include <atomic>
#include <cstring>

#include <QPainter>

#include <tilewright/core/parallel.hpp>
#include <tilewright/render/renderer.hpp>

#include "parts/look.hpp"

namespace tw::editor {

void Picture::invalidate(RectF area) { stale_ += qt(enclosing(camera_.to_screen(area).grown(2))) & image_.rect(); }

void Picture::scroll(Point by) {
    const QRect target = image_.rect() & image_.rect().translated(by.x, by.y);
    for (int i = 0; i < target.height(); ++i) {
        const int y = by.y > 0 ? target.bottom() - i : target.top() + i;
        std::memmove(image_.scanLine(y) + target.x() * sizeof(Pixel),
                     image_.scanLine(y - by.y) + (target.x() - by.x) * sizeof(Pixel), target.width() * sizeof(Pixel));
    }
    const QRegion exposed = QRegion(image_.rect()) - target;
    for (const QRect& strip : exposed)
        for (int y = strip.top(); y <= strip.bottom(); ++y)
            std::memset(image_.scanLine(y) + strip.x() * sizeof(Pixel), 0, strip.width() * sizeof(Pixel));
    stale_ = (stale_.translated(by.x, by.y) & target) + exposed;
}

void Picture::follow(const Camera& camera) {
    if (camera == camera_) return;
    const Camera earlier = std::exchange(camera_, camera);
    if (const auto moved = camera.moved_since(earlier)) {
        scroll(*moved);
        return;
    }

    QImage fresh(camera.size().width, camera.size().height, QImage::Format_RGBA8888_Premultiplied);
    fresh.fill(Qt::transparent);
    if (!image_.isNull() && !fresh.isNull())
        QPainter(&fresh).drawImage(QRectF(qt(camera.to_screen(earlier.to_map({}))),
                                          image_.size().toSizeF() * (camera.zoom() / earlier.zoom())),
                                   image_);
    image_ = std::move(fresh);
    invalidate();
}

void Picture::draw(const Scene& scene, const View& view, Deadline deadline) {
    // Far out, a block covers many cells, and must still be a small part of a frame.
    const QSize block = camera_.zoom() >= 0.5 ? QSize(512, 96) : QSize(96, 64);
    std::vector<QRect> parts;
    for (const QRect& area : stale_)
        for (int y = area.top(); y <= area.bottom(); y += block.height())
            for (int x = area.left(); x <= area.right(); x += block.width())
                parts.push_back(QRect(QPoint(x, y), block) & area);
    std::ranges::sort(parts, {},
                      [&](const QRect& part) { return (part.center() - image_.rect().center()).manhattanLength(); });

    const Surface whole{reinterpret_cast<Pixel*>(image_.bits()), Rect::at(camera_.corner(), camera_.size()),
                        image_.width()};
    std::atomic<std::size_t> next = 0;
    parallel_for(std::min<std::size_t>(parts.size(), thread_count()), [&](std::size_t /*worker*/) {
        static thread_local Renderer renderer;
        for (std::size_t i = next++; i < parts.size(); i = next++) {
            const Rect part{parts[i].x(), parts[i].y(), parts[i].width(), parts[i].height()};
            renderer.draw_scaled(scene, view, camera_.scaled_size(), whole.part(part.moved(camera_.corner())));
            if (std::chrono::steady_clock::now() > deadline) return;
        }
    });
    if (next >= parts.size()) stale_ = {};
    for (std::size_t i = 0; i < next && !stale_.isEmpty(); ++i) stale_ -= parts[i];
}

}  // namespace tw::editor
