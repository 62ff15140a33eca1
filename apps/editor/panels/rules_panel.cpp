#include "rules_panel.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

#include <tilewright/autotile/mask_rules.hpp>
#include <tilewright/core/output_file.hpp>

#include "parts/look.hpp"

namespace tw::editor {

namespace {

constexpr int rule_row_height = 54;
constexpr int mask_side = 45;

void draw_symbol(QPainter& painter, QRect box, char symbol, bool is_centre) {
    box.adjust(0, 0, -1, -1);
    const QColor solid = is_centre ? colors::accent : colors::text;
    painter.fillRect(box, symbol == '1' ? solid : symbol == '0' ? QColor(0x0c, 0x0d, 0x10) : QColor(0x4a, 0x4f, 0x5c));
    painter.setPen(colors::text);
    if (symbol != '0' && symbol != '1')
        painter.drawText(box, Qt::AlignCenter, symbol == 'x' ? QString("·") : QString(QChar(symbol)));
}

}  // namespace

class RulesPanel::RowPainter final : public QStyledItemDelegate {
public:
    explicit RowPainter(RulesPanel* panel) : QStyledItemDelegate(panel), panel_(panel) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {100, rule_row_height};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, option.palette.highlight());
        panel_->paint_row(*painter, index.row(), option.rect);
    }

private:
    RulesPanel* panel_;
};

