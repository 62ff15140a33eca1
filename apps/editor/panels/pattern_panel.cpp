#include "pattern_panel.hpp"

#include <set>

#include <QFileDialog>
#include <QGridLayout>
#include <QPainter>
#include <QScrollBar>

#include <tilewright/world/shapes.hpp>

#include "parts/look.hpp"

namespace tw::editor {

namespace {

/// About the same middle.
void resize_pattern(PatternRule& rule, int side) {
    std::vector<int> cells(static_cast<std::size_t>(side) * side);
    const int shift = (side - rule.side) / 2;
    for (int i = 0; i < std::ssize(rule.cells); ++i)
        if (const Cell cell{i % rule.side + shift, i / rule.side + shift}; CellRect{0, 0, side, side}.contains(cell))
            cells[cell.y * side + cell.x] = rule.cells[i];
    rule.side = side;
    rule.cells = std::move(cells);
}

/// Several tiles become a stamp. One is added by itself, or else takes away the choices that have it.
void toggle_choice(PatternRule& rule, const std::vector<std::uint32_t>& tiles) {
    const auto is_it = [&](const std::vector<std::uint32_t>& choice) {
        return tiles.size() == 1 ? std::ranges::contains(choice, tiles.front()) : choice == tiles;
    };
    if (std::erase_if(rule.choices, is_it) > 0) return;
    rule.choices.push_back(tiles);
    rule.is_stamp = rule.is_stamp || tiles.size() > 1;
}

/// Adds the tiles to the last choice, or takes them out of it.
void reshape_stamp(PatternRule& rule, const std::vector<std::uint32_t>& tiles) {
    std::vector<std::uint32_t>& stamp = rule.choices.empty() ? rule.choices.emplace_back() : rule.choices.back();
    for (const std::uint32_t tile : tiles)
        if (std::erase(stamp, tile) == 0) stamp.push_back(tile);
    rule.is_stamp = rule.is_stamp || stamp.size() > 1;
    if (stamp.empty()) rule.choices.pop_back();
}

}  // namespace

PatternPanel::PatternPanel() : hint_(hint_label()) {
    list_->setObjectName("pattern rules");
    list_->setIconSize({62, 30});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    subject_->setObjectName("pattern subject");
    subject_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    side_->addItems({"1 × 1", "3 × 3", "5 × 5", "7 × 7", "9 × 9"});
    pattern_->setObjectName("pattern");
    pattern_->setFixedSize(150, 136);
    sheet_->setObjectName("pattern sheet");
    for (QWidget* part : std::initializer_list<QWidget*>{list_, subject_, side_}) part->setFocusPolicy(Qt::NoFocus);

    choose_sheet_->setObjectName("Choose Sheet");
    choose_sheet_->setFocusPolicy(Qt::NoFocus);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    QToolButton* add = icon_button("add", "Add Rule", [this] { add_rule(); });
    add->setText("Add Rule");
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons->addWidget(add);
    buttons->addStretch(1);
    buttons->addWidget(icon_button("up", "Try Earlier", [this] { reorder(-1); }));
    buttons->addWidget(icon_button("down", "Try Later", [this] { reorder(1); }));
    buttons->addWidget(icon_button("note", "Rule Properties", [this] {
        session().choose({current() && current()->tileset ? current()->address : book_.holder});
    }));
    auto* grid = new QGridLayout(editor_);
    grid->setContentsMargins({});
    grid->addWidget(pattern_, 0, 0, 5, 1);
    grid->addWidget(hint_label("Size"), 0, 1);
    grid->addWidget(side_, 1, 1);
    grid->addWidget(hint_label("Test for"), 2, 1);
    grid->addWidget(subject_, 3, 1);
    grid->addWidget(choose_sheet_, 5, 0, 1, 2);
    grid->addWidget(sheet_, 6, 0, 1, 2);
    grid->setRowStretch(6, 1);
    grid->setColumnStretch(1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(buttons);
    column->addWidget(list_, 2);
    column->addWidget(editor_, 5);
    column->addWidget(hint_);

    connect(choose_sheet_, &QPushButton::clicked, this, [this] { choose_sheet(); });
    connect(list_, &QListWidget::currentRowChanged, this, [this] { show_current(); });
    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        change(list_->row(item), [&](PatternRule& rule) { rule.is_active = item->checkState() == Qt::Checked; });
    });
    connect(side_, &QComboBox::activated, this, [this](int index) {
        change(list_->currentRow(), [&](PatternRule& rule) { resize_pattern(rule, 2 * index + 1); });
    });
    pattern_->paint_swatch = [this](QPainter& painter, int index, QRect box) {
        paint_test(painter, current()->cells[index], box);
    };
    pattern_->on_click = [this](int index, Qt::MouseButton button, QPointF /*within*/) {
        const int test = book_.subjects[subject_->currentIndex()].value * (button == Qt::RightButton ? -1 : 1);
        change(list_->currentRow(),
               [&](PatternRule& rule) { rule.cells[index] = rule.cells[index] == test ? 0 : test; });
    };
    sheet_->paint_swatch = [this](QPainter& painter, int index, QRect box) { paint_tile(painter, index, box); };
    sheet_->on_click = [this](int index, Qt::MouseButton /*button*/, QPointF /*within*/) {
        spanned_ = CellRect::at(sheet_->cell_of(index), {1, 1});
    };
    sheet_->on_span = [this](CellRect block) {
        spanned_ = block;
        sheet_->viewport()->update();
    };
    sheet_->on_release = [this](Qt::KeyboardModifiers held) {
        std::vector<std::uint32_t> tiles;
        for (const Cell cell : rectangle_cells(std::exchange(spanned_, {})))
            if (const int tile = cell.y * sheet_->columns() + cell.x; current()->tileset->has(tile))
                tiles.push_back(tile);
        if (tiles.empty()) return;
        change(list_->currentRow(), [&](PatternRule& rule) {
            held.testFlag(Qt::ShiftModifier) ? reshape_stamp(rule, tiles) : toggle_choice(rule, tiles);
        });
    };
}

