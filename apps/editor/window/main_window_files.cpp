// Opening, saving, closing, exporting and playing.
#include <QCloseEvent>
#include <QCoreApplication>
#include <QDirIterator>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QTemporaryFile>

#include <tilewright/formats/blank.hpp>
#include <tilewright/formats/tiled.hpp>
#include <tilewright/tools/convert.hpp>

#include "dialogs/dialogs.hpp"
#include "main_window.hpp"
#include "maps/git.hpp"
#include "model/inspection.hpp"
#include "panels/properties_panel.hpp"
#include "parts/consent.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

/// A map may lie in a home folder, which is too large to search for others.
bool is_quick_to_search(const File& folder) {
    int count = 0;
    if (const auto path = folder.disk_path())
        for (QDirIterator entries(qt(*path), QDirIterator::Subdirectories); entries.hasNext() && count < 3000;
             entries.next())
            ++count;
    return count < 3000;
}

void include_map(Project& project, const File& file) {
    if (!std::ranges::contains(project.maps, file, &Project::Entry::file)) project.maps.push_back({file, file.name()});
}

ProjectPtr project_around(const File& file, const LoadOptions& options) {
    const File folder = file.parent();
    Project project =
        is_quick_to_search(folder) ? Loader(options).open_project(folder) : Project{folder.name(), folder, {}};
    include_map(project, file);
    return std::make_shared<const Project>(std::move(project));
}

QStringList player_arguments(OpenMap& map, const Aim& aim, const QString& content) {
    const Session& session = map.session();
    const auto room = session.map().room_at(floored(aim.point));
    const Cell cell = counted_cell(session, aim.cell, room);
    QStringList arguments{path_of(session.file()), "--content", content};
    if (room) arguments << "--room=" + qt(session.map().rooms[*room].name);
    if (room || (session.map().rooms.empty() && session.map().cells.contains(cell)))
        arguments << QString("--at=%1,%2").arg(cell.x).arg(cell.y);
    for (const QString& folder : map.origin().all_assets()) arguments << "--assets" << folder;
    for (const QString& folder : map.origin().tile_folders) arguments << "--tiles" << folder;
    if (!map.origin().rules.isEmpty()) arguments << "--rules" << map.origin().rules;
    return arguments;
}

QString map_filters() {
    QStringList filters;
    QStringList all{"*.zip"};
    for (const MapFamily& family : map_families(File::in_memory({}))) {
        const QStringList patterns = qt("*" + family.endings).replace(" ", " *").split(' ');
        filters.append(QString("%1 (%2)").arg(qt(family.name), patterns.join(' ')));
        all.append(patterns);
    }
    all.removeDuplicates();
    return QString("All maps (%1);;%2;;All files (*)").arg(all.join(' '), filters.join(";;"));
}

QString listed_findings(const Findings& findings) {
    QStringList lines;
    for (const Finding& finding : findings) lines.append(qt(finding.message) + ".");
    return lines.join('\n');
}

}  // namespace

Result<> MainWindow::open(const Origin& origin) {
    Result<> opened = attempt([&] {
        const File file = require(File::open(origin.path.toStdString()));
        if (!file.is_folder()) {
            open_map(origin, file, nullptr);
            return;
        }
        const auto project = std::make_shared<const Project>(Loader(require(origin.load_options())).open_project(file));
        if (project->maps.empty())
            refuse("not-a-map", {file.display()}, "there is no map in here that Tilewright reads");
        const File& first = project->maps.front().file;
        open_map(origin.with_path(path_of(first)), first, project);
    });
    if (succeeds(opened)) remember_origin(origin);
    return opened;
}

void MainWindow::open_map(const Origin& origin, const File& file, ProjectPtr project) {
    notices_->withdraw("failure");
    for (std::size_t i = 0; i < maps_.size(); ++i)
        if (same_file(maps_[i]->session().file(), file)) {
            tabs_->setCurrentIndex(static_cast<int>(i));
            return;
        }
    const LoadOptions options = require(origin.load_options());
    const std::optional<Versions> versions = unmerged_versions(file);
    Result<std::unique_ptr<Session>> opened = Session::open(file, options);
    if (!opened && versions) opened = Session::open(file, options, versions->ours);  // Git has put its markers in it.
    std::unique_ptr<Session> session = require(std::move(opened));
    if (!project) project = project_around(file, session->options());
    OpenMap& map = *maps_.emplace_back(std::make_unique<OpenMap>(origin, std::move(project), std::move(session)));
    map.session().on_change = [this] { catching_up_.start(0); };
    map.toolbox().on_message = [this](const std::string& message) { say(qt(message)); };
    map.on_news = [this] { show_news(); };
    if (versions) succeeds(map.begin_merging(*versions));
    if (file.disk_path()) folders_.addPath(path_of(file.parent()));
    const int tab = tabs_->addTab(qt(file.name()));
    tabs_->setTabToolTip(tab, plain_tip(origin.path));
    QToolButton* closer = icon_button("close", "Close Tab", {});
    closer->setFixedSize(18, 18);
    connect(closer, &QToolButton::clicked, this,
            [this, closer] { close_map(tabs_->tabAt(closer->geometry().center())); });
    tabs_->setTabButton(tab, QTabBar::RightSide, closer);
    tabs_->setCurrentIndex(tab);
    map.toolbox().choose_tool(Tool::brush);
}

