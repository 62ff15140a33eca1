#pragma once

#include <functional>
#include <optional>

#include <QDir>
#include <QHBoxLayout>
#include <QWidget>

#include "model/shared_fields.hpp"

namespace tw::editor {

/// The control that suits a field. It only tells of changes; what it shows is what `show_field` last gave it.
class FieldEditor final : public QWidget {
public:
    /// A file's path counts from `folder`.
    FieldEditor(const FieldSpec& spec, const QDir& folder);

    /// Whether it would be the same control for this field.
    bool suits(const FieldSpec& spec) const;
    /// It needs the panel's whole width.
    bool is_wide() const { return spec_.has_lines && spec_.choices.empty(); }
    void show_field(const SharedField& field);

    std::function<void(Value)> on_value;
    std::function<void(std::string)> on_text;  ///< As the user typed it.
    std::function<void()> on_reset;
    std::function<void()> on_pick;  ///< For a reference that is to be clicked on the canvas.

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void make_switch();
    void make_choice();
    void make_number();
    void make_lines();
    void make_line();
    void adopt(QWidget* control);
    void offer_text(const QString& text);

    FieldSpec spec_;
    QDir folder_;
    QHBoxLayout* row_ = new QHBoxLayout(this);
    QWidget* control_ = nullptr;
    QWidget* reset_ = nullptr;
    std::function<void(const std::optional<Value>&)> show_value_;
    QString shown_text_;
};

}  // namespace tw::editor
