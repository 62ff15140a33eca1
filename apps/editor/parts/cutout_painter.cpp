#include "cutout_painter.hpp"

#include "look.hpp"

namespace tw::editor {

namespace {

QTransform transform_of(const Affine& place) {
    return {place.x_axis.x, place.x_axis.y, place.y_axis.x, place.y_axis.y, place.shift.x, place.shift.y};
}

}  // namespace

const QImage& CutoutPainter::picture_of(const Cutout& cutout) {
    constexpr std::size_t most_kept = 2000;
    if (pictures_.size() > most_kept) pictures_.clear();
    const auto [entry, is_new] = pictures_.try_emplace({cutout.tileset, cutout.number, qt(cutout.tint).rgba()});
    if (!is_new) return entry->second;
    Image picture = cutout.tileset->picture(cutout.number);
    for (Color& color : picture.pixels()) color = color * cutout.tint;
    return entry->second = qt(picture);
}

void CutoutPainter::draw(QPainter& painter, std::span<const Cutout> cutouts) {
    const QTransform outer = painter.transform();
    for (const Cutout& cutout : cutouts) {
        painter.setTransform(transform_of(cutout.place) * outer);
        painter.drawImage(0, 0, picture_of(cutout));
    }
    painter.setTransform(outer);
}

QImage CutoutPainter::icon(std::span<const Cutout> cutouts, int side) {
    QRectF box;
    for (const Cutout& cutout : cutouts) {
        // Sprites often have a wide clear border.
        const QImage& picture = picture_of(cutout);
        QRect shown;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                if (qAlpha(picture.pixel(x, y)) > 0) shown |= QRect(x, y, 1, 1);
        box |= transform_of(cutout.place).mapRect(QRectF(shown));
    }
    if (box.isEmpty()) return {};
    const double fit = side / std::max(box.width(), box.height());
    const double scale = fit >= 1 ? std::floor(fit) : fit;
    QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, scale < 1);
    painter.translate(side / 2.0, side / 2.0);
    painter.scale(scale, scale);
    painter.translate(-box.center());
    draw(painter, cutouts);
    return image;
}

}  // namespace tw::editor
