#include <tilewright/game/layout.hpp>

#include <array>

namespace tw {

namespace {

constexpr std::array<Edges, 16> preset_anchors{{
    {0, 0, 0, 0},
    {1, 0, 1, 0},
    {0, 1, 0, 1},
    {1, 1, 1, 1},
    {0, 0.5, 0, 0.5},
    {0.5, 0, 0.5, 0},
    {1, 0.5, 1, 0.5},
    {0.5, 1, 0.5, 1},
    {0.5, 0.5, 0.5, 0.5},
    {0, 0, 0, 1},
    {0, 0, 1, 0},
    {1, 0, 1, 1},
    {0, 1, 1, 1},
    {0.5, 0, 0.5, 1},
    {0, 0.5, 1, 0.5},
    {0, 0, 1, 1},
}};

std::pair<double, double> preset_margins(double from, double to, int extent, int inset) {
    if (from != to) return {inset, -inset};
    const double start = inset * (1 - 2 * from) - extent * from;
    return {start, start + extent};
}

/// The start and the length.
std::pair<int, int> placed_span(double from, double to, int minimum, double grow) {
    const int start = floor_to_int(from + 0.5);
    const int length = floor_to_int(to + 0.5) - start;
    if (length >= minimum) return {start, length};
    return {floor_to_int(start - (minimum - length) * grow + 0.5), minimum};
}

}  // namespace

Layout Layout::preset(Preset preset, Size size, int inset) {
    const Edges anchors = preset_anchors[static_cast<std::size_t>(preset)];
    const auto [left, right] = preset_margins(anchors.left, anchors.right, size.width, inset);
    const auto [top, bottom] = preset_margins(anchors.top, anchors.bottom, size.height, inset);
    return {.anchors = anchors,
            .margins = {left, top, right, bottom},
            .grow = {(anchors.left + anchors.right) / 2, (anchors.top + anchors.bottom) / 2}};
}

Layout Layout::moved(Vec2 by) const {
    Layout result = *this;
    result.margins = {margins.left + by.x, margins.top + by.y, margins.right + by.x, margins.bottom + by.y};
    return result;
}

Rect Layout::place(Rect parent, Size content) const {
    const auto [x, width] =
        placed_span(anchors.left * parent.width + margins.left, anchors.right * parent.width + margins.right,
                    std::max({minimum.width, content.width, 0}), grow.x);
    const auto [y, height] =
        placed_span(anchors.top * parent.height + margins.top, anchors.bottom * parent.height + margins.bottom,
                    std::max({minimum.height, content.height, 0}), grow.y);
    return {parent.x + x, parent.y + y, width, height};
}

}  // namespace tw
