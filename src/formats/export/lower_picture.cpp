#include <tilewright/core/limits.hpp>

#include "lowering.hpp"

namespace tw::exporting {

namespace {

/// For each pixel along one axis of the new picture, the pixel of the sheet that it shows, or -1.
std::vector<int> sampled_pixels(double start, int count, int period, double scale, int first, int length) {
    std::vector<int> pixels(count);
    for (int i = 0; i < count; ++i) {
        double at = start + i + 0.5;
        if (period > 0) at -= std::floor(at / period) * period;
        const int index = floor_to_int(at / std::abs(scale));
        pixels[i] = index < 0 || index >= length ? -1 : first + (scale < 0 ? length - 1 - index : index);
    }
    return pixels;
}

}  // namespace

SheetPtr lower_picture(Layer& layer, const ImageLayer& image, Rect canvas, Losses& losses) {
    if (!image.sheet || image.scale.x == 0 || image.scale.y == 0) return nullptr;
    const Rect source = image.source.value_or(Rect::at({}, image.sheet->size()));
    const bool still = layer.scroll.speed == Vec2{} && layer.scroll.parallax == Vec2{1, 1} && !layer.needs_camera;
    const Point corner = rounded(layer.offset);
    const Point extent = rounded({source.width * std::abs(image.scale.x), source.height * std::abs(image.scale.y)});
    Point period = layer.scroll.period;
    // Other tools repeat a picture edge to edge, so a gap between the copies becomes part of it.
    Rect area{corner.x, corner.y, period.x > 0 ? period.x : extent.x, period.y > 0 ? period.y : extent.y};
    if (const bool clipped = layer.clip && !(period != Point{} && layer.clip->contains(canvas)); clipped && still) {
        const Rect across = period.x > 0 ? *layer.clip : area;
        const Rect down = period.y > 0 ? *layer.clip : area;
        area = Rect{across.x, down.y, across.width, down.height}.intersected(*layer.clip);
        period = {};
    } else if (clipped) {
        losses.add(Severity::warning, "a moving picture is no longer clipped", layer.name);
    }
    const bool whole = source == Rect::at({}, image.sheet->size()) && image.scale == Vec2{1, 1};
    if (whole && period == layer.scroll.period && area == Rect::at(corner, source.size())) return image.sheet;
    if (area.empty()) return nullptr;
    if (area.size().area() > limits::image_pixels / 4) {
        losses.add(Severity::warning, "a picture is too large to be cropped, scaled or spaced as it was", layer.name);
        return image.sheet;
    }

    const Vec2 start = to_vec2(area.origin()) - (whole ? to_vec2(corner) : layer.offset);
    const auto columns =
        sampled_pixels(start.x, area.width, layer.scroll.period.x, image.scale.x, source.x, source.width);
    const auto rows =
        sampled_pixels(start.y, area.height, layer.scroll.period.y, image.scale.y, source.y, source.height);
    const Image& original = image.sheet->image();
    Image picture(area.size());
    for (int y = 0; y < area.height; ++y)
        for (int x = 0; x < area.width; ++x)
            if (const Point from{columns[x], rows[y]}; original.bounds().contains(from))
                picture[{x, y}] = original[from];
    layer.offset = to_vec2(area.origin());
    layer.scroll.period = period;
    return Sheet::make(
        {.name = layer.name,
         .size = area.size(),
         .decode = [picture = std::move(picture)] mutable -> Result<Image> { return std::move(picture); },
         .problem = image.sheet->problem()});
}

}  // namespace tw::exporting
