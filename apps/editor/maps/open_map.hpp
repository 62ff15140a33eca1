// A map in a tab, with all that keeps it current and safe.
#pragma once

#include <memory>

#include <QImage>
#include <QTimer>
#include <QWidget>

#include "model/camera.hpp"
#include "model/merging.hpp"
#include "model/toolbox.hpp"
#include "parts/job.hpp"
#include "parts/watcher.hpp"
#include "recovery.hpp"

namespace tw::editor {

using ProjectPtr = std::shared_ptr<const Project>;

inline constexpr std::string_view missing_stock_art = "missing-stock-art";

class OpenMap {
public:
    /// The project lists the map.
    OpenMap(Origin origin, ProjectPtr project, std::unique_ptr<Session> session);

    const Origin& origin() const { return origin_; }
    const ProjectPtr& project() const { return project_; }
    void set_project(ProjectPtr project) { project_ = std::move(project); }
    Session& session() { return *session_; }
    Toolbox& toolbox() { return toolbox_; }
    Camera& camera() { return camera_; }

    /// Null unless a merge is being settled.
    Merging* merging() { return merging_ ? &*merging_ : nullptr; }
    [[nodiscard]] Result<> begin_merging(Versions versions);

    /// Catches up with what the session has noted, and gives that.
    Changes update();
    /// Reads changed rules and art now, rather than when the system tells of it.
    void poll_files() { watcher_.poll(); }
    void reload();
    /// Its unsaved work is no longer wanted.
    void abandon();
    /// False while the overview and the problems are being worked out.
    bool is_settled() const { return !rest_.isActive() && !survey_.is_running(); }

    const QImage& overview() const { return overview_; }
    /// What `check` finds in the map as it is now and in its rules, and what cannot be drawn.
    const Findings& problems() const { return problems_; }
    /// Why the picture is the last good one, and not that of the files as they are now.
    const std::optional<Finding>& fault() const { return fault_; }
    /// Whether the map's own file has changed under unsaved edits.
    bool has_conflict() const { return conflict_; }

    /// Called when any of the four above changes.
    std::function<void()> on_news;

private:
    bool take_in_changed_files();
    void start_survey();

    Origin origin_;
    ProjectPtr project_;
    std::unique_ptr<Session> session_;
    Toolbox toolbox_;
    Camera camera_;
    std::optional<Merging> merging_;
    QImage overview_;
    Findings problems_;
    std::optional<Finding> fault_;
    bool conflict_ = false;
    Recovery recovery_;
    Watcher watcher_;
    Watcher own_watcher_;
    QTimer rest_;
    Job survey_;
};

/// A part of the window that shows the current map.
class Panel : public QWidget {
public:
    /// The map may be null. It lives until the next call.
    void show_map(OpenMap* map, Changes changes) {
        map_ = map;
        if (map) refresh(changes);
    }
    /// Qt calls a dock visible even while another's tab covers it, and moves it out of the window.
    bool is_in_sight() const { return isVisible() && parentWidget()->geometry().right() >= 0; }
    /// Rebuilds it if it is out of date, or has now become so, as soon as it is in sight.
    void rebuild_when_seen(bool has_changed = false) {
        is_stale_ = is_stale_ || has_changed;
        if (is_stale_ && map_ && is_in_sight()) rebuild_now();
    }
    /// False if there is nothing that it could do for a map of this kind.
    virtual bool suits_map() const { return true; }
    /// False while it waits for work in the background.
    virtual bool is_settled() const { return true; }

    std::function<void(const Finding&)> on_failure;

protected:
    virtual void refresh(Changes changes) = 0;
    /// For the work that is too slow to do unseen.
    virtual void rebuild() {}
    void rebuild_now() {
        is_stale_ = false;
        rebuild();
    }
    OpenMap* open_map() const { return map_; }
    Session& session() const { return map_->session(); }
    Toolbox& toolbox() const { return map_->toolbox(); }

    template <class T>
    bool succeeds(const Result<T>& result) const {
        if (!result) on_failure(result.error());
        return result.has_value();
    }

private:
    OpenMap* map_ = nullptr;
    bool is_stale_ = true;
};

}  // namespace tw::editor
