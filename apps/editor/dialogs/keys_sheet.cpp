#include "keys_sheet.hpp"

#include <QDialog>
#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

#include "parts/look.hpp"

namespace tw::editor {

void show_keys(QWidget* parent, const QMenuBar& menus) {
    auto* tree = new QTreeWidget;
    tree->setObjectName("keys");
    tree->setColumnCount(3);
    tree->setHeaderHidden(true);
    tree->setRootIsDecorated(false);
    tree->setSelectionMode(QAbstractItemView::NoSelection);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    const auto add_heading = [&](const QString& title) {
        auto* heading = new QTreeWidgetItem(tree, {title});
        heading->setForeground(0, colors::accent);
        return heading;
    };
    const auto add_row = [](QTreeWidgetItem* heading, const QStringList& words) {
        auto* row = new QTreeWidgetItem(heading, words);
        row->setForeground(2, colors::faint);
        row->setToolTip(2, words.value(2));
    };

    QTreeWidgetItem* canvas = add_heading("Canvas");
    add_row(canvas, {"Zoom", "Wheel"});
    add_row(canvas, {"Pan", "Space, arrows", "Or drag with the middle button."});
    add_row(canvas, {"Pick", "Right button", "Drag to pick a block."});
    add_row(canvas, {"Give up", "Esc", "The drag, or else the selection."});
    QList<QAction*> titles = menus.actions();
    std::ranges::stable_partition(titles, [](const QAction* title) { return title->iconText() == "Tools"; });
    for (const QAction* title : titles) {
        QTreeWidgetItem* heading = add_heading(title->iconText());
        for (const QAction* command : title->menu()->actions())
            if (!command->shortcut().isEmpty())
                add_row(heading, {command->objectName(), command->shortcut().toString(QKeySequence::NativeText),
                                  command->whatsThis()});
    }
    tree->expandAll();

    auto* sheet = new QDialog(parent);
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    sheet->setWindowTitle("Keys");
    sheet->resize(QSize(1020, 640).boundedTo(parent->size()));
    (new QVBoxLayout(sheet))->addWidget(tree);
    sheet->show();
}

}  // namespace tw::editor
