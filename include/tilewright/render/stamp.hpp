// A picture made ready for drawing.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tilewright/core/image.hpp>

namespace tw {

/// The bytes R, G, B, A in memory order, with the colour premultiplied by alpha.
using Pixel = std::uint32_t;

Pixel premultiplied(Color color);
Color straight(Pixel pixel);

/// Decided once, so that drawing can copy or select instead of blending.
enum class Coverage : std::uint8_t { empty, opaque, cut_out, translucent };

class Palette;

/// Premultiplied, without most of its clear border, and classed. Threads may share it.
class Stamp {
public:
    explicit Stamp(const Image& image, Color tint = white);

    /// The picture's full size, and the part of it that is stored.
    Size size() const { return size_; }
    Rect stored() const { return stored_; }
    /// Of the stored part.
    Coverage coverage() const { return coverage_; }
    /// The stored part, row after row.
    std::span<const Pixel> pixels() const { return {pixels_.get(), static_cast<std::size_t>(stored_.size().area())}; }
    /// The stored part with straight alpha.
    Image image() const;
    /// Never the same for two stamps of one process, so it can key a texture cache.
    std::uint64_t serial() const { return serial_; }

    /// The stored part as indexes into the palette that was last given, which must hold all its colours.
    std::span<const std::uint8_t> indexes() const { return indexes_; }
    void index_by(const Palette& palette);

private:
    struct Release {
        void operator()(Pixel* pixels) const;
    };

    std::unique_ptr<Pixel, Release> pixels_;
    Rect stored_;
    Coverage coverage_ = Coverage::empty;
    Size size_;
    std::vector<std::uint8_t> indexes_;
    std::uint64_t serial_;
};

}  // namespace tw