void PatternPanel::paint_tile(QPainter& painter, int index, QRect box) const {
    painter.fillRect(box, colors::paper);
    draw_fitted(painter, qt(current()->tileset->picture(index)), box);
    if (spanned_.contains(sheet_->cell_of(index))) painter.fillRect(box, QColor(255, 255, 255, 70));
    // Each choice has one frame around all of its tiles.
    for (const std::vector<std::uint32_t>& choice : current()->choices) {
        const auto has = [&](Cell way) {
            const Cell cell = sheet_->cell_of(index) + way;
            return cell.x >= 0 && cell.x < sheet_->columns() &&
                   std::ranges::contains(choice, static_cast<std::uint32_t>(cell.y * sheet_->columns() + cell.x));
        };
        if (!has({})) continue;
        const auto beyond = [&](Cell way) { return has(way) ? 4 * (way.x + way.y) : 0; };
        painter.save();
        painter.setClipRect(box);
        draw_chosen(painter, box.adjusted(beyond({-1, 0}), beyond({0, -1}), beyond({1, 0}), beyond({0, 1})));
        painter.restore();
    }
}

const PatternRule* PatternPanel::current() const {
    const int row = list_->currentRow();
    return row >= 0 && row < std::ssize(book_.rules) ? &book_.rules[row] : nullptr;
}

void PatternPanel::paint_test(QPainter& painter, int test, QRect box) const {
    box.adjust(0, 0, -1, -1);
    const auto subject = std::ranges::find(book_.subjects, std::abs(test), &PatternBook::Subject::value);
    const QColor color = subject == book_.subjects.end() ? colors::faint : qt(subject->color);
    painter.fillRect(box, test > 0 ? color : QColor(0x4a, 0x4f, 0x5c));
    if (test >= 0) return;
    painter.fillRect(box.adjusted(box.width() / 5, box.height() / 5, -box.width() / 5, -box.height() / 5), color);
    painter.setPen(QPen(colors::error, std::max(1, box.width() / 10)));
    painter.drawLine(box.topLeft(), box.bottomRight());
    painter.drawLine(box.topRight(), box.bottomLeft());
}

QIcon PatternPanel::icon_of(const PatternRule& rule) const {
    QPixmap picture(124, 60);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    const int step = 60 / rule.side;
    for (int i = 0; i < std::ssize(rule.cells); ++i)
        paint_test(painter, rule.cells[i], {i % rule.side * step, i / rule.side * step, step, step});
    if (rule.tileset && !rule.choices.empty() && !rule.choices.front().empty())
        draw_fitted(painter, qt(rule.tileset->picture(rule.choices.front().front())), {64, 0, 60, 60});
    painter.end();
    return picture;
}

