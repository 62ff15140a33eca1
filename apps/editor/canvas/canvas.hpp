// The view of the map that the author paints in.
#pragma once

#include <set>

#include <QElapsedTimer>

#include <tilewright/tools/overlay.hpp>

#include "marks.hpp"
#include "picture.hpp"

namespace tw::editor {

class Canvas final : public Panel {
public:
    struct Settings {
        bool grid = false;
        bool snapping = true;
        bool live_rules = true;
        bool animation = true;
        bool parallax = true;
        std::set<Overlay> overlays{Overlay::objects};
    };

    Canvas();

    const Settings& settings() const { return settings_; }
    void set_settings(Settings settings);

    void zoom_by(int steps);
    void zoom_to_full_size();
    void fit_map();
    void fit_room();
    void look_at(Vec2 point);
    /// Goes to a cell, given as its user counts it, and marks it.
    void point_out(Cell cell, std::optional<std::size_t> room);

    /// Where a cell of the current layer is, in the widget's coordinates.
    QPoint position_of(Cell cell) const;
    /// The same for a point of the map.
    QPoint position_at(Vec2 point) const;
    /// Where the pointer is, or else the middle of the canvas.
    Aim aim_or_middle() const;
    /// False until every part of the picture and of its overlays has been drawn.
    bool is_settled() const override;

    /// The camera or the pointer has moved.
    std::function<void()> on_move;
    /// A room whose map is a file of its own was double-clicked.
    std::function<void(const File&)> on_open;

protected:
    void refresh(Changes changes) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    struct Overlaid {
        Map map;
        std::optional<Scene> scene;
    };

    Camera& camera() const { return open_map()->camera(); }
    /// Whether few enough cells are in sight to draw them all for every frame.
    bool is_live() const;
    bool shows_overlays() const;
    View view() const;
    Vec2 layer_shift() const;
    double grip_reach() const { return 5 * devicePixelRatio() / camera().zoom(); }
    void draw_sketch(Marks& marks);
    Vec2 on_screen(QPointF position) const;
    Aim aim_at(Vec2 screen, Qt::KeyboardModifiers modifiers) const;
    void fit_camera();
    void moved();
    void tick();
    void catch_up();
    void start_overlays();

    Settings settings_;
    const OpenMap* shown_ = nullptr;
    Picture picture_;
    View drawn_view_;
    CutoutPainter cutouts_;
    bool has_parallax_ = false;
    bool objects_have_parallax_ = false;
    double reach_ = 0;  ///< How far a tile may stick out of its cell.
    Time time_{};
    QElapsedTimer clock_;
    QTimer ticks_;

    std::shared_ptr<Overlaid> overlaid_;
    std::optional<std::size_t> overlaid_room_;
    std::optional<Cell> reach_start_;
    Picture overlay_picture_;
    QTimer overlay_rest_;

    std::optional<Vec2> pointer_;
    Qt::KeyboardModifiers modifiers_;
    std::optional<Vec2> grabbed_;
    bool space_held_ = false;
    int wheel_rest_ = 0;
    std::optional<Vec2> pointed_out_;
    Job overlay_job_;
};

}  // namespace tw::editor
