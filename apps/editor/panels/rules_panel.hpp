#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include <tilewright/tools/rule_book.hpp>

#include "drawn_rules_panel.hpp"
#include "maps/open_map.hpp"
#include "pattern_panel.hpp"

namespace tw::editor {

/// One terrain's masks beside their tiles, above its sheet. Each click writes the rule file at once.
/// For a layer that has pattern rules instead, or a map that has drawn ones, it shows those.
class RulesPanel final : public Panel {
public:
    RulesPanel();

    void follow_pointer();
    /// Goes to the rule, or the terrain, at that line of a rule file. False if no layer has that file.
    bool point_out(const Place& place);
    /// Where a mask's symbol is shown, in the list's viewport.
    QRect symbol_box(int row, int symbol) const;

    std::function<void(const File&)> on_open;

protected:
    void refresh(Changes changes) override;
    void rebuild() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class RowPainter;
    /// A rule, or a case that no rule covers yet.
    struct Row {
        std::optional<std::size_t> rule;
        RuleEntry entry;
    };
    struct Overwritten {
        std::string path;
        std::string before;
        std::string after;
    };

    const TerrainRules& terrain() const { return terrains_[std::max(chooser_->currentIndex(), 0)]; }
    const Row* current_row() const;
    QRect source_of(Cell tile) const;
    void show_terrain();
    void paint_row(QPainter& painter, int row, QRect box) const;
    void paint_sheet_cell(QPainter& painter, int index, QRect box) const;
    void toggle_tile(Cell tile);
    void cycle_symbol(int symbol);
    void write(RuleEdit edit, const std::string& mask);
    void take_back();

    PatternPanel* patterns_ = new PatternPanel;
    DrawnRulesPanel* drawn_ = new DrawnRulesPanel;
    QWidget* body_;
    QLabel* hint_;
    QComboBox* chooser_;
    QPushButton* take_back_;
    QCheckBox* for_all_;
    QListWidget* list_;
    SwatchGrid* sheet_;
    std::vector<TerrainRules> terrains_;
    std::vector<Row> rows_;
    QImage sheet_image_;
    std::string wanted_mask_;
    std::vector<Overwritten> overwritten_;
    LayerId layer_ = 0;
    std::uint32_t shown_terrain_ = 0;
    std::optional<std::uint32_t> brush_terrain_;
};

}  // namespace tw::editor
