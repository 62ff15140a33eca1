#pragma once

#include <functional>
#include <map>
#include <vector>

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <tilewright/core/file.hpp>

namespace tw::editor {

/// Tells when files change, also when a program saves by writing a new file and renaming it.
class Watcher {
public:
    Watcher();

    /// Files that are new to it count as unchanged.
    void watch(const std::vector<File>& files);
    /// Calls back at once if anything has changed.
    void poll();

    /// Gives false if this is a bad moment, and is then called again.
    std::function<bool()> on_change;

private:
    struct Mark {
        QDateTime written;
        QDateTime touched;
        qint64 size = 0;

        friend bool operator==(const Mark&, const Mark&) = default;
    };
    static Mark mark_of(const QString& path);
    void renew_watches();

    std::map<QString, Mark> marks_;
    bool pending_ = false;
    QFileSystemWatcher system_;
    QTimer quiet_;
};

}  // namespace tw::editor
