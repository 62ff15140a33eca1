#pragma once

#include <functional>

#include <QAbstractScrollArea>

#include <tilewright/core/geometry.hpp>

namespace tw::editor {

/// A scrolling grid of pictures to pick from. It fits itself to its width; Ctrl and the wheel zoom.
class SwatchGrid final : public QAbstractScrollArea {
public:
    struct Layout {
        int count = 0;
        int columns = 0;  ///< With 0, as many as fit.
        Size picture{16, 16};
        bool as_list = false;  ///< One to a row, with room for a name.
        int least_side = 0;    ///< Unless it is zoomed out, no swatch is narrower.

        friend bool operator==(const Layout&, const Layout&) = default;
    };

    SwatchGrid();

    void set_layout(const Layout& layout);
    int columns() const;
    Cell cell_of(int index) const { return {index % columns(), index / columns()}; }
    /// In the viewport's coordinates.
    QRect box_of(int index) const;
    void scroll_to(int index);

    std::function<void(QPainter&, int index, QRect box)> paint_swatch;
    std::function<QString(int index)> tip_of;
    /// `within` runs from 0 to 1 across the swatch.
    std::function<void(int index, Qt::MouseButton button, QPointF within)> on_click;
    /// The same while a button is held, and then its end.
    std::function<void(int index, Qt::MouseButton button, QPointF within)> on_stroke;
    std::function<void(Qt::KeyboardModifiers)> on_release;
    /// The block from where the button went down to where the pointer is now, in columns and rows.
    std::function<void(CellRect block)> on_span;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    QSize step() const;
    int rows() const { return ceil_div(layout_.count, columns()); }
    Cell cell_at(QPoint position) const;
    /// Negative where there is none.
    int index_at(QPoint position) const;
    QPointF share_of(int index, QPointF position) const;
    void fit_scroll_bars();

    Layout layout_;
    double zoom_ = 1;
    Cell pressed_;
};

/// In the middle of the box, as large as fits, and crisp when enlarged.
void draw_fitted(QPainter& painter, const QImage& image, QRect box);
void draw_chosen(QPainter& painter, QRect box);

}  // namespace tw::editor
