// The window's parts, and how they are kept current.
#include "main_window.hpp"

#include <ranges>

#include <QDir>
#include <QSettings>
#include <QStatusBar>

#include "panels/flags_panel.hpp"
#include "panels/merge_panel.hpp"
#include "panels/objects_panel.hpp"
#include "panels/properties_panel.hpp"
#include "panels/rules_panel.hpp"
#include "panels/tileset_panel.hpp"
#include "parts/look.hpp"
#include "welcome.hpp"

namespace tw::editor {

namespace {

QWidget* dock_title(QDockWidget* dock, bool can_close) {
    auto* title = new QWidget;
    auto* row = new QHBoxLayout(title);
    row->setContentsMargins(4, can_close ? 0 : 4, 2, can_close ? 0 : 4);
    row->addWidget(hint_label(dock->windowTitle()), 1);
    if (can_close) row->addWidget(icon_button("close", "Close " + dock->windowTitle(), [dock] { dock->hide(); }));
    return title;
}

}  // namespace

MainWindow::MainWindow() {
    setAcceptDrops(true);
    resize(1280, 800);
    build_panels();
    build_file_menu();
    build_edit_menu();
    build_view_menu();
    build_tools_menu();
    build_map_menu();
    build_room_menu();
    build_help_menu();
    build_tool_bar();
    build_status_bar();

    tabs_->setObjectName("tabs");
    tabs_->setDocumentMode(true);
    tabs_->setExpanding(false);
    tabs_->setDrawBase(false);
    tabs_->setFocusPolicy(Qt::NoFocus);
    connect(tabs_, &QTabBar::currentChanged, this,
            [this](int index) { switch_to(index < 0 ? nullptr : maps_[index].get()); });

    auto* middle = new QWidget;
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tabs_);
    column->addWidget(notices_);
    column->addWidget(canvas_, 1);
    setCentralWidget(middle);

    listing_.setSingleShot(true);
    connect(&folders_, &QFileSystemWatcher::directoryChanged, this, [this] { listing_.start(200); });
    connect(&listing_, &QTimer::timeout, this, [this] { list_projects_anew(); });
    catching_up_.setSingleShot(true);
    connect(&catching_up_, &QTimer::timeout, this, [this] { catch_up(); });
    switch_to(nullptr);
}

MainWindow::~MainWindow() {
    for (Panel* panel : panels_) panel->show_map(nullptr, {});
    // The children outlive this object's members, and tell of their own end.
    for (QObject* child : findChildren<QObject*>()) child->disconnect(this);
}

QDockWidget* MainWindow::add_dock(const QString& title, Panel* panel, Qt::DockWidgetArea area) {
    auto* made = new QDockWidget(title, this);
    made->setObjectName(title);
    made->setWidget(panel);
    // What a covered tab would like must not make the window taller than the screen.
    if (area == Qt::RightDockWidgetArea) panel->setMinimumHeight(120);
    made->setFeatures(QDockWidget::DockWidgetClosable);
    // Those on the right have tabs.
    made->setTitleBarWidget(area == Qt::RightDockWidgetArea ? new QWidget : dock_title(made, panel == problems_panel_));
    addDockWidget(area, made);
    connect(made, &QDockWidget::visibilityChanged, this, [this, made, panel] {
        // Which of several tabs is on top is known only once they are laid out.
        if (tabifiedDockWidgets(made).empty()) panel->rebuild_when_seen();
        QTimer::singleShot(0, panel, [panel] { panel->rebuild_when_seen(); });
    });
    docks_.append(made);
    panels_.push_back(panel);
    return made;
}

