#pragma once

#include <optional>

#include <QLabel>
#include <QSpinBox>

#include <tilewright/tools/new_map.hpp>

namespace tw::editor {

/// A sheet with the lines along which it will be cut, above the numbers that move them.
class CuttingEditor final : public QWidget {
public:
    CuttingEditor();

    /// Starts from a guess at how it is meant to be cut. Hides itself if the file is no picture.
    void show_sheet(const QString& path);
    /// Nothing without a sheet.
    std::optional<SheetCut> cut() const;

private:
    void redraw();

    SheetPtr sheet_;
    QLabel* picture_ = new QLabel;
    QLabel* summary_ = new QLabel;
    QSpinBox* width_ = new QSpinBox;
    QSpinBox* height_ = new QSpinBox;
    QSpinBox* margin_ = new QSpinBox;
    QSpinBox* spacing_ = new QSpinBox;
};

}  // namespace tw::editor
