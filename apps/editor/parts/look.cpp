#include "look.hpp"

#include <map>

#include <QApplication>
#include <QFileInfo>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <QShortcut>
#include <QStyleFactory>

#include <tilewright/core/text.hpp>

#include "model/inspection.hpp"

namespace tw::editor {

namespace {

/// On a 24x24 field. Strokes are separated by `;`. Each is a list of points, or `o` with a centre and a radius.
const std::map<std::string, std::string_view>& icon_strokes() {
    static const std::map<std::string, std::string_view> strokes{
        {"new", "6 3 14 3 19 8 19 21 6 21 6 3;12.5 11 12.5 17;9.5 14 15.5 14"},
        {"open", "3 19 3 5 9 5 11 8 19 8 19 11;3 19 6 11 22 11 19 19 3 19"},
        {"save", "4 4 17 4 20 7 20 20 4 20 4 4;8 4 8 9 15 9 15 4;8 20 8 14 16 14 16 20"},
        {"undo", "9 5 4 10 9 15;4 10 15 10 18 11 20 14 19 18 15 20 11 20"},
        {"redo", "15 5 20 10 15 15;20 10 9 10 6 11 4 14 5 18 9 20 13 20"},
        {"brush", "4 20 5 15 16 4 20 8 9 19 4 20;13.5 6.5 17.5 10.5"},
        {"line", "7 17 17 7;o 5.5 18.5 2;o 18.5 5.5 2"},
        {"rectangle", "4 6 20 6 20 18 4 18 4 6"},
        {"fill", "10 4 18 12 11 19 3 11 10 4;4 12 17 12;8 2 10 4;o 20 18.5 1.7"},
        {"eraser", "9 20 3 14 14 3 21 10 11 20;9 20 20 20;8 9 15 16"},
        {"picker", "4 20 5 16 14 7;4 20 8 19 17 10;12 5 19 12;14 7 17 4 19 3.5 20.5 5 20 7 17 10"},
        {"select",
         "4 8 4 4 8 4;16 4 20 4 20 8;20 16 20 20 16 20;8 20 4 20 4 16;11 4 13 4;11 20 13 20;4 11 4 13;20 11 20 13"},
        {"measure", "2 16 16 2 22 8 8 22 2 16;6 12 8.5 14.5;9 9 11 11;12 6 14.5 8.5"},
        {"flip-x", "12 3 12 21;9 7 9 17 3 17 9 7;15 7 15 17 21 17 15 7"},
        {"flip-y", "3 12 21 12;7 9 17 9 7 3 7 9;7 15 17 15 7 21 7 15"},
        {"turn", "20 4 20 9 15 9;20 9 16.5 5.5 12 4 7.5 5.5 4.5 9.5 4.5 14.5 7.5 18.5 12 20 16.5 18.5 19 15"},
        {"grid", "4 9 20 9;4 15 20 15;9 4 9 20;15 4 15 20"},
        {"play", "7 4 20 12 7 20 7 4"},
        {"add", "12 5 12 19;5 12 19 12"},
        {"remove", "4 7 20 7;6 7 7 20 17 20 18 7;9 7 9 4 15 4 15 7"},
        {"close", "7 7 17 17;17 7 7 17"},
        {"up", "6 11 12 5 18 11;12 5 12 19"},
        {"down", "6 13 12 19 18 13;12 5 12 19"},
        {"shown", "2 12 6 7.5 12 5.5 18 7.5 22 12 18 16.5 12 18.5 6 16.5 2 12;o 12 12 3"},
        {"hidden", "3 10 7 14 12 15 17 14 21 10;7 14 5 17;12 15 12 18.5;17 14 19 17"},
        {"locked", "6 11 18 11 18 20 6 20 6 11;8 11 8 7 10 4 14 4 16 7 16 11"},
        {"unlocked", "6 11 18 11 18 20 6 20 6 11;8 11 8 6 10 3 14 3 16 6"},
        {"cells", "4 4 20 4 20 20 4 20 4 4;12 4 12 20;4 12 20 12"},
        {"objects", "o 8 15 5;12 7 12 3 21 3 21 12 16 12"},
        {"image", "3 5 21 5 21 19 3 19 3 5;3 17 9 11 14 16 17 13 21 17"},
        {"group", "3 19 3 5 9 5 11 8 21 8 21 19 3 19"},
        {"pointer", "6 3 6 19 10 15 13 21 15.5 20 12.5 14 18 14 6 3"},
        {"place", "o 10 14 6;18 3 18 9;15 6 21 6"},
        {"rooms", "3 4 13 4 13 13 3 13 3 4;13 9 21 9 21 20 9 20 9 13"},
        {"copy", "9 9 20 9 20 20 9 20 9 9;15 9 15 4 4 4 4 15 9 15"},
        {"paste", "8 5 5 5 5 21 19 21 19 5 16 5;8 3 16 3 16 7 8 7 8 3"},
        {"tick", "5 13 10 18 19 6"},
        {"back", "14 5 7 12 14 19"},
        {"target", "o 12 12 6;12 2 12 8;12 16 12 22;2 12 8 12;16 12 22 12"},
        {"message", "4 5 20 5 20 16 11 16 7 20 7 16 4 16 4 5"},
        {"door", "11 4 19 4 19 20 11 20;3 12 14 12;10 8 14 12 10 16"},
        {"ellipse", "o 12 12 8"},
        {"capsule", "8 7 16 7 19.5 8.5 21 12 19.5 15.5 16 17 8 17 4.5 15.5 3 12 4.5 8.5 8 7"},
        {"point", "12 21 7 12;12 21 17 12;o 12 9 5.8"},
        {"polygon", "4 9 13 3 21 11 16 21 6 18 4 9"},
        {"polyline", "3 18 9 7 15 16 21 5"},
        {"text", "5 5 19 5;12 5 12 20"},
        {"error", "o 12 12 9;9 9 15 15;15 9 9 15"},
        {"warning", "12 3 22 20 2 20 12 3;12 10 12 14;12 17 12 17.1"},
        {"note", "o 12 12 9;12 11 12 16;12 8 12 8.1"},
    };
    return strokes;
}

QPainterPath icon_path(const std::string& name) {
    QPainterPath path;
    for (const std::string_view stroke : split(icon_strokes().at(name), ';')) {
        std::vector<double> numbers;
        for (const std::string_view word : split(stroke, ' '))
            if (const auto number = parse_number<double>(word)) numbers.push_back(*number);
        if (stroke.starts_with('o')) {
            path.addEllipse({numbers[0], numbers[1]}, numbers[2], numbers[2]);
            continue;
        }
        path.moveTo(numbers[0], numbers[1]);
        for (std::size_t i = 2; i < numbers.size(); i += 2) path.lineTo(numbers[i], numbers[i + 1]);
    }
    return path;
}

}  // namespace

void apply_theme() {
    QApplication::setStyle(QStyleFactory::create("Fusion"));
    QPalette palette(QColor(0x33, 0x36, 0x3f), QColor(0x26, 0x28, 0x2f));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors::text);
        palette.setColor(QPalette::Disabled, role, QColor(0x6c, 0x71, 0x7c));
    }
    palette.setColor(QPalette::Base, QColor(0x1e, 0x20, 0x25));
    palette.setColor(QPalette::AlternateBase, colors::paper);
    palette.setColor(QPalette::ToolTipBase, colors::desk);
    palette.setColor(QPalette::PlaceholderText, colors::faint);
    palette.setColor(QPalette::Highlight, QColor(0x2d, 0x5f, 0x9e));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colors::accent);
    QApplication::setPalette(palette);
    palette.setColor(QPalette::Base, QColor(0x36, 0x39, 0x43));  // Or a menu would melt into the panel below it.
    QApplication::setPalette(palette, "QMenu");
    palette.setColor(QPalette::Base, QColor(0x4a, 0x4f, 0x5c));  // Or an empty box could not be seen.
    QApplication::setPalette(palette, "QCheckBox");
    QApplication::setWindowIcon(icon("cells", colors::accent));
}

