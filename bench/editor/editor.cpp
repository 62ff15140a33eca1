// The frames of a stroke and of a pan in the real window at 1920x1080, zoomed in and fully out.
//
//     bench_editor MAP...
#include <algorithm>
#include <chrono>

#include <QApplication>
#include <QFileInfo>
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

void settle(const MainWindow& window) {
    for (QApplication::processEvents(); !window.is_settled(); QApplication::processEvents()) QThread::msleep(1);
}

/// A frame is one mouse event, all that follows from it, and the painting of the canvas. The press and the release
/// count too. Gives their times in milliseconds, rising.
std::vector<double> drag(MainWindow& window, Qt::MouseButton button, QPointF centre, double radius) {
    std::vector<double> times;
    for (int frame = 0; frame <= frames_per_drag; ++frame) {
        const QPointF at = centre + QLineF::fromPolar(radius, frame * 3.0).p2() - QPointF(radius, 0);
        const QEvent::Type type = frame == 0                ? QEvent::MouseButtonPress
                                  : frame < frames_per_drag ? QEvent::MouseMove
                                                            : QEvent::MouseButtonRelease;
        QMouseEvent event(type, at, at, type == QEvent::MouseMove ? Qt::NoButton : button,
                          frame < frames_per_drag ? button : Qt::NoButton, {});
        const auto start = std::chrono::steady_clock::now();
        QApplication::sendEvent(&window.canvas(), &event);
        window.canvas().update();
        QApplication::processEvents();
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times;
}

bool time_view(MainWindow& window, const char* name, Vec2 busy_point) {
    settle(window);
    editor::OpenMap& map = *window.current();
    const std::vector<double> stroke =
        drag(window, Qt::LeftButton, editor::qt(map.camera().to_screen(busy_point)), 150);
    const bool painted = map.session().is_modified();
    map.session().undo();
    settle(window);
    const std::vector<double> pan = drag(window, Qt::MiddleButton, editor::qt(map.camera().half()), 300);
    fmt::print(
        "  {:9} {:6.1f}%   stroke: median {:5.2f} ms, worst {:5.2f}   pan: median {:5.2f} ms, worst {:5.2f}   {}\n",
        name, map.camera().zoom() * 100, stroke[stroke.size() / 2], stroke.back(), pan[pan.size() / 2], pan.back(),
        !painted                                             ? "NOTHING WAS PAINTED"
        : std::max(stroke.back(), pan.back()) <= 1000.0 / 60 ? "within 60 Hz"
                                                             : "OVER 16.7 ms");
    return painted;
}

/// Drags every object of the room at once. It ends where it began, so nothing is edited.
void time_objects(MainWindow& window) {
    editor::OpenMap& map = *window.current();
    map.toolbox().choose_tool(editor::Tool::objects);
    map.toolbox().select_all();
    settle(window);
    const std::vector<const editor::Thing*> things = map.session().chosen_things();
    if (things.empty()) return;
    const QPointF grip = editor::qt(map.camera().to_screen(things.front()->box.center()));
    const std::vector<double> times = drag(window, Qt::LeftButton, grip, 150);
    fmt::print("  dragging {}: median {:5.2f} ms, worst {:5.2f}\n", counted(things.size(), "object"),
               times[times.size() / 2], times.back());
}

bool time_map(const QString& path) {
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    if (const Result<> opened = window.open({QFileInfo(path).absoluteFilePath()}); !opened) {
        fmt::print(stderr, "{}\n", to_string(opened.error()));
        return false;
    }
    settle(window);
    editor::Session& session = window.current()->session();
    const Map& map = session.map();
    fmt::print("{}: {}x{} cells, {}\n", session.file().name(), map.cells.width, map.cells.height,
               counted(map.rooms.size(), "room"));
    const auto largest =
        std::ranges::max_element(map.rooms, {}, [](const Room& room) { return room.cells.size().area(); });
    const Rect area = map.rooms.empty() ? map.canvas : largest->area;
    const Vec2 middle = to_vec2(area.origin()) + Vec2{area.width / 2.0, area.height / 2.0};

    window.current()->toolbox().set_size(3);
    window.canvas().zoom_to_full_size();
    window.canvas().look_at(middle);
    bool sound = time_view(window, "full size", middle);
    window.canvas().zoom_by(2);
    window.canvas().look_at(middle);
    sound = time_view(window, "zoomed in", middle) && sound;
    window.canvas().fit_map();
    sound = time_view(window, "fully out", middle) && sound;
    time_objects(window);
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
    bool sound = true;
    for (const QString& path : QApplication::arguments().mid(1)) sound = tw::bench::time_map(path) && sound;
    return sound ? 0 : 1;
}
