#include "field_editor.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QKeyEvent>
#include <QPlainTextEdit>

#include "parts/look.hpp"

namespace tw::editor {

namespace {

using FieldType = FieldSpec::Type;

constexpr const char* several = "(differs)";

/// With no trailing zeros, and a point in any language, as the files have it.
class NumberBox final : public QDoubleSpinBox {
public:
    NumberBox() { setLocale(QLocale::c()); }
    QString textFromValue(double number) const override {
        return is_blank ? QString() : qt(spelled(plain_number(number)));
    }
    QSize minimumSizeHint() const override { return {50, QDoubleSpinBox::minimumSizeHint().height()}; }
    void show_blank(bool blank) {
        is_blank = blank;
        lineEdit()->setPlaceholderText(several);
        lineEdit()->setText(textFromValue(value()));
    }

    bool is_blank = false;
};

QString text_of(const Value& value) { return value.is_null() ? QString() : qt(spelled(value)); }

}  // namespace

FieldEditor::FieldEditor(const FieldSpec& spec, const QDir& folder) : spec_(spec), folder_(folder) {
    row_->setContentsMargins({});
    row_->setSpacing(0);
    if (spec.is_read_only)
        make_line();
    else if (!spec.choices.empty())
        make_choice();
    else if (spec.type == FieldType::flag)
        make_switch();
    else if (spec.type == FieldType::whole || spec.type == FieldType::real)
        make_number();
    else
        spec.has_lines ? make_lines() : make_line();
    reset_ = icon_button("close", "Reset " + qt(spec.title()), [this] { on_reset(); });
    reset_->setToolTip(spec.inherited.is_null() ? "Remove" : "Go back to what it inherits");
    reset_->setFixedWidth(18);
    QSizePolicy keeps_room = reset_->sizePolicy();
    keeps_room.setRetainSizeWhenHidden(true);
    reset_->setSizePolicy(keeps_room);
    row_->addWidget(reset_, 0, Qt::AlignTop);
}

bool FieldEditor::suits(const FieldSpec& spec) const {
    const auto form = [](const FieldSpec& field) {
        return std::tie(field.name, field.type, field.is_open, field.is_read_only, field.has_lines, field.least,
                        field.most);
    };
    return form(spec) == form(spec_) &&
           std::ranges::equal(spec.choices, spec_.choices, {}, &FieldSpec::Choice::value, &FieldSpec::Choice::value);
}

void FieldEditor::adopt(QWidget* control) {
    control_ = control;
    control->setObjectName("field " + qt(spec_.title()));
    control->setFocusPolicy(Qt::StrongFocus);
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    control->installEventFilter(this);
    row_->addWidget(control, 1);
}

void FieldEditor::offer_text(const QString& text) {
    if (std::exchange(shown_text_, text) != text) on_text(text.toStdString());
}

void FieldEditor::make_switch() {
    auto* box = new QCheckBox;
    adopt(box);
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this, [this, box] { on_value(box->checkState() != Qt::Unchecked); });
    show_value_ = [box](const std::optional<Value>& value) {
        box->setCheckState(!value ? Qt::PartiallyChecked : *value == Value(true) ? Qt::Checked : Qt::Unchecked);
        if (value) box->setTristate(false);
    };
}

void FieldEditor::make_choice() {
    auto* box = new QComboBox;
    adopt(box);
    for (const FieldSpec::Choice& choice : spec_.choices)
        box->addItem(choice.label.empty() ? text_of(choice.value) : qt(choice.label));
    box->setEditable(spec_.is_open);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setMaxVisibleItems(24);
    if (spec_.is_open)
        connect(box->lineEdit(), &QLineEdit::editingFinished, this, [this, box] { offer_text(box->currentText()); });
    else
        box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QComboBox::activated, this, [this, box](int index) {
        shown_text_ = box->itemText(index);
        on_value(spec_.choices[index].value);
    });
    show_value_ = [this, box](const std::optional<Value>& value) {
        const auto is_it = [&](const FieldSpec::Choice& choice) {
            return value && spelled(choice.value) == spelled(*value);
        };
        const auto found = std::ranges::find_if(spec_.choices, is_it);
        box->setPlaceholderText(value ? text_of(*value) : several);
        box->setCurrentIndex(found == spec_.choices.end() ? -1 : static_cast<int>(found - spec_.choices.begin()));
        if (found == spec_.choices.end()) box->setEditText(value ? text_of(*value) : QString());
        shown_text_ = box->currentText();
    };
}