bool PatternPanel::fill() {
    std::optional<PatternBook> found =
        session().layer() ? pattern_book(session().document(), *session().layer()) : std::nullopt;
    const QSignalBlocker quiet(list_);
    const int scrolled = list_->verticalScrollBar()->value();
    const int subject = subject_->currentIndex();
    book_ = found.value_or(PatternBook{});
    list_->clear();
    subject_->clear();
    for (const PatternBook::Subject& listed : book_.subjects)
        subject_->addItem(swatch_icon(listed.color), qt(listed.name));
    subject_->setCurrentIndex(std::min(std::max(subject, 0), subject_->count() - 1));
    for (const PatternRule& rule : book_.rules) {
        auto* item = new QListWidgetItem(
            icon_of(rule), qt(rule.group + " " + rule.address.steps.back().key + (rule.is_active ? "" : " (off)")),
            list_);
        item->setCheckState(rule.is_active ? Qt::Checked : Qt::Unchecked);
        if (rule.address == wanted_ || list_->count() == 1) list_->setCurrentItem(item);
    }
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    show_current();
    return found.has_value();
}

void PatternPanel::show_current() {
    const PatternRule* rule = current();
    const Tileset* tileset = rule ? rule->tileset.get() : nullptr;
    if (rule) wanted_ = rule->address;
    editor_->setVisible(rule != nullptr);
    choose_sheet_->setVisible(!tileset);
    side_->setCurrentIndex(rule ? rule->side / 2 : -1);
    pattern_->set_layout(rule ? SwatchGrid::Layout{rule->side * rule->side, rule->side, {1, 1}} : SwatchGrid::Layout{});
    sheet_->set_layout(
        tileset ? SwatchGrid::Layout{static_cast<int>(tileset->count()), tileset->cutting.columns, tileset->tile_size}
                : SwatchGrid::Layout{});
    hint_->setText(!rule      ? "This layer has no rules yet."
                   : !tileset ? "The layer has no tiles yet. Choose a sheet, or one of the project's tilesets with ⓘ."
                              : "Click a square for the value; right-click for its absence. Click tiles to choose "
                                "them, drag for a stamp, "
                                "and Shift-click to reshape it.");
}

void PatternPanel::show_winners() {
    if (!open_map() || !isVisible() || !toolbox().aim() || !session().layer() || !session().layer()->cells()) return;
    const Layer& layer = *session().layer();
    std::set<std::string> winners;
    for (const Value& verdict : rules_of(*layer.cells()).verdicts(session().map(), layer, toolbox().aim()->cell))
        for (const Value& winner : *tw::find(*verdict.get<Properties>(), "winners")->get<List>())
            winners.insert(spelled(*tw::find(*winner.get<Properties>(), "rule")));
    const QSignalBlocker quiet(list_);
    for (int row = list_->count(); row-- > 0;) {
        const bool wins = winners.contains(book_.rules[row].address.steps.back().key);
        list_->item(row)->setForeground(wins ? colors::warning : colors::text);
        if (wins) list_->scrollToItem(list_->item(row));
    }
}

void PatternPanel::change(int row, const std::function<void(PatternRule&)>& work) {
    if (row < 0) return;
    PatternRule rule = book_.rules[row];
    work(rule);
    succeeds(session().edit("Change Rule", [&](Edit& edit) { return change_pattern_rule(edit, rule); }));
}

void PatternPanel::add_rule() {
    const std::optional<Address> near = current() ? std::optional(current()->address) : std::nullopt;
    succeeds(session().edit("Add Rule", [&](Edit& edit) {
        return add_pattern_rule(edit, book_, near).transform([this](const Address& added) { wanted_ = added; });
    }));
}

void PatternPanel::choose_sheet() {
    const PatternRule rule = *current();
    const QString path = QFileDialog::getOpenFileName(this, "Choose Sheet", path_of(session().file().parent()),
                                                      "Pictures (*.png *.jpg *.ase *.aseprite)");
    if (!path.isEmpty())
        succeeds(session().edit("Add Tileset",
                                [&](Edit& edit) { return give_pattern_sheet(edit, rule, path.toStdString()); }));
}

void PatternPanel::reorder(int steps) {
    if (current()) succeeds(session().edit("Move Rule", [&](Edit& edit) { return edit.reorder(wanted_, steps); }));
}

}  // namespace tw::editor
