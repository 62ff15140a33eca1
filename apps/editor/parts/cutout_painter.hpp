#pragma once

#include <map>
#include <span>

#include <QImage>
#include <QPainter>

#include "model/things.hpp"

namespace tw::editor {

/// Draws tiles' pictures through Qt, and keeps those of late.
class CutoutPainter {
public:
    /// In the painter's own coordinates.
    void draw(QPainter& painter, std::span<const Cutout> cutouts);
    /// Fitted into a square. Null if they show nothing.
    QImage icon(std::span<const Cutout> cutouts, int side);

private:
    const QImage& picture_of(const Cutout& cutout);

    std::map<std::tuple<TilesetPtr, std::uint32_t, QRgb>, QImage> pictures_;
};

}  // namespace tw::editor