RulesPanel::RulesPanel()
    : body_(new QWidget),
      hint_(new QLabel),
      chooser_(new QComboBox),
      take_back_(new QPushButton(icon("undo"), "")),
      for_all_(new QCheckBox),
      list_(new QListWidget),
      sheet_(new SwatchGrid) {
    chooser_->setObjectName("rule terrain");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    take_back_->setObjectName("take back");
    take_back_->setToolTip("Take back the last change to the rule file");
    take_back_->setEnabled(false);
    for_all_->setObjectName("for all");
    for_all_->setToolTip("Otherwise this terrain gets rules of its own, and the others stay as they are");
    list_->setObjectName("rules");
    list_->setItemDelegate(new RowPainter(this));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setToolTip(
        "Light is connected, dark is not, and a dot is either.\nClick a square of the chosen rule to change it.");
    list_->viewport()->installEventFilter(this);
    sheet_->setObjectName("rule sheet");
    for (QWidget* widget : std::initializer_list<QWidget*>{chooser_, take_back_, for_all_, list_})
        widget->setFocusPolicy(Qt::NoFocus);
    hint_->setWordWrap(true);
    hint_->setTextFormat(Qt::PlainText);
    hint_->setForegroundRole(QPalette::PlaceholderText);

    auto* top = new QHBoxLayout;
    top->addWidget(chooser_, 1);
    top->addWidget(take_back_);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(list_);
    splitter->addWidget(sheet_);
    splitter->setSizes({300, 250});
    auto* inner = new QVBoxLayout(body_);
    inner->setContentsMargins({});
    inner->addLayout(top);
    inner->addWidget(for_all_);
    inner->addWidget(splitter, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addWidget(body_, 1);
    column->addWidget(patterns_, 1);
    column->addWidget(drawn_, 1);
    column->addWidget(hint_);
    for (QWidget* part : std::initializer_list<QWidget*>{body_, patterns_, drawn_}) part->hide();
    drawn_->on_open = [this](const File& file) { on_open(file); };
    patterns_->on_failure = [this](const Finding& finding) { on_failure(finding); };

    connect(chooser_, &QComboBox::activated, this, [this] { show_terrain(); });
    connect(take_back_, &QPushButton::clicked, this, [this] { take_back(); });
    connect(list_, &QListWidget::currentRowChanged, this, [this] {
        if (const Row* row = current_row()) {
            if (std::exchange(wanted_mask_, row->entry.mask) != row->entry.mask && !row->entry.tiles.empty())
                sheet_->scroll_to(row->entry.tiles[0].y * sheet_->columns() + row->entry.tiles[0].x);
        }
        sheet_->viewport()->update();
    });
    sheet_->paint_swatch = [this](QPainter& painter, int index, QRect box) { paint_sheet_cell(painter, index, box); };
    sheet_->tip_of = [this](int index) {
        return QString("%1,%2").arg(sheet_->cell_of(index).x).arg(sheet_->cell_of(index).y);
    };
    sheet_->on_click = [this](int index, Qt::MouseButton /*button*/, QPointF /*within*/) {
        toggle_tile(sheet_->cell_of(index));
    };
}

void RulesPanel::follow_pointer() {
    if (!is_in_sight()) return;
    patterns_->show_winners();
    drawn_->show_winners();
}

void RulesPanel::refresh(Changes changes) {
    drawn_->show_map(open_map(), changes);
    patterns_->show_map(open_map(), changes);
    const LayerId layer = session().layer() ? session().layer()->id : 0;
    rebuild_when_seen(std::exchange(layer_, layer) != layer || changes.sources ||
                      (changes.steps && changes.structure) || brush_terrain_ != toolbox().brush().terrain);
}

void RulesPanel::rebuild() {
    const std::optional<std::uint32_t> brush = toolbox().brush().terrain;
    const bool follows_brush = std::exchange(brush_terrain_, brush) != brush || terrains_.empty();
    const std::uint32_t wanted = follows_brush ? brush.value_or(0) : terrain().id;
    terrains_ = session().layer() ? list_terrain_rules(*session().layer()) : std::vector<TerrainRules>{};
    chooser_->clear();
    for (const TerrainRules& listed : terrains_) {
        chooser_->addItem(listed.uncovered.empty() ? QIcon() : icon(Severity::warning), qt(listed.name));
        if (listed.id == wanted) chooser_->setCurrentIndex(chooser_->count() - 1);
    }
    const bool has_patterns = patterns_->fill();
    patterns_->setVisible(has_patterns);
    const bool has_drawn = drawn_->fill();
    drawn_->setVisible(has_drawn);
    hint_->setVisible(!has_patterns && !has_drawn);
    body_->setVisible(!terrains_.empty());
    hint_->setAlignment(terrains_.empty() ? Qt::AlignCenter : Qt::AlignLeft);
    hint_->setText(terrains_.empty() ? "Rules that choose tiles show here. The current layer has none."
                                     : qt("Choose a case, then click its tiles on the sheet. Each click saves " +
                                          terrain().file.name() + "."));
    show_terrain();
}

void RulesPanel::show_terrain() {
    const int scrolled = list_->verticalScrollBar()->value();
    const std::string wanted = wanted_mask_;
    rows_.clear();
    list_->clear();
    if (terrains_.empty()) {
        sheet_->set_layout({});
        return;
    }
    for_all_->setVisible(terrain().sharers > 0);
    for_all_->setText(QString("Also change the %1 sharing these rules").arg(terrain().sharers));
    // The choice is made anew for each terrain.
    if (std::exchange(shown_terrain_, terrain().id) != terrain().id) for_all_->setChecked(false);
    for (const std::string& mask : terrain().uncovered) rows_.push_back({{}, {.mask = mask}});
    for (std::size_t i = 0; i < terrain().rules.size(); ++i) rows_.push_back({i, terrain().rules[i]});
    // As the author wrote them: the order in which they are tried puts the rarest cases first.
    std::ranges::stable_sort(rows_, {}, [](const Row& row) { return row.entry.line; });
    for (const Row& row : rows_) list_->addItem(qt(row.entry.mask));
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    const auto found = std::ranges::find(rows_, wanted, [](const Row& row) { return row.entry.mask; });
    if (found != rows_.end()) list_->setCurrentRow(static_cast<int>(found - rows_.begin()));

    sheet_image_ = terrain().sheet ? qt(terrain().sheet->image()) : QImage();
    const Size tile = terrain().tile_size;
    const int columns = std::max(sheet_image_.width() / tile.width, 1);
    sheet_->set_layout({.count = columns * (sheet_image_.height() / tile.height), .columns = columns, .picture = tile});
}

const RulesPanel::Row* RulesPanel::current_row() const {
    return list_->currentRow() >= 0 && list_->currentRow() < std::ssize(rows_) ? &rows_[list_->currentRow()] : nullptr;
}

QRect RulesPanel::source_of(Cell tile) const {
    const Size size = terrain().tile_size;
    return {tile.x * size.width, tile.y * size.height, size.width, size.height};
}

QRect RulesPanel::symbol_box(int row, int symbol) const {
    const Size scan = terrain().scan;
    const int side = std::max(mask_side / std::max(scan.width, scan.height), 2);
    const QPoint corner = list_->visualItemRect(list_->item(row)).topLeft() + QPoint(5, 5);
    return {corner + QPoint(symbol % scan.width, symbol / scan.width) * side, QSize(side, side)};
}

void RulesPanel::paint_row(QPainter& painter, int row, QRect box) const {
    const auto& [rule, entry] = rows_[row];
    const int count = static_cast<int>(terrain().scan.area());
    const std::string symbols = entry.interior ? std::string(count, '1') : mask_symbols(entry.mask);
    for (int i = 0; i < std::min<int>(count, std::ssize(symbols)); ++i)
        draw_symbol(painter, symbol_box(row, i), symbols[i], i == count / 2);

    QString words = rule ? QString("line %1").arg(entry.line) : "no rule covers this case";
    if (entry.interior) words = qt(entry.mask) + (entry.line > 0 ? ", " + words : "");
    if (entry.shared_from) words += ", shared with " + qt(to_utf8(static_cast<char32_t>(*entry.shared_from)));
    if (entry.never_fires) words += ", never used";
    const QRect rest = box.adjusted(mask_side + 14, 3, -2, -3);
    painter.setPen(!rule || entry.never_fires || entry.tiles.empty() ? colors::warning
                   : row == list_->currentRow()                      ? colors::text
                                                                     : colors::faint);
    painter.drawText(rest, Qt::AlignBottom, fontMetrics().elidedText(words, Qt::ElideRight, rest.width()));
    if (entry.tiles.empty()) painter.drawText(rest.adjusted(0, 6, 0, 0), Qt::AlignTop, "Pick its tiles below");
    const int pitch = std::clamp<int>(rest.width() / std::max<int>(std::ssize(entry.tiles), 1), 9, 27);
    for (int i = 0; i < std::ssize(entry.tiles); ++i) {
        const QRect place(rest.x() + i * pitch, rest.y() + 2, std::min(24, pitch - 1), std::min(24, pitch - 1));
        painter.fillRect(place, colors::paper);
        painter.drawImage(place, sheet_image_, source_of(entry.tiles[i]));
    }
}

void RulesPanel::paint_sheet_cell(QPainter& painter, int index, QRect box) const {
    painter.fillRect(box, colors::paper);
    painter.drawImage(box, sheet_image_, source_of(sheet_->cell_of(index)));
    painter.setBrush(Qt::NoBrush);
    painter.setPen(colors::desk);
    painter.drawRect(box);
    if (current_row() && std::ranges::contains(current_row()->entry.tiles, sheet_->cell_of(index)))
        draw_chosen(painter, box);
}

bool RulesPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick) return false;
    // Only the chosen rule's mask answers, so that choosing a rule never changes it.
    const Row* row = current_row();
    const int count = row && row->rule && !row->entry.interior ? static_cast<int>(terrain().scan.area()) : 0;
    for (int symbol = 0; symbol < count; ++symbol) {
        if (symbol == count / 2 ||
            !symbol_box(list_->currentRow(), symbol).contains(dynamic_cast<QMouseEvent*>(event)->pos()))
            continue;
        cycle_symbol(symbol);
        return true;
    }
    return false;
}

