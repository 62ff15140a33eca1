#pragma once

#include <map>

#include <QLabel>

#include <tilewright/formats/drawn_rules.hpp>

#include "maps/open_map.hpp"
#include "parts/swatch_grid.hpp"

namespace tw::editor {

/// Rules that are drawn in maps of their own, each as what it finds beside what it places.
class DrawnRulesPanel final : public Panel {
public:
    DrawnRulesPanel();

    /// False if the map has no such rules.
    bool fill();
    /// Marks the rules that win the cell under the pointer.
    void show_winners();

    /// A rule was clicked, whose file is to be opened.
    std::function<void(const File&)> on_open;

protected:
    void refresh(Changes /*changes*/) override {}

private:
    QString name_of(std::size_t rule) const;
    const std::array<QImage, 2>& pictures_of(std::size_t rule);
    void paint_row(QPainter& painter, std::size_t rule, QRect box);

    SwatchGrid* list_ = new SwatchGrid;
    QLabel* verdict_;
    DrawnRules rules_;
    std::vector<DrawnRules::Winner> winners_;
    std::map<std::size_t, std::array<QImage, 2>> pictures_;
};

}  // namespace tw::editor
