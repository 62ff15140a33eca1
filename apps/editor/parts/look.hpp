// The editor's colours and icons, and the bridges between the library's types and Qt's.
#pragma once

#include <functional>
#include <string>

#include <QColor>
#include <QIcon>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QRectF>
#include <QString>
#include <QToolButton>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/image.hpp>

namespace tw::editor {

namespace colors {
inline constexpr QColor desk{0x17, 0x18, 0x1c};
inline constexpr QColor paper{0x2c, 0x2f, 0x38};  ///< Where a map or a sheet is transparent.
inline constexpr QColor text{0xdf, 0xe2, 0xe8};
inline constexpr QColor faint{0x96, 0x9c, 0xa8};
inline constexpr QColor accent{0x4d, 0xa3, 0xff};
inline constexpr QColor warning{0xff, 0xc2, 0x47};
inline constexpr QColor error{0xff, 0x6b, 0x62};
}  // namespace colors

void apply_theme();
/// Drawn from strokes, so it is sharp at any size. The names are in look.cpp.
QIcon icon(const std::string& name, QColor color = colors::text);
QIcon icon(Severity severity);

QIcon swatch_icon(Color color);
/// A small flat button that takes no keys.
QToolButton* icon_button(const std::string& icon_name, const QString& name, const std::function<void()>& act);
/// Faint words that wrap, and are never taken for markup.
QLabel* hint_label(const QString& text = {});
/// It takes the keys only when it is clicked, and Esc or Enter hands them back to the canvas.
QLineEdit* search_box(const QString& name, const QString& hint);

inline QString qt(const std::string& text) { return QString::fromStdString(text); }
inline QPointF qt(Vec2 point) { return {point.x, point.y}; }
inline QRectF qt(RectF rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline QRect qt(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline QColor qt(Color color) { return {color.r, color.g, color.b, color.a}; }
QImage qt(const Image& image);
/// For people: the file's name and line, the message and the remedy.
QString qt(const Finding& finding);
/// A tool tip that shows the text as it is. Qt would guess whether it is markup.
QString plain_tip(const QString& text);

}  // namespace tw::editor
