// The marks that lie where things are, and not on the current layer's grid.
#include <array>

#include "marks.hpp"
#include "parts/look.hpp"

namespace tw::editor {

void Marks::draw_outlines(const std::vector<Sketch::Line>& lines) {
    std::array<QList<QLineF>, 4> by_style;
    for (const Sketch::Line& line : lines) {
        QList<QLineF>& sides = by_style.at(std::to_underlying(line.style));
        QPolygonF corners;
        for (const Vec2 point : line.points) corners.append(qt(camera_->to_screen(point)));
        if (const QRectF box = corners.boundingRect(); box.width() + box.height() < 4 * ratio_)
            corners = QRectF(box.center(), QSizeF()).adjusted(-4 * ratio_, -4 * ratio_, 4 * ratio_, 4 * ratio_);
        else if (line.is_closed)
            corners.append(corners.first());
        for (qsizetype i = 1; i < corners.size(); ++i) sides.append({corners[i - 1], corners[i]});
        if (line.style != Sketch::Line::Style::arrow) continue;
        const QLineF back(corners.last(), corners.first());
        for (const double spread : {-25.0, 25.0})
            sides.append(QLineF::fromPolar(10 * ratio_, back.angle() + spread).translated(back.p1()));
    }
    const std::array shades{colors::faint, QColor(Qt::white), colors::accent, colors::warning};
    for (std::size_t i = 0; i < shades.size(); ++i) {
        constexpr qsizetype most_thick = 400;
        painter_->setPen(QPen(shades[i], 0));
        if (by_style[i].size() > most_thick)
            painter_->drawLines(by_style[i]);
        else
            draw_lines(by_style[i], shades[i]);
    }
}

void Marks::draw_grip(const Sketch::Grip& grip) {
    using enum Sketch::Grip::Style;
    const double radius = (grip.style == size ? 3 : 4) * ratio_;
    const QRectF box = QRectF(qt(camera_->to_screen(grip.at)), QSizeF()).adjusted(-radius, -radius, radius, radius);
    painter_->setRenderHint(QPainter::Antialiasing, grip.style != size);
    painter_->setPen(QPen(Qt::black, ratio_));
    painter_->setBrush(grip.style == chosen_point ? colors::warning
                       : grip.style == turn       ? colors::accent
                                                  : QColor(Qt::white));
    grip.style == size ? painter_->drawRect(box) : painter_->drawEllipse(box);
    painter_->setRenderHint(QPainter::Antialiasing, false);
}

/// One that would cover another is left out.
void Marks::draw_names(const Sketch& sketch) {
    std::vector<QRectF> taken;
    for (const auto& [point, name] : sketch.names) {
        const QString text = painter_->fontMetrics().elidedText(qt(name), Qt::ElideMiddle, qRound(140 * ratio_));
        QRectF box(0, 0, painter_->fontMetrics().horizontalAdvance(text) + 6 * ratio_,
                   painter_->fontMetrics().height());
        box.moveCenter(qt(camera_->to_screen(point)) - QPointF(0, box.height() / 2 + 2 * ratio_));
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); })) continue;
        taken.push_back(box);
        painter_->fillRect(box, QColor(0, 0, 0, 160));
        painter_->setPen(colors::text);
        painter_->drawText(box, Qt::AlignCenter, text);
    }
}

void Marks::draw_sketch(const Sketch& sketch, CutoutPainter& cutouts) {
    painter_->save();
    painter_->translate(qt(camera_->to_screen(Vec2{})));
    painter_->scale(camera_->zoom(), camera_->zoom());
    painter_->setOpacity(0.75);
    cutouts.draw(*painter_, sketch.ghosts);
    painter_->restore();
    draw_names(sketch);
    draw_outlines(sketch.lines);
    for (const Sketch::Grip& grip : sketch.grips) draw_grip(grip);
    if (!sketch.note.empty() && toolbox_->aim())
        draw_label(qt(camera_->to_screen(toolbox_->aim()->point)), qt(sketch.note));
}

void Marks::draw_clashes(const Merging& merging) {
    const RectF view = to_rectf(camera_->area());
    for (std::size_t i = 0; i < merging.clashes().size(); ++i) {
        const std::optional<RectF> place = merging.place_of(merging.clashes()[i]);
        if (!place || !place->overlaps(view)) continue;
        const QRectF box = qt(camera_->to_screen(place->intersected(view.grown(64))).grown(3 * ratio_));
        painter_->setBrush(Qt::NoBrush);
        painter_->setPen(QPen(Qt::black, 5 * ratio_));
        painter_->drawRect(box);
        painter_->setPen(QPen(merging.side_of(i) ? colors::accent : colors::error, 3 * ratio_));
        painter_->drawRect(box);
    }
}

}  // namespace tw::editor
