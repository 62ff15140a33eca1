// The window's menus and tool bar. The keys are Tiled's wherever it has the same command.
#include <QActionGroup>
#include <QDir>
#include <QMenuBar>

#include "dialogs/dialogs.hpp"
#include "dialogs/keys_sheet.hpp"
#include "main_window.hpp"
#include "panels/properties_panel.hpp"
#include "parts/look.hpp"

namespace tw::editor {

QAction* MainWindow::add_action(QMenu* menu, const QString& text, const QString& keys, const std::function<void()>& act,
                                Needs needs) {
    auto* made = new QAction(text, this);
    made->setObjectName(QString(text).remove('&').remove("…"));
    made->setIconText(made->objectName());
    made->setShortcuts(QKeySequence::listFromString(keys));
    if (!keys.isEmpty())
        made->setToolTip(
            QString("%1 (%2)").arg(made->objectName(), made->shortcut().toString(QKeySequence::NativeText)));
    connect(made, &QAction::triggered, this, [this, act] {
        // A command in the middle of a drag would find the map half painted.
        if (current_) current_->toolbox().release();
        properties_panel_->finish_typing();
        act();
        canvas_->update();
    });
    menu->addAction(made);
    if (needs == Needs::map) map_actions_.append(made);
    return made;
}

void MainWindow::build_file_menu() {
    QMenu* menu = menuBar()->addMenu("&File");
    const auto create = [this] {
        if (const auto path = ask_new_map(this, current_)) static_cast<void>(open({*path}));
    };
    add_action(menu, "&New Map…", "Ctrl+N", create, Needs::nothing)->setIcon(icon("new"));
    add_action(
        menu, "&Open Map…", "Ctrl+O", [this] { open_from_dialog(false); }, Needs::nothing)
        ->setIcon(icon("open"));
    add_action(
        menu, "Open &Project Folder…", "Ctrl+Shift+O", [this] { open_from_dialog(true); }, Needs::nothing)
        ->setIcon(icon("group"));
    QMenu* recent = menu->addMenu("Open &Recent");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const Origin& origin : recent_origins())
            recent->addAction(QDir::toNativeSeparators(origin.path).replace('&', "&&"), this,
                              [this, origin] { static_cast<void>(open(origin)); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    add_action(menu, "&Save", "Ctrl+S", [this] { save(*current_); })->setIcon(icon("save"));
    add_action(menu, "Save a &Copy…", "Ctrl+Shift+S", [this] { save_copy(*current_); });
    add_action(menu, "Export Picture or &Animation…", "Ctrl+E", [this] { export_picture(); });
    add_action(menu, "Export as &TMX…", "Ctrl+Shift+E", [this] { export_tiled(); });
    menu->addSeparator();
    add_action(menu, "Re&load Rules and Art", "Ctrl+R", [this] { current_->reload(); });
    add_action(menu, "Add &Game or RTP Folder…", {}, [this] { add_game_folder(); }, Needs::nothing);
    menu->addSeparator();
    add_action(menu, "Close", "Ctrl+W", [this] { close_map(tabs_->currentIndex()); });
    add_action(menu, "&Quit", "Ctrl+Q", [this] { close(); }, Needs::nothing);
}

void MainWindow::build_edit_menu() {
    QMenu* menu = menuBar()->addMenu("&Edit");
    add_action(menu, "&Undo", "Ctrl+Z", [this] { current_->session().undo(); })->setIcon(icon("undo"));
    add_action(menu, "&Redo", "Ctrl+Y; Ctrl+Shift+Z", [this] { current_->session().redo(); })->setIcon(icon("redo"));
    menu->addSeparator();
    const auto copy = [this](Clipping::Depth depth) {
        const std::optional<Clipping> copied = current_->toolbox().copy(depth);
        if (copied) clipboard_ = copied;
        say(copied ? qt("Copied " + copied->summary() + ".") : "There is nothing to copy in the selection.");
        show_actions();
        return copied.has_value();
    };
    add_action(menu, "Cu&t", "Ctrl+X", [this, copy] {
        if (copy(Clipping::Depth::layer)) current_->toolbox().erase_selection();
    });
    add_action(menu, "&Copy", "Ctrl+C", [copy] { copy(Clipping::Depth::layer); });
    add_action(menu, "Copy All &Layers", "Ctrl+Shift+C", [copy] { copy(Clipping::Depth::all_with_objects); });
    add_action(menu, "&Paste", "Ctrl+V", [this] {
        if (const auto news = current_->toolbox().paste(*clipboard_, canvas_->aim_or_middle()); succeeds(news))
            say(qt(*news));
    });
    add_action(menu, "D&uplicate", "Ctrl+D", [this] {
        Toolbox& toolbox = current_->toolbox();
        succeeds(toolbox.tool() == Tool::rooms ? toolbox.rooms().duplicate() : toolbox.duplicate_objects());
    });
    add_action(menu, "Add P&oint", "Ins; Shift+N", [this] {
        succeeds(current_->toolbox().objects().add_point_at(canvas_->aim_or_middle()));
    })->setWhatsThis("A node or a corner of the chosen object, at the pointer.");
    add_action(menu, "&Delete", "Del; Backspace", [this] { current_->toolbox().erase_selection(); });
    menu->addSeparator();
    add_action(menu, "Select &All", "Ctrl+A", [this] { current_->toolbox().select_all(); });
    add_action(menu, "Select &None", "Ctrl+Shift+A", [this] {
        current_->toolbox().select(std::nullopt);
        current_->session().choose({});
    });
}

void MainWindow::build_view_menu() {
    QMenu* menu = menuBar()->addMenu("&View");
    add_action(menu, "Zoom &In", "Ctrl++; Ctrl+=; +; =", [this] { canvas_->zoom_by(1); });
    add_action(menu, "Zoom &Out", "Ctrl+-; -", [this] { canvas_->zoom_by(-1); });
    add_action(menu, "&Normal Size", "Ctrl+0", [this] { canvas_->zoom_to_full_size(); });
    add_action(menu, "Fit &Map", "Ctrl+/", [this] { canvas_->fit_map(); });
    add_action(menu, "Fit &Room", "Home", [this] { canvas_->fit_room(); });
    menu->addSeparator();
    const auto add_switch = [&](const QString& text, const QString& keys, bool is_on,
                                const std::function<void(Canvas::Settings&)>& flip) {
        QAction* made = add_action(menu, text, keys, [this, flip] {
            Canvas::Settings settings = canvas_->settings();
            flip(settings);
            canvas_->set_settings(std::move(settings));
        });
        made->setCheckable(true);
        made->setChecked(is_on);
        made->setIconVisibleInMenu(false);
        return made;
    };
    const Canvas::Settings& now = canvas_->settings();
    add_switch("&Grid", "Ctrl+G", now.grid, [](Canvas::Settings& settings) {
        settings.grid = !settings.grid;
    })->setIcon(icon("grid"));
    add_switch("&Snap to Grid", {}, now.snapping,
               [](Canvas::Settings& settings) { settings.snapping = !settings.snapping; });
    add_switch("Rules &While Painting", {}, now.live_rules,
               [](Canvas::Settings& settings) { settings.live_rules = !settings.live_rules; });
    add_switch("&Animation", {}, now.animation,
               [](Canvas::Settings& settings) { settings.animation = !settings.animation; });
    add_switch("&Parallax and Backdrops", {}, now.parallax,
               [](Canvas::Settings& settings) { settings.parallax = !settings.parallax; });
    menu->addSection("Overlays");
    int key = 0;
    for (const auto& entry : {std::pair{"Objects", Overlay::objects},
                              {"Collision", Overlay::collision},
                              {"Passage", Overlay::passage},
                              {"Separate Regions", Overlay::regions},
                              {"Reach from the Pointer", Overlay::reach},
                              {"Region Ids and Values", Overlay::values}})
        add_switch(entry.first, QString::number(++key), now.overlays.contains(entry.second),
                   [overlay = entry.second](Canvas::Settings& settings) {
                       if (settings.overlays.erase(overlay) == 0) settings.overlays.insert(overlay);
                   });
    menu->addSeparator();
    QMenu* panels = menu->addMenu("Panels");
    for (QDockWidget* part : docks_)
        if (part != dock("Merge")) panels->addAction(part->toggleViewAction());
    map_actions_.append(panels->menuAction());
}

void MainWindow::build_tools_menu() {
    struct Entry {
        const char* text;
        const char* keys;
        const char* hint;
        const char* icon = nullptr;  ///< If it is not named after the text.
    };
    static constexpr std::array<Entry, 11> tools{{
        {"Brush", "B; T",
         "Drag to paint. Shift-click draws a line. Right-click picks. Space or the middle button pans; the wheel "
         "zooms."},
        {"Line", "L", "Drag from one end of the line to the other."},
        {"Rectangle", "P", "Drag from corner to corner. Hold Shift for the outline alone."},
        {"Fill", "F", "Click to fill all like cells that are joined to that one."},
        {"Eraser", "E", "Drag to erase. [ and ] change the size."},
        {"Picker", "I", "Click to pick what a cell holds, or drag to pick a block. Shift picks the exact tile."},
        {"Select", "R", "Drag to select. Painting then stays inside the selection; Esc clears it."},
        {"Measure", "M", "Drag between two cells to see their distance and the shortest path."},
        {"Select Objects", "S",
         "Click or drag to select; Shift adds. Drag to move, with Ctrl off the grid. Arrows nudge, X and Y flip, Z "
         "turns.",
         "pointer"},
        {"Place Objects", "O",
         "Choose one in Objects, then click to place it, or drag to give it a size. Esc goes back to selecting.",
         "place"},
        {"Rooms", "N", "Drag a room to move it, its edge to resize it, or empty space to add one.", "rooms"},
    }};
    QMenu* menu = menuBar()->addMenu("&Tools");
    auto* group = new QActionGroup(this);
    for (const Entry& entry : tools) {
        const auto tool = static_cast<Tool>(tool_actions_.size());
        QAction* made =
            add_action(menu, entry.text, entry.keys, [this, tool] { current_->toolbox().choose_tool(tool); });
        made->setIcon(icon(entry.icon ? entry.icon : fold_case(entry.text)));
        made->setWhatsThis(entry.hint);
        made->setCheckable(true);
        tool_actions_.append(group->addAction(made));
    }
    menu->addSeparator();
    const auto turning = [this](Patch::Turn turn) { return [this, turn] { current_->toolbox().turn_brush(turn); }; };
    add_action(menu, "Flip Horizontally", "X", turning(Patch::Turn::flip_x))->setIcon(icon("flip-x"));
    add_action(menu, "Flip Vertically", "Y", turning(Patch::Turn::flip_y))->setIcon(icon("flip-y"));
    add_action(menu, "Turn Right", "Z", turning(Patch::Turn::clockwise))->setIcon(icon("turn"));
    add_action(menu, "Turn Left", "Shift+Z", turning(Patch::Turn::anticlockwise));
    add_action(menu, "Larger Brush", "]", [this] { brush_size_->setValue(brush_size_->value() + 1); });
    add_action(menu, "Smaller Brush", "[", [this] { brush_size_->setValue(brush_size_->value() - 1); });
}

void MainWindow::build_map_menu() {
    QMenu* menu = menuBar()->addMenu("&Map");
    add_action(menu, "&Play", "F5", [this] { play(); })->setIcon(icon("play", QColor(0x6f, 0xdc, 0x8c)));
    action("Play")->setToolTip("Play the map as it is now, from the pointer (F5)");
    const auto resize_to = [this](std::optional<CellRect> keep) {
        if (!keep) return;
        Session& session = current_->session();
        current_->toolbox().select(std::nullopt);
        succeeds(session.edit("Resize Map", [&](Edit& edit) { return edit.resize(*keep); }));
        canvas_->fit_map();
    };
    add_action(menu, "&Resize Map…", {},
               [this, resize_to] { resize_to(ask_resize(this, current_->session().map().cells)); });
    add_action(menu, "&Crop to Selection", {}, [this, resize_to] { resize_to(current_->toolbox().selection()); });
    add_action(menu, "Run R&ules", "Ctrl+M", [this] {
        Session& session = current_->session();
        succeeds(session.edit("Run Rules", [&](Edit& edit) {
            return attempt([&] {
                if (!require(session.document().run_rules(edit, {.region = current_->toolbox().selection()})))
                    say("This map has no rules to run.");
            });
        }));
    });
    menu->addSeparator();
    add_action(menu, "Map Pr&operties", "Ctrl+P", [this] {
        show_properties_of({});
    })->setWhatsThis("Its settings, and all that it holds, such as backdrops.");

    QMenu* layers = menuBar()->addMenu("&Layer");
    layers->addActions(layers_panel_->commands());
    layers->addSeparator();
    QAction* automatic = add_action(layers, "Automatic Layers", "A", [this] {
        current_->toolbox().set_chooses_layers(!current_->toolbox().chooses_layers());
    });
    automatic->setCheckable(true);
    automatic->setToolTip("Tiles go on the layers that the map's own editor would choose (A)");
    map_actions_.append(layers->menuAction());
}

void MainWindow::show_properties_of(const Address& record) {
    current_->session().choose({record});
    dock("Properties")->show();
}

/// The keys are Lönn's.
void MainWindow::build_room_menu() {
    QMenu* menu = menuBar()->addMenu("&Room");
    menu->menuAction()->setObjectName("Room");
    map_actions_.append(menu->menuAction());
    add_action(menu, "&Add Room", "Ctrl+T", [this] {
        if (!succeeds(current_->toolbox().rooms().add())) return;
        current_->toolbox().choose_tool(Tool::rooms);
        canvas_->fit_room();
    });
    add_action(menu, "Room &Properties", "Ctrl+Shift+T", [this] {
        show_properties_of(current_->toolbox().rooms().record().value_or(Address{}));
        properties_panel_->focus_first();
    });
    add_action(menu, "&Remove Room", "Alt+Del", [this] { succeeds(current_->toolbox().rooms().remove()); });
    menu->addSeparator();
    for (const auto& [word, way] :
         {std::pair{"Left", Cell{-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}})
        add_action(menu, QString("Move Room ") + word, QString("Alt+") + word,
                   [this, way] { succeeds(current_->toolbox().rooms().nudge(way)); });
}

void MainWindow::build_help_menu() {
    QMenu* menu = menuBar()->addMenu("&Help");
    add_action(menu, "&Keys", "F1", [this] { show_keys(this, *menuBar()); }, Needs::nothing);
}

void MainWindow::build_tool_bar() {
    tool_bar_ = addToolBar("Tools");
    tool_bar_->setMovable(false);
    tool_bar_->setStyleSheet("QToolBar { border: none; padding: 3px; spacing: 2px }");
    tool_bar_->setIconSize({20, 20});
    tool_bar_->toggleViewAction()->setVisible(false);
    tool_bar_->addActions({action("Open Map"), action("Save"), action("Undo"), action("Redo")});
    tool_bar_->addSeparator();
    tool_bar_->addActions(tool_actions_);
    tool_bar_->insertSeparator(action("Select Objects"));
    tool_bar_->addSeparator();
    brush_size_->setRange(1, 32);
    brush_size_->setPrefix("Size ");
    brush_size_->setToolTip("Size of the brush and the eraser ([ and ])");
    brush_size_->setFocusPolicy(Qt::NoFocus);
    connect(brush_size_, &QSpinBox::valueChanged, this, [this](int size) {
        if (current_ && current_->toolbox().size() != size) current_->toolbox().set_size(size);
    });
    tool_bar_->addWidget(brush_size_);
    tool_bar_->addActions({action("Flip Horizontally"), action("Flip Vertically"), action("Turn Right")});
    tool_bar_->addAction(action("Automatic Layers"));
    tool_bar_->addSeparator();
    tool_bar_->addActions({action("Grid"), action("Play")});
    dynamic_cast<QToolButton*>(tool_bar_->widgetForAction(action("Play")))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void MainWindow::show_actions() {
    std::map<QString, bool> is_possible;
    if (current_) {
        const Session& session = current_->session();
        const Toolbox& toolbox = current_->toolbox();
        const bool has_selection = toolbox.has_selection();
        const bool has_rooms = !session.map().rooms.empty() || room_opening(session);
        const bool has_cells = has_selection && toolbox.tool() < Tool::objects;
        const Abilities abilities = session.abilities();
        is_possible = {{"Save", abilities.save},
                       {"Save a Copy", abilities.save},
                       {"Undo", session.history().can_undo()},
                       {"Redo", session.history().can_redo()},
                       {"Cut", has_selection},
                       {"Copy", has_selection},
                       {"Copy All Layers", has_cells},
                       {"Duplicate", has_selection && !has_cells},
                       {"Add Point", has_selection && !has_cells},
                       {"Rooms", has_rooms},
                       {"Room", has_rooms},
                       {"Delete", has_selection},
                       {"Select None", has_selection},
                       {"Paste", clipboard_.has_value()},
                       {"Resize Map", abilities.resize},
                       {"Crop to Selection", abilities.resize && has_cells}};
        action("Undo")->setText(qt("&Undo " + session.history().undo_name()));
        action("Redo")->setText(qt("&Redo " + session.history().redo_name()));
        tool_actions_[static_cast<int>(toolbox.tool())]->setChecked(true);
        brush_size_->setValue(toolbox.size());
        action("Automatic Layers")->setVisible(toolbox.can_choose_layers());
        action("Automatic Layers")->setChecked(toolbox.chooses_layers());
    }
    for (QAction* listed : map_actions_)
        listed->setEnabled(current_ && is_possible.try_emplace(listed->objectName(), true).first->second);
}

}  // namespace tw::editor
