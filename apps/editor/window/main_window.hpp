#pragma once

#include <memory>
#include <vector>

#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QSpinBox>
#include <QTabBar>
#include <QToolButton>

#include "canvas/canvas.hpp"
#include "panels/side_panels.hpp"
#include "parts/notices.hpp"

namespace tw::editor {

class PropertiesPanel;
class RulesPanel;

/// Holds the open maps, and passes what happens to the current one on to the panels. Each action's object name is its
/// text, without `&` and `…`.
class MainWindow final : public QMainWindow {
public:
    MainWindow();
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;
    ~MainWindow() override;

    /// A map, or a project's first map. A failure is also shown.
    Result<> open(const Origin& origin);
    /// Offers back the unsaved work of editors that did not close properly.
    void offer_recoveries();
    /// As it was when the editor last closed.
    void restore_size();

    /// Null if no map is open.
    OpenMap* current() const { return current_; }
    Canvas& canvas() const { return *canvas_; }
    /// Whether all that is worked out in the background has arrived and been drawn.
    bool is_settled() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // main_window.cpp
    void build_panels();
    QDockWidget* add_dock(const QString& title, Panel* panel, Qt::DockWidgetArea area);
    void size_docks();
    void build_status_bar();
    void switch_to(OpenMap* map);
    void catch_up();
    void show_panels(Changes changes);
    void show_suitable_docks();
    void follow_tab(int index);
    void show_docks();
    void show_news();
    void ask_for_stock_art();
    void show_position();
    void jump_to(const Finding& finding);
    QDockWidget* dock(const char* name) const { return findChild<QDockWidget*>(name); }
    void complain(const Finding& finding);
    void say(const QString& message);
    template <class T>
    bool succeeds(const Result<T>& result) {
        if (!result) complain(result.error());
        return result.has_value();
    }

    // main_window_actions.cpp
    enum class Needs { nothing, map };
    QAction* add_action(QMenu* menu, const QString& text, const QString& keys, const std::function<void()>& act,
                        Needs needs = Needs::map);
    QAction* action(const QString& name) const { return findChild<QAction*>(name); }
    void build_file_menu();
    void build_edit_menu();
    void build_view_menu();
    void build_tools_menu();
    void build_map_menu();
    void build_room_menu();
    void show_properties_of(const Address& record);
    void build_help_menu();
    void build_tool_bar();
    void show_actions();

    // main_window_files.cpp
    /// With no project, the maps around the file become one.
    void open_map(const Origin& origin, const File& file, ProjectPtr project);
    /// Reads again which maps the open ones lie among.
    void list_projects_anew();
    void open_from_dialog(bool folder);
    bool save(OpenMap& map);
    bool save_copy(OpenMap& map);
    bool may_close(OpenMap& map);
    void close_map(int index);
    void add_game_folder();
    void export_picture();
    void export_tiled();
    void play();

    std::vector<std::unique_ptr<OpenMap>> maps_;
    OpenMap* current_ = nullptr;

    std::optional<Clipping> clipboard_;
    QFileSystemWatcher folders_;
    QTimer listing_;
    Job lister_;
    QTimer catching_up_;
    QTimer message_time_;

    QWidget* welcome_ = nullptr;
    QTabBar* tabs_ = new QTabBar;
    Notices* notices_ = new Notices;
    Canvas* canvas_ = new Canvas;
    MapsPanel* maps_panel_ = new MapsPanel;
    LayersPanel* layers_panel_ = new LayersPanel;
    ProblemsPanel* problems_panel_ = new ProblemsPanel;
    Minimap* minimap_ = new Minimap;
    RulesPanel* rules_panel_ = nullptr;
    PropertiesPanel* properties_panel_ = nullptr;
    std::optional<bool> showed_properties_;
    bool showed_objects_ = false;
    std::vector<Panel*> panels_;
    QList<QDockWidget*> docks_;
    QList<QDockWidget*> docks_put_away_;
    bool are_docks_sized_ = false;
    QToolBar* tool_bar_ = nullptr;
    QSpinBox* brush_size_ = new QSpinBox;
    QLabel* position_ = new QLabel;
    QLabel* zoom_ = new QLabel;
    QToolButton* problem_count_ = new QToolButton;
    QList<QAction*> map_actions_;
    QList<QAction*> tool_actions_;
};

}  // namespace tw::editor
