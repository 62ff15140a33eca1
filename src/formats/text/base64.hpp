#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tw {

/// White space is skipped. Nothing if any other character does not belong.
std::optional<std::string> from_base64(std::string_view text);
std::string to_base64(std::string_view bytes);

}  // namespace tw
