#include "palette_panel.hpp"

#include <QPainter>
#include <QSignalBlocker>

#include <tilewright/world/shapes.hpp>

#include "parts/look.hpp"

namespace tw::editor {

PagedPanel::PagedPanel(const QString& name, const QString& search_hint)
    : column_(new QVBoxLayout(this)),
      search_(search_box(name + " search", search_hint)),
      chooser_(new QComboBox),
      grid_(new SwatchGrid),
      hint_(new QLabel) {
    grid_->setObjectName(name);
    chooser_->setObjectName(name + " page");
    chooser_->setFocusPolicy(Qt::NoFocus);
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chooser_->setMaxVisibleItems(24);
    hint_->setWordWrap(true);
    hint_->setAlignment(Qt::AlignCenter);
    hint_->setForegroundRole(QPalette::PlaceholderText);
    column_->setContentsMargins(4, 4, 4, 4);
    column_->addWidget(search_);
    column_->addWidget(chooser_);
    column_->addWidget(grid_, 1);
    column_->addWidget(hint_, 1);
    connect(chooser_, &QComboBox::currentIndexChanged, this, [this] { show_page(); });
    connect(search_, &QLineEdit::textChanged, this, [this] { search(); });
    grid_->tip_of = [this](int index) { return qt(page().swatches[index].name); };
    grid_->paint_swatch = [this](QPainter& painter, int index, QRect box) {
        if (open_map() && !page().swatches[index].is_gap()) paint_swatch(painter, page().swatches[index], box);
    };
}

void PagedPanel::set_pages(std::vector<PalettePage> pages, const QString& why_none) {
    pictures_.clear();
    all_pages_ = std::move(pages);
    why_none_ = why_none;
    search_->setVisible(!all_pages_.empty());
    search();
}

void PagedPanel::search() {
    std::vector<PalettePage> pages = search_pages(all_pages_, search_->text().toStdString());
    hint_->setText(all_pages_.empty() ? why_none_ : "Nothing has such a name.");
    hint_->setVisible(pages.empty());
    grid_->setVisible(!pages.empty());
    chooser_->setVisible(pages.size() > 1);
    if (pages != pages_) {
        pages_ = std::move(pages);
        const QSignalBlocker quiet(chooser_);
        const QString title = chooser_->currentText();
        chooser_->clear();
        for (const PalettePage& listed : pages_) chooser_->addItem(qt(listed.title));
        chooser_->setCurrentIndex(std::max(chooser_->findText(title), 0));
    }
    show_page();
}

void PagedPanel::show_page() {
    if (pages_.empty()) {
        grid_->set_layout({});
        return;
    }
    grid_->set_layout({static_cast<int>(page().swatches.size()), page().columns, page().tile_size, page().shows_names});
}

void PagedPanel::turn_to(std::size_t page, int swatch) {
    chooser_->setCurrentIndex(static_cast<int>(page));
    grid_->scroll_to(swatch);
}

const QImage& PagedPanel::picture_of(const Swatch& swatch) {
    const Tile tile = swatch.tile;
    const auto [entry, is_new] = pictures_.try_emplace(tile.id());
    if (const auto found = session().map().find_tile(tile); is_new && found && !tile.empty())
        entry->second = qt(found->tileset->picture(found->number));
    return entry->second;
}

void PagedPanel::paint_swatch(QPainter& painter, const Swatch& swatch, QRect box) {
    QRect picture = page().columns > 0 ? box : box.adjusted(1, 1, -1, -1);
    if (page().shows_names) {
        picture = {box.x() + 3, box.y() + 3, box.height() - 6, box.height() - 6};
        const QRect words = box.adjusted(box.height() + 6, 0, -4, 0);
        painter.setPen(colors::text);
        painter.drawText(words, Qt::AlignVCenter,
                         fontMetrics().elidedText(qt(swatch.name), Qt::ElideMiddle, words.width()));
    }
    const QImage& image = picture_of(swatch);
    painter.fillRect(picture, image.isNull() ? qt(faded(swatch.color, 0.6)) : colors::paper);
    painter.setPen(Qt::white);
    if (!image.isNull())
        draw_fitted(painter, image, picture);
    else if (!page().shows_names && swatch.ink.value != 0)
        painter.drawText(picture, Qt::AlignCenter, QString::number(swatch.ink.value));
    decorate(painter, swatch, box);
}

PalettePanel::PalettePanel() : PagedPanel("palette") {
    grid().on_click = [this](int index, Qt::MouseButton /*button*/, QPointF /*within*/) {
        choose(CellRect::at(grid().cell_of(index), {1, 1}));
    };
    grid().on_span = [this](CellRect block) { choose(block); };
}

void PalettePanel::refresh(Changes changes) {
    const Layer* layer = session().layer();
    const bool is_other_layer = std::exchange(layer_, layer ? layer->id : 0) != (layer ? layer->id : 0);
    if (is_other_layer || changes.sources || (changes.structure && changes.steps))
        set_pages(layer ? palette_of(session().map(), *layer) : std::vector<PalettePage>{},
                  layer && is_paintable(*layer) ? "This map has no tiles to paint with."
                                                : "Choose a layer of tiles to paint, or Objects to place something.");
    if (std::exchange(brush_, toolbox().brush()) != toolbox().brush() || is_other_layer) show_brush();
}

bool PalettePanel::is_chosen(const Swatch& swatch) const {
    return brush_.terrain ? swatch.ink == Ink::terrain(*brush_.terrain)
                          : swatch.ink.kind == Ink::Kind::exact && chosen_.contains(swatch.ink.value);
}

void PalettePanel::show_brush() {
    chosen_.clear();
    for (const Patch::Entry& entry : brush_.patch.entries) chosen_.insert(Tile{entry.authored}.id());
    grid().viewport()->update();
    for (std::size_t i = 0; chosen_.size() <= 1 && i < pages().size(); ++i) {
        const std::vector<Swatch>& swatches = pages()[i].swatches;
        const auto found = std::ranges::find_if(swatches, [this](const Swatch& swatch) { return is_chosen(swatch); });
        if (found != swatches.end()) {
            turn_to(i, static_cast<int>(found - swatches.begin()));
            return;
        }
    }
}

void PalettePanel::decorate(QPainter& painter, const Swatch& swatch, QRect box) {
    if (is_chosen(swatch)) draw_chosen(painter, box);
}

void PalettePanel::choose(CellRect block) {
    Patch patch{.grid = toolbox().grid()};
    for (const Cell cell : rectangle_cells(block)) {
        const int index = cell.y * grid().columns() + cell.x;
        if (index >= std::ssize(page().swatches)) continue;
        const Ink ink = page().swatches[index].ink;
        if (ink.kind == Ink::Kind::terrain) {
            toolbox().choose_brush({ink.value});
            return;
        }
        if (ink.kind == Ink::Kind::exact) patch.entries.push_back({cell - block.origin(), ink.value});
    }
    if (!patch.entries.empty()) toolbox().choose_tiles(std::move(patch));
}

}  // namespace tw::editor
