// A picture in memory.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tilewright/core/color.hpp>
#include <tilewright/core/geometry.hpp>

namespace tw {

/// Rows of straight-alpha colours, top to bottom, with no gaps between them.
class Image {
public:
    Image() = default;
    explicit Image(Size size, Color color = {});

    Size size() const { return size_; }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    Rect bounds() const { return Rect::at({}, size_); }
    bool empty() const { return pixels_.empty(); }

    std::span<Color> pixels() { return pixels_; }
    std::span<const Color> pixels() const { return pixels_; }
    std::span<Color> row(int y) { return pixels().subspan(index({0, y}), size_.width); }
    std::span<const Color> row(int y) const { return pixels().subspan(index({0, y}), size_.width); }
    Color& operator[](Point p) { return pixels_[index(p)]; }
    Color operator[](Point p) const { return pixels_[index(p)]; }

    /// Whatever part of `area` lies outside the image is transparent.
    Image cropped(Rect area) const;
    /// These three clip to both images. `fill` and `paste` replace pixels; `draw` blends over them.
    void fill(Rect area, Color color);
    void paste(const Image& source, Rect area, Point at);
    void draw(const Image& source, Rect area, Point at);
    /// Makes every pixel of exactly this colour transparent.
    void clear_color(Color key);

    friend bool operator==(const Image&, const Image&) = default;

private:
    std::size_t index(Point p) const { return static_cast<std::size_t>(p.y) * size_.width + p.x; }

    Size size_;
    std::vector<Color> pixels_;
};

}  // namespace tw
