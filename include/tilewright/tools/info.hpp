// What a file or a project holds, in brief.
#pragma once

#include <tilewright/formats/loader.hpp>

namespace tw {

Properties summarize(const Document& document);
Properties summarize(const Project& project);
/// A tile's art, and its traits in words.
[[nodiscard]] Result<Properties> summarize_tile(const Tileset& tileset, std::uint32_t number);

}  // namespace tw
