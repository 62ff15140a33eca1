// A picture that goes with a converted map.
#pragma once

#include <string>

#include <tilewright/core/image.hpp>

namespace tw {

/// Much quicker than `encode_png`, and marked as Tilewright's own.
std::string sealed_png(const Image& image);

}  // namespace tw
