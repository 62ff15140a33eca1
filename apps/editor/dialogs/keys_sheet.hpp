#pragma once

#include <QMenuBar>

namespace tw::editor {

/// A window that lists what the mouse does, and the key of every command in the menus.
void show_keys(QWidget* parent, const QMenuBar& menus);

}  // namespace tw::editor
