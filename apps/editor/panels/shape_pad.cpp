#include "shape_pad.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "parts/look.hpp"
#include "parts/swatch_grid.hpp"

namespace tw::editor {

namespace {

QTransform fitting(QSize picture, QRect box) {
    const double scale =
        std::min(1.0 * box.width() / std::max(picture.width(), 1), 1.0 * box.height() / std::max(picture.height(), 1));
    return QTransform::fromTranslate(QRectF(box).center().x(), QRectF(box).center().y())
        .scale(scale, scale)
        .translate(-picture.width() / 2.0, -picture.height() / 2.0);
}

QPolygonF polygon_of(const Shape& shape) {
    QPolygonF polygon;
    for (const Vec2 corner : shape.outline()) polygon.append(qt(corner));
    return polygon;
}

}  // namespace

void draw_shapes(QPainter& painter, const std::vector<Shape>& shapes, QSize picture, QRect box) {
    painter.setPen(colors::error);
    painter.setBrush(QColor(colors::error.red(), colors::error.green(), colors::error.blue(), 90));
    for (const Shape& shape : shapes) painter.drawPolygon(fitting(picture, box).map(polygon_of(shape)));
}

ShapePad::ShapePad() {
    setObjectName("shape pad");
    setFixedSize(176, 176);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    setContextMenuPolicy(Qt::PreventContextMenu);
}

void ShapePad::show_tile(QImage picture, std::vector<Shape> shapes) {
    picture_ = std::move(picture);
    shapes_ = std::move(shapes);
    set_kind(kind_);
}

void ShapePad::set_kind(ShapeKind kind) {
    kind_ = kind;
    corners_.clear();
    update();
}

Vec2 ShapePad::pixel_at(QPointF position) const {
    const QPoint pixel = fitting(picture_.size(), box()).inverted().map(position).toPoint();
    return to_vec2({std::clamp(pixel.x(), 0, picture_.width()), std::clamp(pixel.y(), 0, picture_.height())});
}

Shape ShapePad::sketched() const {
    if (kind_ != ShapeKind::polygon) {
        const RectF span = bounds_of(std::array{corners_.front(), pointer_});
        return {kind_, span.origin(), {span.width, span.height}};
    }
    Shape polygon{kind_, corners_.front()};
    for (const Vec2 corner : corners_) polygon.points.push_back(corner - polygon.position);
    if (pointer_ != corners_.front() && pointer_ != corners_.back())
        polygon.points.push_back(pointer_ - polygon.position);
    return polygon;
}

void ShapePad::finish(Shape shape) {
    std::vector<Shape> all = shapes_;
    set_kind(kind_);
    if (all.emplace_back(std::move(shape)).bounds().empty()) return;
    on_change(all);
}

void ShapePad::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::desk);
    painter.fillRect(fitting(picture_.size(), box()).mapRect(picture_.rect()), colors::paper);
    draw_fitted(painter, picture_, box());
    draw_shapes(painter, shapes_, picture_.size(), box());
    if (!corners_.empty()) draw_shapes(painter, {sketched()}, picture_.size(), box());
}

void ShapePad::mousePressEvent(QMouseEvent* event) {
    pointer_ = pixel_at(event->position());
    if (event->button() == Qt::LeftButton) {
        if (corners_.size() > 2 && (pointer_ == corners_.front() || pointer_ == corners_.back()))
            finish(sketched());
        else if (corners_.empty() || pointer_ != corners_.back())
            corners_.push_back(pointer_);
    } else if (std::exchange(corners_, {}).empty()) {
        const QPointF exact = fitting(picture_.size(), box()).inverted().map(event->position());
        std::vector<Shape> rest = shapes_;
        const auto hit = std::ranges::find_last_if(
            rest, [&](const Shape& shape) { return polygon_of(shape).containsPoint(exact, Qt::OddEvenFill); });
        if (hit.empty()) return;
        rest.erase(hit.begin());
        on_change(rest);
    }
    update();
}

void ShapePad::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = pixel_at(event->position());
    update();
}

void ShapePad::mouseReleaseEvent(QMouseEvent* event) {
    pointer_ = pixel_at(event->position());
    if (kind_ != ShapeKind::polygon && !corners_.empty()) finish(sketched());
}

}  // namespace tw::editor
