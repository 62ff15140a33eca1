#pragma once

#include <functional>

#include <QComboBox>
#include <QDialog>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace tw::editor {

/// A dialog of labelled fields, which go by their labels.
class Form final : public QDialog {
public:
    Form(QWidget* parent, const QString& title);

    template <class Field>
    Field* add(const QString& label, Field* field) {
        field->setObjectName(label);
        rows_->addRow(label + ":", field);
        return field;
    }
    template <class Wide>
    Wide* add_wide(Wide* part) {
        rows_->addRow(part);
        return part;
    }
    QComboBox* choice(const QString& label, const QStringList& choices);
    QSpinBox* number(const QString& label, int value, int least, int most, const QString& unit = {});
    QLineEdit* path(const QString& label, const QString& value, const QString& filter, QFileDialog::AcceptMode mode);
    QLabel* note(const QString& text);
    void show_row(QWidget* field, bool is_shown);

    /// Stays open until `finish`, which may refuse, gives true.
    bool ask(const QString& verb, const std::function<bool()>& finish = [] { return true; });
    bool may_write(const QString& file);

private:
    QFormLayout* rows_;
};

}  // namespace tw::editor
