#pragma once

#include <string>
#include <string_view>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/image.hpp>

namespace tw {

/// As `decode_image`, but a PNG may end after `rows` rows. Damage further down is still an error.
[[nodiscard]] Result<Image> decode_image_top(std::string_view bytes, const std::string& name, int rows);

}  // namespace tw
