#include "properties_panel.hpp"

#include <ranges>

#include <QApplication>
#include <QScrollArea>

#include "parts/look.hpp"

namespace tw::editor {

PropertiesPanel::PropertiesPanel()
    : back_(icon_button(
          "back", "Go to What Holds It",
          [this] { choose(shown_.front().is_root() ? came_from_.value_or(Address{}) : shown_.front().parent()); })),
      arranging_{icon_button("up", "Move Earlier", [this] { reorder(-1); }),
                 icon_button("down", "Move Later", [this] { reorder(1); }),
                 icon_button("copy", "Make a Copy", [this] { duplicate(); }),
                 icon_button("remove", "Remove It", [this] { remove(); })},
      add_child_(icon_button("add", "Add to It", [this] { offer_children(); })),
      add_property_(icon_button("add", "Add Property", [this] { add_property(); })),
      children_title_(hint_label("Contains")) {
    title_->setObjectName("record");
    title_->setTextFormat(Qt::PlainText);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QFont bold = font();
    bold.setBold(true);
    title_->setFont(bold);
    add_property_->setText("Add Property…");
    add_property_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    children_->setObjectName("children");
    children_->setFocusPolicy(Qt::NoFocus);
    children_->setUniformItemSizes(true);
    children_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    children_->viewport()->setCursor(Qt::PointingHandCursor);
    statements_->on_failure = [this](const Finding& finding) { on_failure(finding); };
    rows_->setVerticalSpacing(2);
    rows_->setHorizontalSpacing(6);
    rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);

    auto* heading = new QHBoxLayout;
    heading->setSpacing(0);
    heading->addWidget(back_);
    heading->addWidget(title_, 1);
    for (QToolButton* button : arranging_) heading->addWidget(button);
    auto* holds = new QHBoxLayout;
    holds->addWidget(children_title_, 1);
    holds->addWidget(add_child_);
    auto* body = new QWidget;
    auto* inner = new QVBoxLayout(body);
    inner->setContentsMargins(6, 0, 2, 4);
    inner->setSpacing(3);
    inner->addLayout(holds);
    inner->addWidget(children_);
    inner->addWidget(statements_);
    inner->addLayout(rows_);
    inner->addWidget(add_property_);
    inner->addStretch(1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(body);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(heading);
    column->addWidget(scroller, 1);
    connect(children_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (children_->row(item) >= std::ssize(listed_)) return;
        const Address child = listed_[children_->row(item)];
        if (child.file != shown_.front().file) came_from_ = shown_.front();
        choose(child);
    });
}

void PropertiesPanel::finish_typing() const {
    if (isAncestorOf(QApplication::focusWidget())) window()->findChild<QWidget*>("canvas")->setFocus();
}

void PropertiesPanel::focus_first() {
    if (open_map()) rebuild_now();
    if (auto* line = editors_.empty() ? nullptr : editors_.front()->findChild<QLineEdit*>()) {
        line->setFocus();
        line->selectAll();
    }
}

void PropertiesPanel::choose(Address address) {
    finish_typing();
    session().choose({std::move(address)});
}

std::vector<Address> PropertiesPanel::subjects() const {
    if (!session().chosen().empty()) return session().chosen();
    return {toolbox().rooms().record().value_or(Address{})};
}

void PropertiesPanel::refresh(Changes changes) {
    statements_->show_map(open_map(), changes);
    if (changes.sources) came_from_.reset();
    rebuild_when_seen(changes.steps || changes.choice);
}

void PropertiesPanel::rebuild() {
    shown_ = subjects();
    const Draft& records = session().records();
    std::vector<SharedField> fields = shared_fields(records, shown_);
    std::vector<Statement> commands;
    const auto script = std::ranges::find_if(fields, [&](const SharedField& field) {
        if (field.spec.type == FieldSpec::Type::tree)
            commands = records.schema(shown_.front()).statements(records, shown_.front(), field.spec.name);
        return !commands.empty();
    });
    const bool has_script = script != fields.end();
    statements_->show_statements(shown_.front(), has_script ? script->spec.name : "",
                                 shown_.size() == 1 ? std::move(commands) : std::vector<Statement>{});
    if (has_script) fields.erase(script);
    show_heading();
    show_children();
    show_fields(std::move(fields));
}

void PropertiesPanel::show_heading() {
    const Draft& records = session().records();
    const Address& first = shown_.front();
    const Schema& schema = records.schema(first);
    const Kind& kind = records.at(first).kind();
    const std::optional<Address> owner = first.is_root() ? std::nullopt : first.parent().enclosing(Part::object);
    title_->setText(qt(shown_.size() > 1 ? counted(shown_.size(), "object")
                       : owner           ? caption_of(records, first) + " of " + caption_of(records, *owner)
                                         : caption_of(records, first)));
    title_->setToolTip(plain_tip(qt(where_is(records, first))));
    back_->setEnabled(first != Address{});
    const bool is_movable = !first.is_root() && schema.takes(records, first.parent(), kind);
    for (QToolButton* button : arranging_) button->setVisible(is_movable);
    for (QToolButton* button : arranging_.first(2))
        button->setVisible(is_movable && kind.is_ordered && shown_.size() == 1);
    add_property_->setVisible(
        !schema.shorthands(records.at(first)).empty() ||
        attempt([&] { return schema.new_field(records, first, {"new", ""}).has_value(); }).value_or(false));
}

