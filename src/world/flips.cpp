#include <tilewright/world/flips.hpp>

#include <algorithm>

#include <tilewright/world/tile.hpp>

namespace tw {

Image with_flips(Image image, std::uint32_t flips) {
    if (flips & Tile::transpose) {
        Image swapped({image.height(), image.width()});
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x) swapped[{y, x}] = image[{x, y}];
        image = std::move(swapped);
    }
    for (int y = 0; flips & Tile::flip_x && y < image.height(); ++y) std::ranges::reverse(image.row(y));
    for (int y = 0; flips & Tile::flip_y && y < image.height() / 2; ++y)
        std::ranges::swap_ranges(image.row(y), image.row(image.height() - 1 - y));
    return image;
}

}  // namespace tw