void MainWindow::list_projects_anew() {
    std::map<ProjectPtr, LoadOptions> projects;
    for (const std::unique_ptr<OpenMap>& map : maps_) projects.emplace(map->project(), map->session().options());
    lister_.start([this, projects] {
        std::map<ProjectPtr, Project> fresh;
        for (const auto& [project, options] : projects)
            if (project->maps.size() > 1 || is_quick_to_search(project->root))
                fresh.emplace(project, Loader(options).open_project(project->root));
        return [this, fresh] mutable {
            const auto line = [](const Project::Entry& entry) {
                return std::tie(entry.file, entry.title, entry.depth);
            };
            for (auto& [old, now] : fresh) {
                for (const std::unique_ptr<OpenMap>& map : maps_)
                    if (map->project() == old) include_map(now, map->session().file());
                if (std::ranges::equal(old->maps, now.maps, {}, line, line)) continue;
                const auto shared = std::make_shared<const Project>(std::move(now));
                for (const std::unique_ptr<OpenMap>& map : maps_)
                    if (map->project() == old) map->set_project(shared);
            }
            maps_panel_->show_map(current_, {});
        };
    });
}

void MainWindow::open_from_dialog(bool folder) {
    const std::vector<Origin> recent = recent_origins();
    const QString start = recent.empty() ? QString() : QFileInfo(recent.front().path).path();
    const QString path = folder ? QFileDialog::getExistingDirectory(this, "Open a Mod, Game or Project", start)
                                : QFileDialog::getOpenFileName(this, "Open Map", start, map_filters());
    if (!path.isEmpty()) static_cast<void>(open({path}));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile()) static_cast<void>(open({url.toLocalFile()}));
}

void MainWindow::offer_recoveries() {
    int number = 0;
    for (const std::shared_ptr<Recovery>& recovery : Recovery::abandoned()) {
        const std::optional<Recovery::Content> content = recovery->read();
        if (!content) continue;
        const QFileInfo file(content->origin.path);
        QString text = QString("Tilewright closed with unsaved work on %1, at %2.")
                           .arg(file.fileName(), QLocale().toString(content->time, QLocale::ShortFormat));
        if (file.lastModified() > content->time) text += " The file has been changed since.";
        const auto restore = [this, recovery, content] {
            if (open(content->origin) && may_close(*current_) &&
                succeeds(current_->session().restore(content->work, "Restore")))
                recovery->discard();
        };
        notices_->post(QString("recovery %1").arg(++number), Severity::warning, text,
                       {{"Restore", restore}, {"Discard", [recovery] { recovery->discard(); }}});
    }
}

bool MainWindow::save(OpenMap& map) {
    Session& session = map.session();
    if (!session.file().disk_path()) return save_copy(map);
    const bool overwrites = session.changed_on_disk();
    if (overwrites) {
        QMessageBox question(
            QMessageBox::Warning, "Save",
            qt(session.file().name() + " was changed by another program. Saving replaces those changes with yours."),
            QMessageBox::Cancel, this);
        const QPushButton* overwrite = question.addButton("Overwrite", QMessageBox::DestructiveRole);
        const QPushButton* copy = question.addButton("Save a Copy…", QMessageBox::ActionRole);
        question.setTextFormat(Qt::PlainText);
        question.setDefaultButton(QMessageBox::Cancel);
        question.exec();
        if (question.clickedButton() != overwrite) return question.clickedButton() == copy && save_copy(map);
    }
    map.poll_files();
    Result<WrittenFiles> saved =
        with_consent(this, {overwrites}, [&](const SaveOptions& options) { return session.save(options); });
    if (!succeeds(saved)) return false;
    for (std::string& path : *saved) path = QFileInfo(qt(path)).fileName().toStdString();
    notices_->withdraw("failure");
    say(qt("Saved " + listed(*saved) + "."));
    return true;
}

bool MainWindow::save_copy(OpenMap& map) {
    const QFileInfo own(map.origin().path);
    const QDir folder = own.dir().exists() ? own.dir() : QDir::home();
    const QString path = QFileDialog::getSaveFileName(
        this, "Save a Copy", folder.filePath(own.baseName() + "-copy." + own.completeSuffix()));
    if (path.isEmpty()) return false;
    map.session().drop_draft();
    // The dialog has asked whether to replace the file.
    const bool in_place = same_file(File::at(path.toStdString()), map.session().file());
    const auto write = [&](const SaveOptions& options) {
        return in_place ? map.session().save(options) : save_as(map.session().document(), path.toStdString(), options);
    };
    if (!succeeds(with_consent(this, {in_place}, write))) return false;
    say("Saved " + QFileInfo(path).fileName() + ".");
    return true;
}

