#pragma once

#include "tile_cache.hpp"

namespace tw {

/// An object's caption, laid out in its unturned rectangle. Without a font it is blank, and the log says why.
Image draw_caption(const Object& object, ArtLog& log);

}  // namespace tw
