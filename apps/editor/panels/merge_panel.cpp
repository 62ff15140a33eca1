#include "merge_panel.hpp"

#include <ranges>

#include <QHeaderView>
#include <QPushButton>
#include <QVBoxLayout>

#include "parts/look.hpp"

namespace tw::editor {

MergePanel::MergePanel() : summary_(hint_label()) {
    tree_->setObjectName("clashes");
    tree_->setHeaderLabels({"Where", "Was", "Ours", "Theirs"});
    tree_->setRootIsDecorated(false);
    tree_->setUniformRowHeights(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setFocusPolicy(Qt::NoFocus);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setDefaultSectionSize(130);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    summary_->setObjectName("clash count");
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 0, 4, 2);
    row->addWidget(summary_, 1);
    const auto add_button = [&](const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
    };
    add_button("Select All Clashes", [this] { tree_->selectAll(); });
    add_button("Take Ours", [this] { take(Side::ours); });
    add_button("Take Theirs", [this] { take(Side::theirs); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(tree_);
    column->addLayout(row);
    connect(tree_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        const Merging& merging = *open_map()->merging();
        if (const auto place = merging.place_of(merging.clashes()[tree_->indexOfTopLevelItem(item)]))
            on_look(place->center());
    });
}

void MergePanel::refresh(Changes changes) {
    const Merging* merging = open_map()->merging();
    if (changes.sources || !merging) tree_->clear();
    if (!merging || !(changes.steps || changes.sources || tree_->topLevelItemCount() == 0)) return;
    const auto words = [](const Value& value) {
        return value.is_null() ? QString("(none)") : qt(spelled(value)).simplified().left(200);
    };
    const std::array icons{icon(Severity::error), icon("tick", colors::accent)};
    std::size_t open = 0;
    for (const auto& [index, clash] : std::views::zip(std::views::iota(0Z), merging->clashes())) {
        QTreeWidgetItem* item = tree_->topLevelItem(static_cast<int>(index));
        if (!item) {
            QString where = qt(clash.where + (clash.field.empty() ? "" : ": " + clash.field));
            if (clash.cell) where += QString(", cell %1,%2").arg(clash.cell->x).arg(clash.cell->y);
            item = new QTreeWidgetItem(tree_, {where, words(clash.base), words(clash.ours), words(clash.theirs)});
            item->setToolTip(0, plain_tip(qt(to_text(clash))));
        }
        const std::optional<Side> side = merging->side_of(index);
        item->setIcon(0, side ? QIcon() : icons[0]);
        item->setIcon(2, side == Side::ours ? icons[1] : QIcon());
        item->setIcon(3, side == Side::theirs ? icons[1] : QIcon());
        open += side ? 0 : 1;
    }
    if (!tree_->currentItem()) tree_->setCurrentItem(tree_->topLevelItem(0));
    summary_->setText(
        open > 0 ? QString("%1 of %2 to settle. Until then ours is shown.").arg(open).arg(merging->clashes().size())
                 : "All is settled. Save the map, then git add it.");
}

void MergePanel::take(Side side) {
    if (!open_map() || !open_map()->merging()) return;
    std::vector<std::size_t> chosen;
    for (const QModelIndex& index : tree_->selectionModel()->selectedRows()) chosen.push_back(index.row());
    toolbox().release();
    if (chosen.empty() || !succeeds(attempt([&] { open_map()->merging()->choose(chosen, side); }))) return;
    if (QTreeWidgetItem* next = tree_->topLevelItem(static_cast<int>(std::ranges::max(chosen)) + 1)) {
        tree_->setCurrentItem(next);
        Q_EMIT tree_->itemClicked(next, 0);
    }
}

}  // namespace tw::editor
