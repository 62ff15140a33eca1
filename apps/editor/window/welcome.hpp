#pragma once

#include <functional>

#include <QListWidget>
#include <QPushButton>

#include "maps/origin.hpp"

namespace tw::editor {

/// What the window shows while no map is open.
class Welcome final : public QWidget {
public:
    /// A button for each action.
    explicit Welcome(const QList<QAction*>& actions);

    std::function<void(const Origin&)> on_open;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* recent_title_;
    QListWidget* recent_;
};

}  // namespace tw::editor
