#pragma once

#include <QListWidget>
#include <QPlainTextEdit>
#include <QToolButton>

#include <tilewright/world/statement.hpp>

#include "maps/open_map.hpp"

namespace tw::editor {

/// A field of the chosen record that is a list of commands.
class StatementList final : public Panel {
public:
    StatementList();

    /// Hides itself if there are none.
    void show_statements(Address address, std::string field, std::vector<Statement> statements);

protected:
    void refresh(Changes /*changes*/) override {}
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Statement* current() const;
    const Schema& schema() const { return session().records().schema(address_); }
    List items() const { return *session().records().at(address_)[field_].get<List>(); }
    List items_of(const Statement& statement) const;
    const Statement* neighbour(bool upward) const;
    void show_current();
    /// Puts what `make` gives, which may refuse, in place of `count` items.
    void splice(const std::string& name, std::size_t first, std::size_t count, const std::function<List()>& make);
    void insert(const std::string& name, const List& copied, Statement wanted);
    void swap_with(bool upward);
    void set_destination();
    void set_text();

    QListWidget* list_ = new QListWidget;
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QToolButton* destination_ = new QToolButton;
    QList<QToolButton*> buttons_;
    Address address_;
    std::string field_;
    std::vector<Statement> statements_;
    std::size_t wanted_item_ = 0;
    List clipboard_;
};

}  // namespace tw::editor
