// The canvas's picture: what is drawn, and when.
#include "canvas.hpp"

#include <QPainter>

#include <tilewright/world/piles.hpp>
#include <tilewright/world/shapes.hpp>

#include "model/inspection.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

using namespace std::chrono_literals;

double tile_reach(const Map& map) {
    int reach = 0;
    const auto include = [&](Size size, Point offset) {
        reach = std::max(reach, std::max(size.width, size.height) + std::max(std::abs(offset.x), std::abs(offset.y)));
    };
    for (const auto& [first_id, tileset] : map.tilesets) {
        include(tileset->tile_size, tileset->offset);
        for (const auto& [number, art] : tileset->composed) include(art.size, art.offset + tileset->offset);
    }
    return reach;
}

/// Unlike that of a tileset, it may grow with any stroke.
double pile_reach(const CellLayer& layer) {
    const Rect reach = layer.piles ? layer.piles->reach() : Rect{};
    return std::max({-reach.x, -reach.y, reach.right(), reach.bottom()});
}

bool moves_with_camera(const Layer& layer) { return layer.needs_camera || layer.scroll.parallax != Vec2{1, 1}; }

bool differs_between(const Motion& motion, Time earlier, Time later) {
    return std::ranges::any_of(motion.animations,
                               [&](const Animation* animation) {
                                   return animation->frame_at(earlier) != animation->frame_at(later);
                               }) ||
           std::ranges::any_of(motion.scrolls, [&](const Scroll& scroll) {
               return floored(scroll.travel(earlier)) != floored(scroll.travel(later));
           });
}

}  // namespace

Canvas::Canvas() {
    setObjectName("canvas");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 160);
    clock_.start();
    connect(&ticks_, &QTimer::timeout, this, [this] { tick(); });
    ticks_.start(33);
    overlay_rest_.setSingleShot(true);
    connect(&overlay_rest_, &QTimer::timeout, this, [this] { start_overlays(); });
}

void Canvas::set_settings(Settings settings) {
    if (open_map() && settings.overlays.contains(Overlay::reach) && !settings_.overlays.contains(Overlay::reach))
        reach_start_ = toolbox().aim() ? std::optional(counted_cell(session(), toolbox().aim()->cell, session().room()))
                                       : std::nullopt;
    if (settings.overlays != settings_.overlays) overlay_rest_.start(0);
    settings_ = std::move(settings);
    if (open_map()) refresh({});
}

void Canvas::refresh(Changes changes) {
    if (std::exchange(shown_, open_map()) != open_map() || camera().size().empty()) {
        picture_ = overlay_picture_ = {};
        overlaid_.reset();
        overlay_job_.cancel();
        overlay_rest_.start(0);
        pointed_out_.reset();
        reach_start_.reset();
        fit_camera();
    }
    toolbox().set_snapping(settings_.snapping);
    toolbox().set_runs_rules(settings_.live_rules);
    if (changes.structure) {
        objects_have_parallax_ = std::ranges::any_of(session().map().layers, [this](const Layer& layer) {
            return layer.objects() && appearance_of(session().map(), layer).scroll.parallax != Vec2{1, 1};
        });
        has_parallax_ = std::ranges::any_of(session().map().layers, moves_with_camera);
        reach_ = tile_reach(session().map());
    }
    // Objects lie where they did after a stroke, and are marked in every room at once.
    const bool follows_cells = settings_.overlays.size() > settings_.overlays.count(Overlay::objects);
    if (changes.sources || (changes.steps && changes.structure))
        overlay_rest_.start(0);
    else if (follows_cells && (changes.steps || overlaid_room_ != session().room()))
        overlay_rest_.start(80);
    update();
}

void Canvas::fit_camera() {
    if (!open_map() || !isVisible()) return;
    const bool is_new = camera().size().empty();
    const QSize pixels = size() * devicePixelRatio();
    camera().resize({pixels.width(), pixels.height()});
    if (is_new) fit_room();
    moved();
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) { fit_camera(); }

void Canvas::zoom_by(int steps) {
    camera().zoom_by(steps, pointer_.value_or(camera().half()));
    moved();
}

void Canvas::zoom_to_full_size() {
    camera().zoom_to_full_size();
    moved();
}

void Canvas::fit_map() {
    camera().fit(session().map().canvas);
    moved();
}

void Canvas::fit_room() {
    const Map& map = session().map();
    camera().fit(session().room() ? map.rooms[*session().room()].area : map.canvas, 4 * devicePixelRatio());
    moved();
}

void Canvas::look_at(Vec2 point) {
    camera().look_at(point);
    moved();
}

void Canvas::point_out(Cell cell, std::optional<std::size_t> room) {
    if (room) session().choose_room(*room);
    pointed_out_ = toolbox().grid().center(cell - counted_cell(session(), {}, room));
    while (camera().zoom() * toolbox().grid().cell.width < 16 && camera().zoom() < 8) camera().zoom_by(1, {});
    look_at(*pointed_out_);
}

bool Canvas::is_live() const {
    constexpr std::int64_t most_cells = 40'000;
    return camera().area().size().area() / std::max<std::int64_t>(session().map().grid.cell.area(), 1) <= most_cells;
}

/// With cells smaller than a pixel, the outlines of objects are mere specks, and thousands of them are slow to draw.
bool Canvas::shows_overlays() const {
    const bool only_objects = settings_.overlays.size() == settings_.overlays.count(Overlay::objects);
    return overlaid_ && (!only_objects || camera().zoom() * session().map().grid.cell.width >= 1);
}

