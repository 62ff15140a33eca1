#include "git.hpp"

#include <QDir>
#include <QProcess>

#include "origin.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

bool is_in_repository(QDir folder) {
    while (!folder.exists(".git"))
        if (!folder.cdUp()) return false;
    return true;
}

/// Nothing if Git is missing, or has no such stage.
std::optional<std::string> staged(const QFileInfo& file, int stage) {
    QProcess git;
    git.setWorkingDirectory(file.path());
    // A repository's own settings may name a program to watch its files, which opening a map must not start.
    git.start("git",
              {"-c", "core.fsmonitor=false", "cat-file", "blob", QString(":%1:./").arg(stage) + file.fileName()});
    if (!git.waitForFinished() || git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0) return std::nullopt;
    return git.readAllStandardOutput().toStdString();
}

}  // namespace

std::optional<Versions> unmerged_versions(const File& file) {
    const QFileInfo info(path_of(file));
    std::optional<std::string> ours = file.disk_path() && is_in_repository(info.dir()) ? staged(info, 2) : std::nullopt;
    std::optional<std::string> theirs = ours ? staged(info, 3) : std::nullopt;
    if (!theirs) return std::nullopt;
    return Versions{staged(info, 1).value_or(""), std::move(*ours), std::move(*theirs)};
}

}  // namespace tw::editor
