#include "notices.hpp"

#include <QLabel>
#include <QPushButton>

#include "look.hpp"

namespace tw::editor {

Notices::Notices() : column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(0);
}

void Notices::post(const QString& name, Severity severity, const QString& text, const std::vector<Button>& buttons) {
    if (bars_.contains(name) && bars_[name].text == text) return;
    withdraw(name);
    auto* bar = new QWidget;
    bar->setObjectName(name);
    QPalette tinted = palette();
    tinted.setColor(QPalette::Window, severity == Severity::error     ? QColor(0x55, 0x28, 0x28)
                                      : severity == Severity::warning ? QColor(0x4f, 0x42, 0x20)
                                                                      : QColor(0x22, 0x3a, 0x58));
    bar->setPalette(tinted);
    bar->setAutoFillBackground(true);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 4, 6, 4);
    auto* sign = new QLabel;
    sign->setPixmap(icon(severity).pixmap(20));
    row->addWidget(sign);
    auto* words = new QLabel;
    words->setObjectName("words");
    words->setTextFormat(Qt::PlainText);
    words->setText(text.size() > 500 ? text.left(500) + "…" : text);
    words->setWordWrap(true);
    row->addWidget(words, 1);
    for (const Button& button : buttons) {
        auto* widget = new QPushButton(button.text);
        widget->setObjectName(button.text);
        widget->setFocusPolicy(Qt::NoFocus);
        // Queued, so that a dialog opened by `act` does not run inside a button that is being deleted.
        connect(
            widget, &QPushButton::clicked, this,
            [this, name, act = button.act] {
                withdraw(name);
                if (act) act();
            },
            Qt::QueuedConnection);
        row->addWidget(widget);
    }
    column_->addWidget(bar);
    bar->show();
    bars_[name] = {bar, text};
}

void Notices::withdraw(const QString& name) {
    if (auto bar = bars_.extract(name)) delete bar.mapped().widget;
}

}  // namespace tw::editor