void FieldEditor::make_number() {
    constexpr double far = 1e15;
    auto* box = new NumberBox;
    adopt(box);
    box->setDecimals(spec_.type == FieldType::whole ? 0 : 6);
    box->setRange(spec_.least.value_or(-far), spec_.most.value_or(far));
    box->setSingleStep(spec_.type == FieldType::real && spec_.most == 1 ? 0.1 : 1);
    box->setKeyboardTracking(false);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this](double number) { on_value(plain_number(number)); });
    show_value_ = [box](const std::optional<Value>& value) {
        const std::optional<double> number = value ? value->number() : std::nullopt;
        // A blank one holds a value that nobody types, so that any counts as a change.
        if (number) box->setRange(std::min(box->minimum(), *number), std::max(box->maximum(), *number));
        box->setValue(number.value_or(box->maximum()));
        box->show_blank(!number);
    };
}

void FieldEditor::make_lines() {
    auto* box = new QPlainTextEdit;
    adopt(box);
    box->setTabChangesFocus(true);
    box->setFixedHeight(4 * fontMetrics().lineSpacing() + 12);
    show_value_ = [this, box](const std::optional<Value>& value) {
        box->setPlaceholderText(value ? "" : several);
        if (const QString text = value ? text_of(*value) : QString(); text != box->toPlainText())
            box->setPlainText(text);
        shown_text_ = box->toPlainText();
    };
}

void FieldEditor::make_line() {
    auto* line = new QLineEdit;
    adopt(line);
    line->setMaxLength(std::numeric_limits<int>::max());
    line->setReadOnly(spec_.is_read_only);
    line->setFrame(!spec_.is_read_only);
    connect(line, &QLineEdit::editingFinished, this, [this, line] { offer_text(line->text()); });
    QToolButton* helper = nullptr;
    if (spec_.type == FieldType::color)
        helper = icon_button("fill", "Choose a colour", [this] {
            const QColor chosen = QColorDialog::getColor(qt(parse_color(shown_text_.toStdString()).value_or(white)),
                                                         this, {}, QColorDialog::ShowAlphaChannel);
            if (chosen.isValid())
                on_value(Color::rgb(chosen.rgb() & 0xffffff, static_cast<std::uint8_t>(chosen.alpha())));
        });
    if (spec_.type == FieldType::file)
        helper = icon_button("open", "Choose a file", [this] {
            const QString chosen = QFileDialog::getOpenFileName(this, {}, folder_.filePath(shown_text_));
            if (!chosen.isEmpty()) offer_text(folder_.relativeFilePath(chosen));
        });
    if (spec_.type == FieldType::reference && spec_.target && spec_.target->part == Part::object)
        helper = icon_button("target", "Pick " + qt(spec_.title()), [this] { on_pick(); });
    if (helper) {
        row_->addWidget(helper);
        helper->setEnabled(!spec_.is_read_only);
    }
    show_value_ = [this, line, helper](const std::optional<Value>& value) {
        line->setPlaceholderText(value ? "" : several);
        line->setText(shown_text_ = value ? text_of(*value) : QString());
        line->setCursorPosition(0);
        if (const Color* color = value && helper ? value->get<Color>() : nullptr) helper->setIcon(swatch_icon(*color));
    };
}

void FieldEditor::show_field(const SharedField& field) {
    const QSignalBlocker quiet(control_);
    show_value_(field.value);
    QFont slanted = font();
    slanted.setItalic(field.is_inherited);
    control_->setFont(slanted);
    QPalette shades = QApplication::palette(control_);
    for (const auto role : {QPalette::Text, QPalette::ButtonText})
        if (field.is_inherited || spec_.is_read_only) shades.setColor(role, colors::faint);
    if (spec_.is_read_only) shades.setColor(QPalette::Base, Qt::transparent);
    control_->setPalette(shades);
    control_->setToolTip(field.is_inherited ? "Not set here: this is what it inherits" : "");
    reset_->setVisible(field.spec.is_optional && !field.is_inherited && !spec_.is_read_only);
}

bool FieldEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (const auto* lines = qobject_cast<QPlainTextEdit*>(control_); lines && event->type() == QEvent::FocusOut)
        offer_text(lines->toPlainText());
    if (event->type() != QEvent::Wheel || control_->hasFocus()) return false;
    event->ignore();  // The panel scrolls, and the value under the pointer stays.
    return true;
}

}  // namespace tw::editor
