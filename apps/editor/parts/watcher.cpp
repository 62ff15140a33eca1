#include "watcher.hpp"

#include <QFileInfo>
#include <QSet>

#include "look.hpp"

namespace tw::editor {

Watcher::Watcher() {
    // One save is several events, and a file is seldom whole at the first.
    quiet_.setSingleShot(true);
    quiet_.setInterval(40);
    QObject::connect(&quiet_, &QTimer::timeout, [this] { poll(); });
    QObject::connect(&system_, &QFileSystemWatcher::fileChanged, [this] { quiet_.start(); });
    QObject::connect(&system_, &QFileSystemWatcher::directoryChanged, [this] { quiet_.start(); });
}

Watcher::Mark Watcher::mark_of(const QString& path) {
    const QFileInfo info(path);
    return {info.lastModified(), info.metadataChangeTime(), info.size()};
}

void Watcher::watch(const std::vector<File>& files) {
    std::map<QString, Mark> marks;
    for (const File& file : files) {
        if (!file.disk_path()) continue;
        const QString path = qt(*file.disk_path());
        marks.emplace(path, marks_.contains(path) ? marks_[path] : mark_of(path));
    }
    marks_ = std::move(marks);
    renew_watches();
}

/// A renamed file takes its watch with it, so its folder is watched too and the file's own watch is set again.
void Watcher::renew_watches() {
    QSet<QString> wanted;
    for (const auto& [path, mark] : marks_) wanted << path << QFileInfo(path).path();
    for (const QString& path : system_.files() + system_.directories()) wanted.remove(path);
    wanted.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!wanted.isEmpty()) system_.addPaths(wanted.values());
}

void Watcher::poll() {
    for (auto& [path, mark] : marks_) {
        const Mark now = mark_of(path);
        if (std::exchange(mark, now) == now) continue;
        pending_ = true;
        system_.removePath(path);
    }
    renew_watches();
    if (!std::exchange(pending_, false) || on_change()) return;
    pending_ = true;
    quiet_.start();
}

}  // namespace tw::editor
