#include "marks.hpp"

#include <map>

#include <tilewright/tools/overlay.hpp>
#include <tilewright/world/shapes.hpp>

#include "parts/look.hpp"

namespace tw::editor {

Marks::Marks(QPainter& painter, OpenMap& map, Vec2 layer_shift, double pixel_ratio)
    : painter_(&painter),
      session_(&map.session()),
      toolbox_(&map.toolbox()),
      camera_(&map.camera()),
      shift_(layer_shift),
      ratio_(pixel_ratio) {
    QFont font = painter.font();
    font.setPixelSize(qRound(12 * ratio_));
    painter.setFont(font);
}

QPointF Marks::on_screen(Vec2 point_on_layer) const { return qt(camera_->to_screen(point_on_layer + shift_)); }

QRect Marks::on_screen(Rect area) const {
    const RectF near = to_rectf(Rect::at({}, camera_->size())).grown(64);
    return qt(enclosing(camera_->to_screen(to_rectf(area)).intersected(near)));
}

std::vector<QRect> Marks::visible_parts() const {
    const Map& map = session_->map();
    if (map.rooms.empty()) return {on_screen(map.canvas)};
    std::vector<QRect> parts;
    for (const Room& room : map.rooms)
        if (const QRect part = on_screen(room.area); !part.isEmpty()) parts.push_back(part);
    return parts;
}

void Marks::draw_paper() {
    for (const QRect& part : visible_parts()) painter_->fillRect(part, colors::paper);
}

void Marks::dim_outside() {
    const Layer* layer = session_->layer();
    if (layer && layer->cells() && layer->cells()->endless) return;
    QRegion outside(qt(Rect::at({}, camera_->size())));
    for (const QRect& part : visible_parts()) outside -= part;
    QColor veil = colors::desk;
    veil.setAlpha(225);
    for (const QRect& part : outside) painter_->fillRect(part, veil);
}

CellRect Marks::visible_cells() const {
    const Grid& grid = toolbox_->grid();
    if (std::min(grid.cell.width, grid.cell.height) * camera_->zoom() <
        (grid.kind == GridKind::square ? 6 : 12) * ratio_)
        return {};
    const Layer* layer = session_->layer();
    const CellRect near = grid.cells_near(camera_->area().moved(-rounded(shift_)));
    if (layer && layer->cells() && session_->room())
        return near.intersected(room_cells(session_->map(), *layer, *session_->room()));
    return near.intersected(layer && layer->cells() ? writable_area(*layer->cells()) : session_->map().cells);
}

QPolygonF Marks::shape_of(Cell cell) const {
    QPolygonF shape;
    for (const Vec2 corner : toolbox_->grid().outline(cell)) shape.append(on_screen(corner));
    return shape;
}

void Marks::draw_grid() {
    const CellRect cells = visible_cells();
    if (cells.empty()) return;
    QList<QLineF> lines;
    if (toolbox_->grid().is_staggered()) {
        // Each cell draws half of its sides, and its neighbours the rest.
        for (const Cell cell : rectangle_cells(cells)) {
            const QPolygonF shape = shape_of(cell);
            for (qsizetype i = 0; i < shape.size() / 2; ++i) lines.append({shape[i], shape[i + 1]});
        }
    } else {
        for (int x = cells.x; x <= cells.right(); ++x)
            lines.append({shape_of({x, cells.y})[0], shape_of({x, cells.bottom()})[0]});
        for (int y = cells.y; y <= cells.bottom(); ++y)
            lines.append({shape_of({cells.x, y})[0], shape_of({cells.right(), y})[0]});
    }
    painter_->setPen(QPen(QColor(128, 128, 128, 110), 0));
    painter_->drawLines(lines);
}

void Marks::draw_values() {
    const Layer* layer = session_->layer();
    if (!layer || !has_bare_values(*layer) || !session_->settings_of(*layer).visible) return;
    const CellLayer* cells = layer->cells();
    for (const Cell cell : rectangle_cells(visible_cells())) {
        const std::uint32_t value = cells->values.at(cell);
        if (value == 0) continue;
        const ValueKind* kind = cells->kind_of(value);
        const QPolygonF shape = shape_of(cell);
        painter_->setPen(Qt::NoPen);
        painter_->setBrush(qt(faded(kind ? kind->color : distinct_color(value), 0.5)));
        painter_->drawPolygon(shape);
        painter_->setPen(Qt::white);
        if (shape.boundingRect().width() >= 24 * ratio_)
            painter_->drawText(shape.boundingRect(), Qt::AlignCenter, qt(rules_of(*cells).spell(value)));
    }
}

void Marks::draw_rooms() {
    const Map& map = session_->map();
    painter_->setBrush(Qt::NoBrush);
    painter_->setPen(QPen(QColor(255, 255, 255, 50), 0));
    for (const QRect& part : visible_parts()) painter_->drawRect(part.adjusted(-1, -1, 0, 0));
    for (std::size_t i = 0; i < map.rooms.size(); ++i) {
        const QRect part = on_screen(map.rooms[i].area);
        const bool is_current = session_->room() == i;
        if (part.width() < 56 * ratio_ && !is_current) continue;
        painter_->setPen(QPen(is_current ? colors::accent : colors::text, 0));
        if (is_current && !part.isEmpty()) painter_->drawRect(part.adjusted(-1, -1, 0, 0));
        const QString name = qt(map.rooms[i].name);
        const QRect label = painter_->fontMetrics().boundingRect(name).adjusted(0, 0, 8, 2);
        if (label.width() > part.width()) continue;
        const QRect box(part.topLeft(), label.size());
        painter_->fillRect(box, QColor(0, 0, 0, 150));
        painter_->drawText(box, Qt::AlignCenter, name);
    }
}

/// The sides that only one of the cells has.
QList<QLineF> Marks::border_of(const std::vector<Cell>& cells) const {
    std::map<Point, QLineF> sides;
    for (const Cell cell : cells) {
        const std::vector<Vec2> corners = toolbox_->grid().outline(cell);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 next = corners[(i + 1) % corners.size()];
            const Point key = rounded(corners[i] + next);
            if (sides.erase(key) == 0) sides.emplace(key, QLineF(on_screen(corners[i]), on_screen(next)));
        }
    }
    QList<QLineF> lines;
    for (const auto& [key, side] : sides) lines.append(side);
    return lines;
}