View Canvas::view() const {
    // Objects are picked where they lie, so they must be seen there.
    const bool is_camera = !(objects_have_parallax_ && toolbox().record_tool()) && settings_.parallax &&
                           (has_parallax_ || session().map().background_needs_camera) && is_live();
    return {camera().area(), time_, is_camera};
}

Vec2 Canvas::layer_shift() const {
    return session().layer() ? shift_of(session().map(), *session().layer(), view()) : Vec2{};
}

QPoint Canvas::position_of(Cell cell) const { return position_at(toolbox().grid().center(cell) + layer_shift()); }

QPoint Canvas::position_at(Vec2 point) const { return (qt(camera().to_screen(point)) / devicePixelRatio()).toPoint(); }

bool Canvas::is_settled() const {
    return picture_.is_complete() && !picture_.image().isNull() && !overlay_rest_.isActive() &&
           !overlay_job_.is_running() &&
           (!shows_overlays() || (overlay_picture_.is_complete() && !overlay_picture_.image().isNull()));
}

void Canvas::tick() {
    if (!open_map() || !isVisible() || !settings_.animation || !is_live()) return;
    const Time now = std::chrono::milliseconds(clock_.elapsed());
    if (!differs_between(session().scene().motion(view()), time_, now)) return;
    time_ = now;
    update();
}

void Canvas::start_overlays() {
    if (!open_map()) return;
    if (toolbox().is_dragging()) {
        overlay_rest_.start(80);
        return;
    }
    auto made = std::make_shared<Overlaid>();
    toolbox().without_preview([&] { made->map = session().map(); });
    overlaid_room_ = session().room();
    const OverlayOptions options{.movement = {.room = overlaid_room_}, .from = reach_start_};
    overlay_job_.start([this, made, options, overlays = settings_.overlays] {
        Findings failures;
        const auto add = [&](Overlay overlay, const OverlayOptions& how) {
            if (const auto added = add_overlay(made->map, overlay, how); !added) failures.push_back(added.error());
        };
        for (const Overlay overlay : overlays)
            if (overlay != Overlay::objects) add(overlay, options);
        // An outline would only hide what has a figure.
        for (Layer& layer : made->map.layers)
            if (layer.objects())
                std::erase_if(layer.objects()->objects, [](const Object& object) { return !object.figure.empty(); });
        if (overlays.contains(Overlay::objects)) add(Overlay::objects, {});
        made->scene.emplace(made->map,
                            SceneOptions{.show_layers = {std::string(overlay_layer_name)}, .backdrops = false});
        return [this, made, failures, any = !overlays.empty()] {
            overlaid_ = any ? made : nullptr;
            overlay_picture_.invalidate();
            update();
            if (!failures.empty() && open_map()) toolbox().on_message(failures.front().message);
        };
    });
}

void Canvas::catch_up() {
    const Map& map = session().map();
    const View now = view();
    const View before = std::exchange(drawn_view_, now);
    picture_.follow(camera());
    const Damage damage = session().take_damage();
    const bool has_moved = now.time != before.time || now.is_camera != before.is_camera ||
                           (now.is_camera && has_parallax_ && now.area != before.area);
    if (damage.everything || has_moved) picture_.invalidate();
    for (const auto& [id, cells] : damage.areas) {
        const Layer* layer = map.layer(id);
        if (layer && layer->scroll.period == Point{})
            picture_.invalidate(to_rectf(layer->cells()->grid.canvas(cells))
                                    .moved(shift_of(map, *layer, now))
                                    .grown(std::max(reach_, pile_reach(*layer->cells()))));
        else
            picture_.invalidate();
    }

    // What does not fit into this frame is drawn in the next, except that parts of two moments must not be mixed.
    const Picture::Deadline deadline = std::chrono::steady_clock::now() + 7ms;
    picture_.draw(session().scene(), now, is_live() ? Picture::Deadline::max() : deadline);
    if (shows_overlays()) {
        overlay_picture_.follow(camera());
        overlay_picture_.draw(*overlaid_->scene, {.area = now.area}, is_live() ? Picture::Deadline::max() : deadline);
    }
    if (!picture_.is_complete() || (shows_overlays() && !overlay_picture_.is_complete()))
        QTimer::singleShot(0, this, [this] { update(); });
}

void Canvas::draw_sketch(Marks& marks) {
    marks.draw_sketch(toolbox().record_tool()->sketch(toolbox().aim(), to_rectf(camera().area()), grip_reach()),
                      cutouts_);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::desk);
    if (!open_map()) return;
    if (const QSize pixels = size() * devicePixelRatio(); camera().size() != Size{pixels.width(), pixels.height()})
        fit_camera();
    catch_up();
    painter.scale(1 / devicePixelRatio(), 1 / devicePixelRatio());
    Marks marks(painter, *open_map(), layer_shift(), devicePixelRatio());
    marks.draw_paper();
    painter.drawImage(0, 0, picture_.image());
    if (drawn_view_.is_camera || session().map().background.a > 0) marks.dim_outside();
    if (shows_overlays()) painter.drawImage(0, 0, overlay_picture_.image());
    if (settings_.grid) marks.draw_grid();
    marks.draw_values();
    marks.draw_rooms();
    if (const Merging* merging = open_map()->merging()) marks.draw_clashes(*merging);
    if (toolbox().record_tool())
        draw_sketch(marks);
    else if (!grabbed_ && !space_held_)
        marks.draw_tool();
    if (pointed_out_) marks.draw_target(*pointed_out_);
}

}  // namespace tw::editor
