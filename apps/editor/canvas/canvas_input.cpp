// The canvas's mouse and keys.
#include <QKeyEvent>
#include <QMouseEvent>
#include <QWheelEvent>

#include "canvas.hpp"

namespace tw::editor {

Vec2 Canvas::on_screen(QPointF position) const { return Vec2{position.x(), position.y()} * devicePixelRatio(); }

Aim Canvas::aim_at(Vec2 screen, Qt::KeyboardModifiers modifiers) const {
    const Vec2 point = camera().to_map(screen + Vec2{0.5, 0.5});
    Vec2 on_layer = point - layer_shift();
    const Point period = session().layer() ? session().layer()->scroll.period : Point{};
    if (period.x > 0) on_layer.x -= std::floor(on_layer.x / period.x) * period.x;
    if (period.y > 0) on_layer.y -= std::floor(on_layer.y / period.y) * period.y;
    return {point, toolbox().grid().cell_at(on_layer), modifiers.testFlag(Qt::ShiftModifier),
            modifiers.testFlag(Qt::ControlModifier), grip_reach()};
}

Aim Canvas::aim_or_middle() const { return aim_at(pointer_.value_or(camera().half()), {}); }

void Canvas::moved() {
    const Map& map = session().map();
    const Layer* layer = session().layer();
    if (!layer || !layer->cells() || !layer->cells()->endless) camera().keep_near(map.canvas);
    if (pointer_ && !grabbed_) toolbox().drag(aim_at(*pointer_, modifiers_));
    update();
    on_move();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (!open_map()) return;
    pointer_ = on_screen(event->position());
    modifiers_ = event->modifiers();
    pointed_out_.reset();
    if (event->button() == Qt::MiddleButton || space_held_) {
        grabbed_ = pointer_;
        toolbox().leave();
        setCursor(Qt::ClosedHandCursor);
    } else if (event->button() == Qt::LeftButton || event->button() == Qt::RightButton) {
        const auto room = session().map().room_at(floored(camera().to_map(*pointer_)));
        if (room && !toolbox().is_dragging() && toolbox().tool() != Tool::rooms) session().choose_room(*room);
        toolbox().press(aim_at(*pointer_, event->modifiers()), event->button() == Qt::RightButton);
    }
    update();
    on_move();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (open_map() && toolbox().tool() == Tool::objects && toolbox().objects().enter()) return;
    const std::optional<Address> room =
        open_map() && toolbox().tool() == Tool::rooms ? toolbox().rooms().record() : std::nullopt;
    if (const auto file =
            room ? session().records().schema(*room).linked_file(session().records(), *room) : std::nullopt)
        on_open(*file);
    else
        mousePressEvent(event);
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!open_map()) return;
    pointer_ = on_screen(event->position());
    modifiers_ = event->modifiers();
    if (grabbed_) {
        camera().pan(rounded(*grabbed_) - rounded(*pointer_));
        grabbed_ = pointer_;
        moved();
        return;
    }
    if (space_held_) return;
    const std::optional<Aim> before = toolbox().aim();
    toolbox().drag(aim_at(*pointer_, event->modifiers()));
    if (!toolbox().record_tool() && before && before->cell == toolbox().aim()->cell &&
        before->shift == toolbox().aim()->shift)
        return;
    update();
    on_move();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!open_map()) return;
    if (std::exchange(grabbed_, std::nullopt)) setCursor(space_held_ ? Qt::OpenHandCursor : Qt::ArrowCursor);
    if (event->button() != Qt::MiddleButton && toolbox().is_dragging()) {
        toolbox().drag(aim_at(on_screen(event->position()), event->modifiers()));
        toolbox().release();
    }
    update();
    on_move();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    if (!open_map()) return;
    const QPoint turned = event->angleDelta();
    if (event->phase() != Qt::NoScrollPhase && !event->modifiers().testFlag(Qt::ControlModifier)) {
        camera().pan(-rounded(on_screen(event->pixelDelta())));  // Two fingers on a touchpad.
    } else if (turned.y() == 0 || event->modifiers().testFlag(Qt::ShiftModifier)) {
        camera().pan({-turned.x() - turned.y(), 0});
    } else {
        constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
        wheel_rest_ += turned.y();
        if (wheel_rest_ / notch != 0) camera().zoom_by(wheel_rest_ / notch, on_screen(event->position()));
        wheel_rest_ %= notch;
    }
    moved();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (!open_map()) return;
    const auto go = [&](Cell way) {
        const int step = std::min(camera().size().width, camera().size().height) / 8;
        if (!toolbox().nudge(way, event->modifiers().testFlag(Qt::ShiftModifier)))
            camera().pan({way.x * step, way.y * step});
    };
    switch (event->key()) {
        case Qt::Key_Left: go({-1, 0}); break;
        case Qt::Key_Right: go({1, 0}); break;
        case Qt::Key_Up: go({0, -1}); break;
        case Qt::Key_Down: go({0, 1}); break;
        case Qt::Key_Escape:
            toolbox().cancel();
            pointed_out_.reset();
            break;
        case Qt::Key_Space:
            if (toolbox().is_dragging() || std::exchange(space_held_, true)) return;
            toolbox().leave();
            setCursor(Qt::OpenHandCursor);
            update();
            return;
        default: Panel::keyPressEvent(event); return;
    }
    moved();
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space || event->isAutoRepeat()) {
        Panel::keyReleaseEvent(event);
        return;
    }
    space_held_ = false;
    if (!grabbed_) unsetCursor();
}

void Canvas::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    if (!open_map()) return;
    toolbox().leave();
    update();
    on_move();
}

/// The release of a key or a button may now go to someone else.
void Canvas::focusOutEvent(QFocusEvent* /*event*/) {
    space_held_ = false;
    grabbed_.reset();
    unsetCursor();
    if (open_map()) toolbox().release();
}

}  // namespace tw::editor
