// Pictures made by formula.
#pragma once

#include <tilewright/core/hash.hpp>
#include <tilewright/core/image.hpp>

namespace tw::test::pictures {

template <class Shade>
Image painted(Size size, Shade shade) {
    Image image(size);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) image[{x, y}] = shade(x, y);
    return image;
}

inline Image noise(Size size, bool opaque) {
    return painted(size, [&](int x, int y) {
        const std::uint32_t bits = hash_cell({x, y / 3}, 1);
        return Color::rgb(bits, opaque ? 255 : bits >> 24);
    });
}

}  // namespace tw::test::pictures