bool MainWindow::may_close(OpenMap& map) {
    properties_panel_->finish_typing();
    map.toolbox().release();
    if (!map.session().is_modified()) return true;
    QMessageBox question(QMessageBox::Warning, "Unsaved Changes",
                         qt("Save the changes to " + map.session().file().name() + "?"),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(map));
}

void MainWindow::close_map(int index) {
    if (!may_close(*maps_[index])) return;
    const std::unique_ptr<OpenMap> closing = std::move(maps_[index]);
    closing->abandon();
    maps_.erase(maps_.begin() + index);
    tabs_->removeTab(index);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!std::ranges::all_of(maps_, [this](const std::unique_ptr<OpenMap>& map) { return may_close(*map); })) {
        event->ignore();
        return;
    }
    for (const std::unique_ptr<OpenMap>& map : maps_) map->abandon();
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::add_game_folder() {
    const QString folder = QFileDialog::getExistingDirectory(this, "Choose the Game's or the RTP's Folder");
    if (folder.isEmpty()) return;
    remember_game_folder(folder);
    for (const std::unique_ptr<OpenMap>& map : maps_) map->reload();
}

void MainWindow::export_picture() {
    const std::optional<PictureRequest> request = ask_picture(this, *current_);
    if (!request) return;
    current_->toolbox().leave();
    const QString name = QFileInfo(request->path).fileName();
    const auto result =
        with_consent(this, {.inputs = sources_of(current_->session().document())}, [&](const SaveOptions& options) {
            Result<Exported> outcome;
            run_with_progress(
                this, "Writing " + name + "…", [&, map = current_->session().map()](const Progress& progress) {
                    outcome = tw::export_picture(map, request->options, request->path.toStdString(), progress, options);
                });
            return outcome;
        });
    if (!succeeds(result)) return;
    const QString done = QString("Wrote %1: %2 × %3 px, %4.")
                             .arg(name)
                             .arg(result->size.width)
                             .arg(result->size.height)
                             .arg(qt(counted(result->frames, "frame")));
    if (result->findings.empty())
        say(done);
    else
        notices_->post("export", Severity::warning, done + '\n' + listed_findings(result->findings));
}

void MainWindow::export_tiled() {
    const QFileInfo own(current_->origin().path);
    QFileDialog dialog(this, "Export as TMX", own.dir().filePath(own.baseName() + "-export.tmx"),
                       "Tiled maps (*.tmx *.tmj)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("tmx");
    const QString path = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    if (path.isEmpty()) return;
    current_->toolbox().leave();
    const QString name = QFileInfo(path).fileName();
    const bool is_lossless = is_other_spelling(current_->session().document(), path.toStdString());
    auto result =
        with_consent(this, {.inputs = sources_of(current_->session().document())}, [&](const SaveOptions& options) {
            if (is_lossless)
                return write_tiled(current_->session().document(), path.toStdString(), {.saving = options});
            Result<Converted> outcome;
            run_with_progress(this, "Writing " + name + "…",
                              [&, map = current_->session().map()](const Progress& progress) {
                                  outcome = write_tiled(map, path.toStdString(), progress, options);
                              });
            return outcome;
        });
    if (!succeeds(result)) return;
    if (auto rest = is_lossless ? std::nullopt : left_behind(current_->session().document()))
        result->losses.push_back(std::move(*rest));
    const QString done = QString("Wrote %1 and %2.").arg(name, qt(counted(result->files.size() - 1, "sheet")));
    notices_->post("export", Severity::note, (done + '\n' + listed_findings(result->losses)).trimmed(),
                   {{"Open It", [this, path] { static_cast<void>(open({path})); }}, {"Close", {}}});
}

void MainWindow::play() {
    const Result<UnsavedWork> work = current_->session().unsaved_work();
    if (!succeeds(work)) return;
    auto* player = new QProcess(this);
    auto* content = new QTemporaryFile(player);
    if (!content->open() || content->write(work->bytes.data(), std::ssize(work->bytes)) < 0 || !content->flush()) {
        complain({.message = "the map cannot be handed to the player: " + content->errorString().toStdString()});
        return;
    }
    connect(player, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            complain(
                {.message = "tilewright-player could not be started", .remedy = "It is built where SDL2 is found."});
    });
    connect(player, &QProcess::finished, this, [this, player](int status) {
        if (status != 0)
            notices_->post("failure", Severity::error,
                           "The player stopped: " + QString::fromUtf8(player->readAllStandardError()).trimmed());
        player->deleteLater();
    });
    if (!work->others.empty())
        say("Changes to other files, such as tile flags, count in the player once they are saved.");
    player->start(QCoreApplication::applicationDirPath() + "/tilewright-player",
                  player_arguments(*current_, canvas_->aim_or_middle(), content->fileName()));
}

}  // namespace tw::editor
