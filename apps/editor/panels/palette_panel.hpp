// The pages of what can be painted, and the panel that picks a brush from them.
#pragma once

#include <map>

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

#include "maps/open_map.hpp"
#include "model/palette.hpp"
#include "parts/swatch_grid.hpp"

namespace tw::editor {

/// A choice of pages above a grid of one page's swatches.
class PagedPanel : public Panel {
protected:
    explicit PagedPanel(const QString& name, const QString& search_hint = "Find a terrain, tile or sheet");

    /// Stays on the page of the same title.
    void set_pages(std::vector<PalettePage> pages, const QString& why_none);
    const std::vector<PalettePage>& pages() const { return pages_; }
    const PalettePage& page() const { return pages_[chooser_->currentIndex()]; }
    void turn_to(std::size_t page, int swatch);
    SwatchGrid& grid() const { return *grid_; }
    QVBoxLayout& column() const { return *column_; }

    /// Whatever goes under or over a swatch's picture.
    virtual void decorate(QPainter& painter, const Swatch& swatch, QRect box) = 0;
    /// Null for one that is only a colour.
    virtual const QImage& picture_of(const Swatch& swatch);

private:
    void search();
    void show_page();
    void paint_swatch(QPainter& painter, const Swatch& swatch, QRect box);

    QVBoxLayout* column_;
    QLineEdit* search_;
    QComboBox* chooser_;
    SwatchGrid* grid_;
    QLabel* hint_;
    QString why_none_;
    std::vector<PalettePage> all_pages_;
    std::vector<PalettePage> pages_;  ///< Those that the search leaves.
    std::map<std::uint32_t, QImage> pictures_;
};

class PalettePanel final : public PagedPanel {
public:
    PalettePanel();

protected:
    void refresh(Changes changes) override;
    void decorate(QPainter& painter, const Swatch& swatch, QRect box) override;

private:
    void choose(CellRect block);
    bool is_chosen(const Swatch& swatch) const;
    void show_brush();

    LayerId layer_ = 0;
    Brush brush_;
    std::set<std::uint32_t> chosen_;
};

}  // namespace tw::editor
