#include "statement_list.hpp"

#include <QVBoxLayout>

#include "dialogs/dialogs.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

enum StatementButton { add_message, add_transfer, raise_it, lower_it, copy_it, paste_it, remove_it };

}  // namespace

StatementList::StatementList() {
    list_->setObjectName("commands");
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->setObjectName("message");
    text_->setFixedHeight(4 * fontMetrics().lineSpacing() + 12);
    text_->setTabChangesFocus(true);
    text_->installEventFilter(this);
    destination_->setObjectName("Choose Destination");
    destination_->setText("Choose Destination…");
    destination_->setFocusPolicy(Qt::NoFocus);
    buttons_ = {icon_button("message", "Add Message",
                            [this] {
                                insert("Add Message", {}, {.text = "Hello."});
                                text_->setFocus();
                                text_->selectAll();
                            }),
                icon_button("door", "Add Transfer",
                            [this] {
                                if (auto link = ask_destination(this, *open_map(), {}))
                                    insert("Add Transfer", {}, {.link = link});
                            }),
                icon_button("up", "Move Command Up", [this] { swap_with(true); }),
                icon_button("down", "Move Command Down", [this] { swap_with(false); }),
                icon_button("copy", "Copy Command",
                            [this] {
                                set_text();
                                clipboard_ = items_of(*current());
                                show_current();
                            }),
                icon_button("paste", "Paste Command", [this] { insert("Paste Command", clipboard_, {}); }),
                icon_button("remove", "Delete Command", [this] {
                    splice("Delete Command", current()->first, current()->count, [] { return List{}; });
                })};
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(hint_label("Commands"), 1);
    for (QToolButton* button : buttons_) row->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(list_);
    column->addWidget(text_);
    column->addWidget(destination_);
    list_->viewport()->installEventFilter(this);
    connect(list_, &QListWidget::currentRowChanged, this, [this] {
        if (current()) wanted_item_ = current()->first;
        show_current();
    });
    connect(destination_, &QToolButton::clicked, this, [this] { set_destination(); });
}

void StatementList::show_statements(Address address, std::string field, std::vector<Statement> statements) {
    if (address != address_) wanted_item_ = std::numeric_limits<std::size_t>::max();
    address_ = std::move(address);
    field_ = std::move(field);
    statements_ = std::move(statements);
    setVisible(!statements_.empty());
    const QSignalBlocker quiet(list_);
    list_->clear();
    for (const Statement& statement : statements_) {
        const bool is_ending = statement.role == Statement::Role::ending;
        auto* item = new QListWidgetItem(
            QString(statement.depth * 4, ' ') + (is_ending ? "·" : qt(statement.caption).simplified()), list_);
        item->setToolTip(is_ending ? "New commands go here" : plain_tip(qt(statement.caption)));
        if (statement.role != Statement::Role::whole) item->setForeground(colors::faint);
        if (statement.first <= wanted_item_) list_->setCurrentItem(item);
    }
    if (list_->count() > 0) list_->setFixedHeight(std::min(list_->count(), 9) * list_->sizeHintForRow(0) + 6);
    show_current();
}

const Statement* StatementList::current() const {
    const int row = list_->currentRow();
    return row >= 0 && row < std::ssize(statements_) ? &statements_[row] : nullptr;
}

List StatementList::items_of(const Statement& statement) const {
    const List all = items();
    return {std::from_range, std::span(all).subspan(statement.first, statement.count)};
}

const Statement* StatementList::neighbour(bool upward) const {
    const Statement* own = current();
    if (!own || own->role != Statement::Role::whole) return nullptr;
    for (const Statement& other : statements_)
        if (other.role == Statement::Role::whole && other.depth == own->depth &&
            (upward ? other.first + other.count == own->first : own->first + own->count == other.first))
            return &other;
    return nullptr;
}

void StatementList::show_current() {
    const Statement* own = current();
    const bool is_whole = own && own->role == Statement::Role::whole;
    const bool takes_more = own && own->role != Statement::Role::part;
    for (const int button : {add_message, add_transfer}) buttons_[button]->setEnabled(takes_more);
    for (const int button : {copy_it, remove_it}) buttons_[button]->setEnabled(is_whole);
    buttons_[raise_it]->setEnabled(neighbour(true));
    buttons_[lower_it]->setEnabled(neighbour(false));
    buttons_[paste_it]->setEnabled(takes_more && !clipboard_.empty());
    if (const QString text = own ? qt(own->text.value_or("")) : QString(); text != text_->toPlainText())
        text_->setPlainText(text);
    text_->document()->setModified(false);
    text_->setVisible(own && own->text);
    destination_->setVisible(own && own->link);
}

void StatementList::splice(const std::string& name, std::size_t first, std::size_t count,
                           const std::function<List()>& make) {
    wanted_item_ = first;
    succeeds(session().revise(name, [&](Edit& edit, Draft& /*draft*/) {
        List all = items();
        const auto start = all.begin() + static_cast<std::ptrdiff_t>(first);
        all.insert_range(all.erase(start, start + static_cast<std::ptrdiff_t>(count)), make());
        require(edit.set(address_, field_, std::move(all)));
    }));
    show_statements(address_, field_, schema().statements(session().records(), address_, field_));
}

void StatementList::insert(const std::string& name, const List& copied, Statement wanted) {
    set_text();
    wanted.depth = current()->depth;
    const bool is_whole = current()->role == Statement::Role::whole;
    splice(name, current()->first + (is_whole ? current()->count : 0), 0,
           [&] { return schema().restate(copied, wanted); });
}

void StatementList::swap_with(bool upward) {
    set_text();
    const Statement upper = upward ? *neighbour(true) : *current();
    const Statement lower = upward ? *current() : *neighbour(false);
    splice("Move Command", upper.first, upper.count + lower.count, [&] {
        List both = items_of(lower);
        both.append_range(items_of(upper));
        wanted_item_ += upward ? 0 : lower.count;
        return both;
    });
}

void StatementList::set_destination() {
    Statement wanted = *current();
    wanted.link = ask_destination(this, *open_map(), wanted.link);
    if (wanted.link)
        splice("Change Transfer", wanted.first, wanted.count,
               [&] { return schema().restate(items_of(wanted), wanted); });
}

void StatementList::set_text() {
    if (!open_map() || !current() || !current()->text || !text_->document()->isModified()) return;
    text_->document()->setModified(false);
    Statement wanted = *current();
    wanted.text = text_->toPlainText().toStdString();
    splice("Change Message", wanted.first, wanted.count, [&] { return schema().restate(items_of(wanted), wanted); });
}

bool StatementList::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == (watched == text_ ? QEvent::FocusOut : QEvent::MouseButtonPress)) set_text();
    return false;
}

}  // namespace tw::editor
