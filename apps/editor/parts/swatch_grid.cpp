#include "swatch_grid.hpp"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <tilewright/world/shapes.hpp>

#include "look.hpp"

namespace tw::editor {

SwatchGrid::SwatchGrid() {
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(QFrame::NoFrame);
    viewport()->setContextMenuPolicy(Qt::PreventContextMenu);
}

void SwatchGrid::set_layout(const Layout& layout) {
    if (std::exchange(layout_, layout) != layout) {
        verticalScrollBar()->setValue(0);
        horizontalScrollBar()->setValue(0);
    }
    fit_scroll_bars();
}

QSize SwatchGrid::step() const {
    // Room for the scroll bar is always left, or showing it would change whether it is needed.
    const int room = width() - verticalScrollBar()->sizeHint().width();
    if (layout_.as_list) return {viewport()->width(), 32};
    const double aspect = 1.0 * layout_.picture.height / std::max(layout_.picture.width, 1);
    const int natural = std::max(layout_.picture.width, 1);
    int side = layout_.columns > 0 ? room / layout_.columns : std::clamp(room / 8, 28, 48);

    side = std::clamp(side, std::clamp(natural, 14, 24), std::clamp(4 * natural, 48, 96));
    side = floor_to_int(std::max(side, layout_.least_side) * zoom_);
    if (layout_.columns > 0 && side > natural) side -= side % natural;
    return {std::max(side, 4), std::max(floor_to_int(side * aspect), 4)};
}

int SwatchGrid::columns() const {
    if (layout_.as_list) return 1;
    return layout_.columns > 0 ? layout_.columns
                               : std::max(1, (width() - verticalScrollBar()->sizeHint().width()) / step().width());
}

QRect SwatchGrid::box_of(int index) const {
    return {QPoint(index % columns() * step().width() - horizontalScrollBar()->value(),
                   index / columns() * step().height() - verticalScrollBar()->value()),
            step()};
}

Cell SwatchGrid::cell_at(QPoint position) const {
    return {floor_div(position.x() + horizontalScrollBar()->value(), std::max(step().width(), 1)),
            floor_div(position.y() + verticalScrollBar()->value(), step().height())};
}

int SwatchGrid::index_at(QPoint position) const {
    const Cell cell = cell_at(position);
    const int index = cell.y * columns() + cell.x;
    return cell.x >= 0 && cell.x < columns() && index < layout_.count ? index : -1;
}

void SwatchGrid::scroll_to(int index) {
    const QRect box = box_of(index);
    const QRect view = viewport()->rect();
    if (box.top() < 0 || box.bottom() > view.bottom())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + box.center().y() - view.center().y());
    if (box.left() < 0 || box.right() > view.right())
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + box.center().x() - view.center().x());
}

void SwatchGrid::fit_scroll_bars() {
    const auto fit = [](QScrollBar* bar, int content, int shown, int line) {
        bar->setRange(0, std::max(0, content - shown));
        bar->setPageStep(shown);
        bar->setSingleStep(line);
    };
    fit(verticalScrollBar(), rows() * step().height(), viewport()->height(), step().height());
    fit(horizontalScrollBar(), columns() * step().width(), viewport()->width(), step().width());
    viewport()->update();
}

void SwatchGrid::resizeEvent(QResizeEvent* /*event*/) { fit_scroll_bars(); }

void SwatchGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    const CellRect shown = spanning(cell_at({}), cell_at(viewport()->rect().bottomRight()));
    for (const Cell cell : rectangle_cells(shown.intersected({0, 0, columns(), rows()})))
        if (const int index = cell.y * columns() + cell.x; index < layout_.count)
            paint_swatch(painter, index, box_of(index));
}

void SwatchGrid::mousePressEvent(QMouseEvent* event) {
    const int index = index_at(event->pos());
    pressed_ = index < 0 ? Cell{-1, -1} : cell_at(event->pos());
    if (index < 0) return;
    on_click(index, event->button(), share_of(index, event->position()));
}

QPointF SwatchGrid::share_of(int index, QPointF position) const {
    const QPointF within = position - box_of(index).topLeft();
    return {within.x() / step().width(), within.y() / step().height()};
}

void SwatchGrid::mouseReleaseEvent(QMouseEvent* event) {
    if (on_release) on_release(event->modifiers());
}

void SwatchGrid::mouseMoveEvent(QMouseEvent* event) {
    if (const int index = index_at(event->pos()); on_stroke && index >= 0 && event->buttons())
        on_stroke(index, event->buttons().testFlag(Qt::RightButton) ? Qt::RightButton : Qt::LeftButton,
                  share_of(index, event->position()));
    if (!on_span || layout_.columns == 0 || pressed_.x < 0 || !event->buttons().testFlag(Qt::LeftButton)) return;
    on_span(spanning(pressed_, cell_at(event->pos())).intersected({0, 0, columns(), rows()}));
}

void SwatchGrid::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    zoom_ = std::clamp(zoom_ * std::pow(1.25, event->angleDelta().y() / 120.0), 0.25, 6.0);
    fit_scroll_bars();
}

bool SwatchGrid::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    const int index = index_at(help->pos());
    const QString tip = index < 0 || !tip_of ? QString() : tip_of(index);
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plain_tip(tip), viewport());
    return true;
}

void draw_fitted(QPainter& painter, const QImage& image, QRect box) {
    if (image.isNull()) return;
    QRect place({}, image.size().scaled(box.size(), Qt::KeepAspectRatio));
    place.moveCenter(box.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, place.width() < image.width());
    painter.drawImage(place, image);
}

void draw_chosen(QPainter& painter, QRect box) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(Qt::black);
    painter.drawRect(box.adjusted(2, 2, -3, -3));
    painter.setPen(QPen(colors::accent, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(box.adjusted(1, 1, -1, -1));
}

}  // namespace tw::editor
