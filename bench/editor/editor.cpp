// The real window at 1920x1080: the frames of drags, zoomed in and fully out, and then each command.
//
//     bench_editor MAP...
#include <algorithm>
#include <chrono>

#include <QApplication>
#include <QFileInfo>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QTemporaryDir>
#include <QThread>

#include <fmt/format.h>

#include "parts/look.hpp"
#include "window/main_window.hpp"

namespace tw::bench {

namespace {

using editor::MainWindow;

constexpr int frames_per_drag = 120;

/// With all that follows from it at once, and the painting of the canvas. In milliseconds.
double time_frame(MainWindow& window, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    window.canvas().update();
    QApplication::processEvents();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Gives the longest that the window was busy meanwhile.
double settle(MainWindow& window) {
    double longest = 0;
    for (bool is_settled = false; !is_settled; QThread::msleep(2)) {
        const auto start = std::chrono::steady_clock::now();
        QApplication::processEvents();
        longest = std::max(longest,
                           std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        is_settled = window.is_settled();
    }
    return longest;
}

/// Three quarters of a circle. A frame is one mouse event.
void time_drag(MainWindow& window, const std::string& name, Qt::MouseButton button, QPointF from, double radius) {
    settle(window);
    std::vector<double> times;
    for (int frame = 0; frame <= frames_per_drag; ++frame) {
        const QPointF at = from + QLineF::fromPolar(radius, frame * 2.25).p2() - QPointF(radius, 0);
        const QEvent::Type type = frame == 0                ? QEvent::MouseButtonPress
                                  : frame < frames_per_drag ? QEvent::MouseMove
                                                            : QEvent::MouseButtonRelease;
        QMouseEvent event(type, at, at, type == QEvent::MouseMove ? Qt::NoButton : button,
                          frame < frames_per_drag ? button : Qt::NoButton, {});
        times.push_back(time_frame(window, [&] { QApplication::sendEvent(&window.canvas(), &event); }));
    }
    const double release = times.back();
    times.pop_back();
    std::ranges::sort(times);
    fmt::print("  {:34} median {:6.2f} ms, worst {:6.2f}, release {:7.2f}, later {:7.2f}\n", name,
               times[times.size() / 2], times.back(), release, settle(window));
}

void time_step(MainWindow& window, const std::string& name, const std::function<void()>& work) {
    const double at_once = time_frame(window, work);
    fmt::print("  {:34} {:8.2f} ms, later {:7.2f}\n", name, at_once, settle(window));
}

/// Those that the map does not take are left out.
void time_commands(MainWindow& window, const std::string& subject, std::initializer_list<const char*> names) {
    for (const char* name : names)
        if (auto* action = window.findChild<QAction*>(name); action->isEnabled())
            time_step(window, fmt::format("{}: {}", subject, name), [&] { action->trigger(); });
}

void undo_all(MainWindow& window) {
    while (window.current()->session().history().can_undo()) window.current()->session().undo();
    settle(window);
}

QPointF on_screen(MainWindow& window, Vec2 point) { return editor::qt(window.current()->camera().to_screen(point)); }

bool time_view(MainWindow& window, const std::string& view, Vec2 busy_point) {
    editor::OpenMap& map = *window.current();
    map.toolbox().choose_tool(editor::Tool::brush);
    time_drag(window, view + ": stroke", Qt::LeftButton, on_screen(window, busy_point), 150);
    const bool painted = map.session().is_modified();
    if (!painted) fmt::print("  NOTHING WAS PAINTED\n");
    time_commands(window, view, {"Undo"});
    map.toolbox().choose_tool(editor::Tool::objects);
    time_drag(window, view + ": pan", Qt::MiddleButton, editor::qt(map.camera().half()), 200);
    window.canvas().look_at(busy_point);
    if (map.session().things().touching(to_rectf(map.session().map().canvas)).empty()) return painted;

    // From a free spot, or the drag would move an object.
    Vec2 corner = busy_point;
    while (map.session().things().at(corner, 8 / map.camera().zoom())) corner.x += 1;
    time_drag(window, view + ": select by box", Qt::LeftButton, on_screen(window, corner), 200);
    if (const std::vector<const editor::Thing*> things = map.session().chosen_things(); !things.empty())
        time_drag(window, fmt::format("{}: drag {}", view, counted(things.size(), "object")), Qt::LeftButton,
                  on_screen(window, things.front()->box.center()), 100);
    undo_all(window);
    map.session().choose({});
    return painted;
}

void time_objects(MainWindow& window) {
    editor::OpenMap& map = *window.current();
    map.toolbox().choose_tool(editor::Tool::objects);
    time_commands(window, "objects", {"Select All"});
    const std::vector<const editor::Thing*> things = map.session().chosen_things();
    if (things.empty()) return;
    const Address first = *things.front()->address;
    time_drag(window, "drag " + counted(things.size(), "object"), Qt::LeftButton,
              on_screen(window, things.front()->box.center()), 50);
    time_commands(window, "all objects", {"Undo", "Copy", "Delete", "Undo"});
    time_step(window, "one object: choose", [&] { map.session().choose({first}); });
    QKeyEvent right(QEvent::KeyPress, Qt::Key_Right, {});
    time_step(window, "one object: nudge", [&] { QApplication::sendEvent(&window.canvas(), &right); });
    time_commands(window, "one object", {"Undo", "Duplicate", "Delete"});
    undo_all(window);
}

bool time_map(const QString& path, const QTemporaryDir& scratch) {
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    settle(window);
    fmt::print("{}\n", path.toStdString());
    Result<> opened;
    time_step(window, "open", [&] { opened = window.open({QFileInfo(path).absoluteFilePath()}); });
    if (!opened) {
        fmt::print(stderr, "{}\n", to_string(opened.error()));
        return false;
    }
    editor::Session& session = window.current()->session();
    const Map& map = session.map();
    fmt::print("  {}x{} cells, {}\n", map.cells.width, map.cells.height, counted(map.rooms.size(), "room"));
    const auto largest =
        std::ranges::max_element(map.rooms, {}, [](const Room& room) { return room.cells.size().area(); });
    const Vec2 middle = to_rectf(map.rooms.empty() ? map.canvas : largest->area).center();

    window.current()->toolbox().set_size(3);
    window.canvas().zoom_to_full_size();
    window.canvas().look_at(middle);
    bool sound = time_view(window, "full size", middle);
    window.canvas().fit_map();
    sound = time_view(window, "fully out", middle) && sound;
    time_objects(window);

    window.current()->toolbox().choose_tool(editor::Tool::brush);
    time_commands(window, "cells", {"Select All", "Copy All Layers", "Cut"});
    time_step(window, "save a copy", [&] {
        const std::string copy = scratch.filePath(editor::qt(session.file().name())).toStdString();
        if (const auto saved = save_as(session.document(), copy); !saved)
            fmt::print("  {}\n", to_string(saved.error()));
    });
    time_commands(window, "cells", {"Undo", "Select None"});
    time_commands(window, "map", {"Choose Layer Below", "New Tile Layer", "Show or Hide Layer", "Map Properties"});
    if (!map.rooms.empty()) time_commands(window, "rooms", {"Move Room Down", "Add Room", "Undo"});
    return sound;
}

}  // namespace

}  // namespace tw::bench

int main(int argc, char** argv) {
    if (argc < 2) {
        fmt::print(stderr, "Name the maps to time, such as examples/cave. Nothing is saved to them.\n");
        return 2;
    }
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.path().toLocal8Bit());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    tw::editor::apply_theme();
    fmt::print("\"later\" is the longest that the window was busy afterwards, until all had settled.\n");
    bool sound = true;
    for (const QString& path : QApplication::arguments().mid(1)) sound = tw::bench::time_map(path, home) && sound;
    return sound ? 0 : 1;
}