/// Over a dark line, so that it shows on any art.
void Marks::draw_lines(const QList<QLineF>& lines, QColor color, Qt::PenStyle style) {
    painter_->setPen(QPen(QColor(0, 0, 0, 170), 3 * ratio_));
    painter_->drawLines(lines);
    painter_->setPen(QPen(color, ratio_, style));
    painter_->drawLines(lines);
}

void Marks::draw_area(CellRect area, QColor color, Qt::PenStyle style) {
    const Grid& grid = toolbox_->grid();
    const CellRect shown = area.intersected(grid.cells_near(camera_->area().moved(-rounded(shift_))).grown(2));
    if (shown.empty()) return;
    if (grid.is_staggered() && shown.size().area() <= 4096) {
        draw_lines(border_of(rectangle_cells(shown)), color, style);
        return;
    }
    const std::array corners{shape_of(shown.origin())[0], shape_of({shown.right(), shown.y})[0],
                             shape_of({shown.right(), shown.bottom()})[0], shape_of({shown.x, shown.bottom()})[0]};
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(QColor(colors::accent.red(), colors::accent.green(), colors::accent.blue(), 45));
    painter_->drawPolygon(corners.data(), corners.size());
    draw_lines({{corners[0], corners[1]}, {corners[1], corners[2]}, {corners[2], corners[3]}, {corners[3], corners[0]}},
               color, style);
}

void Marks::draw_label(QPointF near, const QString& text) {
    QRectF box = painter_->boundingRect(QRectF(), Qt::AlignLeft, text).adjusted(0, 0, 12 * ratio_, 8 * ratio_);
    box.moveTo(std::max(0.0, std::min(near.x() + 16 * ratio_, camera_->size().width - box.width())),
               std::max(0.0, std::min(near.y() + 16 * ratio_, camera_->size().height - box.height())));
    painter_->fillRect(box, QColor(0, 0, 0, 200));
    painter_->setPen(Qt::white);
    painter_->drawText(box.translated(6 * ratio_, 4 * ratio_), Qt::AlignLeft, text);
}

void Marks::draw_measurement(const Measurement& measurement) {
    QPolygonF path;
    for (const Vec2 point : measurement.path) path.append(on_screen(point));
    painter_->setRenderHint(QPainter::Antialiasing);
    draw_lines({{on_screen(measurement.ends[0]), on_screen(measurement.ends[1])}}, Qt::white, Qt::DashLine);
    for (const auto& [color, width] : {std::pair{QColor(Qt::black), 5.0}, {colors::warning, 3.0}}) {
        painter_->setPen(QPen(color, width * ratio_, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_->drawPolyline(path);
    }
    painter_->setPen(Qt::black);
    painter_->setBrush(colors::warning);
    for (const Vec2 end : measurement.ends) painter_->drawEllipse(on_screen(end), 5 * ratio_, 5 * ratio_);
    painter_->setRenderHint(QPainter::Antialiasing, false);
    draw_label(on_screen(measurement.ends[1]), qt(measurement.summary));
}

void Marks::draw_tool() {
    if (const auto selection = toolbox_->selection()) draw_area(*selection, Qt::white, Qt::DashLine);
    std::vector<Cell> footprint = toolbox_->footprint();
    if (footprint.size() > 4096) footprint = {toolbox_->aim()->cell};
    const bool is_barred = toolbox_->tool() <= Tool::eraser && !session_->obstacle().empty();
    draw_lines(border_of(footprint), is_barred ? colors::error : QColor(Qt::white));
    if (const auto area = toolbox_->dragged_area()) {
        draw_area(*area, Qt::white, Qt::SolidLine);
        if (area->size().area() > 1)
            draw_label(qt(camera_->to_screen(toolbox_->aim()->point)),
                       QString("%1 × %2").arg(area->width).arg(area->height));
    }
    if (toolbox_->measurement()) draw_measurement(*toolbox_->measurement());
}

void Marks::draw_target(Vec2 point) {
    const double radius = toolbox_->grid().cell.width * camera_->zoom() + 8 * ratio_;
    draw_lines(border_of({toolbox_->grid().cell_at(point)}), colors::warning);
    painter_->setRenderHint(QPainter::Antialiasing);
    painter_->setBrush(Qt::NoBrush);
    painter_->setPen(QPen(colors::warning, 3 * ratio_));
    painter_->drawEllipse(on_screen(point), radius, radius);
}

}  // namespace tw::editor