void RulesPanel::cycle_symbol(int symbol) {
    std::string symbols = mask_symbols(current_row()->entry.mask);
    if (symbol >= std::ssize(symbols)) return;
    symbols[symbol] = symbols[symbol] == '1' ? '0' : symbols[symbol] == '0' ? 'x' : '1';
    const std::string mask = dashed_mask(symbols, terrain().scan.width);
    write({.terrain = terrain().id, .rule = current_row()->rule, .mask = mask}, mask);
}

void RulesPanel::toggle_tile(Cell tile) {
    const Row* row = current_row();
    if (!row) {
        toolbox().on_message("Choose a case in the list first.");
        return;
    }
    std::vector<Cell> tiles = row->entry.tiles;
    if (std::erase(tiles, tile) == 0) tiles.push_back(tile);
    RuleEdit edit{.terrain = terrain().id, .rule = row->rule, .tiles = tiles};
    if (!row->rule) edit.mask = row->entry.mask;
    write(edit, row->entry.mask);
}

void RulesPanel::write(RuleEdit edit, const std::string& mask) {
    edit.for_all = for_all_->isChecked();
    wanted_mask_ = mask;
    succeeds(attempt([&] {
        const EncodedFile changed = require(edit_rule(*session().layer(), edit));
        std::string before = require(changed.file.read());
        overwritten_.push_back({require(save_encoded({changed})).front(), std::move(before), changed.bytes});
        take_back_->setEnabled(true);
        open_map()->poll_files();
    }));
}

void RulesPanel::take_back() {
    succeeds(attempt([&] {
        const Overwritten last = std::move(overwritten_.back());
        overwritten_.pop_back();
        require(save_encoded({{File::at(last.path), last.before, digest_of(last.after)}}));
        open_map()->poll_files();
    }));
    take_back_->setEnabled(!overwritten_.empty());
}

bool RulesPanel::point_out(const Place& place) {
    for (const Layer* layer : session().listed_layers()) {
        const std::vector<TerrainRules> listed = list_terrain_rules(*layer);
        if (listed.empty() || listed.front().file.display() != place.file) continue;
        session().choose_layer(layer_ = layer->id);
        toolbox().suit_brush();
        rebuild_now();
        // The last terrain to begin by that line holds it; one that comes before them all is a template that they copy.
        const auto after = std::ranges::upper_bound(terrains_, place.line, {}, &TerrainRules::line);
        chooser_->setCurrentIndex(std::max(static_cast<int>(after - terrains_.begin()) - 1, 0));
        show_terrain();
        const auto row = std::ranges::find(rows_, place.line, [](const Row& other) { return other.entry.line; });
        list_->setCurrentRow(row == rows_.end() ? 0 : static_cast<int>(row - rows_.begin()));
        return true;
    }
    return false;
}

}  // namespace tw::editor
