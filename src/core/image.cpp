#include <tilewright/core/image.hpp>

#include <algorithm>
#include <array>

#include <tilewright/core/system.hpp>

namespace tw {

namespace {

Color over(Color top, Color bottom) {
    if (top.a == 255 || bottom.a == 0) return top;
    if (top.a == 0) return bottom;
    const int above = top.a * 255;
    const int below = bottom.a * (255 - top.a);
    const int total = above + below;
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * above + b * below + total / 2) / total);
    };
    return {mix(top.r, bottom.r), mix(top.g, bottom.g), mix(top.b, bottom.b),
            static_cast<std::uint8_t>((total + 127) / 255)};
}

template <class CombineRow>
void combine(Image& target, const Image& source, Rect area, Point at, CombineRow combine_row) {
    const Point shift = at - area.origin();
    const Rect from = area.intersected(source.bounds()).intersected(target.bounds().moved(-shift));
    for (int y = from.y; y < from.bottom(); ++y)
        combine_row(source.row(y).subspan(from.x, from.width),
                    target.row(y + shift.y).subspan(from.x + shift.x, from.width));
}

}  // namespace

Image::Image(Size size, Color color) : size_(size.empty() ? Size{} : size) {
    const auto count = static_cast<std::size_t>(size.area());
    pixels_.reserve(count);
    system::expect_to_fill(pixels_.data(), count * sizeof(Color));
    // Appending a block at a time is a memcpy; filling a colour at a time is not vectorised.
    std::array<Color, 256> block;
    block.fill(color);
    while (pixels_.size() < count)
        pixels_.insert(pixels_.end(), block.begin(), block.begin() + std::min(block.size(), count - pixels_.size()));
}

Image Image::cropped(Rect area) const {
    Image result(area.size());
    result.paste(*this, area, {});
    return result;
}

void Image::fill(Rect area, Color color) {
    area = area.intersected(bounds());
    for (int y = area.y; y < area.bottom(); ++y) std::ranges::fill(row(y).subspan(area.x, area.width), color);
}

void Image::paste(const Image& source, Rect area, Point at) {
    combine(*this, source, area, at, [](auto from, auto to) { std::ranges::copy(from, to.begin()); });
}

void Image::draw(const Image& source, Rect area, Point at) {
    combine(*this, source, area, at, [](auto from, auto to) { std::ranges::transform(from, to, to.begin(), over); });
}

void Image::clear_color(Color key) { std::ranges::replace(pixels_, key, Color{}); }

}  // namespace tw