void PropertiesPanel::show_children() {
    constexpr std::size_t most_listed = 500;
    const Draft& records = session().records();
    const Address& own = shown_.front();
    const Schema& schema = records.schema(own);
    children_->clear();
    listed_.clear();
    if (const auto file = shown_.size() == 1 ? schema.linked_file(records, own) : std::nullopt)
        if (const Result<Address> root = records.open(*file)) {
            listed_.push_back(*root);
            children_->addItem(new QListWidgetItem(icon("open", colors::faint), qt(file->name())));
        }
    // Cells are painted, and objects and their points are picked on the canvas.
    const auto is_drawn = [](const Kind& kind) { return kind.part == Part::object || kind.part == Part::point; };
    std::vector<const Record*> held;
    for (const Record& child : records.at(own).children())
        if (shown_.size() == 1 && !is_drawn(child.kind()) && (!child.kind().has_cells || child.fields().size() > 1))
            held.push_back(&child);
    std::ranges::stable_partition(held, [](const Record* child) { return child->kind().part != Part::room; });
    for (const Record* child : held | std::views::take(most_listed))
        children_->addItem(qt(caption_of(records, listed_.emplace_back(own / *child))));
    if (held.size() > most_listed)
        (new QListWidgetItem(QString("and %1 more").arg(held.size() - most_listed), children_))->setFlags({});
    if (children_->count() > 0)
        children_->setFixedHeight(std::min(children_->count(), 6) * children_->sizeHintForRow(0) + 6);
    const bool takes_more =
        shown_.size() == 1 &&
        std::ranges::any_of(schema.offers(records, own), [&](const Offer& offer) { return !is_drawn(*offer.kind); });
    children_->setVisible(children_->count() > 0);
    children_title_->setVisible(children_->count() > 0 || takes_more);
    add_child_->setVisible(takes_more);
}

void PropertiesPanel::add_row(const SharedField& field) {
    const FieldSpec& spec = field.spec;
    auto* editor = editors_.emplace_back(new FieldEditor(spec, QFileInfo(path_of(session().file())).dir()));
    const std::string step = "Set " + spec.title();
    const std::string name = spec.name;
    editor->on_value = [this, step, name](const Value& value) {
        // The steps of a number's arrows become one.
        change(
            step, [&](Edit& edit, const Address& at) { return edit.set(at, name, value); },
            value.number() ? name + std::to_string(shown_.front().hash() + shown_.size()) : "");
    };
    editor->on_text = [this, step, name](const std::string& text) {
        change(step, [&](Edit& edit, const Address& at) { return edit.assign(at, name, text); });
    };
    editor->on_reset = [this, name, title = spec.title()] {
        change("Reset " + title,
               [&](Edit& edit, const Address& at) { return edit.unset(at, name).transform([&] { return at; }); });
    };
    editor->on_pick = [this, step, name] {
        toolbox().choose_tool(Tool::objects);
        toolbox().objects().on_pick = [this, step, name](const Address& target) {
            change(step, [&](Edit& edit, const Address& at) { return edit.assign(at, name, target.steps.back().key); });
        };
    };
    const QString words = qt(spec.title().substr(field.group().empty() ? 0 : field.group().size() + 1));
    auto* label = new QLabel(fontMetrics().elidedText(words, Qt::ElideMiddle, editor->is_wide() ? 260 : 140));
    label->setTextFormat(Qt::PlainText);
    label->setToolTip(plain_tip(qt(spec.title())));
    if (editor->is_wide()) rows_->addRow(label);
    editor->is_wide() ? rows_->addRow(editor) : rows_->addRow(label, editor);
}

/// The controls stay while they can, and so does the one that has the keys.
void PropertiesPanel::show_fields(std::vector<SharedField> fields) {
    const auto suits = [](const FieldEditor* editor, const SharedField& field) { return editor->suits(field.spec); };
    if (!std::ranges::equal(editors_, fields, suits)) {
        // One that loses the keys by going must not tell of that.
        for (FieldEditor* editor : std::exchange(editors_, {})) {
            editor->on_text = [](const std::string& /*text*/) {};
            editor->on_value = [](const Value& /*value*/) {};
        }
        finish_typing();
        while (rows_->rowCount() > 0) {
            const QFormLayout::TakeRowResult row = rows_->takeRow(0);
            for (QLayoutItem* taken : {row.labelItem, row.fieldItem})
                if (const std::unique_ptr<QLayoutItem> item(taken); item) {
                    QWidget* widget = item->widget();
                    widget->setParent(nullptr);
                    widget->deleteLater();
                }
        }
        for (std::string group; const SharedField& field : fields) {
            if (std::exchange(group, field.group()) != field.group()) {
                QLabel* heading = hint_label(qt(group));
                heading->setContentsMargins(0, 8, 0, 0);
                heading->setForegroundRole(QPalette::Link);
                rows_->addRow(heading);
            }
            add_row(field);
        }
    }
    for (const auto& [editor, field] : std::views::zip(editors_, fields)) editor->show_field(field);
}

void PropertiesPanel::change(const std::string& name, const std::function<Result<Address>(Edit&, const Address&)>& work,
                             std::string_view gesture) {
    if (!open_map() || !std::ranges::all_of(shown_, [this](const Address& at) { return session().records().find(at); }))
        return;
    toolbox().release();
    session().choose(shown_);
    succeeds(change_chosen(session(), name, work, gesture));
    shown_ = subjects();
    session().note(&Changes::choice);
}

}  // namespace tw::editor
