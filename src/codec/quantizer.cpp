// Median cut: the box of colours with the greatest error is split at its mean, until there are enough boxes.
#include "quantizer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace tw {

namespace {

using Channels = std::array<std::uint8_t, 4>;

struct Shade {
    Channels channels;
    std::uint64_t count;
};

struct ShadeBox {
    std::span<Shade> shades;
    std::array<double, 3> mean{};
    std::size_t widest = 0;
    double error = 0;

    explicit ShadeBox(std::span<Shade> own) : shades(own) {
        double total = 0;
        for (const Shade& shade : shades) total += static_cast<double>(shade.count);
        for (std::size_t c = 0; c < 3; ++c) {
            for (const Shade& shade : shades) mean[c] += static_cast<double>(shade.count * shade.channels[c]);
            mean[c] /= total;
            double spread = 0;
            for (const Shade& shade : shades)
                spread +=
                    static_cast<double>(shade.count) * (shade.channels[c] - mean[c]) * (shade.channels[c] - mean[c]);
            if (spread > error) {
                error = spread;
                widest = c;
            }
        }
    }
};

/// 0 for a pixel that counts as clear.
std::uint32_t shade_key(Color color) {
    return color.a < 128 ? 0 : std::bit_cast<std::uint32_t>(Color{color.r, color.g, color.b, 255});
}

}  // namespace

void Quantizer::count(std::span<const Color> pixels) {
    for (const Color color : pixels) {
        Recent& recent = recent_for(color);
        if (recent.color != color) [[unlikely]] {
            hand_in_count(recent);
            recent.color = color;
        }
        ++recent.count;
    }
}

void Quantizer::absorb(Quantizer other) {
    for (Recent& recent : other.recent_) hand_in_count(recent);
    for (const auto& [key, count] : other.counts_) counts_[key] += count;
}

Quantizer::Recent& Quantizer::recent_for(Color color) {
    return recent_[std::bit_cast<std::uint32_t>(color) * 0x9e3779b1U >> (32 - recent_bits)];
}

void Quantizer::hand_in_count(Recent& recent) {
    if (const std::uint32_t key = shade_key(recent.color); key != 0) counts_[key] += recent.count;
    recent = {};
}

const std::vector<Color>& Quantizer::choose_palette() {
    for (Recent& recent : recent_) hand_in_count(recent);
    std::vector<Shade> shades;
    shades.reserve(counts_.size());
    for (const auto& [key, count] : counts_) shades.push_back({std::bit_cast<Channels>(key), count});
    std::ranges::sort(shades, {}, &Shade::channels);

    std::vector<ShadeBox> boxes;
    if (!shades.empty()) boxes.emplace_back(shades);
    while (!boxes.empty() && boxes.size() < 255) {
        ShadeBox& worst = *std::ranges::max_element(boxes, {}, &ShadeBox::error);
        const auto upper = std::ranges::stable_partition(
            worst.shades, [&](const Shade& shade) { return shade.channels[worst.widest] < worst.mean[worst.widest]; });
        if (upper.empty() || upper.size() == worst.shades.size()) break;
        worst = ShadeBox(worst.shades.first(worst.shades.size() - upper.size()));
        boxes.emplace_back(std::span(upper.begin(), upper.end()));
    }

    palette_.assign(1, Color{});
    const auto channel = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    for (const ShadeBox& box : boxes)
        palette_.push_back({channel(box.mean[0]), channel(box.mean[1]), channel(box.mean[2]), 255});
    if (boxes.empty()) palette_.push_back(black);
    counts_ = {};
    nearest_ = {{0, 0}};
    return palette_;
}

std::uint8_t Quantizer::nearest(Color color) {
    const auto [entry, is_new] = nearest_.try_emplace(shade_key(color));
    const auto distance = [color](Color c) {
        return (c.r - color.r) * (c.r - color.r) + (c.g - color.g) * (c.g - color.g) +
               (c.b - color.b) * (c.b - color.b);
    };
    if (is_new)
        entry->second = static_cast<std::uint8_t>(
            std::ranges::min_element(palette_.begin() + 1, palette_.end(), {}, distance) - palette_.begin());
    return entry->second;
}

void Quantizer::map(std::span<const Color> pixels, std::span<std::uint8_t> indexes) {
    std::ranges::transform(pixels, indexes.begin(), [&](Color color) {
        Recent& recent = recent_for(color);
        if (recent.color != color) [[unlikely]]
            recent = {.color = color, .index = nearest(color)};
        return recent.index;
    });
}

}  // namespace tw
