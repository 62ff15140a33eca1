#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <QImage>
#include <QWidget>

#include <tilewright/world/object.hpp>

namespace tw::editor {

/// Over a picture of that size that is fitted into the box.
void draw_shapes(QPainter& painter, const std::vector<Shape>& shapes, QSize picture, QRect box);

/// One tile, enlarged, to draw shapes on. Corners land on its whole pixels.
class ShapePad final : public QWidget {
public:
    ShapePad();

    void show_tile(QImage picture, std::vector<Shape> shapes);
    void set_kind(ShapeKind kind);

    std::function<void(const std::vector<Shape>&)> on_change;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRect box() const { return rect().adjusted(8, 8, -8, -8); }
    Vec2 pixel_at(QPointF position) const;
    /// What the corners so far and the pointer make.
    Shape sketched() const;
    void finish(Shape shape);

    QImage picture_;
    std::vector<Shape> shapes_;
    ShapeKind kind_ = ShapeKind::rectangle;
    std::vector<Vec2> corners_;
    Vec2 pointer_;
};

}  // namespace tw::editor
