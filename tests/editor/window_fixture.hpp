// Drives the real window with mouse and keys, off screen.
#pragma once

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QTest>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>

#include "parts/look.hpp"
#include "parts/swatch_grid.hpp"
#include "support/support.hpp"
#include "window/main_window.hpp"

namespace tw::editor::tests {

using testing::HasSubstr;

inline constexpr int patience_ms = 60'000;
inline constexpr const char* cave_rules = "Graphics/ForegroundTiles.xml";

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

inline std::string tmx(std::string_view grid) {
    std::string cells = "1";
    for (int i = 1; i < 120; ++i) cells += ",1";
    return fmt::format(R"(<map {} width="12" height="10" tilewidth="16" tileheight="16" nextlayerid="3">
 <!-- kept -->
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="tiles.png" width="32" height="32"/>
 </tileset>
 <layer id="1" name="ground" width="12" height="10"><data encoding="csv">{}</data></layer>
 <objectgroup id="2" name="things"><object id="1" name="door" x="160" y="100" width="8" height="8"/></objectgroup>
</map>
)",
                       grid, cells);
}

/// For looking at what a test sees: saved only if TILEWRIGHT_PICTURES names a folder.
inline void keep_picture(QWidget& widget, const QString& name) {
    if (const QString folder = qEnvironmentVariable("TILEWRIGHT_PICTURES"); !folder.isEmpty()) {
        QApplication::processEvents();
        widget.grab().save(folder + "/" + name + ".png");
    }
}

class Editor : public testing::Test {
protected:
    static void SetUpTestSuite() {
        static int argc = 1;
        static std::string name = "test_editor";
        static char* argv = name.data();
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_LOGGING_RULES", "default.warning=false");  // It warns of all that it cannot do without a screen.
        // Never destroyed: Qt cannot take that after `main` has returned.
        static const auto* const application = new QApplication(argc, &argv);
        ASSERT_NE(application, nullptr);
        QApplication::setOrganizationName("Tilewright");
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        apply_theme();
    }

