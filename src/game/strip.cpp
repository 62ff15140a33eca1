#include <tilewright/game/strip.hpp>

namespace tw {

namespace {

Image strip_piece(const Strip& strip) {
    const int cap = strip.cap.width();
    const int length = strip.length > 0 ? strip.length : strip.body.width() + 2 * cap;
    Image piece({length, std::max(strip.body.height(), strip.cap.height())});
    for (int x = cap; !strip.body.empty() && x < length - cap; x += strip.body.width())
        piece.paste(strip.body, {0, 0, std::min(strip.body.width(), length - cap - x), strip.body.height()}, {x, 0});
    // In a piece too short for both caps, each gives up its inner part.
    for (int y = 0; y < strip.cap.height(); ++y)
        for (int x = 0; x < std::min(cap, (length + 1) / 2); ++x)
            piece[{x, y}] = piece[{length - 1 - x, y}] = strip.cap[{x, y}];
    return piece;
}

}  // namespace

Layer& add_strip(Map& map, const Strip& strip) {
    const SheetPtr sheet = Sheet::from_image(strip.name, strip_piece(strip));
    const int period = strip.repeats ? sheet->size().width + std::max(strip.gap, 0) : 0;
    return map.add_layer(
        {.name = strip.name,
         .content = ImageLayer{.sheet = sheet},
         .role = LayerRole::backdrop,
         .offset = to_vec2(strip.at),
         .scroll = {.parallax = {strip.parallax, 1}, .speed = {strip.speed, 0}, .period = {period, 0}}});
}

bool strip_covers(const Map& map, const Layer& layer, const View& view, double x) {
    const auto* picture = std::get_if<ImageLayer>(&layer.content);
    if (!picture || !picture->sheet) return false;
    const Appearance look = appearance_of(map, layer);
    double along = x - look.offset.x - look.scroll.travel(view.time).x;
    if (view.is_camera) along -= look.scroll.parallax_shift(view.area).x;
    if (const int period = look.scroll.period.x; period > 0) along -= std::floor(along / period) * period;
    const int width = picture->source ? picture->source->width : picture->sheet->size().width;
    return along >= 0 && along < width * std::abs(picture->scale.x);
}

void change_speed(Layer& layer, Vec2 speed, Time now, Time duration) {
    const Vec2 reached = layer.scroll.travel(now);
    layer.scroll.speed = layer.scroll.speed_at(now);
    layer.scroll.ramp = SpeedRamp{.start = now, .duration = std::max(duration, Time{}), .speed = speed};
    layer.offset += reached - layer.scroll.travel(now);
}

}  // namespace tw
