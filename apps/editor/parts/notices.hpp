#pragma once

#include <functional>
#include <map>
#include <vector>

#include <QVBoxLayout>
#include <QWidget>

#include <tilewright/core/finding.hpp>

namespace tw::editor {

/// Bars above the canvas for what needs the author's notice, but need not stop their work.
class Notices final : public QWidget {
public:
    struct Button {
        QString text;
        std::function<void()> act;  ///< The bar is gone by then. May be empty.
    };

    Notices();

    /// Replaces the bar of the same name.
    void post(const QString& name, Severity severity, const QString& text,
              const std::vector<Button>& buttons = {{"Close", {}}});
    void withdraw(const QString& name);

private:
    struct Bar {
        QWidget* widget = nullptr;
        QString text;
    };

    QVBoxLayout* column_;
    std::map<QString, Bar> bars_;
};

}  // namespace tw::editor