void MainWindow::build_panels() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    panels_.push_back(canvas_);
    add_dock("Maps", maps_panel_, Qt::LeftDockWidgetArea);
    add_dock("Layers", layers_panel_, Qt::LeftDockWidgetArea);
    add_dock("Minimap", minimap_, Qt::LeftDockWidgetArea);
    rules_panel_ = new RulesPanel;
    properties_panel_ = new PropertiesPanel;
    auto* merge_panel = new MergePanel;
    QDockWidget* palette = add_dock("Palette", new PalettePanel, Qt::RightDockWidgetArea);
    add_dock("Properties", properties_panel_, Qt::RightDockWidgetArea);
    for (const auto& [title, panel] :
         std::initializer_list<std::pair<const char*, Panel*>>{{"Objects", new ObjectsPanel},
                                                               {"Rules", rules_panel_},
                                                               {"Flags", new FlagsPanel},
                                                               {"Tileset", new TilesetPanel}})
        tabifyDockWidget(palette, add_dock(title, panel, Qt::RightDockWidgetArea));
    palette->raise();
    add_dock("Merge", merge_panel, Qt::BottomDockWidgetArea)->hide();
    add_dock("Problems", problems_panel_, Qt::BottomDockWidgetArea)->hide();
    dock("Properties")->hide();

    for (Panel* panel : panels_) panel->on_failure = [this](const Finding& finding) { complain(finding); };
    canvas_->on_move = [this] {
        show_position();
        if (current_) rules_panel_->follow_pointer();
    };
    minimap_->on_look = [this](Vec2 point) { canvas_->look_at(point); };
    maps_panel_->on_room = [this] { canvas_->fit_room(); };
    merge_panel->on_look = minimap_->on_look;
    canvas_->on_open = maps_panel_->on_open = rules_panel_->on_open = [this](const File& file) {
        succeeds(attempt([&] {
            if (current_) open_map(current_->origin().with_path(path_of(file)), file, current_->project());
        }));
    };
    problems_panel_->on_jump = [this](const Finding& finding) { jump_to(finding); };
}

/// Only docks that are shown keep a size.
void MainWindow::size_docks() {
    resizeDocks({dock("Maps"), dock("Palette")}, {std::clamp(width() / 6, 170, 260), 320}, Qt::Horizontal);
    resizeDocks({dock("Maps"), dock("Layers"), dock("Minimap")}, {height() * 3 / 10, height() * 4 / 10, height() / 5},
                Qt::Vertical);
}

void MainWindow::build_status_bar() {
    position_->setObjectName("position");
    position_->setTextFormat(Qt::PlainText);
    position_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    position_->setIndent(6);
    zoom_->setMinimumWidth(zoom_->fontMetrics().horizontalAdvance("3200%  "));
    zoom_->setAlignment(Qt::AlignCenter);
    problem_count_->setObjectName("problem count");
    problem_count_->setAutoRaise(true);
    problem_count_->setFixedHeight(fontMetrics().height() + 10);  // Or the canvas would jump when its icon appears.
    problem_count_->setFocusPolicy(Qt::NoFocus);
    problem_count_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(problem_count_, &QToolButton::clicked, dock("Problems")->toggleViewAction(), &QAction::trigger);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(position_, 1);
    statusBar()->addPermanentWidget(problem_count_);
    statusBar()->addPermanentWidget(zoom_);
    message_time_.setSingleShot(true);
    connect(&message_time_, &QTimer::timeout, this, [this] { show_position(); });
}

void MainWindow::restore_size() { restoreGeometry(QSettings().value("geometry").toByteArray()); }

void MainWindow::switch_to(OpenMap* map) {
    if (current_) {
        properties_panel_->finish_typing();
        current_->toolbox().release();
        current_->toolbox().leave();
        // What is placed, and whether there are rooms, differs from map to map.
        if (map && current_->toolbox().tool() <= Tool::objects) map->toolbox().choose_tool(current_->toolbox().tool());
    }
    current_ = map;
    if (!map && !welcome_) {
        // Made only when it is seen, since it draws the examples.
        QTimer::singleShot(0, this, [this] {
            if (current_ || welcome_) return;
            auto* welcome = new Welcome({action("New Map"), action("Open Map"), action("Open Project Folder")});
            welcome->on_open = [this](const Origin& origin) { static_cast<void>(open(origin)); };
            centralWidget()->layout()->addWidget(welcome_ = welcome);
            dynamic_cast<QVBoxLayout*>(centralWidget()->layout())->setStretchFactor(welcome, 1);
            welcome->show();
        });
    }
    if (welcome_) welcome_->setVisible(!map);
    for (QWidget* part : std::initializer_list<QWidget*>{canvas_, tabs_, tool_bar_, statusBar()})
        part->setVisible(map != nullptr);
    for (QDockWidget* part : map ? std::exchange(docks_put_away_, {}) : docks_) {
        if (!map && !part->isHidden()) docks_put_away_.append(part);
        part->setVisible(map != nullptr);
    }
    for (const char* name : {"fault", "conflict", "stock art", "read-only"}) notices_->withdraw(name);
    layout()->activate();
    if (map) map->update();
    show_panels(Changes::all());
    if (!map) return;
    if (!std::exchange(are_docks_sized_, true)) size_docks();
    canvas_->setFocus();
    show_news();
}

