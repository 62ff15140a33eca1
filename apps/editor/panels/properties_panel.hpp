#pragma once

#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QToolButton>

#include "field_editor.hpp"
#include "statement_list.hpp"

namespace tw::editor {

/// The fields of the chosen records, and a way through all the others: into what a record holds, and back out.
class PropertiesPanel final : public Panel {
public:
    PropertiesPanel();
    QSize sizeHint() const override { return {300, 340}; }

    /// Hands on what is being typed, before anything else is chosen or done.
    void finish_typing() const;
    /// Starts on the record's name.
    void focus_first();

protected:
    void refresh(Changes changes) override;
    void rebuild() override;

private:
    /// With none chosen, the current room or else the map.
    std::vector<Address> subjects() const;
    void show_heading();
    void show_fields(std::vector<SharedField> fields);
    void show_children();
    void add_row(const SharedField& field);
    void change(const std::string& name, const std::function<Result<Address>(Edit&, const Address&)>& work,
                std::string_view gesture = {});
    void choose(Address address);

    // properties_commands.cpp
    void add_property();
    void offer_children();
    void add_child(const Offer& offer, bool asks_type);
    void reorder(int steps);
    void duplicate();
    void remove();

    QLabel* title_ = new QLabel;
    QToolButton* back_;
    QList<QToolButton*> arranging_;
    QToolButton* add_child_;
    QToolButton* add_property_;
    QLabel* children_title_;
    QListWidget* children_ = new QListWidget;
    StatementList* statements_ = new StatementList;
    QFormLayout* rows_ = new QFormLayout;
    std::vector<FieldEditor*> editors_;
    std::vector<Address> shown_;
    std::vector<Address> listed_;
    std::optional<Address> came_from_;  ///< The record that led into another file.
};

}  // namespace tw::editor
