#pragma once

#include <QPainter>

#include "maps/open_map.hpp"
#include "parts/cutout_painter.hpp"

namespace tw::editor {

/// What the canvas draws that is no part of the map: outlines, names and the tool's traces. All of it keeps its
/// thickness at any zoom. The painter works in device pixels.
class Marks {
public:
    Marks(QPainter& painter, OpenMap& map, Vec2 layer_shift, double pixel_ratio);

    void draw_paper();
    void dim_outside();
    void draw_grid();
    /// The current layer's numbers, if they show no tiles.
    void draw_values();
    void draw_rooms();
    void draw_tool();
    void draw_sketch(const Sketch& sketch, CutoutPainter& cutouts);
    void draw_clashes(const Merging& merging);
    void draw_target(Vec2 point);

private:
    QPointF on_screen(Vec2 point_on_layer) const;
    QRect on_screen(Rect area) const;
    std::vector<QRect> visible_parts() const;
    /// Empty if they are too small to tell apart.
    CellRect visible_cells() const;
    QPolygonF shape_of(Cell cell) const;
    QList<QLineF> border_of(const std::vector<Cell>& cells) const;
    void draw_lines(const QList<QLineF>& lines, QColor color, Qt::PenStyle style = Qt::SolidLine);
    void draw_area(CellRect area, QColor color, Qt::PenStyle style);
    void draw_label(QPointF near, const QString& text);
    void draw_outlines(const std::vector<Sketch::Line>& lines);
    void draw_grip(const Sketch::Grip& grip);
    void draw_names(const Sketch& sketch);
    void draw_measurement(const Measurement& measurement);

    QPainter* painter_;
    const Session* session_;
    const Toolbox* toolbox_;
    const Camera* camera_;
    Vec2 shift_;
    double ratio_;
};

}  // namespace tw::editor
