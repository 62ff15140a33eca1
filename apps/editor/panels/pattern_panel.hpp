#pragma once

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include <tilewright/formats/pattern_rules.hpp>

#include "maps/open_map.hpp"
#include "parts/swatch_grid.hpp"

namespace tw::editor {

/// The current layer's pattern rules in their order, above the chosen one's pattern and tiles.
class PatternPanel final : public Panel {
public:
    PatternPanel();

    /// False if the current layer has no such rules.
    bool fill();
    /// Marks the rules that win the cell under the pointer.
    void show_winners();

protected:
    void refresh(Changes /*changes*/) override {}

private:
    const PatternRule* current() const;
    void show_current();
    void paint_test(QPainter& painter, int test, QRect box) const;
    void paint_tile(QPainter& painter, int index, QRect box) const;
    QIcon icon_of(const PatternRule& rule) const;
    void change(int row, const std::function<void(PatternRule&)>& work);
    void add_rule();
    void choose_sheet();
    void reorder(int steps);

    QListWidget* list_ = new QListWidget;
    QWidget* editor_ = new QWidget;
    QPushButton* choose_sheet_ = new QPushButton("Choose Sheet…");
    QComboBox* subject_ = new QComboBox;
    QComboBox* side_ = new QComboBox;
    SwatchGrid* pattern_ = new SwatchGrid;
    SwatchGrid* sheet_ = new SwatchGrid;
    QLabel* hint_;
    PatternBook book_;
    Address wanted_;
    CellRect spanned_;  ///< On the sheet, while the button is down.
};

}  // namespace tw::editor
