#include <cstdio>

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QFileInfo>

#include <tilewright/core/output_file.hpp>
#include <tilewright/core/system.hpp>

#include "parts/look.hpp"
#include "window/main_window.hpp"

namespace tw::editor {

namespace {

int refuse_to_run(const Finding& finding) {
    static_cast<void>(std::fputs((to_string(finding) + "\n").c_str(), stderr));
    return 2;
}

bool has_display() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

QString absolute(const QString& path) { return path.isEmpty() ? path : QFileInfo(path).absoluteFilePath(); }

QStringList absolute(QStringList paths) {
    for (QString& path : paths) path = absolute(path);
    return paths;
}

int take_screenshot(MainWindow& window, const QString& path) {
    QTimer looks;
    QObject::connect(&looks, &QTimer::timeout, [&] {
        if (window.is_settled()) QApplication::exit();
    });
    looks.start(20);
    QApplication::exec();
    QBuffer png;
    window.grab().save(&png, "PNG");
    const Result<> written = write_file(path.toStdString(), png.data().toStdString(), Durability::cached);
    return written ? 0 : refuse_to_run(written.error());
}

int run(int argc, char** argv) {
    if (!has_display()) {
        if (std::none_of(argv, argv + argc, [](std::string_view word) { return word.starts_with("--screenshot"); }))
            return refuse_to_run({.code = "no-display",
                                  .message = "the editor needs a display",
                                  .remedy = "Only --screenshot works without one."});
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_LOGGING_RULES", "default.warning=false");  // It warns of all that it cannot do without a screen.
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Tilewright");
    QApplication::setApplicationName("Editor");
    apply_theme();

    QCommandLineParser parser;
    parser.setApplicationDescription("Tilewright's map editor. `tilewright edit --help` has examples.");
    parser.addHelpOption();
    parser.addPositionalArgument("FILE", "A map, or the folder or zip of a project");
    parser.addOptions({{"assets", "Also look here for art", "DIR"},
                       {"rules", "Autotile a character grid with these rules", "XML"},
                       {"tiles", "A digit map's picture folders, lowest layer first", "DIR"},
                       {"screenshot", "Save the window as a PNG once it has loaded, and quit", "OUT"},
                       {"size", "The window's size", "WxH"}});
    parser.process(application);

    MainWindow window;
    const bool is_for_picture = parser.isSet("screenshot");
    if (!is_for_picture) window.restore_size();
    if (const QStringList size = parser.value("size").toLower().split('x'); size.size() == 2)
        window.resize(size[0].toInt(), size[1].toInt());
    for (const QString& path : parser.positionalArguments()) {
        const Result<> opened = window.open({absolute(path), absolute(parser.values("assets")),
                                             absolute(parser.value("rules")), absolute(parser.values("tiles"))});
        // Started from a file manager, the window is the only place to say so.
        if (!opened && (is_for_picture || system::is_terminal(stderr))) return refuse_to_run(opened.error());
    }
    window.show();
    if (is_for_picture) return take_screenshot(window, parser.value("screenshot"));
    window.offer_recoveries();
    return QApplication::exec();
}

}  // namespace

}  // namespace tw::editor

int main(int argc, char** argv) { return tw::editor::run(argc, argv); }
