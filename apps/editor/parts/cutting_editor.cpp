#include "cutting_editor.hpp"

#include <QGridLayout>
#include <QPainter>

#include <tilewright/core/limits.hpp>
#include <tilewright/formats/loader.hpp>

#include "look.hpp"

namespace tw::editor {

CuttingEditor::CuttingEditor() {
    picture_->setObjectName("cutting");
    picture_->setFixedSize(416, 200);
    summary_->setObjectName("cutting summary");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(picture_, 0, 0, 1, 4, Qt::AlignCenter);
    int column = 0;
    for (const auto& [name, box] :
         {std::pair{"Tile width", width_}, {"Tile height", height_}, {"Margin", margin_}, {"Spacing", spacing_}}) {
        box->setObjectName(name);
        box->setRange(column < 2 ? 1 : 0, limits::tile_side);
        box->setSuffix(" px");
        connect(box, &QSpinBox::valueChanged, this, [this] { redraw(); });
        grid->addWidget(new QLabel(name), 1, column);
        grid->addWidget(box, 2, column++);
    }
    grid->addWidget(summary_, 3, 0, 1, 4);
    hide();
}

void CuttingEditor::show_sheet(const QString& path) {
    sheet_ = File::open(path.toStdString())
                 .and_then([](const File& file) { return Loader().sheet(file); })
                 .value_or(nullptr);
    setVisible(sheet_ != nullptr);
    if (!sheet_) return;
    const SheetCut guess = guess_cut(sheet_->image());
    width_->setValue(guess.tile.width);
    height_->setValue(guess.tile.height);
    margin_->setValue(guess.margin);
    spacing_->setValue(guess.spacing);
    redraw();
}

std::optional<SheetCut> CuttingEditor::cut() const {
    if (!sheet_) return std::nullopt;
    return SheetCut{{width_->value(), height_->value()}, margin_->value(), spacing_->value()};
}

void CuttingEditor::redraw() {
    if (!sheet_) return;
    const auto [tile, margin, spacing] = *cut();
    const Tileset::Cutting cutting = Tileset::cut({}, sheet_, tile, margin, spacing).cutting;
    const QSize pitch(tile.width + spacing, tile.height + spacing);

    // A large sheet shows its top left corner, since an error of one pixel must be seen.
    const QSize room = picture_->size();
    const int zoom = std::clamp(std::min(room.width() / sheet_->size().width, room.height() / sheet_->size().height),
                                tile.height <= 24 ? 2 : 1, 8);
    QPixmap shown(room * devicePixelRatio());
    shown.setDevicePixelRatio(devicePixelRatio());
    shown.fill(colors::desk);
    QPainter painter(&shown);
    painter.scale(zoom, zoom);
    const QImage image = qt(sheet_->image());
    painter.fillRect(image.rect(), colors::paper);
    painter.setOpacity(0.25);
    painter.drawImage(0, 0, image);
    painter.setOpacity(1);
    painter.setPen(QPen(colors::accent, 0));
    for (int y = 0; y < cutting.rows && y * pitch.height() * zoom < room.height(); ++y)
        for (int x = 0; x < cutting.columns && x * pitch.width() * zoom < room.width(); ++x) {
            const QRect box(margin + x * pitch.width(), margin + y * pitch.height(), tile.width, tile.height);
            painter.drawImage(box, image, box);
            painter.drawRect(QRectF(box));
        }
    painter.end();
    picture_->setPixmap(shown);

    const int rest_x = image.width() - margin - cutting.columns * pitch.width() + spacing;
    const int rest_y = image.height() - margin - cutting.rows * pitch.height() + spacing;
    const bool fits = std::max(rest_x, rest_y) <= std::max(margin, spacing);
    summary_->setText(
        QString("%1 × %2 tiles").arg(cutting.columns).arg(cutting.rows) +
        (fits ? "" : QString(", with %1 px left over at the right and %2 below").arg(rest_x).arg(rest_y)));
    summary_->setForegroundRole(fits ? QPalette::PlaceholderText : QPalette::Link);
}

}  // namespace tw::editor
