// Unsaved work, kept in the editor's own folder so that it outlives a crash.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <QDateTime>
#include <QLockFile>

#include "model/session.hpp"
#include "origin.hpp"

namespace tw::editor {

/// One file, locked for as long as the editor that writes it runs.
class Recovery {
public:
    struct Content {
        Origin origin;
        UnsavedWork work;
        QDateTime time;
    };

    Recovery();
    /// Those whose editor is gone. Each stays on the disk until it is discarded.
    static std::vector<std::shared_ptr<Recovery>> abandoned();

    [[nodiscard]] Result<> write(const Origin& origin, const UnsavedWork& work);
    std::optional<Content> read() const;
    void discard();

private:
    explicit Recovery(const QString& path);

    QString path_;
    QLockFile lock_;
};

}  // namespace tw::editor
