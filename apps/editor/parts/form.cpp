#include "form.hpp"

#include <QDialogButtonBox>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>

#include "look.hpp"

namespace tw::editor {

namespace {

constexpr int form_width = 440;

/// A form that has hidden rows squashes another if the height of any follows its width.
class NoteLabel final : public QLabel {
public:
    using QLabel::QLabel;
    bool hasHeightForWidth() const override { return false; }
    QSize sizeHint() const override { return {form_width, heightForWidth(form_width)}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

}  // namespace

Form::Form(QWidget* parent, const QString& title) : QDialog(parent), rows_(new QFormLayout(this)) {
    setWindowTitle(title);
    rows_->setVerticalSpacing(8);
    rows_->setSizeConstraint(QLayout::SetFixedSize);  // It follows its rows as they come and go.
}

QComboBox* Form::choice(const QString& label, const QStringList& choices) {
    auto* box = add(label, new QComboBox);
    box->addItems(choices);
    return box;
}

QSpinBox* Form::number(const QString& label, int value, int least, int most, const QString& unit) {
    auto* box = add(label, new QSpinBox);
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(unit);
    return box;
}

QLineEdit* Form::path(const QString& label, const QString& value, const QString& filter, QFileDialog::AcceptMode mode) {
    auto* line = new QLineEdit(QDir::toNativeSeparators(value));
    line->setObjectName(label);
    auto* browse = new QPushButton("Browse…");
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this, line, filter, mode] {
        const QString chosen = mode == QFileDialog::AcceptOpen
                                   ? QFileDialog::getOpenFileName(this, {}, line->text(), filter)
                                   : QFileDialog::getSaveFileName(this, {}, line->text(), filter, nullptr,
                                                                  QFileDialog::DontConfirmOverwrite);
        if (!chosen.isEmpty()) line->setText(QDir::toNativeSeparators(chosen));
    });
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins({});
    row->addWidget(line);
    row->addWidget(browse);
    rows_->addRow(label + ":", both);
    return line;
}

QLabel* Form::note(const QString& text) {
    auto* label = new NoteLabel(text);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return add_wide(label);
}

void Form::show_row(QWidget* field, bool is_shown) {
    rows_->setRowVisible(field->parentWidget() == this ? field : field->parentWidget(), is_shown);
}

bool Form::ask(const QString& verb, const std::function<bool()>& finish) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    for (QAbstractButton* button : buttons->buttons()) button->setIcon({});
    buttons->setMinimumWidth(form_width);
    rows_->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [&] {
        const Result<bool> done = attempt(finish);
        if (!done) QMessageBox::warning(this, windowTitle(), qt(done.error()));
        if (done.value_or(false)) accept();
    });
    return exec() == QDialog::Accepted;
}

bool Form::may_write(const QString& file) {
    if (file.isEmpty()) refuse("usage", {}, "Name a file to write");
    return !QFileInfo::exists(file) ||
           QMessageBox::question(this, windowTitle(), QFileInfo(file).fileName() + " already exists. Replace it?",
                                 QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
}

}  // namespace tw::editor
