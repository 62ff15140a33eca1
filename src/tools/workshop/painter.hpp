// Art for every case from next to nothing.
#pragma once

#include <optional>

#include "terrain_art.hpp"

namespace tw::workshop {

/// The texture with an outline, rounded corners, a lit top and a shaded underside. A texture of several tiles gives
/// variants. With no `edge` the outline is a darker shade of the texture.
TerrainArt art_from_texture(const Image& texture, Size tile, std::optional<Color> edge);

/// The same light and shade in another colour, which takes the place of the picture's average.
Image recolored(Image image, Color color);

}  // namespace tw::workshop
