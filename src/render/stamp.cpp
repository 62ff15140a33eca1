#include <tilewright/render/stamp.hpp>

#include <atomic>
#include <bit>
#include <cstring>
#include <new>

#include <tilewright/render/palette.hpp>

#include "kernels.hpp"

namespace tw {

namespace {

constexpr std::align_val_t cache_line{64};

/// The box around what is not clear. It moves in steps, so that rows stay whole vectors and loops stay predictable.
Rect drawn_part(const Image& image) {
    constexpr int step = 8;
    const auto drawn = [](Color color) { return color.a != 0; };
    Rect part;
    for (int y = 0; y < image.height(); ++y) {
        const auto row = image.row(y);
        const auto first = static_cast<int>(std::ranges::find_if(row, drawn) - row.begin());
        if (first == image.width()) continue;
        const auto end = static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), drawn));
        part = part.united(Rect::from_edges(first / step * step, y / 4 * 4, ceil_div(end, step) * step, y / 4 * 4 + 4));
    }
    return part.intersected(image.bounds());
}

}  // namespace

Pixel premultiplied(Color color) { return std::bit_cast<Pixel>(color * Color{color.a, color.a, color.a, 255}); }

Color straight(Pixel pixel) {
    const auto color = std::bit_cast<Color>(pixel);
    if (color.a == 0) return {};
    const auto divide = [a = int{color.a}](int channel) {
        return static_cast<std::uint8_t>(std::min(255, (channel * 255 + a / 2) / a));
    };
    return {divide(color.r), divide(color.g), divide(color.b), color.a};
}

void Stamp::Release::operator()(Pixel* pixels) const { ::operator delete(pixels, cache_line); }

Stamp::Stamp(const Image& image, Color tint) : stored_(tint.a == 0 ? Rect{} : drawn_part(image)), size_(image.size()) {
    static std::atomic<std::uint64_t> made = 0;
    serial_ = ++made;
    if (stored_.empty()) return;

    const auto count = static_cast<std::size_t>(stored_.size().area());
    pixels_.reset(static_cast<Pixel*>(::operator new(count * sizeof(Pixel), cache_line)));
    for (int y = 0; y < stored_.height; ++y)
        std::memcpy(pixels_.get() + static_cast<std::size_t>(y) * stored_.width,
                    image.row(stored_.y + y).data() + stored_.x, stored_.width * sizeof(Pixel));
    coverage_ = kernels::premultiply({pixels_.get(), count}, tint);
}

Image Stamp::image() const {
    Image result(stored_.size());
    std::ranges::transform(pixels(), result.pixels().begin(), straight);
    return result;
}

void Stamp::index_by(const Palette& palette) {
    indexes_.resize(pixels().size());
    std::ranges::transform(pixels(), indexes_.begin(), [&](Pixel pixel) { return palette.index_of(pixel); });
}

}  // namespace tw