    Editor() {
        qputenv("XDG_DATA_HOME", home.path().c_str());
        qputenv("XDG_CONFIG_HOME", home.path().c_str());
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, qt(home.path()));
        start();
    }

    void start() {
        window.reset();
        window = std::make_unique<MainWindow>();
        window->resize(1366, 740);
        window->show();
        window->activateWindow();
        window->findChild<QAction*>("Animation")->setEnabled(true);
        window->findChild<QAction*>("Animation")->trigger();
    }

    void settle() const {
        QApplication::processEvents();
        ASSERT_TRUE(QTest::qWaitFor([&] { return window->is_settled(); }, patience_ms));
    }

    void open(std::string_view relative) const {
        require(window->open({qt(folder.path(relative))}));
        settle();
    }

    void write_sheet(Color second) const {
        Image sheet({32, 32}, test::green);
        sheet.fill({16, 0, 16, 16}, second);
        sheet.fill({0, 16, 16, 16}, test::blue);
        require(save_png(sheet, folder.path("tiles.png")));
    }

    void open_tmx(std::string_view grid = R"(orientation="orthogonal")") const {
        write_sheet(test::red);
        folder.write("map.tmx", tmx(grid));
        open("map.tmx");
    }

    void open_example(const std::string& name) const {
        folder.copy_from(test::source_path("examples/" + name));
        open({});
    }

    template <class T>
    T& part(const QString& name) const {
        T* found = window->findChild<T*>(name);
        if (!found) throw std::runtime_error("the window shows no " + name.toStdString());
        return *found;
    }
    Session& session() const { return window->current()->session(); }
    Canvas& canvas() const { return window->canvas(); }
    const CellLayer& cells() const { return *session().layer()->cells(); }
    Cell in_room(Cell cell) const {
        return cell + (session().room() ? session().map().rooms[*session().room()].cells.origin() : Cell{});
    }
    std::uint32_t at(Cell cell) const { return cells().authored_at(in_room(cell)); }
    bool shows(const QString& notice) const { return window->findChild<QWidget*>(notice) != nullptr; }

    QImage picture() const {
        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(&canvas(), &leave);
        return canvas().grab().toImage();
    }

    void keys(const char* sequence) const {
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
        QTest::keySequence(&canvas(), QKeySequence(sequence));
        catch_up();
    }

    void hover(Cell cell, Qt::MouseButtons held = {}) const {
        const QPoint place = canvas().position_of(in_room(cell));
        QMouseEvent move(QEvent::MouseMove, place, canvas().mapToGlobal(place), Qt::NoButton, held, {});
        QApplication::sendEvent(&canvas(), &move);
    }

    /// In one jump, as a fast hand does. The pointer then leaves, so that no preview shows.
    void drag(Cell from, Cell to, Qt::MouseButton button = Qt::LeftButton) const {
        QTest::mousePress(&canvas(), button, {}, canvas().position_of(in_room(from)));
        hover(to, button);
        QTest::mouseRelease(&canvas(), button, {}, canvas().position_of(in_room(to)));
        picture();
        QApplication::processEvents();
    }

    void click_swatch(const QString& grid_name, int index, QPointF within = {0.5, 0.5}) const {
        auto& grid = dynamic_cast<SwatchGrid&>(part<QAbstractScrollArea>(grid_name));
        grid.scroll_to(index);
        const QRect box = grid.box_of(index);
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {},
                          box.topLeft() + QPointF(box.width() * within.x(), box.height() * within.y()).toPoint());
        QApplication::processEvents();
    }

    void click_row(const QString& tree_name, const QString& text, int column = 0) const {
        auto& tree = part<QTreeWidget>(tree_name);
        QTreeWidgetItemIterator item(&tree);
        while (*item && !((*item)->text(0) + (*item)->text(1)).contains(text)) ++item;
        ASSERT_NE(*item, nullptr) << text.toStdString();
        tree.scrollToItem(*item);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                          {tree.columnViewportPosition(column) + tree.columnWidth(column) / 2,
                           tree.visualItemRect(*item).center().y()});
        QApplication::processEvents();
    }

    void raise(const QString& dock) const {
        part<QDockWidget>(dock).show();
        part<QDockWidget>(dock).raise();
        QApplication::processEvents();
    }

    /// Fills in the dialog that `cause` brings up, and presses that button.
    void answer(const QString& button_text, const std::function<void()>& cause,
                const std::function<void(QWidget&)>& fill = {}) const {
        bool answered = false;
        QTimer looks;
        QObject::connect(&looks, &QTimer::timeout, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (!dialog || std::exchange(answered, true)) return;
            if (fill) fill(*dialog);
            for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>())
                if (button->text().remove('&').contains(button_text)) {
                    button->click();
                    return;
                }
            ADD_FAILURE() << "no button " << button_text.toStdString();
            dialog->close();
        });
        looks.start(5);
        cause();
        EXPECT_TRUE(answered);
        window->activateWindow();
        QApplication::processEvents();
    }

    /// Between two points of the map, in its pixels. With one it is a click.
    void pull(Vec2 from, std::optional<Vec2> to = {}, Qt::KeyboardModifiers held = {}) const {
        const QPoint end = canvas().position_at(to.value_or(from));
        QTest::mousePress(&canvas(), Qt::LeftButton, held, canvas().position_at(from));
        QMouseEvent move(QEvent::MouseMove, end, canvas().mapToGlobal(end), Qt::NoButton, Qt::LeftButton, held);
        QApplication::sendEvent(&canvas(), &move);
        canvas().repaint();
        QTest::mouseRelease(&canvas(), Qt::LeftButton, held, end);
        catch_up();
    }

    static void catch_up() {
        for (int round = 0; round < 3; ++round) QApplication::processEvents();
    }

    void press(const QString& button) const {
        part<QAbstractButton>(button).click();
        catch_up();
    }

    /// Into a field of the property panel, and then Enter.
    void type(const QString& field, const QString& text) const {
        QWidget& control = part<QWidget>("field " + field);
        control.setFocus();
        QTest::keySequence(&control, QKeySequence::SelectAll);
        QTest::keyClicks(&control, text);
        QTest::keyClick(&control, Qt::Key_Return);
        canvas().setFocus();
        catch_up();
    }

    void click_item(const QString& list_name, const QString& text) const {
        auto& list = part<QListWidget>(list_name);
        const QList<QListWidgetItem*> found = list.findItems(text, Qt::MatchContains);
        ASSERT_FALSE(found.empty()) << text.toStdString();
        list.scrollToItem(found.first());
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(found.first()).center());
        catch_up();
    }

    /// The first that the search finds in the Objects panel.
    void choose_object(const QString& name) const {
        raise("Objects");
        settle();
        part<QLineEdit>("objects search").setText(name);
        click_swatch("objects", 0);
        part<QLineEdit>("objects search").clear();
        catch_up();
    }

    void new_map(const QString& kind, const std::string& path) const {
        answer(
            "Create", [&] { keys("Ctrl+N"); },
            [&](QWidget& form) {
                form.findChild<QComboBox*>("Kind")->setCurrentText(kind);
                if (!path.empty()) form.findChild<QLineEdit*>("Save as")->setText(qt(folder.path(path)));
                catch_up();
                const auto* height = form.findChild<QWidget*>("Height");
                EXPECT_GE(height->height(), height->minimumSizeHint().height());
                keep_picture(form, "new " + kind);
            });
        settle();
    }

    void restore_after_a_crash() {
        start();
        window->offer_recoveries();
        part<QAbstractButton>("Restore").click();
        ASSERT_TRUE(QTest::qWaitFor([&] { return window->current() != nullptr; }, patience_ms));
        settle();
    }

    const Record& chosen() const { return session().records().at(session().chosen().at(0)); }
    Vec2 chosen_position() const { return {chosen().number("x"), chosen().number("y")}; }

    void expect_picture_to_change(const std::function<void()>& cause) const {
        const QImage before = picture();
        cause();
        EXPECT_TRUE(QTest::qWaitFor([&] { return picture() != before; }, patience_ms));
    }

    test::TempFolder home;
    test::TempFolder folder;
    std::unique_ptr<MainWindow> window;
};

}  // namespace tw::editor::tests