void MainWindow::catch_up() {
    for (const std::unique_ptr<OpenMap>& map : maps_) {
        const Changes changes = map->update();
        if (map.get() == current_) show_panels(changes);
    }
}

void MainWindow::show_panels(Changes changes) {
    for (Panel* panel : panels_) panel->show_map(current_, changes);
    show_actions();
    if (current_ && changes.sources) show_suitable_docks();
    show_docks();
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        const Session& session = maps_[i]->session();
        const QString title = qt(session.file().name()).replace('&', "&&") + (session.is_modified() ? " •" : "");
        if (tabs_->tabText(static_cast<int>(i)) != title) tabs_->setTabText(static_cast<int>(i), title);
    }
    setWindowTitle(current_ ? qt(current_->session().file().name()) + "[*] — Tilewright" : "Tilewright");
    setWindowModified(current_ && current_->session().is_modified());
    if (current_ && !current_->has_conflict()) notices_->withdraw("conflict");
    show_position();
}

void MainWindow::show_suitable_docks() {
    bool has_changed = false;
    for (QDockWidget* part : docks_) {
        const bool suits = dynamic_cast<Panel&>(*part->widget()).suits_map();
        if (suits == part->toggleViewAction()->isVisible()) continue;
        part->toggleViewAction()->setVisible(suits);
        part->setVisible(suits);
        has_changed = true;
    }
    if (has_changed) dock(showed_objects_ ? "Objects" : "Palette")->raise();
}

/// The panels beside Objects are for cells, and need the room that Properties takes.
void MainWindow::follow_tab(int index) {
    const QString title = dynamic_cast<QTabBar&>(*sender()).tabText(index);
    if (!current_ || title.isEmpty() || title == "Objects") return;
    properties_panel_->finish_typing();
    showed_objects_ = false;
    const Tool tool = current_->toolbox().tool();
    current_->toolbox().choose_tool(tool < Tool::objects ? tool : Tool::brush);
}