QIcon icon(const std::string& name, QColor color) {
    const QPainterPath path = icon_path(name);
    QIcon result;
    for (const int side : {16, 20, 32, 40}) {
        for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected, QIcon::Disabled}) {
            QPixmap pixmap(side, side);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
            painter.scale(side / 24.0, side / 24.0);
            painter.strokePath(path, QPen(mode == QIcon::Selected ? color.lighter(160) : color, 1.8, Qt::SolidLine,
                                          Qt::RoundCap, Qt::RoundJoin));
            painter.end();
            result.addPixmap(pixmap, mode);
        }
    }
    return result;
}

QIcon icon(Severity severity) {
    return icon(to_string(severity), severity == Severity::error     ? colors::error
                                     : severity == Severity::warning ? colors::warning
                                                                     : colors::faint);
}

QIcon swatch_icon(Color color) {
    QPixmap swatch(32, 32);
    swatch.fill(qt(color));
    return swatch;
}

QToolButton* icon_button(const std::string& icon_name, const QString& name, const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setToolTip(name);
    button->setIcon(icon(icon_name));
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    if (act) QObject::connect(button, &QToolButton::clicked, act);
    return button;
}

QLabel* hint_label(const QString& text) {
    auto* label = new QLabel(text);
    label->setWordWrap(true);
    label->setTextFormat(Qt::PlainText);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLineEdit* search_box(const QString& name, const QString& hint) {
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setPlaceholderText(hint);
    box->setClearButtonEnabled(true);
    box->setFocusPolicy(Qt::ClickFocus);
    const auto leave = [box] { box->window()->findChild<QWidget*>("canvas")->setFocus(); };
    QObject::connect(box, &QLineEdit::returnPressed, leave);
    QObject::connect(new QShortcut(Qt::Key_Escape, box, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
                     [box, leave] {
                         box->clear();
                         leave();
                     });
    return box;
}

QImage qt(const Image& image) {
    return QImage(reinterpret_cast<const uchar*>(image.pixels().data()), image.width(), image.height(),
                  QImage::Format_RGBA8888)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

QString qt(const Finding& finding) {
    QString where = QFileInfo(qt(finding.place.file)).fileName();
    if (finding.place.line > 0) where += QString(", line %1").arg(finding.place.line);
    return (where.isEmpty() ? "" : where + ": ") + qt(sentences_of(finding));
}

QString plain_tip(const QString& text) {
    return QString("<p style='white-space:%1'>%2</p>").arg(text.size() > 80 ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

}  // namespace tw::editor
