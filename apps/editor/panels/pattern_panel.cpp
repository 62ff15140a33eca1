#include "pattern_panel.hpp"

#include <set>

#include <QGridLayout>
#include <QPainter>
#include <QScrollBar>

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

}  // namespace

PatternPanel::PatternPanel() : hint_(hint_label()) {
    list_->setObjectName("pattern rules");
    list_->setIconSize({62, 30});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    subject_->setObjectName("pattern subject");
    subject_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    side_->addItems({"1 × 1", "3 × 3", "5 × 5", "7 × 7", "9 × 9"});
    pattern_->setObjectName("pattern");
    pattern_->setFixedSize(170, 150);
    sheet_->setObjectName("pattern sheet");
    for (QWidget* part : std::initializer_list<QWidget*>{list_, subject_, side_}) part->setFocusPolicy(Qt::NoFocus);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    buttons->addWidget(icon_button("add", "Add Rule", [this] { add_rule(); }));
    buttons->addWidget(icon_button("up", "Try Earlier", [this] { reorder(-1); }));
    buttons->addWidget(icon_button("down", "Try Later", [this] { reorder(1); }));
    buttons->addWidget(icon_button("note", "Rule Properties", [this] {
        session().choose({current() && current()->tileset ? current()->address : book_.holder});
    }));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(list_, 0, 0, 1, 2);
    grid->addWidget(pattern_, 1, 0, 3, 1);
    grid->addLayout(buttons, 1, 1);
    grid->addWidget(side_, 2, 1);
    grid->addWidget(subject_, 3, 1);
    grid->addWidget(sheet_, 4, 0, 1, 2);
    grid->addWidget(hint_, 5, 0, 1, 2);
    for (const int row : {0, 4}) grid->setRowStretch(row, 1);
    grid->setColumnStretch(1, 1);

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
    sheet_->paint_swatch = [this](QPainter& painter, int index, QRect box) {
        painter.fillRect(box, colors::paper);
        draw_fitted(painter, qt(current()->tileset->picture(index)), box);
        const auto has_it = [&](const std::vector<std::uint32_t>& choice) {
            return std::ranges::contains(choice, static_cast<std::uint32_t>(index));
        };
        if (std::ranges::any_of(current()->choices, has_it)) draw_chosen(painter, box);
    };
    sheet_->on_click = [this](int index, Qt::MouseButton /*button*/, QPointF /*within*/) {
        change(list_->currentRow(), [tile = static_cast<std::uint32_t>(index)](PatternRule& rule) {
            if (std::erase_if(rule.choices, [&](const auto& choice) { return std::ranges::contains(choice, tile); }) ==
                0)
                rule.choices.push_back({tile});
        });
    };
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
        auto* item = new QListWidgetItem(icon_of(rule), qt(rule.group + " " + rule.address.steps.back().key), list_);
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
    side_->setCurrentIndex(rule ? rule->side / 2 : -1);
    pattern_->set_layout(rule ? SwatchGrid::Layout{rule->side * rule->side, rule->side} : SwatchGrid::Layout{});
    sheet_->set_layout(
        tileset ? SwatchGrid::Layout{static_cast<int>(tileset->count()), tileset->cutting.columns, tileset->tile_size}
                : SwatchGrid::Layout{});
    hint_->setText(
        !rule ? "This layer has no rules yet."
        : !tileset
            ? "Its layer needs a tileset first: the ⓘ button leads there."
            : "Click a square for the value, or right-click for its absence. Click tiles to add or remove them.");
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

void PatternPanel::reorder(int steps) {
    if (current()) succeeds(session().edit("Move Rule", [&](Edit& edit) { return edit.reorder(wanted_, steps); }));
}

}  // namespace tw::editor