/// Docks follow the work at hand when that changes, and are otherwise left as the author has them.
void MainWindow::show_docks() {
    if (!current_) return;
    const Tool tool = current_->toolbox().tool();
    const bool has_subject = tool >= Tool::objects || !current_->session().chosen().empty();
    if (std::exchange(showed_properties_, has_subject) != has_subject) {
        dock("Properties")->setVisible(has_subject);
        const Session& session = current_->session();
        const bool has_many = has_subject && catalogue_of(session.document(), session.room()).size() > 3;
        const int above = height() * (has_many ? 9 : 4) / 20;
        resizeDocks({dock("Palette"), dock("Objects"), dock("Properties")}, {above, above, height() - above},
                    Qt::Vertical);
    }
    // Qt makes the docks' tab bar when it pleases.
    for (const QTabBar* bar : findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        connect(bar, &QTabBar::tabBarClicked, this, &MainWindow::follow_tab, Qt::UniqueConnection);
    const bool is_for_objects = tool == Tool::objects || tool == Tool::place;
    if (tool != Tool::rooms && std::exchange(showed_objects_, is_for_objects) != is_for_objects)
        dock(is_for_objects ? "Objects" : "Palette")->raise();
    dock("Merge")->setVisible(current_->merging());
    if (const Findings notes = current_->session().take_notes(); !notes.empty()) {
        QStringList lines;
        for (const Finding& note : notes | std::views::take(4)) lines.append(qt(note));
        notices_->post("notes", Severity::note, lines.join('\n'));
    }
}

void MainWindow::show_news() {
    if (!current_) return;
    problems_panel_->show_map(current_, {});
    minimap_->update();
    const Findings& problems = current_->problems();
    const auto faults = static_cast<std::size_t>(
        std::ranges::count_if(problems, [](const Finding& finding) { return finding.severity != Severity::note; }));
    problem_count_->setText(qt(faults > 0         ? counted(faults, "problem")
                               : problems.empty() ? "No problems"
                                                  : counted(problems.size(), "note")));
    problem_count_->setIcon(problems.empty() ? QIcon() : icon(problems.front().severity));

    if (const auto& fault = current_->fault())
        notices_->post("fault", Severity::error, qt(*fault) + " The last good picture is shown.", {});
    else
        notices_->withdraw("fault");
    if (current_->has_conflict())
        notices_->post(
            "conflict", Severity::warning, qt(current_->session().file().name() + " was changed by another program."),
            {{"Load It and Lose My Changes", [this] { succeeds(current_->session().revert()); }}, {"Keep Mine", {}}});
    if (!current_->session().abilities().save)
        notices_->post(
            "read-only", Severity::note,
            qt("This kind of file (" + current_->session().document().kind() + ") can be viewed but not changed."),
            {{"Export as TMX…", [this] { export_tiled(); }}});
    ask_for_stock_art();
}

void MainWindow::ask_for_stock_art() {
    const QString asked = "asked_for_art/" + qt(current_->session().document().kind());
    if (!std::ranges::contains(current_->problems(), missing_stock_art, &Finding::code) ||
        QSettings().value(asked).toBool()) {
        notices_->withdraw("stock art");
        return;
    }
    const auto answered = [asked] { QSettings().setValue(asked, true); };
    notices_->post("stock art", Severity::warning,
                   "Placeholders stand in for the game's stock art. Where is that installed?",
                   {{"Choose Folder…",
                     [this, answered] {
                         answered();
                         add_game_folder();
                     }},
                    {"Keep Placeholders", answered}});
}

void MainWindow::show_position() {
    if (!current_) return;
    minimap_->update();
    const double percent = current_->camera().zoom() * 100;
    zoom_->setText(QString::number(percent, 'f', percent < 5 ? 1 : 0) + "%");
    if (message_time_.isActive()) return;
    const Toolbox& toolbox = current_->toolbox();
    const QString hint = tool_actions_[static_cast<int>(toolbox.tool())]->whatsThis();
    position_->setForegroundRole(toolbox.aim() ? QPalette::WindowText : QPalette::PlaceholderText);
    position_->setText(
        !toolbox.aim() ? hint : qt(toolbox.inspection()) + (toolbox.tool() < Tool::objects ? "" : "   ·   " + hint));
}

void MainWindow::say(const QString& message) {
    position_->setForegroundRole(QPalette::Link);
    position_->setText(message);
    message_time_.start(3000);
}

void MainWindow::complain(const Finding& finding) {
    if (finding.code == "cancelled")
        say("The export was cancelled.");
    else
        notices_->post("failure", Severity::error, qt(finding));
}

void MainWindow::jump_to(const Finding& finding) {
    const Place& place = finding.place;
    const Result<std::size_t> room = current_->session().map().find_room(place.room);
    if (place.cell) {
        canvas_->point_out(*place.cell, room ? std::optional(*room) : std::nullopt);
    } else if (room) {
        current_->session().choose_room(*room);
        canvas_->fit_room();
    } else if (place.line > 0 && rules_panel_->point_out(place)) {
        dock("Rules")->show();
        dock("Rules")->raise();
    }
    if (!finding.remedy.empty()) say(qt(finding.remedy).section('\n', 0, 0));
}

bool MainWindow::is_settled() const {
    if (!current_) return welcome_ != nullptr;
    return !catching_up_.isActive() && current_->is_settled() && std::ranges::all_of(panels_, &Panel::is_settled);
}

}  // namespace tw::editor
